package cli

import (
	"os"
	"sync"
	"time"

	"github.com/offdrv/offdrv/options/spell"
)

// A progress is a line on the terminal that stays hidden unless the work is long.
type progress struct {
	sync.Mutex
	next  time.Time
	shown bool
}

const clearLine = "\r\x1b[K"

// start returns the function that shows progress. Goroutines may share it.
func (p *progress) start() func(string) {
	p.next = time.Now().Add(500 * time.Millisecond)
	return func(done string) {
		p.Lock()
		defer p.Unlock()
		if now := time.Now(); now.After(p.next) {
			p.next, p.shown = now.Add(100*time.Millisecond), true
			os.Stderr.WriteString(clearLine + spell.Safe(done))
		}
	}
}

func (p *progress) clear() {
	p.Lock()
	defer p.Unlock()
	if p.shown {
		os.Stderr.WriteString(clearLine)
	}
}

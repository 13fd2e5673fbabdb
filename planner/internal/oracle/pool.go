package oracle

import (
	"math/rand/v2"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A Pool is one sort of random line.
type Pool struct {
	Name string
	Draw func(*Draw)
}

// A Draw is a random line in the making. Its methods take choices that are
// separated by " | " or by line ends, and a choice may be several words.
type Draw struct {
	*rand.Rand
	Release *release.Profile
	words   []string
}

// Lines returns random lines. A longer draw from one seed starts with the shorter.
func (p Pool) Lines(r *release.Profile, seed uint64, count int) []string {
	d := &Draw{Rand: rand.New(rand.NewPCG(seed, 0)), Release: r}
	lines := make([]string, count)
	for i := range lines {
		d.words = nil
		p.Draw(d)
		lines[i] = strings.Join(d.words, " ")
	}
	return lines
}

// Pick returns one of the choices.
func (d *Draw) Pick(choices string) string {
	all := strings.Split(strings.ReplaceAll(strings.TrimSpace(choices), "\n", " | "), " | ")
	return strings.TrimSpace(all[d.IntN(len(all))])
}

// One adds one of the choices to the line.
func (d *Draw) One(choices string) { d.words = append(d.words, d.Pick(choices)) }

// Maybe adds one of the choices to so many lines in a hundred.
func (d *Draw) Maybe(percent int, choices string) {
	if d.IntN(100) < percent {
		d.One(choices)
	}
}

// Some adds from least to most of the choices.
func (d *Draw) Some(least, most int, choices string) {
	for range least + d.IntN(most-least+1) {
		d.One(choices)
	}
}

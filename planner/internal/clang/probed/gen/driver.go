package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

// An interrupted run loses at most this many outcomes.
const trialsPerSave = 20_000

// A driver is one release of the real Clang, and the outcomes that it has
// given so far, which are kept on disk because they take hours to get.
type driver struct {
	release *release.Profile
	sandbox *oracle.Sandbox
	cache   string

	mu       sync.Mutex
	outcomes map[[sha256.Size]byte]*outcome
	saved    int
}

func openDriver(path, scratch, cache string) (*driver, error) {
	d := &driver{outcomes: map[[sha256.Size]byte]*outcome{}}
	var err error
	if d.sandbox, err = oracle.Open(path); err != nil {
		return nil, err
	}
	answer, err := d.sandbox.Run("-dumpversion")
	if err != nil {
		return nil, err
	}
	version := strings.TrimSpace(answer.Output)
	major, _, _ := strings.Cut(version, ".")
	if d.release = release.Lookup(major); d.release == nil || d.release.Version != version {
		return nil, fmt.Errorf("%s is Clang %s, which is not an emulated release", path, version)
	}
	d.cache = filepath.Join(cache, version+".gob")
	return d, d.load()
}

func (d *driver) load() error {
	data, err := os.ReadFile(d.cache)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&d.outcomes); err != nil {
		return fmt.Errorf("%s: %w", d.cache, err)
	}
	d.saved = len(d.outcomes)
	return nil
}

func (d *driver) save() error {
	if d.saved == len(d.outcomes) {
		return nil
	}
	d.saved = len(d.outcomes)
	var data bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&data).Encode(d.outcomes), os.MkdirAll(filepath.Dir(d.cache), 0o777)); err != nil {
		return err
	}
	if err := os.WriteFile(d.cache+".new", data.Bytes(), 0o666); err != nil {
		return err
	}
	return os.Rename(d.cache+".new", d.cache)
}

func (d *driver) knows(trial string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.outcomes[sha256.Sum256([]byte(trial))] != nil
}

// remember returns the outcome of a trial, which it runs only if it is new.
func (d *driver) remember(trial string, run func() *outcome) *outcome {
	key := sha256.Sum256([]byte(trial))
	d.mu.Lock()
	o := d.outcomes[key]
	d.mu.Unlock()
	if o != nil {
		return o
	}
	o = run()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.outcomes[key] = o; len(d.outcomes) >= d.saved+trialsPerSave {
		if err := d.save(); err != nil {
			log.Fatal(err)
		}
	}
	return o
}

// inParallel maps a function over items, on every processor.
func inParallel[In, Out any](items []In, f func(In) Out) []Out {
	results := make([]Out, len(items))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var wg sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		wg.Go(func() {
			results[i] = f(item)
			<-slots
		})
	}
	wg.Wait()
	return results
}

// Package check audits every command of a build, and groups what it finds by cause.
//
// Entries are read in order, planned on all cores, and boiled down to an outcome
// each. The outcomes are tallied in order, so the report is the same on every run.
package check

import (
	"io"
	"runtime"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// An Audit says how to check a database.
type Audit struct {
	Settings options.Settings
	Flags    []string           // settings and -Wno-offdrv- flags, which go before each command
	RunsOn   []gpu.ID           // the GPUs that must find an image
	Launcher bool               // the build goes through "offdrv run"
	Progress func(commands int) // if set, it is told now and then how far the audit is
}

// Run checks every entry. The error reports a bad setting or a damaged database.
func (a Audit) Run(db *compdb.Reader) (*Report, error) {
	settings, err := options.Parse(a.Flags, a.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	// The channel's room bounds both the batches being planned and the memory.
	pending := make(chan chan []outcome, 2*runtime.GOMAXPROCS(0))
	go func() {
		defer close(pending)
		err = a.start(db, pending)
	}()
	t := newTally()
	for batch := range pending {
		for _, o := range <-batch {
			t.add(o)
		}
		if a.Progress != nil {
			a.Progress(t.report.Commands)
		}
	}
	if err != io.EOF {
		return nil, err
	}
	return t.finish(settings.Silences, len(a.RunsOn) > 0), nil
}

const batchSize = 256

// start reads the entries, and sets each batch going.
func (a Audit) start(db *compdb.Reader, pending chan<- chan []outcome) error {
	for {
		entries, err := readBatch(db)
		done := make(chan []outcome, 1)
		pending <- done
		go func() {
			outcomes, byShape := make([]outcome, len(entries)), map[string]outcome{}
			for i := range entries {
				outcomes[i] = a.examine(&entries[i], byShape)
			}
			done <- outcomes
		}()
		if err != nil {
			return err
		}
	}
}

func readBatch(db *compdb.Reader) ([]compdb.Entry, error) {
	entries := make([]compdb.Entry, 0, batchSize)
	for len(entries) < batchSize {
		e, err := db.Next()
		if err != nil {
			return entries, err
		}
		entries = append(entries, e)
	}
	return entries, nil
}

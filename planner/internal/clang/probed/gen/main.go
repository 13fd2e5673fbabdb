// Gen writes what the real Clang drivers do with each of their options.
//
//	go run ./planner/internal/clang/probed/gen CLANG...
//
// It takes one driver for each emulated release, newest first. The option table must be up to
// date, since it lists the options to try.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

func main() {
	log.SetPrefix("gen: ")
	log.SetFlags(log.Ltime)
	userCache, _ := os.UserCacheDir()
	out := flag.String("o", "planner/internal/clang/probed/generated.go", "the file to write")
	cache := flag.String("cache", filepath.Join(userCache, "offdrv-probed"), "the folder that keeps the drivers' answers")
	paired := flag.Int("paired", 1, "try pairs of options on the first `N` drivers")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("need the paths of the drivers")
	}
	if err := generate(flag.Args(), *paired, *cache, *out); err != nil {
		log.Fatal(err)
	}
}

func generate(drivers []string, paired int, cache, out string) error {
	scratch, err := os.MkdirTemp("", "offdrv-probed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	t := newTable()
	for i, path := range drivers {
		d, err := openDriver(path, scratch, cache)
		if err != nil {
			return err
		}
		if err := t.study(d, i < paired); err != nil {
			return err
		}
	}
	text, err := t.render()
	if err != nil {
		return err
	}
	return os.WriteFile(out, text, 0o666)
}

// A lesson is what was learnt of one spelling: its profiles by value or pattern.
type lesson struct {
	arg      *options.Arg
	profiles map[string]*profile
}

// study adds what one release does to the table.
func (t *table) study(d *driver, paired bool) error {
	s := &study{driver: d}
	for i := range scenarios {
		s.benches = append(s.benches, newBench(d, &scenarios[i]))
	}
	args := slices.DeleteFunc(slices.Collect(options.Catalog(d.release)), func(a *options.Arg) bool { return !probed.Tried(a) })
	spellings := map[string]bool{}
	for _, a := range args {
		spellings[a.Spelling()] = true
	}
	for i, earlier := range t.benches {
		if len(earlier.compiles) == len(s.benches[i].compiles) {
			s.benches[i].carryOver(earlier, spellings)
		}
	}
	t.benches = s.benches
	log.Printf("%s: trying %d spellings", d.release, len(args))
	lessons := inParallel(args, func(a *options.Arg) lesson { return lesson{a, s.learn(a)} })
	t.add(lessons, d.release)
	for _, b := range s.benches {
		if paired && b.pairs != noPairs {
			t.pairs.study(b, lessons)
		}
	}
	log.Printf("%s: %d trials in all", d.release, len(d.outcomes))
	return d.save()
}

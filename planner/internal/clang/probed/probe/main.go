// Probe brings effects.txt and pairs.txt up to date with real Clang drivers.
//
//	go run ./planner/internal/clang/probed/probe [flags] CLANG...
//
// It holds the facts of each driver's release against that driver, many in a
// run, and learns those that are wrong or missing. The option table must be up
// to date, since it lists the options to try.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/clang/probed/facts"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

var (
	folder = flag.String("facts", "planner/internal/clang/probed", "the `folder` of effects.txt and pairs.txt")
	from   = flag.String("from", "", "start from the facts of this `release`, and not from the driver's own")
	only   = pattern("only", "try only the spellings that match this `regexp`")
	forget = pattern("forget", "learn from nothing the spellings that match this `regexp`")
)

// pattern returns a flag whose value is nil unless it is given.
func pattern(name, usage string) **regexp.Regexp {
	value := new(*regexp.Regexp)
	flag.Func(name, usage, func(text string) (err error) {
		*value, err = regexp.Compile(text)
		return err
	})
	return value
}

func main() {
	log.SetFlags(log.Ltime)
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: probe [-facts FOLDER] [-from RELEASE] [-only REGEXP] [-forget REGEXP] CLANG...")
	}
	for _, program := range flag.Args() {
		if err := probe(program); err != nil {
			log.Fatal(err)
		}
	}
}

func probe(program string) error {
	effectsFile, pairsFile := filepath.Join(*folder, "effects.txt"), filepath.Join(*folder, "pairs.txt")
	effects, badEffects := facts.ReadEffects(effectsFile)
	pairs, badPairs := facts.ReadPairs(pairsFile)
	if err := errors.Join(badEffects, badPairs); err != nil {
		return err
	}
	s, err := oracle.Open(program)
	if err != nil {
		return err
	}
	defer s.Close()
	if s.Release.Family != release.Clang || !strings.HasSuffix(s.Banner, " "+s.Release.Version) {
		return fmt.Errorf("%s is %s, and no release that the facts are about", program, s.Banner)
	}
	if *from != "" {
		if effects[s.Release], err = factsOf(effectsFile, *from); err != nil {
			return err
		}
	}
	all := optionsOf(s, effects[s.Release])
	benches := benchesOf(s, pairs)
	for _, b := range benches {
		b.study(all)
		log.Printf("%5d runs for %s", b.runs.Load(), b.command)
	}
	studyPairs(s.Release, benches, all, pairs)
	report(s.Release, benches, all)
	return errors.Join(os.WriteFile(effectsFile, effects.Text(), 0o666), os.WriteFile(pairsFile, pairs.Text(), 0o666))
}

// factsOf returns a copy of the facts of a release.
func factsOf(file, name string) (map[string]*facts.Spelling, error) {
	effects, err := facts.ReadEffects(file)
	if err == nil && effects[release.Lookup(name)] == nil {
		err = fmt.Errorf("-from: %s is no emulated release of Clang", name)
	}
	return effects[release.Lookup(name)], err
}

// optionsOf returns the options to try. It leaves known with just the
// spellings of the release, and what is learned of them goes there.
func optionsOf(s *oracle.Sandbox, known map[string]*facts.Spelling) (all []*option) {
	spellings := map[string]*options.Arg{}
	for a := range options.Catalog(s.Release) {
		// Of -O and -O2, the one with a value covers both.
		if probed.Tried(a) && (spellings[a.Spelling()] == nil || a.WithValue("") != nil) {
			spellings[a.Spelling()] = a
		}
	}
	maps.DeleteFunc(known, func(spelling string, _ *facts.Spelling) bool { return spellings[spelling] == nil })
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		if *only != nil && !(*only).MatchString(spelling) {
			continue
		}
		if *forget != nil && (*forget).MatchString(spelling) {
			delete(known, spelling)
		}
		o := newOption(spellings[spelling], known[spelling])
		if o.isNew && o.takesValue() {
			request := "--autocomplete=" + spelling
			if !strings.HasSuffix(request, "=") {
				request += "," // ends the word
			}
			o.values = offered(must(s.Run(request)).Output)
		}
		all, known[spelling] = append(all, o), o.facts
	}
	return all
}

// must ends the program if a driver that has run before no longer starts.
func must(run oracle.Run, err error) oracle.Run {
	if err != nil {
		log.Fatal(err)
	}
	return run
}

// list runs the driver where there is no file but the input, which is the last argument.
func list(s *oracle.Sandbox, args []string) (run oracle.Run, err error) {
	err = s.Apart(func(s *oracle.Sandbox) error {
		if err = s.Touch(args[len(args)-1]); err == nil {
			run, err = s.Listing("-###", args)
		}
		return err
	})
	return run, err
}

func benchesOf(s *oracle.Sandbox, pairs facts.Pairs) (benches []*bench) {
	partners := map[string][]string{}
	for names := range pairs {
		partners[names[0]], partners[names[1]] = append(partners[names[0]], names[1]), append(partners[names[1]], names[0])
	}
	for i := range scenarios {
		b := &bench{scenario: &scenarios[i], partners: partners, list: func(args []string) oracle.Run { return must(list(s, args)) }}
		b.start()
		benches = append(benches, b)
	}
	return benches
}

func report(r *release.Profile, benches []*bench, all []*option) {
	var runs int64
	for _, b := range benches {
		runs += b.runs.Load()
	}
	changed := slices.DeleteFunc(slices.Clone(all), func(o *option) bool { return !o.changed })
	log.Printf("%s: %d runs for %d spellings, of which %d are new or had to be learned again", r, runs, len(all), len(changed))
}

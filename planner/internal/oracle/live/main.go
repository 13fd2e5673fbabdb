// Live holds offdrv against real compilers: Clang, flang, nvcc or GCC.
//
//	go run ./planner/internal/oracle/live [flags] COMPILER...
//
// It draws random lines, judges the answers as the replay tests do, and prints
// the score of each pool after the shortest lines that differ. With -record it
// stores the answers to the project's own cases, for those tests to replay.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/offdrv/offdrv/planner/internal/oracle"
)

var (
	count  = flag.Int("lines", 200, "draw `N` lines from each pool")
	seed   = flag.Uint64("seed", 1, "the seed of the draws")
	only   = flag.String("pool", "", "draw from the pool of this `NAME` only")
	show   = flag.Int("show", 3, "print the `N` shortest lines of a pool that differ")
	record = flag.Bool("record", false, "record the answers that the replay tests lack, and draw nothing")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("live: ")
	flag.Parse()
	if flag.NArg() == 0 || *count < 1 || *show < 0 {
		log.Fatal("usage: live [-lines N] [-seed N] [-pool NAME] [-show N] [-record] COMPILER...")
	}
	for _, program := range flag.Args() {
		if err := ask(program); err != nil {
			log.Fatal(err)
		}
	}
}

func ask(program string) error {
	s, err := oracle.Open(program)
	if err != nil {
		return err
	}
	defer s.Close()
	if *record {
		return s.Record(oracle.Folder)
	}
	var names []string
	for _, pool := range s.Family.Pools {
		if names = append(names, pool.Name); *only == "" || *only == pool.Name {
			err = errors.Join(err, score(s, pool))
		}
	}
	if *only != "" && !slices.Contains(names, *only) {
		return fmt.Errorf("%s has no pool %s, only %v", s.Family.Name, *only, names)
	}
	return err
}

type difference struct{ line, report string }

func score(s *oracle.Sandbox, pool oracle.Pool) error {
	var differences []difference
	judged, admitted := 0, 0
	for _, line := range pool.Lines(s.Release, *seed, *count) {
		answer, err := s.Ask(line)
		if err != nil {
			return err
		}
		report, err := oracle.Judge(s.Release, line, answer)
		if errors.Is(err, oracle.ErrNotJudged) {
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
		if judged++; report != "" {
			differences = append(differences, difference{line, report})
			if oracle.IsUnmodelled(s.Release, line) {
				admitted++
			}
		}
	}
	if judged == 0 {
		return fmt.Errorf("%s %s: %w", s.Release, pool.Name, oracle.ErrNotJudged)
	}
	slices.SortStableFunc(differences, func(a, b difference) int { return len(a.line) - len(b.line) })
	for _, d := range differences[:min(*show, len(differences))] {
		fmt.Printf("%s\n%s\n", d.line, d.report)
	}
	same := judged - len(differences)
	fmt.Printf("%s %s: %.1f%% (%d of %d lines; %d not judged); %.1f%% match or are unmodelled\n",
		s.Release, pool.Name, 100*float64(same)/float64(judged), same, judged, *count-judged, 100*float64(same+admitted)/float64(judged))
	return nil
}

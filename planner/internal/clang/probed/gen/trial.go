package main

import (
	"log"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

// A bench tries options on one scenario in one release.
type bench struct {
	*scenario
	driver   *driver
	compiles []compile // the compiler jobs with no option added
	tools    string    // the other jobs
	programs string    // for each job, whether it is the compiler, the assembler or another tool
	warnings []string

	mu       sync.Mutex
	findings map[string]finding // of single arguments
}

// A compile is a job of the compiler.
type compile struct {
	triple string
	units  []probed.Unit
	has    map[string]bool
}

// An outcome is how a listing differs from the scenario's own.
type outcome struct {
	Reshaped     bool // the jobs are others, or there are none; Jobs is empty
	Crashed      bool
	ToolsChanged bool
	Jobs         []difference // of each compiler job
	Errors       []string
	Warnings     []string
}

// A difference holds flags with their values, separated by NUL.
type difference struct {
	Added   []probed.Unit
	Removed []string
}

func newBench(d *driver, s *scenario) *bench {
	words := s.words()
	if err := d.sandbox.Touch(words[len(words)-1]); err != nil {
		log.Fatal(err)
	}
	b := &bench{scenario: s, driver: d, findings: map[string]finding{}}
	listing, status := b.list(nil)
	if status != 0 {
		log.Fatalf("%s refuses %s: %q", d.release, s.command, listing.Errors)
	}
	b.compiles, b.tools, b.programs = sortJobs(listing.Jobs)
	b.warnings = listing.Warnings
	return b
}

var (
	colour     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	randomName = regexp.MustCompile(`-[0-9a-f]{6}\b`)
	unitID     = regexp.MustCompile(`^-cuid=[0-9a-f]{10,}$`)
)

// list runs the driver, and takes what is random out of its answer.
func (b *bench) list(words []string) (oracle.Listing, int) {
	own := b.words()
	last := len(own) - 1
	answer, err := b.driver.sandbox.Run(slices.Concat([]string{"-###"}, own[:last], words, own[last:])...)
	if err != nil {
		log.Fatal(err)
	}
	if strings.Contains(answer.Output, "\x1b") {
		answer.Output = colour.ReplaceAllString(answer.Output, "")
	}
	listing := oracle.Parse(answer.Output)
	for _, job := range listing.Jobs {
		for i, word := range job {
			if strings.Contains(word, "/tmp/") {
				job[i] = randomName.ReplaceAllString(word, "")
			} else if strings.HasPrefix(word, "-cuid") && unitID.MatchString(word) {
				job[i] = "-cuid=" + stem
			}
		}
	}
	return listing, answer.Status
}

func sortJobs(jobs [][]string) (compiles []compile, tools, programs string) {
	for _, job := range jobs {
		if len(job) < 2 || !strings.HasPrefix(job[1], "-cc1") {
			tools += strings.Join(job, "\x00") + "\n"
			programs += "tool\n"
			continue
		}
		programs += job[1] + "\n"
		c := compile{triple: job[slices.Index(job, "-triple")+1], has: make(map[string]bool, len(job))}
		for _, words := range oracle.Units(job[1:]) {
			unit := strings.Join(words, "\x00")
			c.units, c.has[unit] = append(c.units, probed.Unit{Words: unit}), true
		}
		compiles = append(compiles, c)
	}
	return compiles, tools, programs
}

// try returns what adding the arguments to the scenario changes.
func (b *bench) try(args ...*options.Arg) *outcome {
	return b.driver.remember(b.key(args...), func() *outcome {
		listing, status := b.list(wordsOf(args))
		compiles, tools, programs := sortJobs(listing.Jobs)
		o := &outcome{Reshaped: programs != b.programs, Crashed: status != 0 && status != 1, ToolsChanged: tools != b.tools, Errors: listing.Errors}
		o.Warnings = slices.DeleteFunc(listing.Warnings, func(w string) bool { return slices.Contains(b.warnings, w) })
		for i := 0; i < len(compiles) && !o.Reshaped; i++ {
			o.Jobs = append(o.Jobs, compare(b.compiles[i], compiles[i]))
		}
		return o
	})
}

func (b *bench) key(args ...*options.Arg) string {
	return b.command + "\x00" + strings.Join(wordsOf(args), "\x00")
}

func wordsOf(args []*options.Arg) []string {
	var words []string
	for _, a := range args {
		words = append(words, a.Words...)
	}
	return words
}

func compare(before, after compile) (d difference) {
	for _, u := range before.units {
		if !after.has[u.Words] {
			d.Removed = append(d.Removed, u.Words)
		}
	}
	for i, u := range after.units {
		if before.has[u.Words] {
			continue
		}
		for _, next := range after.units[i+1:] {
			if before.has[next.Words] && family(next.Words) == family(u.Words) {
				u.Before, _, _ = strings.Cut(next.Words, "\x00")
				break
			}
		}
		d.Added = append(d.Added, u)
	}
	return d
}

// family returns the same for flags that can override each other.
func family(unit string) string {
	if i := strings.IndexAny(unit, "=\x00"); i >= 0 {
		unit = unit[:i]
	}
	if strings.HasPrefix(unit, "-D") || strings.HasPrefix(unit, "-U") {
		return "-D"
	}
	return strings.Replace(unit, "no-", "", 1)
}

// changesJobs reports whether any job differs.
func (o *outcome) changesJobs() bool {
	return o.Reshaped || o.Crashed || o.ToolsChanged ||
		slices.ContainsFunc(o.Jobs, func(d difference) bool { return len(d.Added)+len(d.Removed) > 0 })
}

const unusedWarning = "argument unused during compilation: '"

// unused reports whether the driver said that no job looked at an argument.
func (b *bench) unused(o *outcome, a *options.Arg) bool {
	if a.In(options.TargetSpecific) && !o.changesJobs() && slices.Contains(o.Errors, b.unusedError(a)) {
		return true
	}
	return slices.ContainsFunc(o.Warnings, func(w string) bool { return strings.HasPrefix(w, unusedWarning+fact.Echo(a)+"'") })
}

// unusedError returns what the driver says of an unused option that is specific to a target.
func (b *bench) unusedError(a *options.Arg) string {
	return "unsupported option '" + probed.HandedOn(a) + "' for target '" + b.host() + "'"
}

func (b *bench) host() string {
	if len(b.compiles) == 0 {
		return oracle.Host
	}
	return b.compiles[len(b.compiles)-1].triple
}

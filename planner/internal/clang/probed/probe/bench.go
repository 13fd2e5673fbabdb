package main

import (
	"log"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/dryrun"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

// A bench tries options on one scenario in one release.
type bench struct {
	*scenario
	list     func(args []string) oracle.Run // runs the driver with -###
	partners map[string][]string            // the options that are known to act on each other
	runs     atomic.Int64

	// With no option added:
	compiles []compile
	tools    string // the jobs that are not the compiler's
	programs string // for each job, whether it is the compiler, the assembler or another tool
	warnings []string
	absent   bool // the release has no such jobs

	outcomes sync.Map // of the trials that ran alone, by their words
}

// A compile is a job of the compiler.
type compile struct {
	triple string
	units  []probed.Unit
	has    map[string]bool
}

// An outcome is how a listing differs from the scenario's own.
type outcome struct {
	reshaped     bool // the jobs are others, or there are none; jobs is empty
	crashed      bool
	toolsChanged bool
	jobs         []difference // of each compiler job
	errors       []string
	warnings     []string
}

// A difference holds flags with their values, separated by NUL.
type difference struct {
	added   []probed.Unit
	removed []string
}

// start learns what the scenario does with no option added.
func (b *bench) start() {
	listing, run := b.listing(nil)
	b.compiles, b.tools, b.programs = sortJobs(listing.Jobs)
	b.warnings = texts(listing.Warnings)
	b.absent = run.Status != 0 || len(listing.Errors) > 0 || len(b.kinds) != max(1, len(b.compiles))
	if b.absent {
		log.Printf("this release has other jobs for %s; its facts follow those of the nearest kind", b.command)
	}
}

func texts(messages []dryrun.Message) (all []string) {
	for _, m := range messages {
		all = append(all, m.Text)
	}
	return all
}

var (
	randomName = regexp.MustCompile(`-[0-9a-f]{6}\b`)
	unitID     = regexp.MustCompile(`^-cuid=[0-9a-f]{10,}$`)
)

// listing runs the driver, and takes what is random out of its answer.
func (b *bench) listing(words []string) (dryrun.Listing, oracle.Run) {
	b.runs.Add(1)
	own := b.words()
	last := len(own) - 1
	run := b.list(slices.Concat(own[:last], words, own[last:]))
	listing, lines := dryrun.Parse(run.Output), strings.Split(run.Output, "\n")
	for i, m := range listing.Errors { // one about an empty value may end in a space
		if strings.HasSuffix(lines[m.Line-1], " ") {
			listing.Errors[i].Text += " "
		}
	}
	for _, job := range listing.Jobs {
		for i, word := range job {
			if strings.Contains(word, "/tmp/") {
				job[i] = randomName.ReplaceAllString(word, "")
			} else if strings.HasPrefix(word, "-cuid") && unitID.MatchString(word) {
				job[i] = "-cuid=" + stem
			}
		}
	}
	return listing, run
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
		for _, words := range units(job[1:]) {
			unit := strings.Join(words, "\x00")
			c.units, c.has[unit] = append(c.units, probed.Unit{Words: unit}), true
		}
		compiles = append(compiles, c)
	}
	return compiles, tools, programs
}

// takesDashedValue lists the flags of -cc1 whose value may itself start with a dash.
var takesDashedValue = []string{"-mllvm", "-target-feature", "-aux-target-feature", "-dwarf-debug-flags", "-record-command-line"}

// units groups the arguments of a -cc1 job into flags, each with its values.
func units(args []string) (all [][]string) {
	for start := 0; start < len(args); {
		end := start + 1
		if end < len(args) && slices.Contains(takesDashedValue, args[start]) {
			end++
		}
		for end < len(args) && !strings.HasPrefix(args[end], "-") {
			end++
		}
		all, start = append(all, args[start:end]), end
	}
	return all
}

// try returns what adding the arguments to the scenario changes.
func (b *bench) try(args []*options.Arg) *outcome {
	listing, run := b.listing(wordsOf(args))
	compiles, tools, programs := sortJobs(listing.Jobs)
	o := &outcome{reshaped: programs != b.programs, crashed: run.Crashed(), toolsChanged: tools != b.tools, errors: texts(listing.Errors)}
	o.warnings = slices.DeleteFunc(texts(listing.Warnings), func(w string) bool { return slices.Contains(b.warnings, w) })
	for i := 0; i < len(compiles) && !o.reshaped; i++ {
		o.jobs = append(o.jobs, compare(b.compiles[i], compiles[i]))
	}
	return o
}

// tryOnce is try for the arguments that may be asked about again.
func (b *bench) tryOnce(args []*options.Arg) *outcome {
	once, _ := b.outcomes.LoadOrStore(strings.Join(wordsOf(args), "\x00"), sync.OnceValue(func() *outcome { return b.try(args) }))
	return once.(func() *outcome)()
}

func wordsOf(args []*options.Arg) (words []string) {
	for _, a := range args {
		words = append(words, a.Words...)
	}
	return words
}

func compare(before, after compile) (d difference) {
	for _, u := range before.units {
		if !after.has[u.Words] {
			d.removed = append(d.removed, u.Words)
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
		d.added = append(d.added, u)
	}
	return d
}

// family returns the same for flags that can override each other.
func family(unit string) string {
	if i := strings.IndexAny(unit, "=\x00 "); i >= 0 {
		unit = unit[:i]
	}
	if strings.HasPrefix(unit, "-D") || strings.HasPrefix(unit, "-U") {
		return "-D"
	}
	return strings.Replace(unit, "no-", "", 1)
}

// changesJobs reports whether any job differs.
func (o *outcome) changesJobs() bool {
	return o.reshaped || o.crashed || o.toolsChanged ||
		slices.ContainsFunc(o.jobs, func(d difference) bool { return len(d.added)+len(d.removed) > 0 })
}

// unused reports whether the driver said that no job looked at an argument.
func (b *bench) unused(o *outcome, a *options.Arg) bool {
	if a.In(class.TargetSpecific) && !o.changesJobs() && slices.Contains(o.errors, b.unusedError(a)) {
		return true
	}
	return slices.ContainsFunc(o.warnings, func(w string) bool { return strings.HasPrefix(w, unusedWarning(a)) })
}

const unusedPrefix = "argument unused during compilation: '"

func unusedWarning(a *options.Arg) string { return unusedPrefix + fact.Echo(a) + "'" }

// unusedError returns what the driver says of an unused option that is specific to a target.
func (b *bench) unusedError(a *options.Arg) string {
	return "unsupported option '" + probed.HandedOn(a) + "' for target '" + b.hostTriple() + "'"
}

func (b *bench) hostTriple() string { return b.triple(len(b.compiles) - 1) }

func (b *bench) triple(job int) string {
	if len(b.compiles) == 0 {
		return oracle.Host
	}
	return b.compiles[job].triple
}

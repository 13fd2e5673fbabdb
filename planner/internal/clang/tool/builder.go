package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A builder writes the commands of one request, word by word.
//
// An option that belongs to these tools is read through the Query, which marks
// it as used. One that the compiler must understand too, such as -ffunction-sections, is
// only peeked at: handing it to a linker says nothing about the compiler's job.
type builder struct {
	*fact.Query
	tool  Tool
	job   *job.Request
	lines []planner.Line
	run   planner.Words // the end of the last line
}

// start begins a command.
func (b *builder) start(program string) {
	b.endRun()
	b.lines = append(b.lines, planner.Line{Program: program})
}

func (b *builder) endRun() {
	b.addRun(b.run)
	b.run = nil
}

func (b *builder) addRun(run planner.Words) {
	if len(run) > 0 {
		line := &b.lines[len(b.lines)-1]
		line.Runs = append(line.Runs, run)
	}
}

// shared adds words that name no file of the job. They are written once for a
// target, however many inputs there are.
func (b *builder) shared(name string, write func()) {
	b.endRun()
	b.addRun(b.SharedRun(name, b.Target, func() planner.Words {
		write()
		return b.run
	}))
	b.run = nil
}

// on returns a query about another target of the command.
func (b *builder) on(t options.Target) *fact.Query {
	return fact.For(b.Session, t, b.ArgsFor(t))
}

// add appends words that no argument asked for.
func (b *builder) add(texts ...string) { b.run.Add(nil, texts...) }

// addValue appends an argument's value after a prefix, if the argument is there.
func (b *builder) addValue(prefix string, a *options.Arg) { b.run.AddIf(a, prefix+a.Value()) }

// handOn appends each of the named options as it is.
func (b *builder) handOn(names ...string) {
	for a := range b.All(names...) {
		b.run.Add(a, a.Render()...)
	}
}

// handOnValues appends the values of each of the named options after a prefix.
func (b *builder) handOnValues(prefix string, names ...string) {
	for a := range b.All(names...) {
		for _, value := range a.Values {
			b.run.Add(a, prefix+value)
		}
	}
}

// addOutput appends a flag and the job's output.
func (b *builder) addOutput(flag string) {
	out := b.job.Output()
	b.run.Add(out.Arg, flag, out.Name)
}

// addFeatures appends a prefix and the target's features as one word, if it has any.
func (b *builder) addFeatures(prefix string) {
	var texts []string
	var from options.Args
	for _, f := range b.Features() {
		texts, from = append(texts, f.Text), append(from, f.From...)
	}
	if len(texts) > 0 {
		b.run.AddFrom(from, prefix+strings.Join(texts, ","))
	}
}

// scratchFile names a file between two commands of one job, after the job's
// output. Under -save-temps it stays in the working directory.
func (b *builder) scratchFile(label, suffix string) string {
	return b.TempFile(planner.Stem(b.job.Output().Name)+label, suffix)
}

// winner returns the last of an option and its opposites, if that is the option, which is named first.
func winner(q *fact.Query, names ...string) *options.Arg {
	if a := q.Peek(names...); a.Is(names[0]) {
		return a
	}
	return nil
}

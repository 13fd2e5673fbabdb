package planner

import (
	"iter"

	"github.com/offdrv/offdrv/options"
)

// A Word is one word of a job's command line.
type Word struct {
	Text string
	From []*options.Arg // the arguments behind it; none for a default
}

// Words is a run of words under construction.
type Words []Word

// Add appends words that one argument asked for. The argument may be nil.
//
// Inlined into hundreds of rules, it would double the code that a run pages in.
//
//go:noinline
func (w *Words) Add(from *options.Arg, texts ...string) {
	if from == nil {
		w.AddFrom(nil, texts...)
		return
	}
	w.AddFrom([]*options.Arg{from}, texts...)
}

// AddFrom appends words that several arguments decided together.
func (w *Words) AddFrom(from []*options.Arg, texts ...string) {
	for _, text := range texts {
		*w = append(*w, Word{Text: text, From: from})
	}
}

// AddIf appends words if the argument that asks for them is there.
func (w *Words) AddIf(from *options.Arg, texts ...string) {
	if from != nil {
		w.Add(from, texts...)
	}
}

// AddFiles appends the names of files after a prefix, and ignores the
// options that stand among them.
func (w *Words) AddFiles(prefix string, files ...File) {
	for _, f := range files {
		if f.Name != "" {
			w.Add(f.Arg, prefix+f.Name)
		}
	}
}

// A Line is the command line of one job. Its words come in runs, so that the
// jobs of many inputs can share the runs that name no file.
type Line struct {
	Program string // the tool by name: "clang", "lld", "ptxas"
	Runs    []Words

	// ActsOn says whom each word is for, in a job that works for more than its
	// own target. If it is nil, a word is for every target that the job [Serves].
	ActsOn func(Word, options.Target) bool
}

// Run returns the line of a program and its runs of words.
func Run(program string, runs ...Words) Line { return Line{Program: program, Runs: runs} }

// Words yields the words after the program's name.
func (l Line) Words() iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for _, run := range l.Runs {
			for _, word := range run {
				if !yield(word) {
					return
				}
			}
		}
	}
}

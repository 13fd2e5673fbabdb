package report

import (
	"iter"

	"github.com/offdrv/offdrv/options/diag"
)

// A Lowered is the answer of lower.
type Lowered struct {
	Status      Status
	Diagnostics []diag.Diagnostic
	Args        []string // with the launchers and the compiler, if they were given
	Text        string   // the whole line for a POSIX shell, with whatever stood around the command

	// Entries are the compilation database that a build is translated into, or nil. They
	// can be read once, and Status and Diagnostics are set when they have been.
	Entries iter.Seq[Entry]
}

// An Entry is one command of a compilation database.
type Entry struct {
	Directory, File, Output string
	Arguments               []string
	Command                 string // the line for a shell, if there are no Arguments
}

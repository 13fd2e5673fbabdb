package report

import "github.com/offdrv/offdrv/options/diag"

// A Lowered is the answer of lower.
type Lowered struct {
	Status      Status
	Diagnostics []diag.Diagnostic
	Args        []string // with the launchers and the compiler, if they were given
	Text        string   // the whole line for a POSIX shell, with whatever stood around the command
}

package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// A Mode is a program that Clang's driver serves, with its own languages
// and its own part of the option table.
type Mode struct {
	Name    string // as --driver-mode= spells it, or "" for Clang itself
	Example string // the name of a typical source

	// TypeOfFile and TypeOfLanguage give the type of an input by its name, which is
	// "-" for standard input, and by -x. They return Nothing to leave it to Clang.
	TypeOfFile     func(name string, r *release.Profile) options.FileType
	TypeOfLanguage func(name string, r *release.Profile) options.FileType

	// FrontendFlag returns the flag that hands a word to the front end.
	FrontendFlag func(*release.Profile) string
	// Explain adds notes and fixes to the refusal of an unknown option, and reports
	// whether it had any. It is given the option's word and the next one, or "".
	// If it is nil, Clang's hints are given.
	Explain func(c *options.Command, d *diag.Diagnostic, word, next string) bool
}

// itself is the mode of clang and clang++.
var itself = Mode{
	Example:        "a.hip",
	TypeOfFile:     func(string, *release.Profile) options.FileType { return options.Nothing },
	TypeOfLanguage: func(string, *release.Profile) options.FileType { return options.Nothing },
	FrontendFlag:   func(*release.Profile) string { return "-Xclang" },
}

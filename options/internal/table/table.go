// Package table knows every option of every emulated release: its spellings,
// how many words it takes, and what it is an alias of.
package table

//go:generate go run ./gen

import (
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
)

// A Kind says where an option's values stand.
type Kind uint8

// The kinds.
const (
	Flag              Kind = iota // -c
	Joined                        // -std=c++17
	Separate                      // -mllvm X
	JoinedOrSeparate              // -DX or -D X
	CommaJoined                   // -Wl,a,b
	JoinedAndSeparate             // -Xarch_gfx906 X
	MultiArg                      // -sectalign A B C
	Remaining                     // -- FILE...
)

// A Style says how an option is written when it is handed on to a tool.
type Style uint8

// The styles.
const (
	RenderSeparate Style = iota // the spelling, then each value as a word
	RenderJoined                // the first value joined to the spelling, then the others
	RenderCommas                // one word, the values joined by commas
	RenderValues                // the values alone
)

// An Option is one spelling in the releases that agree on its facts.
type Option struct {
	Spelling string // with its dashes: "--cuda-gpu-arch="
	// Name is the option that the spelling stands for, by the spelling that the
	// newest release which knows it prefers: "--offload-arch=". It is the same
	// in every release, so rules can rely on it.
	Name     string
	Rendered string    // the spelling that these releases hand on to tools
	Implied  string    // the values that an alias stands for, separated by NUL
	Class    class.Set // of the option that the spelling stands for
	Releases release.Set
	Kind     Kind
	Style    Style // of the option that the spelling stands for
	Count    uint8 // the number of values of a MultiArg
}

// Of returns the table of a release's driver, sorted by spelling. It has the rows of the other releases too.
func Of(r *release.Profile) []Option {
	if r.Family == release.Flang {
		return flangOptions[:]
	}
	return clangOptions[:]
}

// frontendOf returns the options that only the front end of a release has.
func frontendOf(r *release.Profile) []frontendSpelling {
	if r.Family == release.Flang {
		return flangFrontend[:]
	}
	return clangFrontend[:]
}

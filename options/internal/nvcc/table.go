package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

//go:generate go run ./gen

// An option is one row of the table. It may have another row for other releases.
type option struct {
	short, long string // without their dashes
	value       valueKind
	list        bool // values are parted by commas, and add up when the option is repeated
	joins       bool // the value may follow the short name directly, as in -O3
	choices     string
	releases    release.NVCCSet
}

// A valueKind is what an option takes.
type valueKind uint8

const (
	none     valueKind = iota
	text               // any word
	number             // an integer, as C writes it
	boolean            // true or false
	choice             // one of the row's choices
	arch               // an architecture that the release has
	keywords           // NAME=VALUE
)

// synonyms gives the name that the rest of offdrv knows an option by, where nvcc has two for one thing.
var synonyms = [...]struct{ short, name string }{
	{"expt-extended-lambda", "-extended-lambda"},
	{"lto", "-dlto"},
	{"relaxed-constexpr", "-expt-relaxed-constexpr"},
	{"sanitize", "-fdevice-sanitize"},
	{"save-temps", "-keep"},
}

// name returns the option's name in the model, which is its short spelling.
func (o *option) name() string {
	for _, s := range &synonyms {
		if s.short == o.short {
			return s.name
		}
	}
	return "-" + o.short
}

// match returns the option that a word is, and how much of the word spells it.
// A whole name comes before a letter with a joined value, so -lto is no library.
func match(word string, r *release.Profile) (o *option, length int) {
	spelling, _, _ := strings.Cut(word, "=")
	name, long := strings.CutPrefix(spelling[1:], "-")
	for i := range optionTable {
		if o := &optionTable[i]; (long && o.long == name || !long && o.short == name) && r.HasNVCC(o.releases) {
			return o, len(spelling)
		}
	}
	if o := lookup(word[1:2], r); o != nil && o.joins {
		return o, len("-O")
	}
	return nil, 0
}

// lookup returns the option with a short name, or nil.
func lookup(short string, r *release.Profile) *option {
	i := slices.IndexFunc(optionTable[:], func(o option) bool { return o.short == short && r.HasNVCC(o.releases) })
	if i < 0 {
		return nil
	}
	return &optionTable[i]
}

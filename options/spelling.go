package options

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// Catalog yields each spelling that a release knows, in sorted order, as an
// argument that has been given no value.
func Catalog(r *release.Profile) iter.Seq[*Arg] {
	return func(yield func(*Arg) bool) {
		all := table.Of(r)
		for i := range all {
			o := &all[i]
			if !r.Has(o.Releases) {
				continue
			}
			a := &Arg{Name: o.Name, Words: []string{o.Spelling}, option: o}
			if o.Implied != "" {
				a.Values = strings.Split(o.Implied, "\x00")
			}
			if !yield(a) {
				return
			}
		}
	}
}

// WithValue returns a's option with a value in each place that takes one, or nil if
// it has no such place.
func (a *Arg) WithValue(value string) *Arg {
	if a.option == nil {
		return nil
	}
	spelling := a.option.Spelling
	b := &Arg{Name: a.Name, Values: []string{value}, Words: []string{spelling + value}, option: a.option}
	switch a.option.Kind {
	case table.Flag:
		return nil
	case table.Joined:
	case table.CommaJoined:
		b.Values = strings.FieldsFunc(value, func(c rune) bool { return c == ',' })
	case table.JoinedAndSeparate:
		b.Values, b.Words = append(b.Values, value), append(b.Words, value)
	default:
		b.Values = slices.Repeat(b.Values, max(1, int(a.option.Count)))
		b.Words = append([]string{spelling}, b.Values...)
	}
	return b
}

// OneWord returns the argument as a single word that a release reads the same
// way, "-mllvm=X" for "-mllvm X". It reports false if there is no such word.
func (a *Arg) OneWord(r *release.Profile) (string, bool) {
	if len(a.Words) == 1 {
		return a.Words[0], true
	}
	if len(a.Values) != 1 {
		return "", false
	}
	// Joining can make another option: "-I", "-" is not "-I-".
	joins := func(spelling string) bool {
		o := table.Match(spelling+a.Value(), r)
		return o != nil && o.Spelling == spelling && o.Name == a.Name && o.Implied == "" &&
			(o.Kind == table.Joined || o.Kind == table.JoinedOrSeparate && a.Value() != "")
	}
	if joins(a.Spelling()) {
		return a.Spelling() + a.Value(), true
	}
	for _, o := range table.Of(r) {
		if o.Name == a.Name && joins(o.Spelling) {
			return o.Spelling + a.Value(), true
		}
	}
	return "", false
}

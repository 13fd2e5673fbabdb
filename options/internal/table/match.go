package table

import (
	"sort"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/options/release"
)

// Match returns the option that a word starts with in a release, or nil. As in
// Clang, the longest spelling that can take the rest of the word wins.
func Match(word string, r *release.Profile) *Option {
	// Every spelling that the word starts with sorts before it, the longest last.
	options := Of(r)
	end := len(options)
	for start := word; start != ""; {
		end = sort.Search(end, func(i int) bool { return options[i].Spelling > start })
		for ; end > 0 && strings.HasPrefix(word, options[end-1].Spelling); end-- {
			if o := &options[end-1]; r.Has(o.Releases) && (o.Kind.joins() || o.Spelling == word) {
				return o
			}
		}
		if end == 0 {
			break
		}
		start = commonPrefix(word, options[end-1].Spelling)
	}
	return nil
}

// joins reports whether more may follow the spelling in the same word.
func (k Kind) joins() bool {
	return k == Joined || k == JoinedOrSeparate || k == CommaJoined || k == JoinedAndSeparate
}

func commonPrefix(a, b string) string {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// Releases returns Clang's releases in which a word is an option.
func Releases(word string) release.Set { return ReleasesOf(release.Clang, word) }

// ReleasesOf returns a family's releases in which a word is an option.
func ReleasesOf(f release.Family, word string) release.Set {
	var in release.Set
	for _, r := range f.Releases() {
		if Match(word, r) != nil {
			in |= r.Set
		}
	}
	return in
}

// Clang never suggests an option whose name, without its dashes, is shorter.
const shortestSuggestion = 4

// Nearest returns what Clang suggests for a word: the word with an option's
// spelling that is at most one edit away. It returns "" if there is none, and
// the word itself if that is spelled correctly.
func Nearest(word string, r *release.Profile) string {
	var best *Option
	var suggestion string
	options := Of(r)
	for i := range options {
		o := &options[i]
		if !r.Has(o.Releases) {
			continue
		}
		corrected, edits := correct(word, o.Spelling)
		if edits == 0 {
			return word
		}
		if edits == 1 && (best == nil || suggestedBefore(o.Spelling, best.Spelling)) {
			best, suggestion = o, corrected
		}
	}
	return suggestion
}

// A frontendSpelling is an option of -cc1 or -fc1 that the driver does not have.
type frontendSpelling struct {
	spelling string
	releases release.Set
}

// FrontendOnly reports whether a word is an option that needs -Xclang or -Xflang before
// it, which is what Clang suggests when [Nearest] has nothing.
func FrontendOnly(word string, r *release.Profile) bool {
	for _, f := range frontendOf(r) {
		if _, edits := correct(word, f.spelling); edits == 0 && r.Has(f.releases) {
			return true
		}
	}
	return false
}

// correct returns a word rewritten to use a spelling, and the number of edits
// that takes, or 2 for any number above 1. A value after = or : is kept, and a
// missing one counts as an edit.
func correct(word, spelling string) (corrected string, edits int) {
	if len(strings.TrimLeft(spelling, "-/")) < shortestSuggestion {
		return "", 2
	}
	name, value := word, ""
	if last := spelling[len(spelling)-1]; last == '=' || last == ':' {
		if i := strings.IndexByte(word, last); i >= 0 {
			name, value = word[:i+1], word[i+1:]
		}
		if value == "" {
			edits++
		}
	}
	if extra := len(name) - len(spelling); extra < -1 || extra > 1 {
		return "", 2
	}
	if edits += levenshtein.ComputeDistance(name, spelling); edits > 1 {
		return "", 2
	}
	return spelling + value, edits
}

// suggestedBefore breaks ties as Clang does: by name whatever the letter case,
// a name before those that it extends, and one dash before two.
func suggestedBefore(a, b string) bool {
	key := func(s string) string { return strings.ToLower(strings.TrimLeft(s, "-/")) + "\xff" }
	if key(a) != key(b) {
		return key(a) < key(b)
	}
	return len(a) < len(b)
}

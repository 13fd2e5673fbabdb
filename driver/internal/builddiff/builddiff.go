// Package builddiff compares the plans of whole builds: of two builds, or of one
// under two releases or sets of flags. It reports each distinct difference once.
package builddiff

import (
	"encoding/json"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/label"
)

// A Report is what differs over a build.
type Report struct {
	Caveats build.Causes // what the plans that were compared do not model

	names    [2]string
	releases [2][]string // of the commands that were compared

	same        int // the commands that are the same on both sides
	differences label.Groups[string, difference]
	only        [2]build.Files // the files that one build has and the other lacks
	unread      build.Causes
	passedOver  build.Causes // host code that could not be compared
}

// A difference is the files whose plans differ in one way.
type difference struct {
	*diff.Report
	files build.Files
}

// A pair is an entry of each side. A side that lacks it has nil.
type pair [2]*compdb.Entry

func (p pair) Size() (size int) {
	for _, e := range p {
		if e != nil {
			size += e.Size()
		}
	}
	return size
}

// Variants compares the entries of one build under two sets of extra words.
func Variants(b *build.Build, names [2]string, words [2][]string) *Report {
	r := &Report{names: names}
	build.Parallel(b.Entries(), func() func(compdb.Entry) outcome {
		c := comparer{}
		return func(e compdb.Entry) outcome {
			command := b.Command(e)
			if command.IsOther() {
				return outcome{}
			}
			return c.compareVariants(command, words)
		}
	}, r.add)
	return r
}

// Builds compares each command of one build with the same source's in another.
func Builds(names [2]string, builds [2]*build.Build) *Report {
	r := &Report{names: names}
	build.Parallel(pairs(builds), func() func(pair) outcome {
		c := comparer{}
		return func(p pair) outcome {
			var commands [2]*build.Command
			for side, e := range p {
				if e == nil {
					continue
				}
				if command := builds[side].Command(*e); !command.IsOther() {
					commands[side] = command
				}
			}
			return c.compareBuilds(commands[0], commands[1])
		}
	}, r.add)
	return r
}

func (r *Report) add(o outcome) {
	for side, name := range o.releases {
		if name != "" && !slices.Contains(r.releases[side], name) {
			r.releases[side] = append(r.releases[side], name)
		}
	}
	for _, caveat := range o.caveats {
		r.Caveats.Add(caveat, o.file)
	}
	switch {
	case o.only == diff.Removed:
		r.only[0] = append(r.only[0], o.file)
	case o.only == diff.Added:
		r.only[1] = append(r.only[1], o.file)
	case o.unread != nil && o.hostOnly:
		r.passedOver.Add(o.unread, o.file)
	case o.unread != nil:
		r.unread.Add(o.unread, o.file)
	case o.report == nil:
	case o.report.Same:
		r.same++
	default:
		d := r.differences.Get(o.key, difference{Report: o.report})
		d.files = append(d.files, o.file)
	}
}

// keyOf returns text that is equal for equal differences.
func keyOf(r *diff.Report) string {
	key, _ := json.Marshal([]any{r.Targets, r.Jobs})
	return string(key)
}

// Differs reports whether any difference was found.
func (r *Report) Differs() bool { return len(r.differences.Items)+len(r.only[0])+len(r.only[1]) > 0 }

// Complete reports whether all GPU code was compared.
func (r *Report) Complete() bool { return len(r.unread.Items) == 0 }

// Empty reports whether nothing was compared.
func (r *Report) Empty() bool { return r.same == 0 && !r.Differs() }

package build

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

// A closeness says how a name fits an entry. Only the best entries count.
type closeness int

const (
	noMatch closeness = iota
	endOfOutput
	endOfFile
	wholePath
)

// Find reads the build, and returns the entries that run a compiler on one file.
// The name is its path, or the end of that path, or of an entry's output, which
// picks one of a source's commands, or a link. It is an error if the name
// fits no file or several.
func (b *Build) Find(name string) ([]Entry, error) {
	absolute, _ := filepath.Abs(name)
	whole, end := spell.Path("", absolute), "/"+strings.TrimPrefix(path.Clean(strings.ReplaceAll(name, `\`, "/")), "/")
	var found []Entry
	var others report.Files
	best := endOfOutput
	for e := range b.Entries() {
		fit := closenessOf(e, whole, end)
		if fit < best {
			if len(found) == 0 && mayCompile(e) {
				others = append(others, FileOf(e))
			}
			continue
		}
		if b.Command(e).IsOther() {
			continue
		}
		if fit > best {
			best, found = fit, nil
		}
		found = append(found, e)
	}
	if b.err != nil {
		return nil, b.err
	}
	if len(found) == 0 {
		return nil, report.Errorf("%s has no command for '%s'", b.Name, name).With(nearest(others, end)...)
	}
	return found, ambiguity(found, name)
}

// mayCompile ignores Ninja's other targets, without splitting a command.
func mayCompile(e Entry) bool {
	return e.File != "" && !e.IsPhony() && (path.Ext(e.File) != "" || IsObject(OutputOf(e)))
}

func closenessOf(e Entry, whole, end string) closeness {
	ends := func(name string) bool { return strings.HasSuffix("/"+name, end) }
	file, output := FileOf(e).Path(), spell.Path(e.Directory, OutputOf(e))
	if !filepath.IsAbs(file) && !e.OnWindows() && path.Base(file) == path.Base(whole) {
		absolute, _ := filepath.Abs(file)
		file = spell.Path("", absolute)
	}
	switch {
	case file == whole || output == whole && OutputOf(e) != "":
		return wholePath
	case ends(file):
		return endOfFile
	case e.Line > 0 && slices.ContainsFunc(e.Arguments, func(word string) bool { return isSourceWord(word) && ends(spell.Path(e.Directory, word)) }):
		return endOfFile // one command of a log may compile several sources
	case ends(output) && OutputOf(e) != "":
		return endOfOutput
	}
	return noMatch
}

// namesShown bounds the names that a note offers.
const namesShown = 5

func ambiguity(found []Entry, name string) error {
	files := make(report.Files, len(found))
	for i, e := range found {
		files[i] = FileOf(e)
	}
	if files = files.Distinct(); len(files) == 1 {
		return nil
	}
	err := report.Errorf("'%s' could be any of %s; give more of its path", name, label.Count(len(files), "file"))
	for _, f := range files[:min(len(files), namesShown)] {
		err.With(f.Path())
	}
	return err
}

// nearest returns notes that offer the files whose names are most like one that is missing.
func nearest(files report.Files, end string) (notes []string) {
	const longest = 100 // a distance costs the product of two lengths
	base := func(name string) string {
		name = strings.ToLower(path.Base(name))
		return name[:min(len(name), longest)]
	}
	type candidate struct {
		name     string
		distance int
	}
	wanted := base(end)
	stem := strings.TrimSuffix(wanted, path.Ext(wanted))
	var candidates []candidate
	for _, f := range files.Distinct() {
		name := base(f.Path())
		distance := 2 * levenshtein.ComputeDistance(wanted, name)
		if len(stem) > 2 && strings.Contains(name, stem) {
			distance = min(distance, 3) // between one wrong letter and two
		}
		candidates = append(candidates, candidate{f.Name, distance})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Or(a.distance-b.distance, len(a.name)-len(b.name)) })
	for _, c := range candidates[:min(len(candidates), 3)] {
		if c.distance <= 2*candidates[0].distance {
			notes = append(notes, "did you mean "+c.name+"?")
		}
	}
	return notes
}

package links

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
)

// FoundByName is what a verdict assumes for a [Link] that is ByName.
const FoundByName = "a link looks for a library where the build does not write it; this assumes that it finds the build's library of that name"

// A search is the libraries of the build that an operand may mean, if it is at none of its paths.
// The folder may be in a variable, or on another machine, or the library may have been copied there.
type search struct {
	files    []*file
	examined bool
	doubt    *report.Cause // set if there are several, and the choice matters
}

func (l *Ledger) indexLibraries() {
	l.libraries, l.searches = map[string][]string{}, map[string]*search{}
	for name := range l.files {
		if build.IsArchive(name) || strings.HasSuffix(name, ".so") {
			l.libraries[path.Base(name)] = append(l.libraries[path.Base(name)], name)
		}
	}
}

// find returns the file of an operand, or nil if the build does not write it.
func (l *Ledger) find(o operand) *file {
	if f := l.findByPath(o); f != nil {
		return f
	}
	if found := l.findByName(o).files; len(found) == 1 {
		return found[0]
	}
	return nil
}

func (l *Ledger) findByPath(o operand) *file {
	for _, name := range o.paths {
		if f := l.files[name]; f != nil {
			return f
		}
	}
	return nil
}

// findByName returns the library that a linker would take from each folder of the build.
func (l *Ledger) findByName(o operand) *search {
	key := strings.Join(o.names, "/")
	if s := l.searches[key]; s != nil {
		return s
	}
	s, folders := new(search), map[string]bool{}
	l.searches[key] = s
	for _, name := range o.names {
		for _, found := range l.libraries[name] {
			if folder := path.Dir(found); !folders[folder] {
				folders[folder], s.files = true, append(s.files, l.files[found])
			}
		}
	}
	return s
}

// doubtOf says why it is not known which library an operand means, or is nil if that does not matter.
func (l *Ledger) doubtOf(o operand) *report.Cause {
	s := l.findByName(o)
	if len(s.files) < 2 {
		return nil
	}
	if !s.examined {
		s.examined = true
		if slices.ContainsFunc(s.files, func(f *file) bool { return l.contentsOf(f).hasDeviceCode() }) {
			s.doubt = &report.Cause{
				Message: "a link looks for a library where the build does not write it, and the build has several of that name",
				Notes:   []string{"at least one of them has relocatable device code; write the folder of -L as the build does, or ask about the built program"},
			}
		}
	}
	return s.doubt
}

func (c *contents) hasDeviceCode() bool { return len(c.waiting) > 0 || c.linked != nil }

// Package ninja reads the commands of a build.ninja. It gives the entries that
// "ninja -t compdb -x" would print, and runs nothing.
package ninja

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/builddir"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/spell"
)

// FileName is the name of a build folder's Ninja file.
const FileName = "build.ninja"

// Matches reports whether a file is for Ninja, or is a folder that holds such a file.
func Matches(f *input.File) bool {
	if f.IsDir {
		return f.Has(FileName)
	}
	return startsAsNinja(f.Text()) || filepath.Ext(f.Name) == ".ninja" && f.IsText() // to say what is wrong with it
}

// startsAsNinja looks for a statement that only Ninja has, with nothing before it that Ninja would refuse.
func startsAsNinja(text string) bool {
	lines := newLexer(strings.NewReader(text))
	variables := 0
	for {
		line, err := lines.next()
		if err != nil {
			// Long flags can fill all of the text that is looked at.
			return variables > 1 && len(text) > 16<<10
		}
		keyword, rest := cutName(line)
		_, _, isBinding := cutBinding(line)
		switch name, after := cutName(rest); {
		case keyword == "ninja_required_version" && isBinding,
			(keyword == "rule" || keyword == "pool") && name != "" && after == "",
			keyword == "build" && strings.Contains(rest, ": phony"),
			keyword == "subninja", keyword == "include" && strings.Contains(rest, ".ninja"):
			return true
		case isBinding:
			variables++
		case keyword != "include" && strings.TrimSpace(line) != "":
			return false
		}
	}
}

// Open returns the build of a Ninja file or its folder.
func Open(f *input.File, c input.Config) (_ *build.Build, err error) {
	if f.IsDir {
		if f, err = input.Look(filepath.Join(f.Name, FileName), c); err != nil {
			return nil, err
		}
	}
	folder := builddir.Of(f, c, "")
	r, err := Read(f, folder)
	if err != nil {
		return nil, err
	}
	return folder.Build(r, f.Name), nil
}

// Read reads a whole Ninja file. It cannot stream, since a rule takes the last value that a variable is given.
func Read(f *input.File, folder *builddir.Folder) (build.Reader, error) {
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	m, err := parse(content, f.Name, folder.Files, folder.Root)
	if err != nil {
		return nil, err
	}
	m.values = nil
	return &reader{manifest: m}, nil
}

type reader struct {
	*manifest
	count int
}

func (r *reader) Next() (build.Entry, error) {
	if r.count == len(r.edges) {
		return build.Entry{}, io.EOF
	}
	v := evaluation{edge: r.edges[r.count], budget: &r.commands, quote: quotePOSIX}
	r.edges[r.count] = nil // its memory is needed no more
	r.count++
	if spell.IsWindowsPath(r.dir) {
		v.quote = quoteWindows
	}
	command, err := v.command()
	if err != nil {
		return build.Entry{}, &syntaxError{v.file, v.line, err}
	}
	return build.Entry{Directory: r.dir, File: v.firstInput, Output: v.firstOutput, Command: &command, Number: r.count}, nil
}

func (r *reader) Close() error { return nil }

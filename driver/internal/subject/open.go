package subject

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/database"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// Open identifies what some words name. Files are identified by their content.
func Open(words []string, c input.Config) (*Subject, error) {
	if !slices.Contains([]Kind{"", Command, Build, Files, List}, Kind(c.As)) {
		return nil, fmt.Errorf("unknown kind '%s' in --as; write command, build, files or list", c.As)
	}
	if c.Build != "" {
		return openSourceOf(c.Build, words, c)
	}
	named := c
	flags, rest := cutLeadingSettings(words)
	named.Flags = slices.Concat(c.Flags, flags)
	switch as := Kind(c.As); {
	case as == Command || len(rest) == 0:
		return ofCommand(words, c), nil
	case as == Build && !strings.Contains(rest[0], "\n"):
		return openSourceOf(rest[0], rest[1:], named)
	case as == Files:
		return ofFiles(rest, named)
	case as == List && isOneFile(rest, c):
		return openListNamed(rest, named)
	case as == "" && mayNameFile(rest):
		if s, err := openNamed(rest, named); s != nil || err != nil {
			return s, err
		}
	}
	s, err := openText(words, c)
	if err != nil || s.Kind != Command || c.As != "" {
		return s, err
	}
	if err := s.noteMissing(rest, c); err != nil {
		return nil, err
	}
	return s, nil
}

// noteMissing looks at a command that is only names, of which the first is no file and no compiler.
// A compiler would take that name for an object, though it is not named as one.
func (s *Subject) noteMissing(words []string, c input.Config) error {
	_, names := command.CutSettings(words)
	first := words[0]
	names = strings.Fields(strings.Join(names, " ")) // a quoted word may be a whole command, or a name with spaces
	if len(names) == 0 || strings.ContainsAny(first, "=\n;&|") || slices.ContainsFunc(names, isCommandWord) ||
		isNamedAsCompiler(names[0]) || isLinkerInput(names[0]) || exists(first, c) {
		return nil
	}
	called, _ := cmdline.Identify(names, options.Settings{})
	switch err := input.CannotRead(first, fs.ErrNotExist); {
	case called.Compiler == "":
		return err
	case !slices.ContainsFunc(names, isCompilerInput):
		s.missing = err // it may be a compiler's wrapper, so the verbs that only plan go on
	}
	return nil
}

func cutLeadingSettings(words []string) (settings, rest []string) {
	n := 0
	for cmdline.SettingWords(words[n:]) > 0 {
		n += cmdline.SettingWords(words[n:])
	}
	return words[:n], words[n:]
}

func ofCommand(words []string, c input.Config) *Subject {
	const longestName = 80
	name := label.List([]string{strings.Join(words, " ")}, longestName)
	return &Subject{Kind: Command, Name: name, Command: &command.Command{Flags: c.Flags, Words: words, Settings: c.Settings}}
}

// ofFiles returns built files, which need not exist yet. Objects are also the inputs of a link.
func ofFiles(words []string, c input.Config) (*Subject, error) {
	flags, names := command.CutSettings(words)
	c.Flags = slices.Concat(c.Flags, flags)
	s := &Subject{Kind: Files, Name: names[0], Files: &files.Set{Config: c, Names: names}}
	if c.As == "" && (slices.ContainsFunc(names, isCompilerInput) || !exists(names[0], c)) {
		s.Command = ofCommand(names, c).Command
	}
	if names[0] != "-" && !exists(names[0], c) {
		s.refusal = report.Errorf("%v", input.CannotRead(names[0], fs.ErrNotExist))
	}
	return s, c.CheckSettings(nil)
}

// openText returns the subject of words that name no file.
func openText(words []string, c input.Config) (*Subject, error) {
	for _, format := range &textFormats {
		if c.As != "" && Kind(c.As) != format.kind {
			continue
		}
		if s, err := format.open(words, c); s != nil || err != nil {
			return s, err
		}
	}
	if c.As != "" {
		return nil, fmt.Errorf("cannot read '%s' as a %s", strings.Join(words, " "), c.As)
	}
	return ofCommand(words, c), nil
}

// openNamed returns the subject of words whose first may be a file, or nil if they are text after all.
func openNamed(words []string, c input.Config) (*Subject, error) {
	_, plain := command.CutSettings(words)
	onlyNames := !slices.ContainsFunc(plain, isCommandWord)
	name, more := words[0], len(plain) > 1
	if name != "-" && !exists(name, c) {
		return openMissing(words, onlyNames, c)
	}
	if more && isProgram(name, c) && (!onlyNames || isNamedAsCompiler(name)) {
		return nil, nil // a compiler or a wrapper, with its arguments
	}
	f, err := input.Look(name, c)
	if err != nil {
		return nil, err
	}
	format := formatOf(f, "")
	switch {
	case onlyNames && (format.kind == Files || isLinkerInput(name)) && !f.IsStream():
		return ofFiles(words, c)
	case more && !onlyNames && f.IsDir && format.kind != Build && strings.HasSuffix(name, "/"):
		return openSourceOf(name, words[1:], c)
	case more && (format.kind != Build || isLinkerInput(name)):
		return nil, nil // the first input of a command
	}
	s, err := openFile(f, format, words[1:], c)
	if err == nil && more && s.Kind == DryRun && s.Build == nil && !isDataName(name) {
		return nil, nil // text with no commands, which is an input too
	}
	return s, err
}

// openMissing is openNamed for a first word that is no file. A command's inputs
// need not exist, but a build, a log or a package that is mistyped is no link.
func openMissing(words []string, onlyNames bool, c input.Config) (*Subject, error) {
	switch name := words[0]; {
	case strings.ContainsAny(name, "=\n") || strings.Contains(name, " ") && !isDataName(name) || strings.Contains(name, " -") || cmdline.IsProse(words):
		return nil, nil
	case filepath.Base(name) == database.FileName:
		return nil, database.Missing(name)
	case strings.HasSuffix(name, "/"):
		return nil, missingFolder(name)
	case isDataName(name):
		_, err := input.Look(name, c)
		return nil, err
	case onlyNames && isLinkerInput(name):
		return ofFiles(words, c)
	}
	return nil, nil
}

func missingFolder(name string) error {
	return input.CannotRead(name, errors.New("there is no such folder"))
}

// formatOf returns the format of a file. If a kind is given, only formats of that kind are tried, and the last is the fallback.
func formatOf(f *input.File, kind Kind) (found fileFormat) {
	for _, format := range &fileFormats {
		if kind != "" && format.kind != kind {
			continue
		}
		if found = format; format.matches(f) {
			break
		}
	}
	return found
}

// openFile opens a file of a known format. More words are settings, or choose a source of a build.
func openFile(f *input.File, format fileFormat, more []string, c input.Config) (*Subject, error) {
	flags, more := command.CutSettings(more)
	c.Flags = slices.Concat(c.Flags, flags)
	if err := c.CheckSettings(nil); err != nil {
		return nil, err
	}
	s, err := format.open(f, c)
	if err != nil {
		return nil, err
	}
	s.Kind, s.Name = cmp.Or(s.Kind, format.kind), f.Name
	if s.Build != nil {
		return s.narrow(more)
	}
	return s, nil
}

// openSourceOf opens a build. The words are a source of it, or flags to add, or both.
func openSourceOf(name string, words []string, c input.Config) (*Subject, error) {
	if _, err := fs.Stat(c.FS(), name); name != "-" && errors.Is(err, fs.ErrNotExist) {
		return nil, database.Missing(name)
	}
	f, err := input.Look(name, c)
	if err != nil {
		return nil, err
	}
	format := formatOf(f, Build)
	if !format.matches(f) && (f.IsDir || filepath.Ext(name) == ".json") {
		format.open = asBuild(database.Open) // the reader of databases says what is missing
	}
	return openFile(f, format, words, c)
}

package subject

import (
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/database"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/driver/internal/subject/makefiles"
	"github.com/offdrv/offdrv/driver/internal/subject/ninja"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
)

// A fileFormat is a kind of content that a file or folder can have.
type fileFormat struct {
	kind    Kind
	matches func(*input.File) bool
	// open returns the subject of a file. The caller fills in its Name, and its Kind if it has none.
	open func(*input.File, input.Config) (*Subject, error)
}

// fileFormats are tried in order, so the surest signs come first.
var fileFormats = [...]fileFormat{
	{Build, database.Matches, asBuild(database.Open)},
	{Build, ninja.Matches, asBuild(ninja.Open)},
	{Build, makefiles.Matches, asBuild(makefiles.Open)},
	{Files, files.Matches, openFiles},
	{Plan, saved.IsJSON, openSaved},
	{List, list.Matches, openListFile},
	{Build, (*input.File).IsText, openLog},
}

// A textFormat is something other than a command that typed or pasted words can be.
type textFormat struct {
	kind Kind
	// open returns the subject of the words, or nil if they are not of this format.
	open func(words []string, c input.Config) (*Subject, error)
}

// textFormats are tried in order. Words that none takes are a command.
var textFormats = [...]textFormat{
	{List, openListWords},
	{Build, openPasted},
	{Command, refuseProse},
}

func asBuild(open func(*input.File, input.Config) (*build.Build, error)) func(*input.File, input.Config) (*Subject, error) {
	return func(f *input.File, c input.Config) (*Subject, error) {
		b, err := open(f, c)
		return &Subject{Build: b}, err
	}
}

func openFiles(f *input.File, c input.Config) (*Subject, error) {
	set := &files.Set{Config: c, Names: []string{f.Name}}
	if f.IsStream() {
		set.Pipe = f
	}
	return &Subject{Files: set}, nil
}

func openSaved(f *input.File, _ input.Config) (*Subject, error) {
	return &Subject{Saved: saved.Open(f)}, nil
}

package subject

import (
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/options/spell"
)

func openListFile(f *input.File, c input.Config) (*Subject, error) {
	l, err := list.Open(f, c)
	return &Subject{List: l}, err
}

func openListWords(words []string, c input.Config) (*Subject, error) {
	if c.As != "" && Kind(c.As) != List {
		return nil, nil
	}
	l, err := list.OfWords(words, c)
	if l == nil || err != nil {
		return nil, err
	}
	const longestName = 80
	return &Subject{Kind: List, Name: label.List(spell.Names(l.Parts), longestName), List: l}, nil
}

// isOneFile reports whether words are a file or standard input, and then only settings.
func isOneFile(words []string, c input.Config) bool {
	_, more := command.CutSettings(words[1:])
	return len(more) == 0 && (words[0] == "-" || exists(words[0], c))
}

// openListNamed reads the list in a file, whatever else the file holds.
func openListNamed(words []string, c input.Config) (*Subject, error) {
	f, err := input.Look(words[0], c)
	if err != nil {
		return nil, err
	}
	return openFile(f, formatOf(f, List), words[1:], c)
}

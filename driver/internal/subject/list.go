package subject

import (
	"github.com/offdrv/offdrv/driver/internal/label"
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

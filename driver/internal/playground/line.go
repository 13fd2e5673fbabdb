package playground

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// callOf returns how offdrv would be called for the text of the box. A compiler's
// line is handed over whole, as one quoted shell line. A line of offdrv's own,
// with or without that name, is split as its shell would split it.
func callOf(text string) (*call.Call, error) {
	text = strings.TrimPrefix(strings.Trim(text, " \t\r\n\uFEFF"), "$ ")
	fields := strings.Fields(text)
	switch {
	case len(fields) == 0 || text == "offdrv":
		return &call.Call{Verb: new(call.Plan)}, nil
	case startsArguments(fields):
		text = "offdrv " + text
	case len(fields) == 1:
		return &call.Call{Verb: new(call.Plan), Words: fields}, nil
	}
	line := []string{text + "\n"} // with its line break, it cannot pass for the name of a file
	invocation, err := cmdline.Identify(line, machine.Settings)
	switch words := invocation.Words; {
	case len(words) == 0:
		return nil, cmp.Or(err, errors.New("the line holds no command"))
	case path.Base(words[0]) == "offdrv":
		return call.Read(words[1:])
	}
	return &call.Call{Verb: new(call.Plan), Words: line}, nil
}

// startsArguments reports whether the first word can only be an argument of offdrv, and not a program.
func startsArguments(words []string) bool {
	c, err := call.Read(words)
	return words[0] != "offdrv" && (err != nil || len(c.Words) < len(words) || strings.ContainsAny(words[0][:1], "-@") || options.IsSource(words[0]))
}

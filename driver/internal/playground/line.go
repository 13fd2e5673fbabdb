package playground

import (
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// callOf returns how offdrv would be called for the text of the box. A compiler's
// line is handed over whole, as one quoted shell line. A line of offdrv's own,
// with or without that name, is split as its shell would split it.
func callOf(text string) (verb.Call, error) {
	text = strings.TrimPrefix(strings.Trim(text, " \t\r\n\uFEFF"), "$ ")
	fields := strings.Fields(text)
	switch {
	case len(fields) == 0 || text == "offdrv":
		return verb.Call{}, nil
	case startsArguments(fields):
		text = "offdrv " + text
	case len(fields) == 1:
		return verb.Call{Tail: fields}, nil
	}
	line := []string{text + "\n"} // with its line break, it cannot pass for the name of a file
	invocation, err := cmdline.Identify(line, machine)
	switch words := invocation.Words; {
	case len(words) == 0:
		return verb.Call{}, err
	case path.Base(words[0]) == "offdrv":
		return verb.Read(words[1:])
	}
	return verb.Call{Tail: line}, nil
}

// startsArguments reports whether the first word can only be an argument of offdrv, and not a program.
func startsArguments(words []string) bool {
	call, err := verb.Read(words)
	return words[0] != "offdrv" && (err != nil || call.Head != nil || strings.ContainsAny(words[0][:1], "-@") || options.IsSource(words[0]))
}

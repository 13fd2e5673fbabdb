package playground

import (
	"fmt"
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// readText reads the text of the box. A line of offdrv's own, with or without that
// name, is split as a shell would split it. Anything else goes on whole, as if it
// were one quoted argument.
func readText(text string) (typed *call.Call, words []string, err error) {
	text = strings.Trim(text, " \t\r\n\uFEFF")
	own := strings.TrimPrefix(text, "$ ")
	fields := strings.Fields(own)
	switch {
	case len(fields) == 0 || own == "offdrv":
		return nil, nil, nil
	case path.Base(fields[0]) == "offdrv" && len(fields) > 1:
	case isOneLine(own) && startsArguments(fields):
		own = "offdrv " + own
	default:
		return nil, []string{text}, nil
	}
	commands, err := cmdline.Commands(own, "")
	if err != nil || len(commands) == 0 {
		return nil, nil, fmt.Errorf("cannot split the line: %w", err)
	}
	typed, err = call.Read(commands[0].Words[1:])
	if err != nil {
		return nil, nil, err
	}
	return typed, nil, nil
}

func isOneLine(text string) bool {
	return !strings.Contains(strings.NewReplacer("\\\n", "", "\\\r\n", "").Replace(text), "\n")
}

// startsArguments reports whether the first word can only be an argument of offdrv, and not a program or a message.
func startsArguments(words []string) bool {
	first := words[0]
	isOption := len(first) > 1 && first[0] == '-' && first != "--"
	return call.IsVerb(first) || isOption || first[0] == '@' && strings.Contains(first, ".") || options.IsSource(first)
}

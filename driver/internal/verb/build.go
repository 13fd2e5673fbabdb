package verb

import (
	"errors"
	"slices"
	"strings"
)

const buildFlag = "--build"

// readWithBuild reads a command line that names a build at args[at]. The
// compiler's arguments are then in the build, so the verb's own flags may stand anywhere.
func readWithBuild(args []string, at int) (Call, error) {
	_, build, joined := strings.Cut(args[at], "=")
	end := at + 1
	if !joined && end < len(args) {
		build, end = args[end], end+1
	}
	rest := slices.Concat(args[:at], args[end:])
	c, err := read(rest)
	v := verbs[0]
	if c.Head != nil {
		i := slices.IndexFunc(verbs[:], func(v verb) bool { return v.name == c.Head[0] })
		if i < 0 || !slices.Contains(verbs[i].flags, buildFlag+"=") {
			return read(args)
		}
		v = verbs[i]
	}
	switch {
	case err != nil:
		return c, err
	case build == "":
		return c, errors.New("--build needs a build folder or a compile_commands.json")
	case buildPlace(rest) >= 0:
		return c, errors.New("--build is given twice; to compare two builds, write 'offdrv diff DIR1 DIR2'")
	case c.Head == nil:
		c.Head = []string{v.name}
	}
	c.Build, rest, c.Tail = build, c.Tail, nil
	for len(rest) > 0 {
		n := v.ownWords(rest)
		if n > 0 {
			c.Head = append(c.Head, rest[:n]...)
		} else {
			n, c.Tail = 1, append(c.Tail, rest[0])
		}
		rest = rest[n:]
	}
	return c, nil
}

// buildPlace returns where --build stands, or -1. After -Xlinker and its kind, the word is another tool's.
func buildPlace(args []string) int {
	for i, word := range args {
		if (word == buildFlag || strings.HasPrefix(word, buildFlag+"=")) && (i == 0 || !strings.HasPrefix(args[i-1], "-X")) {
			return i
		}
	}
	return -1
}

package subject

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// OpenSides identifies the two things to compare. Each is one word: a file or
// folder, or a quoted command line. The shared words follow each command line.
// With a build in the configuration, the sides are words to add to its commands.
func OpenSides(names [2]string, shared []string, c input.Config) (sides [2]*Subject, err error) {
	if c.Build != "" {
		return openVariants(names, shared, c)
	}
	for i, name := range names {
		if sides[i], err = openSide(name, shared, c); err != nil {
			return sides, err
		}
	}
	for i, s := range sides {
		if s.Kind == DryRun && s.refusal != nil && sides[1-i].Kind == Build {
			return sides, s.refusal // a log without commands, beside one that has some
		}
	}
	if _, rest := command.CutSettings(shared); len(rest) > 0 && sides[0].Kind != Command && sides[1].Kind != Command {
		return sides, fmt.Errorf("neither side is a command line, so nothing takes the argument '%s'", rest[0])
	}
	return sides, nil
}

func openSide(side string, shared []string, c input.Config) (*Subject, error) {
	flags, _ := command.CutSettings(shared)
	if namesFile(side, c) {
		s, err := Open(append(flags, side), c)
		if err == nil && s.Kind != Command {
			s.Name = side
		}
		return s, err
	}
	// A list's ';' and spaces are no shell syntax, so it is read before the side is split.
	if s, err := openListWords(append(flags, side), c); s != nil || err != nil {
		return s, err
	}
	words, err := splitSide(side)
	if err != nil {
		return nil, err
	}
	s, err := Open(withShared(words, shared), c)
	if err != nil {
		return nil, err
	}
	if s.missing != nil {
		return nil, s.missing
	}
	if s.Name = side; s.Kind == Command && looksLikeFile(side, words) {
		return nil, input.CannotRead(side, fs.ErrNotExist)
	}
	return s, nil
}

// namesFile reports whether a side is a file or folder to read, and no compiler or source.
func namesFile(side string, c input.Config) bool {
	if side == "-" {
		return true
	}
	info, err := fs.Stat(c.FS(), side)
	if err != nil {
		return isDataName(side) && !strings.Contains(" "+side, " -") && !strings.HasPrefix(side, "@")
	}
	canRun := info.IsDir() || info.Mode()&0o111 != 0 || cmdline.IsClang(side) || path.Ext(side) == ".exe"
	return !isCommandWord(side) && !(canRun && isNamedAsCompiler(side) && !strings.HasSuffix(side, "/"))
}

// looksLikeFile reports whether a side can only be a mistyped name. Clang would take it for an object.
func looksLikeFile(side string, words []string) bool {
	return len(words) == 1 && words[0] == side && !strings.Contains(side, " ") && !isCommandWord(side) && !isNamedAsCompiler(side)
}

// openVariants adds each side to the command of one source, or to every command of a build.
func openVariants(names [2]string, shared []string, c input.Config) (sides [2]*Subject, err error) {
	base, err := Open(shared, c)
	if err != nil {
		return sides, err
	}
	for i, name := range names {
		if namesFile(name, c) {
			if sides[i], err = openBesideBuild(name, base, c); err != nil {
				return sides, err
			}
			continue
		}
		words, err := splitSide(name)
		if err != nil {
			return sides, err
		}
		side := *base
		if side.Name, side.Variant = name, slices.Concat(words, base.Build.Extra); base.Kind == Command {
			side.Command = base.chosen.With(words).With(base.Build.Extra).Line()
		} else if err := c.CheckSettings(side.Variant); err != nil {
			return sides, err
		}
		sides[i] = &side
	}
	return sides, nil
}

// openBesideBuild opens a side that is a file, when the other is words for a build.
func openBesideBuild(name string, base *Subject, c input.Config) (*Subject, error) {
	c.Build = ""
	s, err := openSide(name, nil, c)
	switch {
	case err != nil:
		return nil, err
	case s.Kind == Build && s.Saved == nil:
		return nil, fmt.Errorf("the side '%s' is a build itself, so leave out --build", name)
	case base.Kind == Build:
		return nil, fmt.Errorf("the side '%s' is taken for a saved plan of one command; name a source after --build, or give flags such as --emulate=22", name)
	}
	return s, nil
}

// splitSide returns the words of a side that is a command line. A shell line with
// more than the compiler's command stays one word, as every verb takes it.
func splitSide(line string) ([]string, error) {
	if strings.Contains(cmdline.Tidy(line), "\n") && !strings.HasPrefix(line, "-") {
		return []string{line}, nil // pasted text
	}
	words, err := cmdline.Split(cmdline.Tidy(line))
	if err != nil {
		return nil, fmt.Errorf("cannot split the side '%s': %w", line, err)
	}
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return words, nil
	}
	inv, err := cmdline.Identify([]string{line}, options.Settings{})
	hasLabel := len(inv.Words) > 1 && !slices.Equal(inv.Words, words) // such as a prompt, or the message that quotes the command
	if err != nil || hasLabel || strings.TrimSpace(inv.Before+inv.After) != "" {
		return []string{line}, nil
	}
	return words, nil
}

// withShared returns a side's words followed by those of both sides, except that
// a compiler stays first, with its launchers or its whole quoted shell line. A
// side's own compiler takes the place of theirs.
func withShared(side, shared []string) []string {
	both, _ := cmdline.Identify(shared, options.Settings{})
	own, _ := cmdline.Identify(side, options.Settings{})
	switch {
	case both.Compiler == "":
		return slices.Concat(side, shared)
	case own.Compiler != "":
		return slices.Concat(side, both.Words[both.Place+1:])
	case !slices.Equal(both.Words, shared):
		return slices.Concat(shared, side)
	}
	return slices.Concat(shared[:both.Place+1], side, shared[both.Place+1:])
}

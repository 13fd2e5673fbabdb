package build

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/spell"
)

// responseFile returns the file that the first words name for more arguments, and how many words do so.
func responseFile(words []string) (name string, length int) {
	if name, ok := strings.CutPrefix(words[0], "@"); ok && name != "" {
		return name, 1
	}
	switch flag, value, joined := strings.Cut(words[0], "="); {
	case flag != "--options-file" && flag != "-optf":
	case joined:
		return value, 1
	case len(words) > 1:
		return words[1], 2
	}
	return "", 0
}

// maxResponseFiles limits the files of one command, since they may name each other.
const maxResponseFiles = 100

// ExpandFiles returns some words with those of their response files, which are
// relative to a folder. A file that cannot be read gives no words.
func (c *Command) ExpandFiles(words []string, dir string) []string {
	if !slices.ContainsFunc(words, namesArgumentFile) {
		return words
	}
	var expanded []string
	for files := 0; len(words) > 0; {
		name, length := responseFile(words)
		if length == 0 || files == maxResponseFiles {
			expanded, words = append(expanded, words[0]), words[1:]
			continue
		}
		files++
		text, _ := input.ReadText(c.files(), spell.Path(dir, name))
		if spell.IsWindowsPath(dir) {
			text = strings.ReplaceAll(text, `\`, "/")
		}
		inner, _ := cmdline.Split(text)
		words = append(inner, words[length:]...)
	}
	return expanded
}

// files returns the files that [Command.Path] names.
func (c *Command) files() fs.FS {
	settings := c.settings
	settings.Dir = ""
	return input.FS(settings)
}

func (c *Command) isMissing(name string) bool {
	_, err := fs.Stat(c.files(), c.Path(name))
	return errors.Is(err, fs.ErrNotExist)
}

// dropUnneededFiles leaves out the files of CMake's that hold no offload flags: the module maps, which
// only the build writes, and nvcc's include folders if the build has been moved away from them.
func (c *Command) dropUnneededFiles() {
	if !slices.ContainsFunc(c.Words, namesArgumentFile) {
		return
	}
	var kept []string
	for words := c.Words; len(words) > 0; {
		name, length := responseFile(words)
		if !strings.HasSuffix(name, ".modmap") && !(strings.HasPrefix(spell.Base(name), "includes_") && strings.HasSuffix(name, ".rsp") && c.isMissing(name)) {
			kept = append(kept, words[:max(length, 1)]...)
		}
		words = words[max(length, 1):]
	}
	c.Words = kept
}

// requireFiles is for a log, which is mostly read far from its build. A missing file is then no mistake of the build's.
func (c *Command) requireFiles() {
	for i := range c.Args() {
		if name, length := responseFile(c.Args()[i:]); length > 0 && c.isMissing(name) {
			c.Fault = &Limit{"the command reads a response file that is not here; run offdrv where the build ran", c.Name == "nvcc" || c.Name == "hipcc" || asksForGPU(c.Args())}
			return
		}
	}
}

package compare

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A job is a command line with what its words say about it.
type job struct {
	origin
	step    planner.Step
	program string
	tool    string // the program by its plain name
	args    []string
}

// toolName returns a program's name without its folder, version or triple.
func toolName(program string) string {
	name := strings.TrimSuffix(spell.Base(program), ".exe")
	if cmdline.IsClang(name) {
		return "clang"
	}
	if strings.Contains(name, "flang") { // flang-new and amdflang too
		return "flang"
	}
	if _, plain, ok := strings.Cut(name, "-linux-gnu-"); ok {
		name = plain
	}
	if stem := strings.TrimRight(name, "0123456789"); strings.HasSuffix(stem, "-") {
		return stem[:len(stem)-1]
	}
	return name
}

func (j *job) has(word string) bool { return slices.Contains(j.args, word) }

// value returns the word after a flag, or "".
func (j *job) value(flag string) string {
	if i := slices.Index(j.args, flag); i >= 0 && i+1 < len(j.args) {
		return j.args[i+1]
	}
	return ""
}

// joined returns what follows a prefix in each word that has it.
func (j *job) joined(prefix string) []string {
	var values []string
	for _, word := range j.args {
		if value, ok := strings.CutPrefix(word, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

func last(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// inputBeforeOutput returns the file that stands last in a job but for its -o, or "".
func (j *job) inputBeforeOutput() string {
	args := j.args
	if i := slices.Index(args, "-o"); i >= 0 {
		args = args[:i]
	}
	if name := last(args); name == "-" || name != "" && name[0] != '-' {
		return path.Clean(name)
	}
	return ""
}

// joinsSources reports whether a job stays the same job when it gains a source.
func (j *job) joinsSources() bool {
	return j.step == planner.Link || j.step == planner.Archive || j.step == planner.FatBinary
}

// gathers reports whether a job only collects files, in an order that means nothing.
func (j *job) gathers() bool {
	return j.tool != linkerWrapper && j.step.Gathers()
}

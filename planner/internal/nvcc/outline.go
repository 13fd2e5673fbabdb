package nvcc

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// The words of nvcc's jobs were learned on Linux. On Windows the targets and images
// are the same, and the jobs are only an outline: each has its tool, its files, and the
// command's own options that reach it.

func isOutline(c *options.Command) bool { return c.Host.Triple.IsMSVC() }

// A platform has the names that differ between hosts.
type platform struct{ temporary, object, program, archive string }

func (s *session) platform() platform {
	if isOutline(s.Command) {
		return platform{temporary: "<temp>/", object: ".obj", program: "a.exe", archive: "a.lib"}
	}
	return platform{temporary: "/tmp/", object: ".o", program: "a.out", archive: "a.a"}
}

// stemOf returns a file's name without its folder and extension.
func (s *session) stemOf(name string) string {
	if isOutline(s.Command) {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	return planner.Stem(name)
}

// Add adds a job, and for Windows reduces its line to the outline.
func (s *session) Add(j planner.Job, line planner.Line) {
	if isOutline(s.Command) {
		line = planner.Line{Program: s.outlineTool(j, line.Program), Runs: []planner.Words{outlineWords(j, line)}, ActsOn: line.ActsOn}
	}
	s.Builder.Add(j, line)
}

func (s *session) outlineTool(j planner.Job, onLinux string) string {
	switch {
	case j.Step == planner.Archive:
		return "lib.exe"
	case onLinux != s.host.compiler && onLinux != s.host.linker:
		return onLinux
	}
	if host := s.HostCompiler; host.Maker != nvcc.MSVC && path.Ext(host.Path) == ".exe" {
		return host.Path // such as clang-cl.exe
	}
	return "cl.exe"
}

func outlineWords(j planner.Job, line planner.Line) (words planner.Words) {
	reaching := map[*options.Arg]bool{}
	var args options.Args
	for word := range line.Words() {
		for _, a := range word.From {
			if !reaching[a] && !a.IsInput() && !a.Is("-o") {
				args, reaching[a] = append(args, a), true
			}
		}
	}
	slices.SortFunc(args, func(a, b *options.Arg) int { return a.Index - b.Index })
	for _, a := range args {
		words.Add(a, asOutlined(a)...)
	}
	words.AddFiles("", j.Inputs...)
	if len(j.Outputs) > 0 {
		words.Add(j.Outputs[0].Arg, "->", j.Outputs[0].Name)
	}
	return words
}

// asOutlined returns an option in one word, or the words that an option such as -Xptxas hands on.
func asOutlined(a *options.Arg) []string {
	switch {
	case a.Known() && strings.HasPrefix(a.Name, "-X"):
		return strings.Fields(strings.Join(a.Values, " "))
	case len(a.Words) == 2 && len(a.Name) > len("-D"):
		return []string{a.Name + "=" + a.Words[1]}
	}
	return a.Words
}

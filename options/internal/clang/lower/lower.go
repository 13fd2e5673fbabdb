// Package lower rewrites offdrv's spellings in the flags of Clang and hipcc.
package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/lowering"
)

// A line is a command for Clang that is being lowered.
type line struct{ *lowering.Line }

// Family returns Clang's ways to name the targets. Which of them works depends on
// the release and on the rest of the line.
func Family(c *options.Command) lowering.Family {
	f := lowering.Family{
		Ways:         []func(*lowering.Line){withPlainLists, withConfinedLists, ListsWithoutTriples},
		KnowsNative:  true,
		ResponseFlag: "@",
		DeviceFlags:  []string{"--hip-link", "-fopenmp"},
		Join:         join,
	}
	if c.Invocation.Kind == options.HIPCC {
		f.ResponseFlag = "" // hipcc would not see the sources in a file
	}
	return f
}

func withPlainLists(l *lowering.Line) {
	line{l}.lowerRules()
	Lists(l)
}

// Lists writes the lists of targets in the plainest way, and leaves rules alone.
func Lists(l *lowering.Line) { line{l}.lowerLists(plainLists) }

func withConfinedLists(l *lowering.Line) {
	if !(line{l}).isHIPCC() { // hipcc takes an --offload-arch= out of its rule
		line{l}.lowerLists(confinedLists)
	}
}

// ListsWithoutTriples is like [Lists], but leaves it to the IDs to imply their triples.
func ListsWithoutTriples(l *lowering.Line) { line{l}.lowerLists(impliedTriples) }

// join keeps the words of configuration files from being reported as unused, as they were in their files.
func join(c *options.Command, head, args, tail []string) []string {
	return slices.Concat(keptLevel(c, args), quietly(head), args, quietly(tail))
}

// Clang does not report the arguments between these two as unused.
const (
	startQuiet = "--start-no-unused-arguments"
	endQuiet   = "--end-no-unused-arguments"
)

// mayFailUnused reports whether the compiler may have no use for the device side
// that is assumed, and would fail for that. Otherwise its warning is welcome.
func (l line) mayFailUnused() bool {
	return l.Release.Family.ObeysWarningFlags() && (l.Assumed != "" || l.isHIPCC()) && slices.ContainsFunc(l.Globals, func(a *options.Arg) bool { return strings.HasPrefix(a.Words[0], "-Werror") })
}

func quietly(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return slices.Concat([]string{startQuiet}, words, []string{endQuiet})
}

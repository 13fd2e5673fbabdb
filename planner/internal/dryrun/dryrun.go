// Package dryrun reads what a compiler driver printed for a dry run: the -###
// listing of Clang or offdrv, or that of nvcc --dryrun.
//
// It takes a log as people save one: in colour, among the lines of other
// programs, and with a time stamp or a container's name before each line.
package dryrun

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// A Listing is a dry run, taken apart.
type Listing struct {
	Jobs     [][]string // each the program, then its arguments
	Errors   []Message
	Warnings []Message // each with the flag that controls it, if any
	// Damage holds the lines that are part of a job but not all of one. If there
	// are any, Jobs is not to be trusted.
	Damage []Message

	Release string // "clang-22" or "nvcc-12.9", if a real driver tells
	Folder  string // the folder that holds a real driver, if it tells
}

// A Message is a text from a line, or about one.
type Message struct {
	Line int // from 1
	Text string
}

// Parse reads a log. It ignores the lines that are no part of a dry run.
func Parse(log string) Listing {
	r := reader{prefixes: map[string]bool{"": true}, firstPrefix: map[string]string{}, jobIndent: -1}
	log = withoutEscapes(log)
	for _, line := range lines(log) {
		r.learnPrefix(line)
	}
	for number, line := range lines(log) {
		r.line = number
		r.previous, r.current = r.current, listed{}
		if !r.readNVCC(line) && !r.readQuoted(line) {
			r.readBanner(line)
			r.readDiagnostic(line)
		}
	}
	return r.Listing
}

// lines yields each line with its number. A carriage return also ends a line,
// but is not counted, since a progress bar writes many in what editors show as one.
func lines(log string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(log, "\n") {
			number++
			for part := range strings.SplitSeq(strings.TrimRight(line, "\r"), "\r") {
				if !yield(number, part) {
					return
				}
			}
		}
	}
}

type reader struct {
	Listing
	line              int
	prefixes          map[string]bool   // the patterns of what stands before the driver's lines
	firstPrefix       map[string]string // the pattern that each job first came with
	previous, current listed
	jobIndent         int  // the least with which a job beyond doubt is quoted, or -1
	isNVCCs           bool // the log has lines that only nvcc prints
}

// A listed says how a line lists a job.
type listed struct {
	format format
	indent int
}

type format uint8

const (
	noJob format = iota
	quotedJob
	nvccJob
)

func (r *reader) addJob(prefix, text string, words []string) {
	// Docker shows the end of a failed step again, with another prefix.
	if first, seen := r.firstPrefix[text]; !seen || first == prefixPattern(prefix) {
		r.firstPrefix[text], r.Jobs = prefixPattern(prefix), append(r.Jobs, words)
	}
}

func (r *reader) damaged(line int, cause string) { r.Damage = append(r.Damage, Message{line, cause}) }

const wrapped = "a job is wrapped over several lines, or cut short"

// escapes matches a terminal's control sequences: colours, and strings such as
// titles, links and Buildkite's time stamps.
var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|[\]_][^\a\x1b\n]*(\a|\x1b\\)|\(B)`)
})

func withoutEscapes(log string) string {
	if !strings.Contains(log, "\x1b") {
		return log
	}
	return escapes().ReplaceAllString(log, "")
}

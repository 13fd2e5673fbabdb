package log

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/message"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// failures finds the error messages of a log, and the command that drew each.
type failures struct {
	outcome
	recent   []shown                   // the last compiles, oldest first
	byText   map[string]report.Failure // for each message that has been read; it has no Cause if offdrv cannot explain it
	lastLine int                       // of the last message
}

// A shown is a call, and the last line that shows it.
type shown struct {
	*call
	line   int
	failed bool // it is shown because it failed
}

const (
	maxRecent   = 64 // more than the compiles that a parallel build has running
	maxFailures = 20
	maxMessages = 1000
	maxDistance = 100 // in lines, from a command to a message that quotes nothing of it
)

func (f *failures) remember(c *call, line int, failed bool) {
	const maxText = 256 << 10 // so that the list stays small
	if len(c.text) <= maxText {
		f.recent = append(f.recent[max(0, len(f.recent)-maxRecent+1):], shown{c, line, failed})
	}
}

// isStartedBy reports whether a call is the Clang that a recent hipcc ran.
func (f *failures) isStartedBy(c *call) bool {
	return strings.HasPrefix(c.Name, "clang") && slices.ContainsFunc(f.recent, func(s shown) bool {
		return s.Name == "hipcc" && s.entry.File == c.entry.File
	})
}

func (f *failures) read(text string, line int, c input.Config) {
	text = messageIn(text)
	repeats := line == f.lastLine+1 && strings.Contains(text, "#error") // the compiler quotes the source under its message
	failure, known := f.byText[text]
	if !known || failure.Cause != "" && !f.current().has(failure.Cause) {
		failure = f.explain(text, line, c)
		if f.byText == nil || len(f.byText) == maxMessages {
			f.byText = map[string]report.Failure{}
		}
		f.byText[text] = failure
	}
	if failure.Cause != "" && !repeats {
		f.current().add(failure)
		f.lastLine = line
	}
}

// messageIn returns a line without the stamps before its first word, and of a bounded length.
func messageIn(text string) string {
	const maxLength = 1000
	for {
		text = strings.TrimSpace(text)
		first, rest, _ := strings.Cut(text, " ")
		if rest == "" || strings.Trim(first, "#0123456789:.-TZ>|[]") != "" {
			return strings.Clone(strings.ToValidUTF8(text[:min(len(text), maxLength)], ""))
		}
		text = rest
	}
}

// explain returns a message's failure, which has no Cause if offdrv does not know one.
func (f *failures) explain(text string, line int, c input.Config) report.Failure {
	e, known := message.Explain(text)
	if !known {
		e.Stage = message.Compiling
	}
	failure := report.Failure{Line: line, Message: text, Count: 1, Stops: e.Stage != message.Running && isError(text), Cause: e.Cause, Fixes: e.Fixes}
	if e.Stage != message.Running && !failure.Stops || e.Stage == message.Running && isSourceCode(text) {
		return report.Failure{} // a warning, or text about the message
	}
	if culprit := f.culprit(e, text, line); culprit != nil {
		failure.Command, failure.CommandLine, failure.File = culprit.Words, culprit.entry.Line, culprit.entry.File
		if !known {
			explainRefusal(&failure, culprit.entry, c)
		}
	}
	return failure
}

func isError(text string) bool {
	lower := strings.ToLower(text)
	return !strings.Contains(lower, "warning") && slices.ContainsFunc([]string{"error", "fatal", "undefined"}, func(word string) bool { return strings.Contains(lower, word) })
}

// isSourceCode reports whether a line is one that a compiler quotes, and so only names an error code.
func isSourceCode(text string) bool {
	return strings.HasPrefix(text, "case ") || strings.HasSuffix(text, ";") || strings.HasSuffix(text, "{") || strings.Contains(text, " == ") || strings.Contains(text, ": warning")
}

// culprit returns the command that drew a message, or nil if the log does not show it.
func (f *failures) culprit(e message.Explanation, text string, line int) *call {
	if e.Stage == message.Running {
		return nil
	}
	if e.Word != "" {
		for _, s := range slices.Backward(f.recent) {
			if slices.ContainsFunc(s.Words, func(word string) bool { return strings.Contains(word, e.Word) }) {
				return s.call
			}
		}
	}
	for _, s := range slices.Backward(f.recent) {
		isLink := !slices.Contains(s.Words, "-c") && !slices.Contains(s.Words, "-dc")
		switch {
		case line-s.line > maxDistance || e.Word != "" && line-s.line > 1:
			return nil
		case e.Stage == message.Linking && isLink,
			e.Stage == message.Compiling && (strings.Contains(text, spell.Base(s.entry.File)) || mayBeForGPU(s.call)):
			return s.call
		}
	}
	return nil
}

// explainRefusal gives a failure the advice of the plan, if that is refused in the log's own words.
func explainRefusal(failure *report.Failure, e build.Entry, c input.Config) {
	e.Fault = nil
	result, err := commandOf(e, c).Plan()
	if err != nil {
		return
	}
	if d := diag.FirstError(result.Diagnostics); d != nil && strings.Contains(failure.Message, d.Message) {
		failure.Cause, failure.Fixes = result.Release.Family.String()+" refuses the command: "+d.Message, append([]string{}, d.Notes...)
	}
}

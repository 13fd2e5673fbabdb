// Package message knows the common error messages of GPU builds and programs.
// It says what each means, and what to do next.
package message

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/cmdline"
)

// A Stage says what printed a message.
type Stage uint8

// The stages.
const (
	Running Stage = iota
	Compiling
	Linking
)

// An Explanation is what a message means.
type Explanation struct {
	Stage Stage
	Cause string
	Fixes []string // the answer, or else the offdrv command to run next
	Word  string   // a part of the command that the message quotes, or ""
}

// A kind is one row of the table of messages.
type kind struct {
	signs []string // in lower case; any of them identifies the message
	stage Stage
	cause string
	next  []string
	// answer improves the explanation with what the message itself holds. If it leaves no cause, this is not the message.
	answer func(*Explanation, found)
}

// A found is the line that holds a sign, and the rest of it after the sign.
type found struct{ line, rest string }

// Signs returns the texts that identify a message, in lower case.
func Signs() (signs []string) {
	for i := range kinds {
		signs = append(signs, kinds[i].signs...)
	}
	return signs
}

// Explain returns the meaning of the known message that a text holds, if it holds one.
func Explain(text string) (Explanation, bool) {
	lower := lowerASCII(text)
	for i := range kinds {
		k := &kinds[i]
		for _, sign := range k.signs {
			at := strings.Index(lower, sign)
			if at < 0 {
				continue
			}
			e := Explanation{Stage: k.stage, Cause: k.cause, Fixes: slices.Clone(k.next)}
			if k.answer != nil {
				start := strings.LastIndexByte(text[:at], '\n') + 1
				line, _, _ := strings.Cut(text[start:], "\n")
				k.answer(&e, found{line, line[at-start+len(sign):]})
			}
			if e.Cause != "" {
				return e, true
			}
		}
	}
	return Explanation{}, false
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c - 'A' + 'a'
		}
	}
	return string(lower)
}

// Refuse returns the error for words that are a message or other prose, and nil for any others.
func Refuse(words []string) error {
	words = words[cmdline.LeadingFlags(words):]
	isName := len(words) == 1 && IsErrorName(words[0])
	text := cmdline.Tidy(strings.Join(words, " "))
	tool := cmdline.FailedTool(text)
	if !isName && tool == "" && !cmdline.IsProse(words) {
		return nil
	}
	if e, ok := Explain(text); ok {
		return e.AsError()
	}
	if tool != "" {
		return Explanation{
			Cause: "it says only that '" + Excerpt(tool) + "' failed",
			Fixes: []string{"the compiler's command and its error stand above this line in the log; give offdrv the whole log, as in 'offdrv check build.log'"},
		}.AsError()
	}
	err := report.Errorf("'%s' is no command, file or message that offdrv knows", Excerpt(text)).
		With("give it the compiler's command that failed, or the whole log of the build, as in 'offdrv check build.log'")
	err.NoSubject = true
	return err
}

// IsErrorName reports whether a word is named as the error codes of CUDA and HIP are, or as a symbol that a known message names.
func IsErrorName(word string) bool {
	if word == "" || strings.ContainsAny(word, "./\\= ") || word[0] == '-' {
		return false
	}
	lower := lowerASCII(word)
	return strings.HasPrefix(lower, "__") || slices.ContainsFunc([]string{"cudaerror", "hiperror", "cuda_error_", "hsa_status_"}, func(prefix string) bool {
		return strings.HasPrefix(lower, prefix)
	})
}

// AsError returns the explanation as the answer to a verb that was given only the message.
func (e Explanation) AsError() *report.Error {
	err := report.Errorf("this is an error message, and no command: %s", e.Cause).With(e.Fixes...)
	err.NoSubject = true
	return err
}

// Excerpt returns the start of a text's first line.
func Excerpt(text string) string {
	const maxLength = 160
	line, _, cut := strings.Cut(strings.TrimSpace(text), "\n")
	if len(line) > maxLength {
		line, cut = strings.ToValidUTF8(line[:maxLength], ""), true
	}
	if cut {
		return strings.TrimSpace(line) + " ..."
	}
	return line
}

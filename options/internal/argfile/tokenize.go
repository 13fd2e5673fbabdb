package argfile

import (
	"iter"
	"strings"
)

// A syntax is one of Clang's three ways to split a file into words.
type syntax uint8

const (
	posixSyntax   syntax = iota // ' and " group, and a backslash escapes anything, even inside them
	windowsSyntax               // " groups, and backslashes are special only before it
	configSyntax                // as posix, with comments and continued lines; a quote ends with its line
)

// A scanner splits text into words.
type scanner struct {
	syntax syntax
	rest   string
	line   int    // of the first byte of rest
	word   []byte // the word in progress
}

// tokenize yields each word of a file with the line on which it starts.
func tokenize(text string, syntax syntax) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		s := scanner{syntax: syntax, rest: text, line: 1}
		for s.skipSpace(true); s.rest != ""; s.skipSpace(false) {
			line := s.line
			s.word = s.word[:0]
			if syntax == windowsSyntax {
				s.windowsWord()
			} else {
				s.posixWord()
			}
			// Clang's arguments are C strings, so a NUL ends one.
			word, _, _ := strings.Cut(string(s.word), "\x00")
			if !yield(line, word) {
				return
			}
		}
	}
}

func (s *scanner) next() byte {
	c := s.rest[0]
	s.rest = s.rest[1:]
	if c == '\n' {
		s.line++
	}
	return c
}

func (s *scanner) atSpace() bool {
	c := s.rest[0]
	return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == 0 && s.syntax == windowsSyntax
}

// skipSpace moves to the next word, over comments and continued lines too.
func (s *scanner) skipSpace(lineStart bool) {
	for s.rest != "" {
		switch {
		case s.atSpace():
			lineStart = s.next() == '\n' || lineStart
		case s.skipContinuation():
			lineStart = false
		case s.syntax == configSyntax && lineStart && s.rest[0] == '#':
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			s.line++
		default:
			return
		}
	}
}

// skipContinuation passes a backslash that joins two lines of a configuration file.
func (s *scanner) skipContinuation() bool {
	if s.syntax != configSyntax || !strings.HasPrefix(s.rest, "\\\n") && !strings.HasPrefix(s.rest, "\\\r\n") {
		return false
	}
	_, s.rest, _ = strings.Cut(s.rest, "\n")
	s.line++
	return true
}

func (s *scanner) posixWord() {
	var quote byte // the open quote, if any
	for s.rest != "" {
		if quote == 0 && s.atSpace() || s.syntax == configSyntax && s.rest[0] == '\n' {
			return
		}
		if s.skipContinuation() {
			continue
		}
		switch c := s.next(); {
		case c == '\\' && s.rest != "":
			s.word = append(s.word, s.next())
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		default:
			s.word = append(s.word, c)
		}
	}
}

func (s *scanner) windowsWord() {
	quoted := false
	for s.rest != "" && (quoted || !s.atSpace()) {
		switch {
		case s.rest[0] == '\\':
			s.windowsBackslashes()
		case quoted && strings.HasPrefix(s.rest, `""`):
			s.word, s.rest = append(s.word, '"'), s.rest[2:]
		case s.rest[0] == '"':
			quoted, s.rest = !quoted, s.rest[1:]
		default:
			s.word = append(s.word, s.next())
		}
	}
}

// windowsBackslashes reads a run of backslashes. Before a quote each pair
// stands for one, and an odd one escapes the quote.
func (s *scanner) windowsBackslashes() {
	after := strings.TrimLeft(s.rest, `\`)
	run := s.rest[:len(s.rest)-len(after)]
	s.rest = after
	if !strings.HasPrefix(after, `"`) {
		s.word = append(s.word, run...)
		return
	}
	s.word = append(s.word, run[:len(run)/2]...)
	if len(run)%2 == 1 {
		s.word = append(s.word, s.next())
	}
}

// SplitWindows splits a command into words as a Windows program does.
func SplitWindows(command string) (words []string) {
	for _, word := range tokenize(command, windowsSyntax) {
		words = append(words, word)
	}
	return words
}

package log

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// maxLineBytes limits a line together with those that continue it. It is twice what Linux usually lets a command have.
const maxLineBytes = 4 << 20

// A line is a line of a log that has a clue, with the lines that continue it.
type line struct {
	text   string
	number int
	clues  clue
	open   bool // the log ends in it, with no line end
}

// lines yields the lines that have a clue.
type lines struct {
	name     string
	config   input.Config
	scanner  *bufio.Scanner
	sieve    *sieve
	number   int    // of the last line that was read
	rest     []byte // what follows a carriage return in that line
	unread   []byte
	open     bool
	size     int64
	nextTell int64
	err      error
}

func newLines(content io.Reader, name string, c input.Config) *lines {
	const bufferSize = 64 << 10
	l := &lines{name: name, config: c, sieve: sharedSieve(), scanner: bufio.NewScanner(input.Decode(bufio.NewReaderSize(content, bufferSize)))}
	l.scanner.Buffer(make([]byte, bufferSize), maxLineBytes)
	l.scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n, text, err := bufio.ScanLines(data, atEOF)
		l.size, l.open = l.size+int64(n), n > 0 && data[n-1] != '\n'
		return n, text, err
	})
	return l
}

// read returns the next line. A carriage return ends one too, since progress bars
// draw with it, but only line feeds are counted, as grep and sed do.
func (l *lines) read() (text []byte, ok bool) {
	if l.unread != nil {
		text, l.unread = l.unread, nil
		return text, true
	}
	if len(l.rest) == 0 {
		if l.err != nil || !l.scanner.Scan() {
			l.stop()
			return nil, false
		}
		l.number, l.rest = l.number+1, l.scanner.Bytes()
		if l.size >= l.nextTell {
			l.tell()
		}
	}
	text, l.rest = l.rest, nil
	if i := bytes.IndexByte(text, '\r'); i >= 0 {
		text, l.rest = text[:i], text[i+1:]
	}
	return text, true
}

func (l *lines) tell() {
	const megabyte = 1e6
	if l.nextTell > 0 {
		l.config.Tell("read %d MB of %s", l.size/megabyte, l.name)
	}
	l.nextTell = l.size + megabyte
}

func (l *lines) stop() {
	switch err := l.scanner.Err(); {
	case l.err != nil || err == nil:
	case errors.Is(err, bufio.ErrTooLong):
		l.tooLong(l.number + 1)
	default:
		l.err = input.CannotRead(l.name, err)
	}
}

func (l *lines) tooLong(number int) {
	l.err = fmt.Errorf("%s:%d: the line is longer than the limit of %d MiB", l.name, number, maxLineBytes>>20)
}

// next returns the next line that has a clue. It reports false at the end, or at damage that err then holds.
func (l *lines) next() (line, bool) {
	for {
		text, ok := l.read()
		if !ok {
			return line{}, false
		}
		found := line{number: l.number, clues: l.sieve.clues(text)}
		if isContinued(text) {
			l.join(&found, text)
		} else if found.clues != 0 {
			found.text = string(text)
		}
		if found.open = l.open; found.clues != 0 && l.err == nil {
			return found, true
		}
	}
}

// join reads the lines that continue a first one.
func (l *lines) join(found *line, text []byte) {
	var all strings.Builder
	all.Write(text)
	for continued, gap := true, false; continued; {
		text, ok := l.read()
		switch {
		case !ok:
			continued = false
		case all.Len()+len(text) > maxLineBytes:
			l.tooLong(found.number)
			return
		case len(bytes.TrimSpace(text)) == 0:
			gap = true
		case gap && !startsWithArgument(text):
			// A blank line ends a command, unless a web page has put one after every line.
			all.WriteByte('\n')
			l.unread, continued = text, false
		default:
			all.WriteByte('\n')
			all.Write(text)
			found.clues |= l.sieve.clues(text)
			continued, gap = isContinued(text), false
		}
		if !ok && gap {
			all.WriteByte('\n')
		}
	}
	found.text = all.String()
}

func isContinued(text []byte) bool {
	const maxTail = 12 // of spaces and colours after the mark
	text = bytes.TrimRight(text, " \t")
	for i := len(text) - 1; i >= max(0, len(text)-maxTail); i-- {
		if c := text[i]; (c == '\\' || c == '^' || c == '`') && (i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~') {
			return cmdline.IsContinued(string(text))
		}
	}
	return false
}

func startsWithArgument(text []byte) bool {
	first, _, _ := strings.Cut(strings.TrimLeft(string(text), " \t>"), " ")
	return options.IsOptionWord(first) && first != "--" || cmdline.IsSource(first) || build.IsObject(first)
}

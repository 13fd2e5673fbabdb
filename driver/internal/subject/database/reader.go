// Package database reads the entries of a compile_commands.json.
package database

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/spell"
)

// maxEntryBytes is the limit on one entry: sixteen times the 2 MiB that Linux
// usually allows the words of a command.
const maxEntryBytes = 32 << 20

// A Reader reads the entries of a database one at a time.
type Reader struct {
	name    string
	lines   *meter
	decoder *json.Decoder
	opened  bool
	count   int
}

// NewReader returns a reader of the database in r. Its name goes into errors,
// and a relative directory is relative to its folder.
func NewReader(r io.Reader, name string) *Reader {
	lines := &meter{r: input.Decode(r), limit: maxEntryBytes}
	return &Reader{name: name, lines: lines, decoder: json.NewDecoder(lines)}
}

// Next returns the next entry, or [io.EOF] after the last. Any other error is
// damage that nothing can be read past. An entry that is merely wrong is
// returned, and its Fault says so.
func (r *Reader) Next() (build.Entry, error) {
	r.lines.limit = r.decoder.InputOffset() + maxEntryBytes
	if err := r.Open(); err != nil {
		return build.Entry{}, err
	}
	if !r.decoder.More() {
		return build.Entry{}, r.close()
	}
	r.count++
	e := build.Entry{Number: r.count}
	err := r.decoder.Decode(&e)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		e.Fault = errors.New("the entry is not an object")
		if wrong.Field != "" {
			e.Fault = fmt.Errorf("the entry's \"%s\" has a value of the wrong type: %s", wrong.Field, wrong.Value)
		}
	} else if err != nil {
		return e, r.damage(fmt.Errorf("%w, in entry %d", plainError(err), r.count))
	}
	if e.Fault == nil && e.Command == nil && e.Arguments == nil {
		e.Fault = errors.New(`the entry names no compiler in "command" or "arguments"`)
	}
	if !spell.IsAbs(e.Directory) {
		e.Directory = filepath.Join(filepath.Dir(r.name), e.Directory)
	}
	return e, nil
}

// Open reads the start of the array, unless that has been read.
func (r *Reader) Open() error {
	if r.opened {
		return nil
	}
	r.opened = true
	switch token, err := r.decoder.Token(); {
	case err == io.EOF:
		return r.damage(errors.New("the file is empty"))
	case err != nil && !errors.As(err, new(*json.SyntaxError)):
		return r.damage(err)
	case token != json.Delim('['):
		return r.damage(errors.New("a compilation database is a JSON array, and starts with '['"))
	}
	return nil
}

func (r *Reader) close() error {
	if _, err := r.decoder.Token(); err != nil {
		return r.damage(fmt.Errorf("%w, after entry %d", plainError(err), r.count))
	}
	if _, err := r.decoder.Token(); errors.Is(err, errTooLong) {
		return r.damage(err)
	} else if err != io.EOF {
		return r.damage(errors.New("text follows the array; merge databases into one array"))
	}
	return io.EOF
}

var (
	errCutShort = errors.New("the file ends too soon")
	errTooLong  = errors.New("an entry passes the limit of 32 MiB")
)

// plainError words the end of the input for people.
func plainError(err error) error {
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		return errCutShort
	}
	return err
}

// damage gives an error its position. The decoder's own offsets leave out what
// it read as tokens, so the text that it stopped at is scanned again.
func (r *Reader) damage(err error) error {
	rest, _ := io.ReadAll(r.decoder.Buffered())
	good := 0
	if errors.Is(err, errCutShort) {
		good = len(rest)
	} else if errors.Is(err, errTooLong) {
		good = len(rest) - len(bytes.TrimLeft(rest, " \t\r\n"))
	} else if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(rest, new(any))); ok && strings.HasPrefix(err.Error(), syntax.Error()) {
		good = int(syntax.Offset) - 1
	}
	if string(bytes.TrimSpace(rest)) == "]" && strings.HasPrefix(err.Error(), "invalid character ']'") {
		// Joining the files of Clang's -MJ leaves one.
		err = errors.New("a comma follows the last entry, which JSON forbids")
	}
	line := 1 + r.lines.count - bytes.Count(rest[good:], newline)
	return fmt.Errorf("%s:%d: %w (byte %d)", r.name, line, err, r.decoder.InputOffset()+int64(good))
}

var newline = []byte{'\n'}

// A meter counts the line ends that pass through it, and lets nothing pass its limit.
type meter struct {
	r           io.Reader
	count       int
	read, limit int64
}

func (m *meter) Read(p []byte) (int, error) {
	if m.read >= m.limit {
		return 0, errTooLong
	}
	// The decoder scans white space again after each read, so short reads would make it quadratic.
	n, err := io.ReadFull(m.r, p[:min(int64(len(p)), m.limit-m.read)])
	if err == io.ErrUnexpectedEOF {
		err = io.EOF
	}
	m.read += int64(n)
	m.count += bytes.Count(p[:n], newline)
	return n, err
}

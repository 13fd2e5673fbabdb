package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// StdinName is what standard input is called in messages.
const StdinName = "<stdin>"

// headSize is how much of a file the formats see when they identify it.
const headSize = 64 << 10

// A File is a file or folder that the user named.
type File struct {
	Name  string
	IsDir bool
	Head  []byte // the first bytes of a file

	files  fs.FS
	stream io.ReadCloser // what is left of a pipe, which can be opened only once
}

// Look reads the start of a file, or of standard input for "-".
func Look(name string, c Config) (*File, error) {
	f := &File{Name: name, files: c.FS()}
	if name == "-" {
		if c.Stdin == nil {
			return nil, errors.New("there is no standard input to read")
		}
		f.Name, f.stream = StdinName, io.NopCloser(c.Stdin)
		return f, f.readHead(f.stream)
	}
	info, err := fs.Stat(f.files, name)
	if err != nil {
		return nil, CannotRead(name, err)
	}
	if f.IsDir = info.IsDir(); f.IsDir {
		return f, nil
	}
	opened, err := openSoon(f.files, name, info)
	if err != nil {
		return nil, CannotRead(name, err)
	}
	if info.Mode().IsRegular() {
		defer opened.Close()
	} else {
		f.stream = opened
	}
	return f, f.readHead(opened)
}

// OfText returns text that the user pasted, as a file of some name.
func OfText(name, text string) *File {
	f := &File{Name: name, stream: io.NopCloser(strings.NewReader(text))}
	f.readHead(f.stream) // reading from memory cannot fail
	return f
}

func (f *File) readHead(r io.Reader) (err error) {
	if f.Head, err = io.ReadAll(io.LimitReader(r, headSize)); err != nil {
		return CannotRead(f.Name, err)
	}
	return nil
}

// CannotRead words the failure to read a file, with its name only once.
func CannotRead(name string, err error) error {
	return fmt.Errorf("cannot read '%s': %w", name, WithoutPath(err))
}

// IsStream reports whether the file is a pipe, a device or pasted text. It can then be read only once, from the start.
func (f *File) IsStream() bool { return f.stream != nil }

// Has reports whether a folder holds a file of this name.
func (f *File) Has(name string) bool {
	if !f.IsDir {
		return false
	}
	_, err := fs.Stat(f.files, filepath.Join(f.Name, name))
	return err == nil
}

// Open returns the whole content.
func (f *File) Open() (io.ReadCloser, error) {
	if f.stream != nil {
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(bytes.NewReader(f.Head), f.stream), f.stream}, nil
	}
	opened, err := f.files.Open(f.Name)
	if err != nil {
		return nil, CannotRead(f.Name, err)
	}
	return opened, nil
}

// Text returns the first bytes as text, without the white space that they start with.
func (f *File) Text() string {
	text, _ := io.ReadAll(Decode(bytes.NewReader(f.Head))) // a character that is cut in two does not matter here
	return strings.TrimLeft(string(text), " \t\r\n")
}

// IsText reports whether the file starts as text does. An empty file is text, and so is a
// log with a stray NUL byte: in binary data at least one byte in a hundred is a control code.
func (f *File) IsText() bool {
	text, controls := f.Text(), 0
	if f.IsDir || !strings.Contains(text, "\x00") {
		return !f.IsDir
	}
	for _, b := range []byte(text) {
		if b < '\a' || b > '\r' && b < '\x1b' {
			controls++
		}
	}
	return controls*100 < len(text)
}

// Decode returns text as UTF-8, in whichever encoding its byte order mark names.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

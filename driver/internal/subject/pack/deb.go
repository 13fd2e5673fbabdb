package pack

import (
	"errors"
	"io"
	"path"
	"strconv"
	"strings"
)

// A .deb is an ar archive with a fixed first member. Any other ar archive is a static library.
const debMagic = "!<arch>\ndebian-binary"

// DebControl is where the file that names a .deb stands among its members, as "dpkg-deb --raw-extract" puts it.
const DebControl = "DEBIAN/control"

type debArchive struct {
	pkg     *File
	content io.Reader
	unread  *exact // the last member
	padding int64  // after it
	hasData bool
}

func openDeb(pkg *File, content io.Reader, _ *budget) (archive, error) {
	const arMagicSize = 8
	return &debArchive{pkg: pkg, content: content, unread: &exact{content, arMagicSize}}, nil
}

func (a *debArchive) close() {}

func (a *debArchive) next() (*File, error) {
	for !a.hasData {
		name, err := a.header()
		if err != nil {
			return nil, err
		}
		// The two tar files are only wrapping, so their names are in no member's path.
		m := a.pkg.member(&File{Size: a.unread.left, content: a.unread}, name)
		switch {
		case strings.HasPrefix(name, "control.tar"):
			m.inside = path.Join(a.pkg.inside, path.Dir(DebControl))
			return m, nil
		case strings.HasPrefix(name, "data.tar"):
			m.inside, a.hasData = a.pkg.inside, true
			return m, nil
		}
	}
	return nil, io.EOF
}

// header moves to the next member, and returns its name.
func (a *debArchive) header() (string, error) {
	a.unread.left += a.padding
	if _, err := io.Copy(io.Discard, a.unread); err != nil {
		return "", err
	}
	var h [60]byte
	if _, err := io.ReadFull(&exact{a.content, int64(len(h))}, h[:]); err != nil {
		return "", err
	}
	size, err := strconv.ParseUint(strings.TrimSpace(string(h[48:58])), 10, 63)
	if err != nil || string(h[58:]) != "`\n" {
		return "", errors.New("a member's header should start here")
	}
	a.unread, a.padding = &exact{a.content, int64(size)}, int64(size%2)
	return strings.TrimRight(string(h[:16]), " /"), nil
}

// An exact is an [io.LimitedReader] for which an early end is an error.
type exact struct {
	r    io.Reader
	left int64
}

func (e *exact) Read(p []byte) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(int64(len(p)), e.left)])
	if e.left -= int64(n); err == io.EOF && e.left > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

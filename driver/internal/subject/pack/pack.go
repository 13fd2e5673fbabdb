// Package pack walks the members of packages: zip files (wheels and .conda),
// .deb, tar, and what gzip, bzip2, xz or zstd has compressed, one inside another.
// It reads in a stream and writes nothing.
package pack

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/cores"
)

// A format is a kind of package.
type format struct {
	offset int // of its magic
	magic  string
	// open starts to read the members of a package from a stream of its content.
	open func(pkg *File, content io.Reader, b *budget) (archive, error)
}

// An archive yields members in order.
type archive interface {
	// next returns the next regular file, not started, or [io.EOF] at a proper end.
	next() (*File, error)
	close()
}

var formats = [...]format{
	{257, "ustar", openTar}, // first, since a tar file starts with a member's name
	{0, zipMemberMagic, openZipStream},
	{0, zipEndMagic, openZipStream},
	{0, debMagic, openDeb},
	{0, "\x1f\x8b\x08", openGzip},
	{0, "BZh", openBzip2},
	{0, "\xfd7zXZ\x00", openXZ},
	{0, "\x28\xb5\x2f\xfd", openZstd},
	{0, "\x50\x2a\x4d\x18", openZstd}, // a skippable frame, with which pzstd starts
}

func formatOf(file *File) *format {
	head := file.Head
	for i, f := range &formats {
		if bytes.HasPrefix(head[min(f.offset, len(head)):], []byte(f.magic)) {
			return &formats[i]
		}
	}
	if isPrefixedZip(file) {
		return &prefixedZip
	}
	return nil
}

// Matches reports whether a file starts as a package or as compressed data.
func Matches(f *File) bool { return f.format != nil }

// A Visitor is told what a package holds. Several goroutines may call it.
type Visitor interface {
	// File is given each member that is no package. It must call [File.Finish], and keep nothing of f.
	File(f *File)
	// Damage is told of a package that could not be read to its end.
	Damage(path string, err error)
	// Inflated is told of each piece of data, to show progress.
	Inflated(bytes int)
}

// Walk visits the members of a package that [Matches]. If the user named it, all of it is
// checked for damage. An error refuses it whole, and what was visited is then
// of no use: it depends on which core was first.
func Walk(pkg *File, named bool, pool cores.Pool, v Visitor) error {
	w := &walker{pool: pool, visitor: v, budget: budget{progress: v.Inflated}}
	w.bytes.Store(inflationAllowed + max(0, pkg.Size)*inflationPerByte)
	if pkg.At == nil {
		pkg.content = w.earning(pkg.content)
	}
	w.unpack(pkg, named)
	return w.err()
}

type walker struct {
	budget
	pool    cores.Pool
	visitor Visitor
}

// visit reads one member to its end. It reports whether damage was reported in it.
func (w *walker) visit(f *File, named bool) (damaged bool) {
	if !Matches(f.start()) {
		w.visitor.File(f)
		return f.reported
	}
	damaged = w.unpack(f, named)
	if err := f.Finish(false); err != nil && !damaged {
		w.visitor.Damage(f.Path, err)
		return true
	}
	return damaged
}

// unpack visits the members of a package. It reports whether damage was reported in it.
func (w *walker) unpack(pkg *File, named bool) (damaged bool) {
	strict := named || isNamedAsPackage(pkg.name) || pkg.format == &prefixedZip
	var err error
	switch format := pkg.format; {
	case pkg.depth >= maxDepth:
		err, strict = errTooDeep, true
	case format.magic == zipMemberMagic && pkg.At != nil:
		damaged, err = w.zip(pkg, strict)
	default:
		// A tar file or .deb is a package by any name.
		strict = strict || format.offset > 0 || format.magic == debMagic
		damaged, err = w.sequence(pkg, format, strict)
	}
	if err != nil && strict {
		w.visitor.Damage(pkg.Path, err)
		return true
	}
	return damaged
}

// sequence visits the members of a package that is read from its start.
func (w *walker) sequence(pkg *File, format *format, strict bool) (damaged bool, err error) {
	members, err := format.open(pkg, pkg, &w.budget)
	if err != nil {
		return false, damage(err)
	}
	defer members.close()
	replay := replay{pkg: pkg, format: format, budget: &w.budget}
	defer replay.close()
	last := ""
	for n := 0; w.err() == nil; n++ {
		m, err := members.next()
		if err == io.EOF {
			break
		} else if err != nil {
			return damaged, after(last, err)
		}
		w.addMembers(1)
		if m.At == nil {
			if m.mustFinish = strict; pkg.Again != nil {
				m.Again = func() (io.Reader, error) { return replay.member(n) }
			}
			if strict {
				w.expect(uint64(max(0, m.Size)))
			}
		}
		isContent := m.Path == pkg.Path // of a compressed file
		hasDamage := w.visit(m, isContent && strict)
		if broken := m.err != nil && m.err != io.EOF; broken && hasDamage {
			return true, nil
		} else if broken {
			return damaged, damage(m.err)
		}
		if damaged = damaged || hasDamage; !isContent {
			last = strings.TrimPrefix(m.Path, pkg.inside+"/")
		}
	}
	return damaged, nil
}

// after words an error between two members.
func after(member string, err error) error {
	switch _, isRefusal := err.(refusal); {
	case isRefusal:
		return err
	case member == "":
		return damage(err)
	case damage(err) == errCutOff:
		return fmt.Errorf("the package is cut off after its member '%s'", member)
	}
	return fmt.Errorf("the package is damaged after its member '%s': %w", member, err)
}

// A refusal is the error of a package that is whole, and of no use.
type refusal string

func (r refusal) Error() string { return string(r) }

// A replay reads a package a second time, for members that one pass is not
// enough for. It follows the first reader, so that many such members cost one
// more pass and not one each.
type replay struct {
	pkg     *File
	format  *format
	budget  *budget
	members archive
	count   int // of the members that it has given
}

func (r *replay) member(n int) (io.Reader, error) {
	if r.members == nil || r.count > n {
		r.close()
		content, err := r.pkg.Again()
		if err != nil {
			return nil, err
		}
		members, err := r.format.open(r.pkg, content, r.budget)
		if err != nil {
			return nil, err
		}
		r.members, r.count = members, 0
	}
	for {
		m, err := r.members.next()
		if err != nil {
			return nil, err
		}
		if r.count++; r.count > n {
			return m.content, nil
		}
	}
}

func (r *replay) close() {
	if r.members != nil {
		r.members.close()
		r.members = nil
	}
}

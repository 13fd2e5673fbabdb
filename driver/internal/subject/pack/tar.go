package pack

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
	"path"
	"strings"
)

const tarBlock = 512

type tarArchive struct {
	pkg     *File
	budget  *budget
	members *tar.Reader
	input   *tarInput
	end     int64 // of the last header's content, padding included; -1 if that is not known
}

// A tarInput knows its position, and lets archive/tar seek over members if the file can.
type tarInput struct {
	io.Reader
	position int64
}

func (in *tarInput) Read(p []byte) (int, error) {
	n, err := in.Reader.Read(p)
	in.position += int64(n)
	return n, err
}

func (in *tarInput) Seek(offset int64, whence int) (_ int64, err error) {
	seeker, ok := in.Reader.(io.Seeker)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	in.position, err = seeker.Seek(offset, whence)
	return in.position, err
}

func openTar(pkg *File, content io.Reader, b *budget) (archive, error) {
	if pkg.At != nil {
		content = io.NewSectionReader(pkg.At, 0, pkg.Size)
	}
	input := &tarInput{Reader: content}
	return &tarArchive{pkg: pkg, budget: b, members: tar.NewReader(input), input: input}, nil
}

func (a *tarArchive) close() {}

func (a *tarArchive) next() (*File, error) {
	for a.budget.err() == nil {
		h, err := a.members.Next()
		switch {
		case err == io.EOF && a.input.position <= a.end:
			// archive/tar accepts a file without its last blocks of zeros, which hides a cut between members.
			return nil, io.ErrUnexpectedEOF
		case err != nil && err != tar.ErrInsecurePath:
			return nil, err
		}
		a.end = a.input.position
		if h.Typeflag == tar.TypeReg || h.Typeflag == tar.TypeCont || h.Typeflag == tar.TypeGNUSparse {
			return a.file(h)
		}
		a.budget.addMembers(1) // a link is not read, so its file counts once
	}
	return nil, a.budget.err()
}

func (a *tarArchive) file(h *tar.Header) (*File, error) {
	m := &File{Size: h.Size, content: a.members}
	start := a.input.position
	if isSparse(h) {
		m.content, a.end = a.budget.inflating(a.members), -1
	} else {
		a.end += (h.Size + tarBlock - 1) / tarBlock * tarBlock
		if a.pkg.At != nil && h.Size <= a.pkg.Size-start {
			m = rangeOf(io.NewSectionReader(a.pkg.At, start, h.Size))
		}
	}
	if isDockerImage(path.Clean(h.Name), m) {
		if a.pkg.Path == "" {
			a.budget.refuse(errDockerSave)
		}
		return nil, errDockerSave
	}
	return a.pkg.member(m, h.Name), nil
}

func isSparse(h *tar.Header) bool {
	for key := range h.PAXRecords {
		if strings.HasPrefix(key, "GNU.sparse.") {
			return true
		}
	}
	return h.Typeflag == tar.TypeGNUSparse
}

// A later layer can replace or delete a library, so a verdict on all the layers would be wrong.
const errDockerSave = refusal("it is an image in layers, as 'docker save' writes; give offdrv the files of a container, as in 'docker export $(docker create IMAGE) > files.tar'")

// isDockerImage reports whether a member shows its tar file to be a saved image, in OCI's layout or Docker's older one.
func isDockerImage(name string, m *File) bool {
	const digestLength = 64
	isDigest := func(text string) bool {
		return len(text) == digestLength && strings.Trim(text, "0123456789abcdef") == ""
	}
	folder, base := path.Split(name)
	switch {
	case name == "oci-layout", folder == "blobs/sha256/" && isDigest(base):
		return true
	case base == "layer.tar":
		return isDigest(strings.TrimSuffix(folder, "/"))
	case name == "manifest.json":
		content := bufio.NewReaderSize(m.content, headSize)
		head, _ := content.Peek(headSize) // an error comes again when the member is read
		m.content = content
		return bytes.Contains(head, []byte(`"Layers"`)) && bytes.Contains(head, []byte(`"Config"`))
	}
	return false
}

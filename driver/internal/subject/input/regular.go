package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
)

// A Regular is an open file that can be read by offset.
type Regular struct {
	*io.SectionReader
	io.Closer
}

// OpenRegular opens a file that is no folder, pipe or device. Its errors do not repeat the name.
func OpenRegular(files fs.FS, name string) (Regular, error) {
	// Opening a pipe would wait for a writer.
	info, err := fs.Stat(files, name)
	if err != nil {
		return Regular{}, WithoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return Regular{}, errors.New("it is not a regular file")
	}
	f, err := files.Open(name)
	if err != nil {
		return Regular{}, WithoutPath(err)
	}
	if data, ok := f.(io.ReaderAt); ok {
		return Regular{io.NewSectionReader(data, 0, info.Size()), f}, nil
	}
	data, err := io.ReadAll(f) // an fs.FS need not offer ReadAt
	if err != nil {
		f.Close()
		return Regular{}, WithoutPath(err)
	}
	return Regular{io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), f}, nil
}

// WithoutPath returns the cause of a file system's error.
func WithoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"time"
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

// openSoon opens a file. The system would wait for ever to open a named pipe that has no writer.
func openSoon(files fs.FS, name string, info fs.FileInfo) (fs.File, error) {
	if info.Mode()&fs.ModeNamedPipe == 0 {
		return files.Open(name)
	}
	var f fs.File
	var err error
	done := make(chan struct{})
	go func() {
		f, err = files.Open(name)
		close(done)
	}()
	select {
	case <-done:
		return f, err
	case <-time.After(3 * time.Second):
		return nil, errors.New("it is a pipe, and no program has opened it for writing in 3 seconds")
	}
}

// WithoutPath returns the cause of a file system's error.
func WithoutPath(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

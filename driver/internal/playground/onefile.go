package playground

import (
	"io"
	"io/fs"
	"path"
	"time"
)

// OneFile returns a file system that holds one file, which is read a slice at a time.
func OneFile(name string, size int64, content io.ReaderAt) fs.FS {
	return &oneFile{name, size, content}
}

// A oneFile is both the file system and the description of its file.
type oneFile struct {
	name    string
	size    int64
	content io.ReaderAt
}

func (f *oneFile) Open(name string) (fs.File, error) {
	if path.Clean(name) != f.name {
		return noFiles{}.Open(name)
	}
	return openFile{io.NewSectionReader(f.content, 0, f.size), f}, nil
}

func (f *oneFile) Name() string       { return f.name }
func (f *oneFile) Size() int64        { return f.size }
func (f *oneFile) Mode() fs.FileMode  { return 0o444 }
func (f *oneFile) ModTime() time.Time { return time.Time{} }
func (f *oneFile) IsDir() bool        { return false }
func (f *oneFile) Sys() any           { return nil }

type openFile struct {
	*io.SectionReader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f openFile) Close() error               { return nil }

package lower

import (
	"bytes"
	"io"
	"io/fs"
	"os"
)

// rereadable is the operating system's files, but keeps what it reads from a
// pipe, as in @<(generate-flags): a pipe gives its words only once.
type rereadable struct {
	drained map[string][]byte
}

// longestPipe is past the limit on argument files, which reports a pipe that has no end.
const longestPipe = 65 << 20

func (r *rereadable) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (r *rereadable) Open(path string) (fs.File, error) {
	if data, ok := r.drained[path]; ok {
		return replay{bytes.NewReader(data), path}, nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) == 0 {
		return f, nil
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, longestPipe))
	if err != nil {
		return nil, err
	}
	if r.drained == nil {
		r.drained = map[string][]byte{}
	}
	r.drained[path] = data
	return r.Open(path)
}

// A replay is a drained pipe, opened again.
type replay struct {
	io.Reader
	path string
}

func (r replay) Stat() (fs.FileInfo, error) { return os.Stat(r.path) }
func (r replay) Close() error               { return nil }

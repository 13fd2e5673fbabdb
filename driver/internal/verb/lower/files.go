package lower

import (
	"bytes"
	"io"
	"io/fs"
)

// rereadable is the settings' files, but keeps what it reads from a
// pipe, as in @<(generate-flags): a pipe gives its words only once.
type rereadable struct {
	files   fs.FS
	drained map[string][]byte
}

// longestPipe is past the limit on argument files, which reports a pipe that has no end.
const longestPipe = 65 << 20

func (r *rereadable) Stat(path string) (fs.FileInfo, error) { return fs.Stat(r.files, path) }

func (r *rereadable) Open(path string) (fs.File, error) {
	if data, ok := r.drained[path]; ok {
		return replay{bytes.NewReader(data), r.files, path}, nil
	}
	f, err := r.files.Open(path)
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
	files fs.FS
	path  string
}

func (r replay) Stat() (fs.FileInfo, error) { return fs.Stat(r.files, r.path) }
func (r replay) Close() error               { return nil }

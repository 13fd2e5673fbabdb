package input

import "io"

// Peek returns up to about max of a file's first bytes, and whether they are all
// of it. The file can still be opened afterwards, even if it is a stream.
func (f *File) Peek(max int) (start []byte, whole bool, err error) {
	if len(f.Head) < headSize {
		return f.Head, true, nil
	}
	content, err := f.Open()
	if err != nil {
		return nil, false, err
	}
	if start, err = io.ReadAll(io.LimitReader(content, int64(max))); f.IsStream() {
		f.Head = start
	} else {
		content.Close()
	}
	if err != nil {
		return nil, false, CannotRead(f.Name, err)
	}
	return start, len(start) < max, nil
}

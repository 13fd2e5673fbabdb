package input

import (
	"errors"
	"io"
	"io/fs"
)

// maxTextBytes is far above the size of any file in which a build system keeps its settings.
const maxTextBytes = 64 << 20

// ReadText returns the text of a regular file.
func ReadText(files fs.FS, name string) (string, error) {
	f, err := OpenRegular(files, name)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(Decode(io.LimitReader(f, maxTextBytes+1)))
	if len(data) > maxTextBytes {
		return "", errors.New("it passes the limit of 64 MiB")
	}
	return string(data), err
}

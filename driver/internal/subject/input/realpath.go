package input

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// RealPath is [filepath.EvalSymlinks] for a file system. A relative path stays relative unless a link is absolute.
func RealPath(files fs.FS, name string) (string, error) {
	real, rest := splitRoot(name)
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(real, part) // real has no links, so ".." is safe here
		info, err := fs.Lstat(files, next)
		if err != nil {
			return "", err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			real = next
			continue
		}
		target, err := fs.ReadLink(files, next)
		if err != nil {
			return "", err
		}
		if links++; links > maxLinks {
			return "", errors.New("too many levels of symbolic links")
		}
		root, parts := splitRoot(target)
		if rest = parts + "/" + rest; root != "." {
			real = root
		}
	}
	return real, nil
}

// splitRoot returns where a path starts, and the rest with forward slashes.
func splitRoot(name string) (root, rest string) {
	if !filepath.IsAbs(name) && !strings.HasPrefix(name, "/") {
		return ".", filepath.ToSlash(name)
	}
	volume := filepath.VolumeName(name)
	return volume + string(filepath.Separator), filepath.ToSlash(name[len(volume):])
}

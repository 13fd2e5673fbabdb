package spell

import (
	"path"
	"strings"
)

// IsWindowsPath reports whether a path is on a drive or a network share.
func IsWindowsPath(name string) bool {
	return len(name) > 2 && (name[1] == ':' && (name[2] == '/' || name[2] == '\\') || name[:2] == `\\` || name[:2] == "//")
}

// IsAbs reports whether a path, for Unix or for Windows, needs no working folder.
func IsAbs(name string) bool { return strings.HasPrefix(name, "/") || IsWindowsPath(name) }

// Path returns the clean path, with forward slashes, of a file that a command in
// a directory names.
func Path(directory, name string) string {
	if !IsAbs(name) {
		name = strings.TrimSuffix(directory, "/") + "/" + name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if IsWindowsPath(name) && name[0] == '/' {
		return "/" + path.Clean(name) // the two slashes before a server's name
	}
	return path.Clean(name)
}

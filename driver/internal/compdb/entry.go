package compdb

import (
	"path"
	"strings"
)

// An Entry is one command of a database.
type Entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Output    string   `json:"output"`
	Command   *string  `json:"command"`
	Arguments []string `json:"arguments"`

	Number int   `json:"-"` // its place in the database, from 1
	Fault  error `json:"-"` // why it is no proper entry
}

// Size returns about how many bytes the entry holds.
func (e Entry) Size() int {
	size := len(e.Directory) + len(e.File) + len(e.Output)
	if e.Command != nil {
		size += len(*e.Command)
	}
	for _, word := range e.Arguments {
		size += len(word) + 1
	}
	return size
}

// IsPhony reports whether the entry has an empty command, as Ninja's phony targets do.
func (e *Entry) IsPhony() bool { return e.Command != nil && *e.Command == "" && len(e.Arguments) == 0 }

// OnWindows reports whether the entry's directory is on a drive or a network share.
func (e *Entry) OnWindows() bool { return isWindows(e.Directory) }

func isWindows(name string) bool {
	return len(name) > 2 && (name[1] == ':' || name[:2] == `\\` || name[:2] == "//")
}

func isAbs(name string) bool { return strings.HasPrefix(name, "/") || isWindows(name) }

// Path returns the clean path, with forward slashes, of a file that an entry in
// a directory names.
func Path(directory, name string) string {
	if !isAbs(name) {
		name = strings.TrimSuffix(directory, "/") + "/" + name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if isWindows(name) && name[0] == '/' {
		return "/" + path.Clean(name) // the two slashes before a server's name
	}
	return path.Clean(name)
}

// CMakeTarget returns the NAME of the last NAME.dir in an object's path, and
// what follows that folder.
func CMakeTarget(object string) (name, within string) {
	end := strings.LastIndex(object, ".dir/")
	if end < 0 {
		return "", ""
	}
	return object[strings.LastIndexByte(object[:end], '/')+1 : end], object[end+len(".dir/"):]
}

package build

import (
	"path"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
)

// An Entry is one command of a build.
type Entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Output    string   `json:"output"`
	Command   *string  `json:"command"`
	Arguments []string `json:"arguments"`

	Number int    `json:"-"` // its place in the build, from 1
	Line   int    `json:"-"` // where it stands in a log, or 0
	Record Record `json:"-"` // what the build system says of its compilers, if anything
	// FromFolder says that a database lacks it, and the build files beside that have it.
	FromFolder bool  `json:"-"`
	Fault      error `json:"-"` // why it is no proper entry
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
func (e *Entry) OnWindows() bool { return spell.IsWindowsPath(e.Directory) }

// CMakeTarget returns the NAME of the last NAME.dir in an object's path, and
// what follows that folder.
func CMakeTarget(object string) (name, within string) {
	end := strings.LastIndex(object, ".dir/")
	if end < 0 {
		return "", ""
	}
	return object[strings.LastIndexByte(object[:end], '/')+1 : end], object[end+len(".dir/"):]
}

// TargetOf returns the name of the CMake or Meson target that an object belongs to, or "".
func TargetOf(object string) string {
	if name, _ := CMakeTarget(object); name != "" {
		return name
	}
	// Meson puts a target's objects into a folder that is named after its file.
	folder, _ := path.Split(object)
	name, _ := strings.CutSuffix(path.Base(folder), ".p")
	if name == path.Base(folder) {
		return ""
	}
	return name
}

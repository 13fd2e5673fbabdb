package log

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
)

// folders follows what make, Ninja and CMake say of where they work.
type folders struct {
	current string
	start   string   // where the first make began
	entered []string // by the makes that are running, oldest first
}

func (f *folders) read(text string) {
	const maxEntered = 1000 // a log that is cut into pieces never leaves its folders
	if len(f.entered) == 0 {
		f.start = f.current
	}
	if dir, ok := folderAfter(text, "Leaving directory "); ok {
		// Parallel makes do not end in the order in which they began.
		if i := lastIndex(f.entered, dir); i >= 0 {
			f.entered = slices.Delete(f.entered, i, i+1)
			f.current = f.start
			if len(f.entered) > 0 {
				f.current = f.entered[len(f.entered)-1]
			}
		}
	} else if dir, ok := folderAfter(text, "ninja: Entering directory "); ok {
		// Ninja never says that it leaves, so a second one starts where the first did.
		if !spell.IsAbs(dir) && !strings.HasSuffix("/"+f.current, strings.TrimPrefix(spell.Path("/", dir), "/.")) {
			dir = spell.Path(f.current, dir)
		} else if !spell.IsAbs(dir) {
			dir = f.current
		}
		f.current = dir
	} else if dir, ok := folderAfter(text, "Entering directory "); ok {
		f.entered, f.current = append(f.entered[max(0, len(f.entered)-maxEntered):], dir), dir
	} else if dir, ok := folderAfter(text, "Change Dir: "); ok && spell.IsAbs(dir) {
		f.current = dir
	}
}

// folderAfter returns the folder that follows some words, without its quotes.
func folderAfter(text, words string) (string, bool) {
	_, dir, ok := strings.Cut(text, words)
	dir = strings.Trim(dir, " \t'`\"‘’")
	return strings.Clone(dir), ok && dir != ""
}

func lastIndex(list []string, wanted string) int {
	for i, item := range slices.Backward(list) {
		if item == wanted {
			return i
		}
	}
	return -1
}

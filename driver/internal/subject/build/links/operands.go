package links

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/spell"
)

// An operand is a file that a link may take.
type operand struct {
	paths []string // the first that the build writes counts; a -l has one for each folder and suffix
	names []string // what a library may be called in any folder, in the linker's order
	// hostOnly says that the compiler hands it to the host's linker unread, as in -Wl,libk.a.
	hostOnly bool
	byName   bool // it is named with -l, and may be a library of the system
}

// A word is one word for a linker.
type word struct {
	text     string
	hostOnly bool
}

// linkerWords opens the flags that hand a list of words to the host's compiler or linker.
func linkerWords(args []string) (words []word) {
	for i := 0; i < len(args); i++ {
		flag, list, joined := strings.Cut(args[i], "=")
		switch {
		case strings.HasPrefix(args[i], "-Wl,"):
			list = args[i]
		case !slices.Contains([]string{"-Xlinker", "--linker-options", "-Xcompiler", "--compiler-options"}, flag):
			words = append(words, word{args[i], false})
			continue
		case !joined && i+1 < len(args):
			i++
			list = args[i]
		}
		// nvcc runs the host's compiler through a shell, which splits at spaces too.
		splitsAtSpace := strings.Contains(flag, "compiler")
		for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' && splitsAtSpace }) {
			words = append(words, word{strings.Trim(text, `"\`), true})
		}
	}
	return words
}

// takesOtherFile lists the flags whose value is a file, but no input of the link.
var takesOtherFile = []string{"-o", "--output-file", "-MF", "-MT", "-MQ", "-soname", "-h", "--out-implib", "--exclude-libs", "-Xoffload-linker"}

// cutValue reads a flag with its value, be that joined, after "=" or the next word. It returns how many words that takes.
func cutValue(words []word, short, long string) (value string, length int) {
	switch text := words[0].text; {
	case text == short || text == long:
		if len(words) > 1 {
			return words[1].text, 2
		}
	case strings.HasPrefix(text, long+"="):
		return text[len(long)+1:], 1
	case strings.HasPrefix(text, short):
		return strings.TrimPrefix(text[len(short):], "="), 1
	}
	return "", 0
}

// A library is the value of a -l.
type library struct {
	word
	place  int  // among the operands
	static bool // the linker looks for no shared library
}

// operandsOf returns the inputs among a link's arguments. nvlink does not understand -l:libk.a.
func operandsOf(args []string, dir string, isNVCC bool) (operands []operand) {
	var folders []string
	var libraries []library
	static := slices.Contains(args, "-static")
	for words := linkerWords(args); len(words) > 0; {
		w, length := words[0], 1
		if value, n := cutValue(words, "-L", "--library-path"); n > 0 {
			folders, length = append(folders, strings.Split(value, ",")...), n
		} else if value, n := cutValue(words, "-l", "--library"); n > 0 {
			for name := range strings.SplitSeq(value, ",") {
				libraries = append(libraries, library{word{name, w.hostOnly || isNVCC && strings.HasPrefix(name, ":")}, len(operands), static})
				operands = append(operands, operand{})
			}
			length = n
		} else if slices.Contains(takesOtherFile, w.text) {
			length = min(2, len(words))
		} else if w.text == "-Bstatic" || w.text == "-Bdynamic" {
			static = w.text == "-Bstatic"
		} else if name := inputName(w.text); name != "" {
			operands = append(operands, fileOperand(spell.Path(dir, name), w.hostOnly))
		}
		words = words[length:]
	}
	// Each -L counts for every -l, wherever it stands.
	folders = spell.Distinct(folders)
	for _, l := range libraries {
		names := l.fileNames()
		operands[l.place] = operand{candidates(dir, folders, names), names, l.hostOnly, true}
	}
	return operands
}

func fileOperand(name string, hostOnly bool) operand {
	o := operand{paths: []string{name}, hostOnly: hostOnly}
	if build.IsArchive(name) {
		o.names = []string{path.Base(name)}
	}
	return o
}

// inputName returns the file that a word gives to a linker, or "".
func inputName(text string) string {
	if flag, name, ok := strings.Cut(text, ":"); ok && strings.EqualFold(strings.TrimLeft(flag, "-/"), "wholearchive") {
		return name
	} else if text == "" || text[0] == '-' || text[0] == '/' && ok {
		return ""
	}
	return text
}

// fileNames returns the files that a linker looks for in each folder, in its order.
func (l library) fileNames() []string {
	if exact, ok := strings.CutPrefix(l.text, ":"); ok {
		return []string{exact}
	}
	names := []string{"lib" + l.text + ".so", "lib" + l.text + ".a", l.text + ".lib"}
	if l.static {
		return names[1:]
	}
	return names
}

// candidates returns the paths at which a linker looks for a library, in its order.
func candidates(dir string, folders, names []string) (paths []string) {
	for _, folder := range folders {
		for _, name := range names {
			paths = append(paths, spell.Path(dir, folder+"/"+name))
		}
	}
	return paths
}

// mayNameInput reports whether a word may give objects or libraries to a link. It does not parse the command.
func mayNameInput(word string) bool {
	return build.IsObject(word) || build.IsArchive(word) || spell.HasPrefix(word, "@", "-l", "--library", "-Wl,", "-Xlinker", "--options-file", "-optf")
}

package links

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/spell"
)

// A product says what a command makes of its inputs.
type product uint8

const (
	program      product = iota // or a shared library: no input for another device link
	archive                     // a static library
	mergedObject                // of ld -r
	linkedObject                // it holds the linked device code of its inputs, as from nvcc -dlink
)

// A toolRun is an archiver or a linker that a build calls with no compiler.
type toolRun struct {
	makes    product
	output   string // its path
	operands []operand
}

// toolRuns returns the archivers and linkers of an entry.
func toolRuns(c *build.Command) (runs []toolRun) {
	for _, simple := range c.SimpleCommands() {
		words := simple.Words[simple.Program:]
		if i := slices.Index(words, "--"); i > 0 && slices.ContainsFunc(words[:i], func(w string) bool { return w == "--launch" || strings.HasPrefix(w, "vs_link_") }) {
			words = words[i+1:] // CMake's own wrappers
		}
		if len(words) < 2 {
			continue
		}
		if read := readerOfTool(build.ProgramName(words[0])); read != nil {
			makes, output, inputs := read(c.ExpandFiles(words[1:], simple.Dir))
			if output != "" {
				runs = append(runs, toolRun{makes, spell.Path(simple.Dir, output), operandsOf(inputs, simple.Dir, false)})
			}
		}
	}
	return runs
}

// readerOfTool returns the function that reads a tool's arguments, or nil for any other program.
func readerOfTool(name string) func(args []string) (makes product, output string, inputs []string) {
	switch name {
	case "ar":
		return readAr
	case "ld", "ld.lld", "ld.bfd", "ld.gold", "ld.mold", "mold":
		return readLd
	case "lib":
		return func(args []string) (product, string, []string) { return archive, windowsOutput(args), args }
	case "link", "lld-link":
		return func(args []string) (product, string, []string) { return program, windowsOutput(args), args }
	}
	return nil
}

// readAr reads "ar rcs libk.a a.o b.o". Only r and q add members.
func readAr(args []string) (_ product, output string, members []string) {
	letters := ""
	for len(args) > 0 && (letters == "" || strings.HasPrefix(args[0], "-")) {
		if (args[0] == "--plugin" || args[0] == "--target") && len(args) > 1 {
			args = args[1:]
		} else if !spell.HasPrefix(args[0], "--", "-X") {
			letters += args[0]
		}
		args = args[1:]
	}
	if strings.ContainsAny(letters, "abi") && len(args) > 0 {
		args = args[1:] // the member that the new ones go before or after
	}
	if !strings.ContainsAny(letters, "rq") || len(args) == 0 {
		return archive, "", nil
	}
	return archive, args[0], args[1:]
}

func readLd(args []string) (makes product, output string, inputs []string) {
	output = "a.out"
	if i := slices.Index(args, "-o"); i >= 0 && i+1 < len(args) {
		output = args[i+1]
	}
	if slices.ContainsFunc(args, asksForObject) {
		makes = mergedObject
	}
	return makes, output, args
}

func asksForObject(flag string) bool {
	return flag == "-r" || flag == "-Ur" || flag == "--relocatable" || flag == "-relocatable" || flag == "--relocatable-link"
}

func windowsOutput(args []string) string {
	for _, word := range args {
		if flag, name, _ := strings.Cut(word, ":"); strings.EqualFold(flag, "/out") || strings.EqualFold(flag, "-out") {
			return name
		}
	}
	return ""
}

// Package list is a list of archs as the subject of a verb: a build system's setting in the
// line or file where it was written, a bare list, or PyTorch's warning about a GPU.
package list

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/diag"
)

// A List holds the settings of one line or file.
type List struct {
	Parts     []*Part
	Toolchain fleet.Toolchain

	words []string          // as they were given, for the fixes
	log   diag.Log          // about the text around the values
	read  []diag.Diagnostic // about the values
}

// A Part is one setting with its value.
type Part struct {
	*archlist.Setting
	Value string
	archlist.Reading
	// IsTorch says that the archs are those of an installed PyTorch.
	IsTorch bool
}

// String returns the setting as it can be pasted.
func (p *Part) String() string { return p.Assign(p.Value) }

// The limits are far above any real list, and keep other text from costing time.
const (
	maxText  = 1 << 20
	maxValue = 16 << 10
	maxFile  = 32 << 10 // less than the formats see of a file
)

// OfWords returns the list that some words hold, or nil if they are a command or something else.
func OfWords(words []string, c input.Config) (*List, error) {
	// Nearly every command has a source as a word of its own and no variable before it, and pays for no more than this.
	if c.As == "" && slices.ContainsFunc(words, isCompilerInput) && !startsWithVariable(words[0]) {
		return nil, nil
	}
	flags, rest := command.CutSettings(words)
	c.Flags = slices.Concat(c.Flags, flags)
	text := textOf(slices.DeleteFunc(rest, func(word string) bool { return word == "-###" }))
	if !isList(text) {
		return nil, nearlyList(text)
	}
	if c.As == "" && holdsCompile(text) {
		return nil, nil
	}
	return read(text, words, c)
}

func startsWithVariable(word string) bool {
	n := nameLength(word)
	return n > 0 && strings.HasPrefix(word[n:], "=")
}

// Matches reports whether a file holds a list, and no compiler's command. A long one
// may be a log whose commands come later, and is a list only with --as=list.
func Matches(f *input.File) bool {
	text := clean(f.Text())
	if strings.HasPrefix(text, "# This is the CMakeCache file.") {
		return true
	}
	return len(f.Head) <= maxFile && f.IsText() && isList(text) && !holdsCompile(text)
}

// IsBare reports whether a text is archs and nothing else.
func IsBare(text string) bool {
	setting, _ := bareList(clean(text))
	return setting != nil
}

// Open reads the list in a file.
func Open(f *input.File, c input.Config) (*List, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(input.Decode(r), maxText+1))
	text := clean(string(data))
	switch {
	case err != nil:
		return nil, input.CannotRead(f.Name, err)
	case len(data) > maxText:
		return nil, fmt.Errorf("%s: a list of archs cannot have more than %d bytes", f.Name, maxText)
	case !isList(text):
		return nil, fmt.Errorf("%s holds no list of archs, such as TORCH_CUDA_ARCH_LIST=8.0 or sm_80 sm_90", f.Name)
	}
	l, err := read(text, nil, c)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Name, err)
	}
	return l, nil
}

func isList(text string) bool {
	if len(text) > maxText {
		return false
	}
	setting, _ := bareList(text)
	return setting != nil || builtByTorch(text) != "" || len(scan(text, namesArchs)) > 0
}

// namesArchs reports whether a name is a setting's, or a switch for one of Kokkos's GPUs.
func namesArchs(name string) bool {
	if rest, ok := strings.CutPrefix(name, archlist.Kokkos); ok {
		return archlist.IsKokkosGPU(rest)
	}
	return archlist.Lookup(name) != nil
}

func read(text string, words []string, c input.Config) (*List, error) {
	toolchain, err := fleet.ToolchainOf(c)
	if err != nil {
		return nil, err
	}
	l := &List{Toolchain: toolchain, words: words}
	if built := builtByTorch(text); built != "" {
		// It is built already, so the toolkit that the user has does not matter.
		l.Toolchain.CUDA, l.Toolchain.ClangForCUDA = 0, false
		l.add(&Part{Setting: archlist.Lookup(archlist.Bare), Value: built, IsTorch: true}, l.Toolchain.Toolchain)
		return l, nil
	}
	if setting, value := bareList(text); setting != nil {
		if setting.Name != archlist.Bare {
			l.log.Advisef(diag.ArchList, "the list has no name, so it is read as %s", setting.Name).Notef("tools read the same numbers in different ways; put the variable's name before the list")
		}
		l.add(&Part{Setting: setting, Value: value, IsTorch: strings.Contains(value, "['")}, l.Toolchain.Toolchain)
		return l, nil
	}
	return l, l.readSettings(text)
}

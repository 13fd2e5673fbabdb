// Package invocation is the one reader of who a command line calls. It opens a
// quoted shell line, passes launchers, tells the compiler and its release by
// name, folder or flags, and does what wrappers such as hipcc do to the words.
package invocation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A Line is an invocation with the words that are left for its compiler.
type Line struct {
	*options.Command // no argument is read yet
	Words            []argfile.Word
	Native           []string // what "native" stands for
}

// A reader works through one command line.
type reader struct {
	options.Invocation
	defaults options.Settings
	flags    flags
	words    []argfile.Word
	log      *diag.Log

	program program         // what the compiler's name says
	env     []string        // the assignments before it
	behind  string          // the compiler that an MPI wrapper is told to run
	toolkit gpu.CUDAVersion // the release of nvcc that is named, or 0
	windows bool            // the line's folder or prompt is Windows's
}

// Identify says which compiler a command line calls. It opens no file.
func Identify(args []string, defaults options.Settings) (options.Invocation, error) {
	r := &reader{defaults: defaults, log: new(diag.Log)}
	err := r.open(args)
	if err == nil {
		r.takeCompiler()
		err = r.chooseRelease()
	}
	return r.Invocation, err
}

// Read identifies a command line, and returns the words as the compiler's
// driver sees them. A lenient reading is for words that go on to the real
// program, so it leaves that program's own rewriting to it.
func Read(args []string, defaults options.Settings, lenient bool, files *argfile.Reader, log *diag.Log) (Line, error) {
	r := &reader{defaults: defaults, log: log}
	if err := r.open(args); err != nil {
		return Line{}, err
	}
	files.Dir = shell.Within(defaults.Dir, r.Dir)
	// A response file may hold the whole command, with its compiler.
	whole := r.startsWithFile()
	if whole {
		if err := r.expand(files); err != nil {
			return Line{}, err
		}
	}
	if r.takeCompiler(); !lenient {
		r.rewrite()
	}
	if !whole && r.family() != release.NVCC {
		if err := r.expand(files); err != nil {
			return Line{}, err
		}
	}
	if err := r.chooseRelease(); err != nil {
		return Line{}, err
	}
	if !lenient {
		r.sayWhatIsNotModelled()
		r.dropMissingIncludes(files)
		r.warnOfStraySpace()
	}
	return r.line()
}

func (r *reader) open(args []string) (err error) {
	r.RecordedHost = r.defaults.RecordedHost
	r.windows = spell.IsWindowsPath(r.defaults.Dir)
	if r.Words, err = r.openShellLine(args); err == nil {
		r.words, err = r.flags.take(argfile.Words(r.Words))
	}
	return err
}

func (r *reader) startsWithFile() bool {
	i := r.firstWord()
	return i < len(r.words) && strings.HasPrefix(r.words[i].Text, "@") && r.family() != release.NVCC
}

// expand replaces each @file by its words, which may hold settings too.
func (r *reader) expand(files *argfile.Reader) error {
	words, err := files.Expand(r.words)
	if argfile.Refuse(err, r.log) || !slices.ContainsFunc(words, func(w argfile.Word) bool { return w.At.File != "" }) {
		if err == nil {
			r.words = words
		}
		return nil
	}
	r.words, err = r.flags.take(words)
	return err
}

func (r *reader) line() (l Line, err error) {
	l = Line{Command: options.NewCommand(r.Invocation), Words: r.words, Native: r.native()}
	l.Layout.Settings = r.flags.places
	for _, word := range r.flags.silencers {
		options.Silence(l.Command, word)
	}
	if version := r.flags.value(cudaVersionFlag, r.defaults.CUDAVersion); version != "" {
		if l.CUDA, err = parseCUDAVersion(version); err != nil {
			return l, err
		}
	}
	if r.Release.Family == release.NVCC {
		l.CUDA = r.toolkit // the setting may have lost to the compiler's own name or folder
	}
	if version := r.flags.value(cudaDriverFlag, r.defaults.CUDADriver); version != "" {
		if l.CUDADriver, err = gpu.ParseDriverVersion(version); err != nil {
			return l, fmt.Errorf("in --cuda-driver, %w", err)
		}
	}
	return l, nil
}

func (r *reader) native() []string {
	// The offload-arch program prints one GPU a line.
	return strings.Fields(strings.ReplaceAll(r.flags.value(nativeFlag, r.defaults.Native), ",", " "))
}

// sayWhatIsNotModelled refuses a program that cannot be planned, and warns of one that is planned by guess.
func (r *reader) sayWhatIsNotModelled() {
	name := baseName(r.Compiler)
	switch {
	case r.Kind == options.NoCompiler && r.program.maker != "":
		r.log.Errorf("%s is not planned", r.program.maker).Notef("give offdrv the command that starts it, with the driver's own flags")
	case r.Kind == options.NoCompiler:
		r.log.Errorf("'%s' is not a compiler", name).Notef("give offdrv the command that compiles or links")
	case r.Name == "clang-cl":
		r.log.Errorf("offdrv does not read clang-cl's option syntax").
			Notef("clang-cl is not modelled; write the command for clang++, with --target=x86_64-pc-windows-msvc")
	case r.Kind == options.NotModelled:
		r.log.Errorf("%s is not modelled", cmp.Or(r.program.maker, "the compiler '"+name+"'")).
			Notef("offdrv plans Clang, flang, hipcc for AMD GPUs, nvcc and GCC; if this program runs one of them, give offdrv that command")
	case r.Kind == options.Guessed:
		r.log.Advisef(diag.Unmodelled, "'%s' may be any compiler; it is planned as %s, which its flags fit", name, r.Release.Family).
			Notef("to be sure, give offdrv the compiler's own name, or the command that this program runs")
	case r.Host.IsMSVC() && r.Release.Family == release.GCC:
		r.log.Advisef(diag.Unmodelled, "%s for Windows is not modelled; it is planned as for Linux", r.Release.Family)
	}
}

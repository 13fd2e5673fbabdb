// Package cmdline reads the command line of any compiler into the option model.
package cmdline

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/clang"
	"github.com/offdrv/offdrv/options/internal/flang"
	"github.com/offdrv/offdrv/options/internal/gcc"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A compiler is one family's way to read a command line.
type compiler struct {
	read    func(*args.Reader, []argfile.Word)
	resolve func(args.Reading)
	dialect options.Dialect
}

var compilers = [...]compiler{
	release.Clang: {clang.Read, clang.Resolve, options.Dialect{Narrow: clang.Narrow, Hint: clang.Hint}},
	release.Flang: {flang.Read, flang.Resolve, options.Dialect{Narrow: clang.Narrow, Hint: flang.Hint}},
	release.GCC:   {gcc.Read, gcc.Resolve, options.Dialect{Narrow: gcc.Narrow}},
	release.NVCC:  {nvcc.Read, nvcc.Resolve, options.Dialect{Hint: nvcc.Hint}},
}

// Parse understands a command line, which may start with launchers and the
// compiler's name, or be one quoted shell line. What the compiler would refuse
// goes to the log, and the command is then incomplete. The error reports a bad
// setting, or a shell line that cannot be read.
func Parse(args []string, defaults options.Settings, log *diag.Log) (*options.Command, error) {
	return parse(args, defaults, false, log)
}

// ParseLenient is [Parse] for a command line that a real compiler will judge.
// It lets pass what has no bearing on targets and patterns: options and GPUs
// that the release lacks, a lack of inputs, a configuration file that only the
// compiler can find. Args holds every argument even if the command is refused,
// and those of hipcc stay as they were typed.
func ParseLenient(args []string, defaults options.Settings, log *diag.Log) (*options.Command, error) {
	return parse(args, defaults, true, log)
}

// Identify says which compiler a command line calls, and how, as [Parse] would.
// It opens no file and judges no argument.
func Identify(args []string, defaults options.Settings) (options.Invocation, error) {
	return invocation.Identify(args, defaults)
}

// parse takes the steps in order: who is called, words to arguments, and what those ask for.
func parse(words []string, defaults options.Settings, lenient bool, log *diag.Log) (*options.Command, error) {
	files := &argfile.Reader{FS: defaults.Files}
	line, err := invocation.Read(words, defaults, lenient, files, log)
	if err != nil {
		return nil, err
	}
	c, family := line.Command, compilers[line.Release.Family]
	if log.Failed() && !lenient {
		return c, nil
	}
	names := &target.Names{Release: c.Release, Native: line.Native}
	r := &args.Reader{Reading: args.NewReading(c, names, lenient, log), Files: files, PassUnknown: defaults.PassUnknown}
	family.dialect.Resolve = func(c *options.Command, log *diag.Log) { family.resolve(args.NewReading(c, names, lenient, log)) }
	options.SetDialect(c, family.dialect)
	c.Args = make(options.Args, 0, len(line.Words))
	family.read(r, line.Words)
	r.Finish()
	family.dialect.Resolve(c, log)
	if !lenient {
		args.WarnOfOwnSpellings(c, log)
	}
	return c, nil
}

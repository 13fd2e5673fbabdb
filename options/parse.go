// Package options turns a command line for Clang, hipcc, nvcc or GCC into one
// model: the inputs, the targets, and the arguments of each target.
//
// Most programs call driver.Plan, and need from this package only [Settings]
// and the types that a plan is made of: [Command], [Target], [Arg] and [FileType].
// The rest serves programs that work on command lines themselves:
//
//   - [Identify] says which compiler a line calls. [Split], [IsClang], [IsLauncher],
//     [IsSource] and [SettingWords] tell single words apart.
//   - [ParseLenient], [Layout] and Arg.OneWord serve to rewrite a line.
//   - [Catalog] and [OwnSpellings] list the options, and a [Class] groups them.
//   - [Matching] applies a pattern to any targets, such as those of [DeviceFor].
package options

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/clang"
	"github.com/offdrv/offdrv/options/internal/gcc"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/model"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A compiler is one family's way to read a command line.
type compiler struct {
	read    func(*args.Reader, []argfile.Word)
	resolve func(args.Reading)
	dialect model.Dialect
}

var compilers = [...]compiler{
	release.Clang: {clang.Read, clang.Resolve, model.Dialect{Narrow: clang.Narrow, Hint: clang.Hint}},
	release.GCC:   {gcc.Read, gcc.Resolve, model.Dialect{Narrow: gcc.Narrow}},
	release.NVCC:  {nvcc.Read, nvcc.Resolve, model.Dialect{Hint: nvcc.Hint}},
}

// Parse understands a command line, which may start with launchers and the
// compiler's name, or be one quoted shell line. What the compiler would refuse
// goes to the log, and the command is then incomplete. The error reports a bad
// setting, or a shell line that cannot be read.
func Parse(args []string, defaults Settings, log *diag.Log) (*Command, error) {
	return parse(args, defaults, false, log)
}

// ParseLenient is [Parse] for a command line that a real compiler will judge.
// It lets pass what has no bearing on targets and patterns: options and GPUs
// that the release lacks, a lack of inputs, a configuration file that only the
// compiler can find. Args holds every argument even if the command is refused,
// and those of hipcc stay as they were typed.
func ParseLenient(args []string, defaults Settings, log *diag.Log) (*Command, error) {
	return parse(args, defaults, true, log)
}

// Identify says which compiler a command line calls, and how, as [Parse] would.
// It opens no file and judges no argument.
func Identify(args []string, defaults Settings) (Invocation, error) {
	return invocation.Identify(args, defaults)
}

// parse takes the steps in order: who is called, words to arguments, and what those ask for.
func parse(words []string, defaults Settings, lenient bool, log *diag.Log) (*Command, error) {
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
	family.dialect.Resolve = func(c *Command, log *diag.Log) { family.resolve(args.NewReading(c, names, lenient, log)) }
	model.SetDialect(c, family.dialect)
	c.Args = make(Args, 0, len(line.Words))
	family.read(r, line.Words)
	r.Finish()
	family.dialect.Resolve(c, log)
	if !lenient {
		args.WarnOfOwnSpellings(c, log)
	}
	return c, nil
}

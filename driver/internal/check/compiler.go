package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// clangOnly starts the names of Clang's offload options, none of which GCC has.
var clangOnly = []string{
	"--offload", "--no-offload", "-offload=", "--Xoffload=", "-Xoffload-", "-Xarch_", "-Xopenmp-target", "-Xcuda-",
	"--cuda-", "--hip", "--rocm-", "--gpu-", "-fgpu-", "-fno-gpu-", "-fcuda-", "-fhip-", "-fsycl", "-mcode-object-version=",
}

// checkGCC looks for Clang's offload flags in a command that goes to GCC, as
// when a CMake target links hip::device and has C++ sources too.
func (a auditor) checkGCC(o *outcome, c *build.Command) {
	call := c.Call
	command, err := options.ParseLenient(call.Args, options.Settings{Dir: c.File.Directory}, new(diag.Log))
	if err != nil {
		return
	}
	var flags []string
	for _, arg := range command.Args {
		switch {
		case arg.Scope != nil || arg.IsOwn() && (a.launcher || call.Lowered):
		case arg.Is("-x") && (arg.Value() == "hip" || arg.Value() == "cuda"), spell.HasPrefix(arg.Name, clangOnly...):
			flags = append(flags, arg.Quoted())
		case arg.IsInput() && path.Ext(arg.Value()) == ".hip" && !command.Globals.Has("-x"):
			flags = append(flags, "a .hip source")
		}
	}
	if len(flags) == 0 {
		return
	}
	name := spell.Program(call.Compiler)
	who := name + " is GCC"
	if name == "cc" || name == "c++" {
		who += " on most systems"
	}
	o.add(diag.WrongCompiler, fmt.Sprintf("%s, which does not take %s", who, strings.Join(slices.Compact(flags), ", ")),
		"compile these files with Clang (in CMake, -DCMAKE_CXX_COMPILER=clang++), or give the flags to offload sources only")
}

// checkSpellings looks for flags that will not arrive at Clang as they were meant.
func (a auditor) checkSpellings(o *outcome, call compdb.Call, command *options.Command) {
	for _, word := range call.Args {
		if strings.HasPrefix(word, "--") && options.SettingWords([]string{word}) > 0 && !a.launcher && !call.Lowered {
			o.add(diag.WrongCompiler, fmt.Sprintf("'%s' is offdrv's setting, and %s refuses it", word, spell.Program(call.Compiler)),
				"leave it out; or build through 'offdrv run', and check with --launcher")
		}
	}
	for _, arg := range command.Args {
		switch {
		case arg.Scope != nil || call.Lowered:
		case arg.IsOwn() && !a.launcher:
			o.add(diag.WrongCompiler, fmt.Sprintf("%s is offdrv's spelling, and %s %s", arg.Quoted(), spell.Program(call.Compiler), misreading(arg)),
				"write what 'offdrv lower' prints for it; or build through 'offdrv run', and check with --launcher")
		case call.CCache && arg.Is("-Xarch_") && !arg.IsOwn():
			o.add(diag.WrongCompiler, fmt.Sprintf("ccache can leave %s out of the command that it runs", arg.Quoted()),
				"put --ccache-skip before each of the two words")
		}
	}
}

func misreading(arg *options.Arg) string {
	switch arg.Name {
	case "-offload=":
		return "reads it as -o and writes a file of that name"
	case "--offload=":
		return "reads it as a list of triples"
	case "-Xarch_":
		return "matches no wildcard"
	}
	return "refuses it"
}

// vendorOptions start the options that ROCm's Clang adds. Its name is often plain clang++.
var vendorOptions = []string{"-parallel-jobs=", "-famd-opt", "-fno-amd-opt", "-fopenmp-target-fast"}

// checkUnknown reports the options that the release does not know. The plan
// went on without them, so the entry's other mistakes are still found.
func checkUnknown(o *outcome, call compdb.Call, command *options.Command) {
	for _, arg := range command.Args {
		if arg.Known() || arg.IsInput() || arg.Scope != nil {
			continue
		}
		if !spell.HasPrefix(arg.Name, vendorOptions...) {
			alone, _ := driver.Plan(arg.Words, options.Settings{Emulate: command.Release.String()})
			if refusal := alone.Diagnostics[0]; !call.IsVendors() || strings.Contains(refusal.Message, "did you mean") {
				o.add(diag.Refused, refusal.Message, refusal.Notes...)
				continue
			}
		}
		o.add(diag.Unmodelled, fmt.Sprintf("Clang %d does not know %s; it is taken for a vendor's own, and left out", command.Release.Number, arg.Quoted()))
	}
}

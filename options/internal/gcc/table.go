package gcc

import (
	"strings"

	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/internal/table"
)

const (
	selectFlag  = "-foffload="
	optionsFlag = "-foffload-options="
)

// stops end a command before its link.
var stops = []string{"-E", "-M", "-MM", "-fsyntax-only", "-S", "-c"}

// Short names for the table.
const (
	joined   = table.Joined
	separate = table.Separate
	either   = table.JoinedOrSeparate

	steers = class.NoXarch     // it applies to the whole command
	parses = class.CompileOnly // it acts while a source is parsed, which is done once for all targets
)

// known holds the options that are more than a word to hand on. One with no Kind is a flag.
var known = [...]table.Option{
	{Spelling: "-c", Name: "-c", Class: steers},
	{Spelling: "--compile", Name: "-c", Class: steers},
	{Spelling: "-S", Name: "-S", Class: steers},
	{Spelling: "--assemble", Name: "-S", Class: steers},
	{Spelling: "-E", Name: "-E", Class: steers},
	{Spelling: "--preprocess", Name: "-E", Class: steers},
	{Spelling: "-M", Name: "-M", Class: steers},
	{Spelling: "-MM", Name: "-MM", Class: steers},
	{Spelling: "-fsyntax-only", Name: "-fsyntax-only", Class: steers},
	{Spelling: "-o", Name: "-o", Kind: either, Class: steers},
	{Spelling: "--output", Name: "-o", Kind: separate, Class: steers},
	{Spelling: "--output=", Name: "-o", Kind: joined, Class: steers},
	{Spelling: "-x", Name: "-x", Kind: either, Class: steers},
	{Spelling: "--language", Name: "-x", Kind: separate, Class: steers},
	{Spelling: "--language=", Name: "-x", Kind: joined, Class: steers},
	{Spelling: "-save-temps", Name: "-save-temps", Class: steers},
	{Spelling: "--save-temps", Name: "-save-temps", Class: steers},
	{Spelling: "-save-temps=", Name: "-save-temps", Kind: joined, Class: steers},
	{Spelling: "-B", Name: "-B", Kind: either, Class: steers},
	{Spelling: "-specs", Name: "-specs=", Kind: separate, Class: steers},
	{Spelling: "-specs=", Name: "-specs=", Kind: joined, Class: steers},
	{Spelling: "--specs", Name: "-specs=", Kind: separate, Class: steers},
	{Spelling: "--specs=", Name: "-specs=", Kind: joined, Class: steers},
	{Spelling: "-wrapper", Name: "-wrapper", Kind: separate, Class: steers},
	{Spelling: "-dumpbase", Name: "-dumpbase", Kind: separate, Class: steers},
	{Spelling: "-dumpbase-ext", Name: "-dumpbase-ext", Kind: separate, Class: steers},
	{Spelling: "-dumpdir", Name: "-dumpdir", Kind: separate, Class: steers},
	{Spelling: "--sysroot", Name: "--sysroot=", Kind: separate, Class: steers},
	{Spelling: "--sysroot=", Name: "--sysroot=", Kind: joined, Class: steers},

	// GCC reads any unknown --NAME as -fNAME.
	{Spelling: "-fopenmp", Name: "-fopenmp", Class: steers},
	{Spelling: "--openmp", Name: "-fopenmp", Class: steers},
	{Spelling: "-fno-openmp", Name: "-fno-openmp", Class: steers},
	{Spelling: "-fopenacc", Name: "-fopenacc", Class: steers},
	{Spelling: "--openacc", Name: "-fopenacc", Class: steers},
	{Spelling: "-fno-openacc", Name: "-fno-openacc", Class: steers},
	{Spelling: "-foffload=", Name: selectFlag, Kind: joined, Class: steers},
	{Spelling: "--offload=", Name: selectFlag, Kind: joined, Class: steers},
	{Spelling: "-foffload-options=", Name: optionsFlag, Kind: joined, Class: steers},
	{Spelling: "--offload-options=", Name: optionsFlag, Kind: joined, Class: steers},

	{Spelling: "-D", Name: "-D", Kind: either, Class: parses},
	{Spelling: "--define-macro", Name: "-D", Kind: separate, Class: parses},
	{Spelling: "-U", Name: "-U", Kind: either, Class: parses},
	{Spelling: "--undefine-macro", Name: "-U", Kind: separate, Class: parses},
	{Spelling: "-A", Name: "-A", Kind: either, Class: parses},
	{Spelling: "-I", Name: "-I", Kind: either, Class: parses},
	{Spelling: "--include-directory", Name: "-I", Kind: separate, Class: parses},
	{Spelling: "-J", Name: "-J", Kind: either, Class: parses},
	{Spelling: "-include", Name: "-include", Kind: either, Class: parses},
	{Spelling: "--include", Name: "-include", Kind: separate, Class: parses},
	{Spelling: "-imacros", Name: "-imacros", Kind: either, Class: parses},
	{Spelling: "-isystem", Name: "-isystem", Kind: either, Class: parses},
	{Spelling: "-iquote", Name: "-iquote", Kind: either, Class: parses},
	{Spelling: "-idirafter", Name: "-idirafter", Kind: either, Class: parses},
	{Spelling: "-iprefix", Name: "-iprefix", Kind: either, Class: parses},
	{Spelling: "-iwithprefix", Name: "-iwithprefix", Kind: either, Class: parses},
	{Spelling: "-iwithprefixbefore", Name: "-iwithprefixbefore", Kind: either, Class: parses},
	{Spelling: "-isysroot", Name: "-isysroot", Kind: either, Class: parses},
	{Spelling: "-imultilib", Name: "-imultilib", Kind: either, Class: parses},
	{Spelling: "-fintrinsic-modules-path", Name: "-fintrinsic-modules-path", Kind: separate, Class: parses},
	{Spelling: "-aux-info", Name: "-aux-info", Kind: separate, Class: parses},
	{Spelling: "-MD", Name: "-MD", Class: parses},
	{Spelling: "-MMD", Name: "-MMD", Class: parses},
	{Spelling: "-MF", Name: "-MF", Kind: either, Class: parses},
	{Spelling: "-MT", Name: "-MT", Kind: either, Class: parses},
	{Spelling: "-MQ", Name: "-MQ", Kind: either, Class: parses},
	{Spelling: "-std=", Name: "-std=", Kind: joined, Class: parses},
	{Spelling: "--std=", Name: "-std=", Kind: joined, Class: parses},
	{Spelling: "--std", Name: "-std=", Kind: separate, Class: parses},
	{Spelling: "-undef", Name: "-undef", Class: parses},
	{Spelling: "-cpp", Name: "-cpp", Class: parses},
	{Spelling: "-Wp,", Name: "-Wp,", Kind: table.CommaJoined, Class: parses},
	{Spelling: "-Xpreprocessor", Name: "-Xpreprocessor", Kind: separate, Class: parses},

	{Spelling: "-O", Name: "-O", Kind: joined, Class: class.Optimization},
	{Spelling: "-flto=", Name: "-flto=", Kind: joined},
	{Spelling: "--param", Name: "--param=", Kind: separate},
	{Spelling: "--param=", Name: "--param=", Kind: joined},
	{Spelling: "-fcf-protection", Name: "-fcf-protection=", Implied: "full"},
	{Spelling: "-fcf-protection=", Name: "-fcf-protection=", Kind: joined},
	{Spelling: "-fdiagnostics-color", Name: "-fdiagnostics-color=", Implied: "always"},
	{Spelling: "-fno-diagnostics-color", Name: "-fdiagnostics-color=", Implied: "never"},
	{Spelling: "-fdiagnostics-color=", Name: "-fdiagnostics-color=", Kind: joined},
	{Spelling: "-march=", Name: "-march=", Kind: joined},
	{Spelling: "-march-map=", Name: "-march-map=", Kind: joined},
	{Spelling: "-misa=", Name: "-misa=", Kind: joined},
	{Spelling: "-mtune=", Name: "-mtune=", Kind: joined},
	{Spelling: "-mptx=", Name: "-mptx=", Kind: joined},
	{Spelling: "-mxnack=", Name: "-mxnack=", Kind: joined},
	{Spelling: "-msram-ecc=", Name: "-msram-ecc=", Kind: joined},

	{Spelling: "-Wa,", Name: "-Wa,", Kind: table.CommaJoined},
	{Spelling: "-Xassembler", Name: "-Wa,", Kind: separate},

	{Spelling: "-l", Name: "-l", Rendered: "-l", Kind: either, Style: table.RenderJoined, Class: class.LinkerInput},
	{Spelling: "-Wl,", Name: "-Wl,", Kind: table.CommaJoined, Class: class.LinkerInput | class.RenderAsInput},
	{Spelling: "-Xlinker", Name: "-Wl,", Kind: separate, Class: class.LinkerInput | class.RenderAsInput},
	{Spelling: "-L", Name: "-L", Kind: either, Class: class.Link},
	{Spelling: "-T", Name: "-T", Kind: either, Class: class.Link},
	{Spelling: "-u", Name: "-u", Kind: either, Class: class.Link},
	{Spelling: "-z", Name: "-z", Kind: either, Class: class.Link},
	{Spelling: "-e", Name: "-e", Kind: either, Class: class.Link},
	{Spelling: "-r", Name: "-r", Class: class.Link},
	{Spelling: "-s", Name: "-s", Class: class.Link},
	{Spelling: "-pie", Name: "-pie", Class: class.Link},
	{Spelling: "-no-pie", Name: "-no-pie", Class: class.Link},
	{Spelling: "-shared", Name: "-shared", Class: class.Link},
	{Spelling: "--shared", Name: "-shared", Class: class.Link},
	{Spelling: "-static", Name: "-static", Class: class.Link},
	{Spelling: "-static-", Name: "-static-", Kind: joined, Class: class.Link},
	{Spelling: "-rdynamic", Name: "-rdynamic", Class: class.Link},
	{Spelling: "-nostdlib", Name: "-nostdlib", Class: class.Link},
	{Spelling: "-nodefaultlibs", Name: "-nodefaultlibs", Class: class.Link},
	{Spelling: "-nostartfiles", Name: "-nostartfiles", Class: class.Link},
	{Spelling: "-fuse-ld=", Name: "-fuse-ld=", Kind: joined, Class: class.Link},
}

// match returns the option with the longest spelling that reads a word, or nil.
func match(word string) (best *table.Option) {
	for i := range known {
		o := &known[i]
		whole := o.Kind == table.Flag || o.Kind == separate
		if strings.HasPrefix(word, o.Spelling) && (!whole || word == o.Spelling) && (best == nil || len(o.Spelling) > len(best.Spelling)) {
			best = o
		}
	}
	return best
}

// missingValue returns what GCC says of an option that lacks its value.
func missingValue(name, spelling string) string {
	switch name {
	case "-o", "-MF", "-include", "-imacros":
		return "missing filename after '" + spelling + "'"
	case "-I", "-isystem", "-iquote", "-idirafter":
		return "missing path after '" + spelling + "'"
	case "-D", "-U":
		return "macro name missing after '" + spelling + "'"
	case "-MT", "-MQ":
		return "missing makefile target after '" + spelling + "'"
	case selectFlag:
		return "targets missing after '" + spelling + "'"
	case optionsFlag:
		return "options or targets=options missing after '" + spelling + "'"
	}
	return "missing argument to '" + spelling + "'"
}

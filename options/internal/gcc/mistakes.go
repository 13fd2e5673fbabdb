package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/spell"
)

const (
	unknownOption   = "unrecognized command-line option '%s'"
	unknownArgument = "unrecognized argument in option '%s'"
	unknownTarget   = "GCC is not configured to support '%s' as '-foffload=' argument"
	badLevel        = "argument to '-O' should be a non-negative integer, 'g', 's', 'z' or 'fast'"
)

// checkList refuses what GCC's driver does in -foffload= and -foffload-options=.
func checkList(a *options.Arg, hints *hint.Hinter, log *diag.Log) {
	list, given, hasOptions := cutOffload(a)
	if a.Is(optionsFlag) && !hasOptions {
		options.ErrorAt(log, a, "'='options missing after '-foffload-options='target").
			Notef("targets are chosen with -foffload=, and options follow them: -foffload-options=nvptx-none=-lm")
		return
	}
	for _, name := range list {
		if isListElement(name) && (a.Is(selectFlag) || isTriple(name)) {
			continue
		}
		d := options.ErrorAt(log, a, unknownTarget, name)
		if hints.Spent() {
			return
		}
		switch id, triple := idMeant(name, hints), tripleMeant(name); {
		case id.Processor != nil:
			d.Notef("%s is an arch, and no target; write %s", name, write(id))
		case triple != "" && hasOptions:
			d.Notef("write %s", diag.Shell(a.Name+string(triple)+"="+given))
		case triple != "":
			d.Notef("write %s%s", selectFlag, triple)
		default:
			d.Notef("the targets are %s and %s; %s also takes default and disable", options.GCCNVPTX, options.GCCAMDGCN, selectFlag)
		}
	}
}

// idMeant returns the one GPU that a word names in any spelling, or the zero ID.
func idMeant(text string, hints *hint.Hinter) gpu.ID {
	if ids := hints.Friendly(strings.ToLower(text)); len(ids) == 1 {
		text = ids[0]
	}
	id, _ := gpu.ParseID(hint.RespellID(text))
	return id
}

// tripleMeant returns the target that another spelling stands for, or "".
func tripleMeant(text string) options.Triple {
	switch text = strings.ToLower(text); {
	case spell.HasPrefix(text, "nv", "cuda", "ptx"):
		return options.GCCNVPTX
	case spell.HasPrefix(text, "amd", "gcn"):
		return options.GCCAMDGCN
	}
	return ""
}

// write returns the flags that build for an ID.
func write(id gpu.ID) string {
	triple := options.GCCTriple(id.Processor.Vendor)
	return selectFlag + string(triple) + " " + give(triple, id.GCCOptions()...)
}

// give returns the flag that gives options to one target.
func give(triple options.Triple, given ...string) string {
	return diag.Shell(optionsFlag + string(triple) + "=" + strings.Join(given, " "))
}

// A foreignOption holds the starts of other compilers' offload options, and what GCC has for them.
type foreignOption struct {
	starts []string
	note   string
}

var foreign = [...]foreignOption{
	{[]string{"--offload-arch", "--cuda-gpu-arch", "--no-offload-arch", "-arch", "--gpu-", "-fopenmp-targets", "--offload-targets", "-ta="},
		"GCC takes targets in -foffload=, and their archs in -foffload-options=TARGET=-march=ARCH"},
	{[]string{"-Xarch_", "-Xopenmp-target", "-Xoffload-linker", "-Xcuda-", "-Xptxas"},
		"GCC takes a device's options in -foffload-options=TARGET=OPTIONS"},
	{[]string{"-fopenmp=", "-qopenmp", "-fiopenmp", "-mp="}, "write -fopenmp"},
	{[]string{"-acc"}, "write -fopenacc"},
	{[]string{"-Minfo"}, "GCC reports what it offloads with -fopt-info-omp"},
	{[]string{"-fsycl", "-fgpu-", "-fno-gpu-", "-fcuda-", "-fhip-", "--cuda-", "--hip-", "--rocm-", "-nogpu", "-rdc="},
		"GCC offloads only OpenMP and OpenACC"},
	{[]string{"-fopenmp-version", "-fopenmp-cuda-", "-fopenmp-assume-", "-fopenmp-offload-", "-fopenmp-force-usm", "-fopenmp-new-", "-fopenmp-target-debug",
		"-fopenmp-target-fast", "-fopenmp-target-jit", "-foffload-lto", "--offload-", "-Xclang", "-mllvm", "--target=", "-ccc-print-"},
		"that is an option of Clang's"},
}

// checkHostOption refuses, outside any rule, what was meant for a device or for another compiler.
func checkHostOption(a *options.Arg, c *options.Command, log *diag.Log) {
	switch {
	case a.Is("-O") && !isLevel(a.Value()):
		options.ErrorAt(log, a, badLevel)
	case a.Is("-o") && len(a.Words) == 1:
		checkJoinedOutput(a, log)
	case a.Is("-march=", "-mtune="):
		if id, _ := gpu.ParseID(a.Value()); id.Processor != nil {
			options.ErrorAt(log, a, "bad value '%s' for '%s' switch", a.Value(), a.Name).
				Notef("that option is the host's; for the GPU write %s", write(id))
		}
	case a.Is("-misa=", "-march-map=", "-mptx="):
		options.ErrorAt(log, a, unknownOption, a).Notef("that option is a device's; write %s", give(options.GCCNVPTX, a.String()))
	case a.Is("-mxnack=", "-msram-ecc=", "-mxnack"):
		options.ErrorAt(log, a, unknownOption, a).Notef("that option is a device's; write %s", give(options.GCCAMDGCN, a.String()))
	case a.Is("-foffload", "-fno-offload"):
		options.ErrorAt(log, a, unknownOption, a).Notef("name targets in %s, or write %[1]sdisable", selectFlag)
	case a.Is("-mp"):
		options.ErrorAt(log, a, unknownOption, a).Notef("write -fopenmp")
	case strings.HasPrefix(a.Name, "-gpu="):
		options.ErrorAt(log, a, "unrecognized debug output level '%s'", a.Name[len("-g"):]).Notef("%s", foreignRow("--gpu-").note)
	case strings.HasPrefix(a.Name, "-foffload-abi="):
		options.ErrorAt(log, a, "'-foffload-abi' option can be specified only for offload compiler").Notef("GCC passes it on by itself; leave it out")
	case a.Is("-fhardened") && !c.Release.HasGCC(trait.GCCHardens):
		options.ErrorAt(log, a, unknownOption, a)
	case !a.Known() && !a.IsInput():
		checkForeign(a, log)
	}
}

func isLevel(level string) bool {
	return slices.Contains([]string{"g", "s", "z", "fast"}, level) || strings.Trim(level, "0123456789") == ""
}

// checkJoinedOutput warns of a flag that lost its f, and so is a valid -o.
func checkJoinedOutput(a *options.Arg, log *diag.Log) {
	if meant := "-f" + a.Words[0][1:]; match(meant) != nil {
		a.NoteOrigin(log.Advisef(diag.Ignored, "GCC reads %s as -o with the file name '%s'", a.Quoted(), a.Value())).
			Notef("write %s", diag.Shell(meant))
	}
}

func foreignRow(word string) *foreignOption {
	for i := range foreign {
		if spell.HasPrefix(word, foreign[i].starts...) {
			return &foreign[i]
		}
	}
	return nil
}

func checkForeign(a *options.Arg, log *diag.Log) {
	d := options.ErrorAt(log, a, unknownOption, a)
	_, value, _ := strings.Cut(a.Name, "=")
	if id, err := gpu.ParseID(value); err == nil && !strings.HasPrefix(a.Name, "--no-") {
		d.Notef("write %s", write(id)).Notef("or, through 'offdrv run', --offload=%s", id)
	} else if triple := tripleMeant(value); triple != "" && strings.Contains(a.Name, "-targets=") {
		d.Notef("write %s%s", selectFlag, triple)
	} else {
		d.Notef("%s", foreignRow(a.Name).note)
	}
}

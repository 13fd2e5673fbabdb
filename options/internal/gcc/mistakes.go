package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

const (
	unknownOption   = "unrecognized command-line option '%s'"
	unknownArgument = "unrecognized argument in option '%s'"
	unknownTarget   = "GCC is not configured to support '%s' as '-foffload=' argument"
	badLevel        = "argument to '-O' should be a non-negative integer, 'g', 's', 'z' or 'fast'"
)

// checkList refuses what GCC's driver does in -foffload= and -foffload-options=.
func checkList(a *options.Arg, r *release.Profile, hints *hint.Hinter, log *diag.Log) {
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
		var meant []string
		switch id, triple := idMeant(name, hints), tripleMeant(name); {
		case id.Processor != nil:
			d.Notef("%s is an arch, and no target; write %s", name, diag.Shell(flagsFor(id)...))
			if !hasOptions && isBuilt(id, r) {
				meant = flagsFor(id)
			}
		case triple != "" && hasOptions:
			meant = []string{a.Name + string(triple) + "=" + given}
			d.Notef("write %s", diag.Shell(meant...))
		case triple != "":
			meant = []string{selectFlag + string(triple)}
			d.Notef("write %s", meant[0])
		default:
			d.Notef("the targets are %s and %s; %s also takes default and disable", options.GCCNVPTX, options.GCCAMDGCN, selectFlag)
		}
		if meant != nil && len(list) == 1 {
			d.Offer(a.Replacement(meant...))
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

// flagsFor returns the flags that build for an ID.
func flagsFor(id gpu.ID) []string {
	triple := options.GCCTriple(id.Processor.Vendor)
	return []string{selectFlag + string(triple), deviceFlag(triple, id.GCCOptions()...)}
}

// isBuilt reports whether a release takes the flags for an ID.
func isBuilt(id gpu.ID, r *release.Profile) bool {
	return id.Settings == gpu.Settings{} && id.Processor.GCCBuilds(r) != nil
}

// suggestID notes the flags that build for an ID, and offers them in the place of a if they would work.
func suggestID(d *diag.Diagnostic, a *options.Arg, note string, id gpu.ID, r *release.Profile) *diag.Diagnostic {
	if isBuilt(id, r) {
		d.Offer(a.Replacement(flagsFor(id)...))
	}
	return d.Notef(note, diag.Shell(flagsFor(id)...))
}

// deviceFlag returns the flag that gives options to one target.
func deviceFlag(triple options.Triple, given ...string) string {
	return optionsFlag + string(triple) + "=" + strings.Join(given, " ")
}

// give returns that flag as a note shows it.
func give(triple options.Triple, given ...string) string {
	return diag.Shell(deviceFlag(triple, given...))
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
			d := options.ErrorAt(log, a, "bad value '%s' for '%s' switch", a.Value(), a.Name)
			suggestID(d, a, "that option is the host's; for the GPU write %s", id, c.Release)
		}
	case a.Is("-misa=", "-march-map=", "-mptx="):
		options.ErrorAt(log, a, unknownOption, a).Notef("that option is a device's; write %s", give(options.GCCNVPTX, a.String()))
	case a.Is("-mxnack=", "-msram-ecc=", "-mxnack"):
		options.ErrorAt(log, a, unknownOption, a).Notef("that option is a device's; write %s", give(options.GCCAMDGCN, a.String()))
	case a.Is("-foffload", "-fno-offload"):
		options.ErrorAt(log, a, unknownOption, a).Notef("name targets in %s, or write %[1]sdisable", selectFlag)
	case a.Is("-mp"):
		options.ErrorAt(log, a, unknownOption, a).Notef("write -fopenmp").Offer(a.Replacement("-fopenmp"))
	case strings.HasPrefix(a.Name, "-gpu="):
		options.ErrorAt(log, a, "unrecognized debug output level '%s'", a.Name[len("-g"):]).Notef("%s", foreignRow("--gpu-").note)
	case strings.HasPrefix(a.Name, "-foffload-abi="):
		options.ErrorAt(log, a, "'-foffload-abi' option can be specified only for offload compiler").Notef("GCC passes it on by itself; leave it out").
			Offer(a.Replacement())
	case a.Is("-fhardened") && !c.Release.HasGCC(trait.GCCHardens):
		options.ErrorAt(log, a, unknownOption, a)
	case !a.Known() && !a.IsInput():
		checkForeign(a, c.Release, log)
	}
}

func isLevel(level string) bool {
	return slices.Contains([]string{"g", "s", "z", "fast"}, level) || strings.Trim(level, "0123456789") == ""
}

// checkJoinedOutput warns of a flag that lost its f, and so is a valid -o.
func checkJoinedOutput(a *options.Arg, log *diag.Log) {
	if meant := "-f" + a.Words[0][1:]; match(meant) != nil {
		a.NoteOrigin(log.Advisef(diag.Ignored, "GCC reads %s as -o with the file name '%s'", a.Quoted(), a.Value())).
			Notef("write %s", diag.Shell(meant)).Offer(a.Replacement(meant))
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

func checkForeign(a *options.Arg, r *release.Profile, log *diag.Log) {
	d := options.ErrorAt(log, a, unknownOption, a)
	_, value, _ := strings.Cut(a.Name, "=")
	if id, err := gpu.ParseID(value); err == nil && !strings.HasPrefix(a.Name, "--no-") {
		suggestID(d, a, "write %s", id, r).Notef("or, through 'offdrv run', --offload=%s", id)
	} else if triple := tripleMeant(value); triple != "" && strings.Contains(a.Name, "-targets=") {
		d.Notef("write %s%s", selectFlag, triple)
		if !strings.Contains(value, ",") {
			d.Offer(a.Replacement(selectFlag + string(triple)))
		}
	} else {
		d.Notef("%s", foreignRow(a.Name).note)
	}
}

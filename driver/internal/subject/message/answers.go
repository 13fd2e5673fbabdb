package message

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// archIn returns the first name of an arch in a text as it is written, and its processor if that is known.
func archIn(text string) (string, *gpu.Processor) {
	isBreak := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+:", r)
	}
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		word = strings.Trim(word, ":")
		if spell.HasPrefix(word, "sm_", "compute_", "lto_") {
			_, number, _ := strings.Cut(word, "_")
			return word, gpu.Lookup("sm_" + number)
		}
		if name, _, _ := strings.Cut(word, ":"); strings.HasPrefix(name, "gfx") {
			return word, gpu.Lookup(name)
		}
	}
	return "", nil
}

// numberAfter returns the whole number that follows some words, or 0.
func numberAfter(text, words string) int {
	_, rest, _ := strings.Cut(text, words)
	n, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return n
}

func answerNVCCArch(e *Explanation, m found) {
	name, p := archIn(m.line)
	if name == "" {
		return
	}
	if strings.HasPrefix(name, "gfx") {
		e.Word, e.Cause, e.Fixes = name, name+" is an AMD GPU, and nvcc builds only for NVIDIA's", []string{"build with hipcc or Clang; if hipcc ran nvcc, set HIP_PLATFORM=amd"}
		return
	}
	e.Word = name[strings.IndexByte(name, '_'):] // the command may spell it sm_ where the message has compute_
	if p == nil {
		e.Cause = name + " is the name of no arch that offdrv knows; a variable of the build may be empty or misspelled"
		e.Fixes = []string{"run 'offdrv cover GPUS' to get the right flags for your GPUs"}
		return
	}
	first, last := p.Toolkits()
	remove := "or remove " + name + " from the list of archs; 'offdrv cover --cuda-version=VERSION GPUS' gives the best list that your toolkit can build"
	switch oldest := gpu.Toolkits()[0].Version; {
	case last == 0:
		e.Cause = fmt.Sprintf("%s needs CUDA %s or later, and this toolkit is older", name, first)
		e.Fixes = []string{fmt.Sprintf("use the nvcc of CUDA %s or later; 'nvcc --version' shows which one is first on PATH", first), remove}
	case first <= oldest:
		e.Cause = fmt.Sprintf("CUDA %s is the last that builds for %s, and this toolkit is newer", last, name)
		e.Fixes = []string{fmt.Sprintf("use CUDA %s or older, if you need that GPU", last), remove}
	default:
		e.Cause = fmt.Sprintf("%s is only in CUDA %s to %s", name, first, last)
		e.Fixes = []string{"use one of those toolkits", remove}
	}
}

func answerClangArch(e *Explanation, m found) {
	name, p := archIn(m.rest)
	if e.Word = name; name == "" {
		return
	}
	small := []string{"clang++", "--offload-arch=" + name, "-c", "k.cu"}
	if strings.HasPrefix(name, "gfx") {
		small[3] = "k.hip"
	}
	if p == nil || strings.Contains(name, ":") && refusalOf(small...) != nil {
		explainRefusal(e, small...)
		return
	}
	if isCUDA := strings.Contains(m.line, "CUDA gpu"); isCUDA != (p.Vendor == gpu.NVIDIA) {
		e.Cause = name + " is another vendor's GPU than the source's language is for"
		e.Fixes = []string{"compile as HIP (-x hip) for AMD's GPUs, and as CUDA (-x cuda) for NVIDIA's"}
		return
	}
	in := p.ReleasesOf(release.Clang)
	if len(in) == 0 {
		e.Cause = name + " is in no release of Clang that offdrv knows"
		return
	}
	first, last := in[0], in[len(in)-1]
	switch remove := "or remove " + name + " from the list of archs"; {
	case last != release.Clang.Newest():
		e.Cause = fmt.Sprintf("%s is the last that builds for %s", last.Title(), name)
		e.Fixes = []string{"use " + last.Title() + " or older, if you need that GPU", remove}
	case first == release.Clang.Releases()[0]:
		e.Cause = fmt.Sprintf("this Clang does not know %s; %s and all later ones do", name, first.Title())
		e.Fixes = []string{"use a newer Clang or ROCm", remove}
	default:
		e.Cause = fmt.Sprintf("%s needs %s or later, and this Clang is older", name, first.Title())
		e.Fixes = []string{"use " + first.Title() + " or later, or a ROCm that supports this GPU", remove}
	}
}

// refusalOf returns the error that a command draws, or nil.
func refusalOf(words ...string) *diag.Diagnostic {
	result, err := compilers.Plan(words, options.Settings{})
	if err != nil {
		return nil
	}
	return diag.FirstError(result.Diagnostics)
}

// explainRefusal takes the advice for a small command that has the same mistake.
func explainRefusal(e *Explanation, words ...string) {
	if d := refusalOf(words...); d != nil && len(d.Notes) > 0 {
		e.Fixes = d.Notes
	}
}

func answerNVCCOption(e *Explanation, m found)  { answerOption(e, m, "nvcc", "k.cu") }
func answerClangOption(e *Explanation, m found) { answerOption(e, m, "clang++", "k.hip") }

func answerOption(e *Explanation, m found, compiler, source string) {
	_, rest, _ := strings.Cut(m.rest, "'")
	option, _, closed := strings.Cut(rest, "'")
	// An option that names a file would make the plan read it.
	if !closed || option == "" || strings.Contains(option, "config") || strings.Contains(option, "opt") || option[0] == '@' {
		return
	}
	if option[0] != '-' {
		option = "-" + option // older releases of nvcc leave the dash out
	}
	e.Word, e.Cause = option, fmt.Sprintf("%s has no option '%s'; it may be another compiler's, or a later release's", compiler, option)
	e.Fixes = []string{"give offdrv the whole command; it says which compiler or release has the option"}
	explainRefusal(e, compiler, option, "-c", source)
}

func answerGCC(e *Explanation, m found) {
	answerHost(e, "GCC", "g++", numberAfter(m.rest, "later than "), func(t gpu.Toolkit) int { return t.GCC })
}

func answerHostClang(e *Explanation, m found) {
	answerHost(e, "Clang", "clang++", numberAfter(m.rest, "less than ")-1, func(t gpu.Toolkit) int { return t.Clang })
}

// answerHost says which toolkits stop at a version of a host compiler, and which take a later one.
func answerHost(e *Explanation, maker, program string, newest int, newestOf func(gpu.Toolkit) int) {
	if newest <= 0 {
		return
	}
	e.Cause = fmt.Sprintf("this CUDA toolkit accepts %s %d at most as its host compiler, and yours is newer", maker, newest)
	e.Fixes = []string{fmt.Sprintf("add -ccbin %s-%d to nvcc's flags; in CMake, set CMAKE_CUDA_HOST_COMPILER=%[1]s-%[2]d", program, newest)}
	var later []string
	for _, t := range gpu.Toolkits() {
		if newestOf(t) > newest && !t.Unconfirmed {
			newest = newestOf(t)
			later = append(later, fmt.Sprintf("%s %d needs CUDA %s", maker, newest, t.Version))
		}
	}
	if len(later) > 0 {
		e.Fixes = append(e.Fixes, "or use a newer toolkit: "+strings.Join(later, ", "))
	}
	e.Fixes = append(e.Fixes, skipHostCheck)
}

func answerPTXVersion(e *Explanation, m found) {
	major := numberAfter(m.rest, " ")
	version := gpu.PTXVersion(10*major + numberAfter(m.rest, "."))
	if t, ok := version.Toolkit(); ok {
		e.Cause = fmt.Sprintf("PTX %s is from CUDA %s, and the ptxas or driver that has to compile it is older", version, t.Version)
		e.Fixes = []string{fmt.Sprintf("use the ptxas of CUDA %s or later, or at run time driver %s or later", t.Version, t.Driver)}
	}
}

func answerDriver(e *Explanation, _ found) {
	var floors []string
	for _, t := range gpu.Toolkits() {
		if floor := fmt.Sprintf("%s for CUDA %d", t.Version.MinDriver(), t.Version.Major()); !slices.Contains(floors, floor) {
			floors = append(floors, floor)
		}
	}
	e.Fixes = slices.Insert(e.Fixes, 0, "the oldest driver that works is "+strings.Join(floors, ", ")+"; in a container, check that the GPU is passed in")
}

func answerROCmLibrary(e *Explanation, m found) {
	if name, _ := archIn(m.rest); name != "" {
		e.Word, e.Cause = name, "Clang found ROCm's device libraries, but none for "+name+": they are older than this GPU"
		e.Fixes = []string{"use a ROCm that supports " + name + ", or remove it from the list of archs"}
	} else if strings.Contains(m.rest, "ABI version") {
		e.Cause = "ROCm's device libraries are older than the code object version that this Clang writes"
		e.Fixes = []string{"use the ROCm that goes with this Clang, or add -mcode-object-version= with a lower version"}
	}
}

// onlyIfUndefined drops the explanation where a text merely names the symbol.
func onlyIfUndefined(e *Explanation, m found) {
	if lower := lowerASCII(m.line); !strings.Contains(lower, "undefined") && !strings.Contains(lower, "unresolved") && !IsErrorName(m.line) {
		e.Cause = ""
	}
}

func answerTensile(e *Explanation, m found) {
	if !strings.Contains(lowerASCII(m.line), "cannot read") && !strings.Contains(lowerASCII(m.line), "could not load") {
		e.Cause = "" // the name of a file that a build makes or copies
	} else if name, _ := archIn(m.rest[max(0, strings.Index(m.rest, "GPU arch")):]); name != "" {
		e.Cause = strings.Replace(e.Cause, "this GPU", name, 1)
		e.Fixes = []string{"use a ROCm or a package that is built for " + name, strings.Replace(e.Fixes[0], "GPU", name, 1)}
	}
}

package diff

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// A job is a command line with what its words say about it.
type job struct {
	origin
	step planner.Step
	tool string
	args []string
}

// toolName returns a program's name without its folder, version or triple.
func toolName(program string) string {
	name := strings.TrimSuffix(spell.Base(program), ".exe")
	if options.IsClang(name) {
		return "clang"
	}
	if _, plain, ok := strings.Cut(name, "-linux-gnu-"); ok {
		name = plain
	}
	if stem := strings.TrimRight(name, "0123456789"); strings.HasSuffix(stem, "-") {
		return stem[:len(stem)-1]
	}
	return name
}

func (j *job) has(word string) bool { return slices.Contains(j.args, word) }

// value returns the word after a flag, or "".
func (j *job) value(flag string) string {
	if i := slices.Index(j.args, flag); i >= 0 && i+1 < len(j.args) {
		return j.args[i+1]
	}
	return ""
}

// joined returns what follows a prefix in each word that has it.
func (j *job) joined(prefix string) []string {
	var values []string
	for _, word := range j.args {
		if value, ok := strings.CutPrefix(word, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

func (j *job) isCompiler() bool {
	// Without -x, -cc1 is the back end of a SPIR-V link.
	return len(j.args) > 1 && (j.args[0] == "-cc1" && j.args[max(0, len(j.args)-3)] == "-x" || j.args[0] == "-cc1as")
}

// joinsSources reports whether a job stays the same job when it gains a source.
func (j *job) joinsSources() bool {
	return j.step == planner.Link || j.step == planner.Archive || j.step == planner.FatBinary
}

func (j *job) readStep() planner.Step {
	if j.isCompiler() {
		return j.compilerStep()
	}
	switch j.tool {
	case "ptxas", "as", "spirv-as":
		return planner.Assemble
	case "clang-offload-packager", "llvm-offload-binary":
		return planner.Package
	case "ar", "llvm-ar":
		return planner.Archive
	}
	switch {
	case j.tool == bundler && j.has("-unbundle"):
		return planner.Unbundle
	case j.tool == bundler && len(j.joined("-bundle-align=")) == 0:
		return planner.Bundle
	case j.tool == bundler || j.tool == "fatbinary" || j.has("--emit-fatbin-only") || slices.ContainsFunc(j.args, isStub):
		return planner.FatBinary
	}
	return planner.Link
}

// isStub reports whether a word is the file that the driver itself writes, to
// wrap a fat binary in an object.
func isStub(word string) bool { return strings.HasSuffix(word, ".mcin") }

func (j *job) compilerStep() planner.Step {
	switch {
	case j.args[0] == "-cc1as":
		return planner.Assemble
	case j.has("-E") || j.has("-Eonly"):
		return planner.Preprocess
	case j.has("-fsyntax-only"):
		return planner.Check
	case j.value("-x") == "ir":
		return planner.Generate
	}
	return planner.Compile
}

// deviceModel returns the model that a compile is a device job of, or 0.
func (j *job) deviceModel() options.Model {
	switch {
	case j.has("-fopenmp-is-target-device"):
		return options.OpenMP
	case j.has("-fsycl-is-device"):
		return options.SYCL
	case !j.has("-fcuda-is-device"):
		return 0
	case strings.HasPrefix(j.value("-x"), "hip"):
		return options.HIP
	}
	return options.CUDA
}

// targetID puts an ID together again from a compile's processor and features.
func (j *job) targetID() string {
	id := j.value("-target-cpu")
	if id == "" && options.Triple(j.value("-triple")).IsAMDSPIRV() {
		return "amdgcnspirv"
	}
	for _, feature := range [...]gpu.Feature{gpu.SRAMECC, gpu.XNACK} {
		for _, setting := range [...]gpu.Setting{gpu.On, gpu.Off} {
			if id != "" && j.has(string(setting)+feature.String()) {
				id += ":" + feature.String() + string(setting)
			}
		}
	}
	return id
}

// gathers reports whether a job only collects files, in an order that means nothing.
func (j *job) gathers() bool {
	return j.tool != label.Wrapper && label.Gathers(j.step)
}

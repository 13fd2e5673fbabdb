// Package label names the parts of a plan for people, so that every view calls
// a thing the same.
package label

import (
	"fmt"
	"path"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// Command describes what a plan emulates: "Clang 23, HIP, new offload driver".
func Command(p *planner.Plan) string {
	text := fmt.Sprintf("Clang %d, ", p.Release.Number)
	if p.Host.Model == 0 {
		return text + "no offloading"
	}
	text += Model(p.Host.Model)
	if p.Relocatable {
		text += " with relocatable device code"
	}
	if p.NewDriver {
		return text + ", new offload driver"
	}
	return text + ", legacy offload driver"
}

// Model returns the names of offload models as their makers write them.
func Model(m options.Model) string {
	return strings.NewReplacer("OPENMP", "OpenMP", "-", " and ").Replace(strings.ToUpper(m.String()))
}

// Devices stands for the target of a job that gathers the work of several.
const Devices = "devices"

// Gathers reports whether a step joins the files of several targets, or parts them.
func Gathers(s planner.Step) bool {
	return s == planner.Package || s == planner.FatBinary || s == planner.Bundle || s == planner.Unbundle
}

// Wrapper is the tool that links device code under the new offload driver.
const Wrapper = "clang-linker-wrapper"

// Target returns the name of what a job works for.
func Target(j *planner.Job) string {
	if j.Target.Device && Gathers(j.Step) {
		return Devices
	}
	return j.Target.String()
}

// Output returns the name of a file that a job leaves behind. The name of a
// temporary file says nothing, so for one of those it returns the [Kind].
func Output(j *planner.Job, f planner.File) string {
	switch {
	case f.Name == "":
		return "(nothing)"
	case f.Name == "-":
		return "(standard output)"
	case IsTemporary(f):
		return "(" + Kind(j, f) + ")"
	}
	return f.Name
}

// IsTemporary reports whether a job's output is removed when the command ends.
func IsTemporary(f planner.File) bool { return f.Arg == nil && path.Dir(f.Name) == "/tmp" }

// Kind says what an output of a job holds.
func Kind(j *planner.Job, f planner.File) string {
	switch triple := f.Target.Triple; {
	case j.Step == planner.Package:
		return "package"
	case j.Step == planner.Preprocess && f.Type != options.Dependencies:
		return "preprocessed source"
	case f.Type == options.HIPFatbin || f.Type == options.CUDAFatbin || path.Ext(f.Name) == ".hipfb":
		return "fat binary"
	case f.Type == options.IR || f.Type == options.LTOIR:
		return "LLVM IR"
	case f.Type.IsIR() || path.Ext(f.Name) == ".bc":
		return "bitcode"
	case f.Type == options.Assembly && triple.IsNVPTX():
		return "PTX"
	case f.Type == options.Assembly:
		return "assembly"
	case f.Type == options.Object && triple.IsNVPTX():
		return "cubin"
	case f.Type == options.Image && triple.IsSPIRV():
		return "SPIR-V"
	case f.Type == options.Image && triple.IsAMDGPU():
		return "code object"
	case f.Type == options.Nothing:
		return "file"
	}
	return f.Type.String()
}

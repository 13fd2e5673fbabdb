package options

import (
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// A Model is an offload programming model. Models combine with | where a host
// job serves several, as when objects of different models are linked.
type Model uint8

// The models.
const (
	CUDA Model = 1 << iota
	HIP
	OpenMP
	SYCL
	OpenACC
)

var modelNames = [...]string{"cuda", "hip", "openmp", "sycl", "openacc"}

// String returns the models' names in lower case, joined by dashes.
func (m Model) String() string {
	var names []string
	for i, name := range modelNames {
		if m&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "-")
}

// Title returns the models' names as their makers write them: "HIP and OpenMP".
func (m Model) Title() string {
	return strings.NewReplacer("OPENMP", "OpenMP", "OPENACC", "OpenACC", "-", " and ").Replace(strings.ToUpper(m.String()))
}

// A Target is what a job compiles or links for: the host, or one device of an
// offload model. Equal targets are ==.
//
// Compiling straight for a GPU, with --target=amdgcn-amd-amdhsa, is no
// offloading: the GPU is the host, and -mcpu or -march gives its ID.
type Target struct {
	Model  Model // of a device; on the host, the models that the job serves, if any
	Device bool
	Triple Triple
	ID     gpu.ID // zero unless one GPU is meant
	// Arch is the architecture that the job is bound to: the canonical ID, or a
	// CPU's name. It is "" on the host, for a job that serves a whole triple, and
	// in releases that do not bind the -march= of -Xopenmp-target.
	Arch string
}

// DeviceFor returns the device that an ID stands for, with the triple that its
// processor implies and no model.
func DeviceFor(id gpu.ID) Target {
	return Target{Device: true, Triple: TripleOf(id.Processor), ID: id, Arch: id.String()}
}

// String returns the name that people know a target by: "host", its
// architecture, or failing that its triple.
func (t Target) String() string {
	switch {
	case !t.Device:
		return "host"
	case t.IsWholeTriple():
		return string(t.Triple)
	}
	return t.Name()
}

// Name returns the target's canonical ID or its CPU, or "" if it has neither.
func (t Target) Name() string {
	if t.Arch != "" {
		return t.Arch
	}
	return t.ID.String()
}

// IsWholeTriple reports whether t names no processor within its triple.
func (t Target) IsWholeTriple() bool { return t.Arch == "" && t.ID.Processor == nil }

// WholeTriple returns the target of a job that serves every target of t's triple.
func (t Target) WholeTriple() Target {
	return Target{Model: t.Model, Device: t.Device, Triple: t.Triple}
}

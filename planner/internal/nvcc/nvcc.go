// Package nvcc plans the commands of nvcc, for a Linux host with GCC.
//
// source.go and link.go say which jobs run. host.go and device.go hold the words
// of each tool in nvcc's order, without those that only describe the machine or
// tie nvcc's own files together.
package nvcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// Compiler is nvcc.
type Compiler struct{ planner.Defaults }

// The steps that only nvcc has.
const (
	separate planner.Step = "separate" // preprocessed CUDA to the host's C++
	prune    planner.Step = "prune"    // an object, without the code for other archs
	run      planner.Step = "run"      // the program that was built
)

// Plan adds the jobs and images of a command.
func (Compiler) Plan(b *planner.Builder) {
	s := newSession(b)
	if s.stopsAt("-V") {
		return // nvcc prints a text, and runs nothing
	}
	// No source has more jobs than three for each code, and a few of its own.
	if s.check(); s.Log.Failed() || !b.Admits(len(s.Inputs)*(3*len(s.Gencodes)+4)) {
		return
	}
	if s.has("-clean") {
		return // nvcc removes the files that it would have written
	}
	s.host, s.device = s.hostWords(), s.deviceWords()
	var objects []planner.File
	for i, in := range s.Inputs {
		objects = append(objects, s.newUnit(i, in).build()...)
	}
	s.join(objects)
	s.reportUnmodelled()
}

// Builds goes by the toolkit that is named, which may have other archs than the modelled release.
func (Compiler) Builds(p *planner.Plan, g *gpu.Processor) planner.ImageKind {
	if g.InToolkit(p.Toolkit()) {
		return planner.Code
	}
	return ""
}

// An arch is a virtual architecture, with the codes that are made from it.
type arch struct {
	options.Target                // by its real name
	codes          []nvcc.Gencode // never empty
}

// archsOf groups codes that are already in order.
func archsOf(codes []nvcc.Gencode) []*arch {
	var archs []*arch
	for _, g := range codes {
		if len(archs) == 0 || archs[len(archs)-1].Target != g.Arch {
			archs = append(archs, &arch{Target: g.Arch})
		}
		last := archs[len(archs)-1]
		last.codes = append(last.codes, g)
	}
	return archs
}

// The forms of a code.
const (
	machine = "sm"
	virtual = "compute"
	lto     = "lto"
)

// number returns the 90a of sm_90a.
func number(t options.Target) string { return t.Arch[len("sm_"):] }

// name returns "compute_80".
func (a *arch) name() string { return virtual + "_" + number(a.Target) }

// has reports whether any of the arch's codes has a form.
func (a *arch) has(form string) bool {
	return slices.ContainsFunc(a.codes, func(g nvcc.Gencode) bool { return g.Form == form })
}

// owner returns the target that the arch's jobs are shown under: the GPU of the
// same number if that is built, and otherwise the first that is.
func (a *arch) owner() options.Target {
	if a.serves(planner.Word{}, a.Target) {
		return a.Target
	}
	return a.codes[0].Built()
}

// serves reports whether a target's code is made from the arch.
func (a *arch) serves(_ planner.Word, t options.Target) bool {
	return slices.ContainsFunc(a.codes, func(g nvcc.Gencode) bool { return g.Built() == t })
}

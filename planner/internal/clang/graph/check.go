package graph

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

const unusedGroup = "unused-command-line-argument"

var phaseNames = [...]string{
	job.Preprocess: "preprocessor", job.Precompile: "precompiler", job.Compile: "compiler",
	job.Backend: "backend", job.Assemble: "assembler", job.Link: "linker",
}

// skips reports whether the command stops before an input's first phase, and warns if so.
func (b *builder) skips(in options.Input) bool {
	b.Use(in.Arg)
	switch first := phasesOf(in.Type)[0]; {
	case first <= b.LastPhase:
		return false
	case in.Arg.FromConfig || b.quiet:
	case in.Arg.Is("-l") && in.Arg.Value() == "stdc++" && b.Global("-nostdlib", "-nodefaultlibs", "-nostdlib++") == nil:
		// Clang rewrites -lstdc++ to an option of its own, and reports that one.
		b.Log.Warnf(unusedGroup, "-Z-reserved-lib-stdc++: 'linker' input unused")
	case first == job.Compile:
		b.Log.Warnf(unusedGroup, "%s: previously preprocessed input", in.Arg)
	default:
		b.Log.Warnf(unusedGroup, "%s: '%s' input unused", in.Arg, phaseNames[first])
	}
	return true
}

// checkModes refuses the combinations of modes that have no pipeline.
func (b *builder) checkModes() {
	if t := b.Host.Triple; b.Host.Model&(options.CUDA|options.HIP) != 0 && !b.NewDriver && (t.IsAMDGPU() || t.IsNVPTX()) {
		b.Log.Errorf("unsupported architecture '%s' for host compilation", t.Arch()).Notef("--target= names the host; name GPUs with --offload-arch=")
	}
	if b.emitLLVM && b.LastPhase == job.Link && !b.Globals.Has("--hip-link") {
		b.Log.Errorf("-emit-llvm cannot be used when linking").Notef("add -c for bitcode, or -S for IR as text")
	}
	if b.emitObjects && b.Relocatable {
		b.Log.Errorf("option '%s' cannot be specified with '-fgpu-rdc'", "-fhip-emit-relocatable")
	}
	if b.emitObjects && !b.DeviceOnly {
		flag := "--cuda-device-only"
		if b.Release.Has(trait.NamesOffloadDeviceOnly) {
			flag = "--offload-device-only"
		}
		b.Log.Errorf("option '%s' cannot be specified without '%s'", "-fhip-emit-relocatable", flag)
	}
}

package tool

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

// ptxas assembles PTX into the machine code of one architecture.
func (b *builder) ptxas() {
	program := "ptxas"
	if a := b.Last("--ptxas-path="); a != nil {
		program = a.Value()
	}
	if b.DeviceOf(options.CUDA) {
		b.CheckToolkit()
	}
	b.start(program)
	b.shared("ptxas", b.ptxasOptions)
	b.addOutput("--output-file")
	b.run.AddFiles("", b.job.Inputs...)
	b.shared("ptxas end", func() {
		b.handOnValues("", "-Xcuda-ptxas")
		if rdc := b.relocatablePTX(); rdc.On {
			b.run.Add(rdc.From, "-c")
		}
	})
}

func (b *builder) ptxasOptions() {
	b.add("-m" + pointerWidth(b.Target.Triple))
	debug, o := b.Debug(), b.Optimization()
	if debug.Level > fact.LineDirectives {
		b.run.Add(debug.From, "-g", "--dont-merge-basicblocks", "--return-at-end")
	} else {
		b.run.Add(o.From, "-O"+ptxasLevel(o))
	}
	if debug.Level == fact.LineDirectives {
		b.run.Add(debug.From, "-lineinfo")
	} else if debug.From == nil {
		b.run.AddIf(b.OptimizationRecord(), "-lineinfo")
	}
	b.handOn("-v")
	arch, from := b.CPU()
	if arch == "" {
		b.refuseMissingArch("ptxas")
	}
	b.run.Add(from, "--gpu-name", arch)
}

// ptxasLevel returns the level that ptxas optimises at. It is 0 where ptxas
// would choose 3, and 2 for any level that ptxas does not have.
func ptxasLevel(o fact.Optimization) string {
	switch o.Level {
	case "":
		return "0"
	case "0", "1", "3":
		return o.Level
	case "4", "fast":
		return "3"
	}
	return "2"
}

// relocatablePTX reports whether the code is left for a device linker to finish.
func (b *builder) relocatablePTX() fact.Switch {
	switch {
	case b.DeviceOf(options.OpenMP):
		return b.Switch("-fopenmp-relocatable-target", "-fnoopenmp-relocatable-target", true)
	case b.Target.Model&options.CUDA != 0:
		return b.Switch("-fgpu-rdc", "-fno-gpu-rdc", false)
	}
	return fact.Switch{On: true}
}

func pointerWidth(t options.Triple) string {
	if t.Arch() == "nvptx" {
		return "32"
	}
	return "64"
}

func (b *builder) refuseMissingArch(program string) {
	b.Log.Errorf("must pass in an explicit %s gpu architecture to '%s'", b.Target.Triple.Arch(), program).
		Notef("name one, as in -march=sm_80")
}

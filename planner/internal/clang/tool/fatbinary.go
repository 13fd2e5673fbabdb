package tool

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// lastCUDAWithKindFlag is the last toolkit whose fatbinary is told --cuda.
const lastCUDAWithKindFlag = 1000

// cudaFatBinary joins the machine code of each architecture, and the PTX of
// those that embed it.
func (b *builder) cudaFatBinary() {
	b.start("fatbinary")
	if b.Toolkit().Version <= lastCUDAWithKindFlag {
		b.add("--cuda")
	}
	b.add("-" + pointerWidth(b.Target.Triple))
	b.addOutput("--create")
	b.shared("fatbinary debug", func() {
		if debug := b.Debug(); debug.Level > fact.LineDirectives {
			b.run.Add(debug.From, "-g")
		}
	})
	for _, in := range b.job.Inputs {
		if in.Type != options.Assembly {
			b.add(b.fatBinaryImage(in, "elf", "sm_"))
		} else if ptx := b.embedsPTX(in.Target); ptx.On {
			b.run.Add(ptx.From, b.fatBinaryImage(in, "ptx", "compute_"))
			b.Embedded = append(b.Embedded, planner.Image{Kind: planner.PTX, Target: in.Target, Source: b.job.Source})
		}
	}
	b.handOnValues("", "-Xcuda-fatbinary")
}

func (b *builder) fatBinaryImage(in planner.File, kind, profile string) string {
	version := strings.TrimPrefix(in.Target.Arch, "sm_")
	if b.Trait(trait.FatBinaryUsesImage3) {
		return "--image3=kind=" + kind + ",sm=" + version + ",file=" + in.Name
	}
	if kind == "ptx" && version == "21" {
		version = "20" // sm_21 has no virtual architecture of its own
	}
	return "--image=profile=" + profile + version + ",file=" + in.Name
}

// embedsPTX reports whether an architecture's PTX goes into the fat binary.
func (b *builder) embedsPTX(t options.Target) fact.Switch {
	if b.NewDriver && !b.Trait(release.NewCUDAOffersPTX) {
		return fact.Switch{On: true} // it is given PTX only where there is no machine code
	}
	on, by := cmdline.EmbedsPTX(b.Command, slices.Collect(b.All("--cuda-include-ptx=", "--no-cuda-include-ptx=")), t)
	return fact.Switch{On: on, From: by}
}

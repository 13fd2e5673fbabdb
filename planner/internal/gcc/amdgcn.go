package gcc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// setsSRAMECC reports whether a release builds a processor's code as -msram-ecc= says.
func setsSRAMECC(p *gpu.Processor, r *release.Profile) bool {
	return slices.Contains(p.Features, gpu.SRAMECC) && (r.HasGCC(trait.GCCSetsSRAMECCOfAnyArch) || strings.HasPrefix(p.Family, "cdna"))
}

// firstWithXNACK returns the first release that can build a processor's code to run with xnack on.
func firstWithXNACK(p *gpu.Processor) *release.Profile {
	all := release.GCC.Releases()
	return all[slices.IndexFunc(all, func(r *release.Profile) bool { return !p.GCCForcesXNACKOff(r) })]
}

// imageOf returns the image of a kind that a command has for a target.
func imageOf(c *options.Command, t options.Target, kind planner.ImageKind) planner.Image {
	built := imageTarget(c, t)
	return planner.Image{Kind: kind, Target: built, DefaultXNACK: built.ID.Settings[gpu.XNACK] != t.ID.Settings[gpu.XNACK]}
}

// imageTarget returns a target with the features that its code requires, asked for or not.
func imageTarget(c *options.Command, t options.Target) options.Target {
	p := t.ID.Processor
	if p == nil || !t.Triple.IsAMDGPU() {
		return t
	}
	if t.ID.Settings[gpu.XNACK] == gpu.Any && c.ArgsFor(t).Last("-mxnack=").Value() != "any" {
		t.ID.Settings[gpu.XNACK] = p.GCCDefaultXNACK(c.Release)
	}
	if !setsSRAMECC(p, c.Release) {
		t.ID.Settings[gpu.SRAMECC] = gpu.Any
	}
	t.Arch = t.ID.String()
	return t
}

// amdAssemblerWords returns the options of LLVM's assembler, which GCC borrows.
func (d *device) amdAssemblerWords() (words planner.Words) {
	id := imageTarget(d.Command, d.target).ID
	p := id.Processor
	words.Add(nil, "-triple=amdgcn--amdhsa")
	words.Add(d.argBehind("-march="), "-mcpu="+p.GCCName())
	if version := d.codeObjectVersion(p); version != 0 {
		words.Add(nil, "--amdhsa-code-object-version="+strconv.Itoa(version))
	}
	if p.GCCForcesXNACKOff(d.Release) {
		id.Settings[gpu.XNACK] = gpu.Off
	}
	for _, f := range [...]gpu.Feature{gpu.XNACK, gpu.SRAMECC} {
		if id.Settings[f] != gpu.Any {
			words.Add(d.argBehind(f.GCCOption()), "-mattr="+string(id.Settings[f])+f.String())
		}
	}
	if p.WaveSizes[0] == 32 {
		words.Add(nil, "-mattr=+wavefrontsize64", "-mattr=+cumode")
	}
	words.Add(nil, "-filetype=obj")
	return words
}

// codeObjectVersion returns the version that the assembler is told, or 0.
func (d *device) codeObjectVersion(p *gpu.Processor) int {
	const beforeTargetIDs = 3
	switch {
	case p.Generic:
		return gpu.FirstGenericCodeObject
	case len(p.Features) == 0 && p.WaveSizes[0] == 64:
		return beforeTargetIDs
	case d.Release.HasGCC(trait.GCCNamesCodeObjectVersion):
		return d.Release.CodeObjectVersion
	}
	return 0
}

func (d *device) argBehind(name string) *options.Arg {
	if o := last(d.given, name); o != nil {
		return o.arg
	}
	return nil
}

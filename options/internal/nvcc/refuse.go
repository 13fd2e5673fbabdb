package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/release"
)

func (c *chooser) refuseArch(a *options.Arg, name string) {
	if !c.Excusable.Failed() {
		d := hintArch(a, name, c.Release).addTo(c.refuse(a, "Unsupported gpu architecture '%s'", name))
		options.AddNotes(d, c.hintOtherArchs(name))
	}
}

// checkRemoved refuses each arch that the release lacks, unless --no-offload= has taken all its codes away.
func (c *chooser) checkRemoved() {
	for _, old := range c.lacking {
		if slices.ContainsFunc(c.requests, func(q request) bool { return q.Arch == old.target || q.Code == old.target }) {
			c.refuseArch(old.arg, old.name)
		}
	}
}

// checkLTO refuses -dlto in a command that cannot take it. It is for -arch alone, unless only objects are linked.
func (c *chooser) checkLTO() {
	const instead = "to control what is generated; use 'code=lto_<arch>' "
	const fix = "compile with -dc -gencode arch=compute_80,code=lto_80, and link with -dlto -gencode arch=compute_80,code=sm_80"
	dlto, codes, list := c.Globals.Last("-dlto"), c.Globals.Last("-gencode", "-code"), c.Globals.Last("--offload=", "--offload-arch=")
	switch {
	case dlto == nil:
	case c.stopsAt("-ptx"):
		c.refuse(dlto, "'-dlto' is not compatible with '-ptx'")
	case !slices.ContainsFunc(c.Inputs, isCUDA):
	case list != nil:
		c.ErrorAt(list, "nvcc cannot compile with '-dlto' for the archs of %s", list.Quoted()).Notef("%s", fix)
	case codes == nil:
	case c.Release.HasNVCC(release.NVCCChecksLTOFlags):
		c.refuse(codes, "'-dlto' conflicts with '-gencode' or '-code' %sinstead of '-dlto' to request lto intermediate", instead).Notef("%s", fix)
	default:
		c.refuse(codes, "'-dlto' conflicts with '-gencode' %swith '-gencode' instead of '-dlto' to request lto intermediate", instead).Notef("%s", fix)
	}
	if dlto != nil && c.Globals.Has("-ewp") && c.Release.HasNVCC(trait.NVCCRefusesLTOWithEWP) {
		c.refuse(dlto, "'-dlto' is not compatible with '-ewp'")
	}
}

func (c *chooser) checkArch(arch *options.Arg) {
	codes := c.Globals.Last("-code")
	switch name := arch.Value(); {
	case arch == nil && codes != nil:
		c.refuse(codes, "-arch option not specified").Notef("-code needs the virtual arch to compile for; or write %s", gencodesFor(codes.Values))
	case slices.Contains(archSets, name):
		if codes != nil {
			c.refuse(codes, "Cannot use '-arch=%s' with '--gpu-code (-code)'", name).Notef("add GPUs with %s", gencodesFor(codes.Values))
		}
	case codes != nil:
		c.parseVirtual(arch, name)
	case arch != nil:
		c.checkLTOCodes(arch, arch.Values)
	}
}

// checkLTOCodes refuses code for LTO that the phase has no use for.
func (c *chooser) checkLTOCodes(a *options.Arg, names []string) {
	isLTO := func(name string) bool { return strings.HasPrefix(name, lto+"_") }
	switch checks := c.Release.HasNVCC(release.NVCCChecksLTOFlags); {
	case !slices.ContainsFunc(names, isLTO):
	case c.stopsAt("-ptx") && a.Is("-arch") != checks: // older releases check only -arch, and newer ones only the others
		c.refuse(a, "Cannot use '-ptx' with '-arch=lto_<arch>'")
	case checks && c.stopsAt("-c") && !c.Relocatable && !isLTO(c.Globals.Last("-arch").Value()):
		c.refuse(a, "Cannot use '-arch=lto_<arch>' unless '-rdc=true' is specified or implied").Notef("LTO code is for a device link; write -dc")
	}
}

func (c *chooser) checkCode(a *options.Arg, archName string, arch options.Target, name string) {
	made, known := c.parse(a, name)
	if !known || arch.ID.Processor == nil || compatible(arch.ID.Processor, made, c.Release) {
		return
	}
	message := "Incompatible code generation requested: arch='" + archName + "', code='" + name + "'"
	if built := (nvcc.Gencode{Arch: arch, Code: made.target}).Built(); made.form == machine && built.ID.Processor == nil {
		message = "Unsupported gpu architecture '" + name + "'" // it has no form for a family
	}
	c.refuse(a, "%s", message).Notef("%s cannot be made from %s; write %s", name, archName, gencodesFor([]string{name}))
}

func (c *chooser) checkTriple(a *options.Arg, t options.Triple) {
	if t != "" && t != options.NVPTX64 {
		c.ErrorAt(a, "nvcc cannot build for '%s' in %s", t, a.Quoted()).Notef("name an NVIDIA GPU, as in --offload=sm_80; 'offdrv gpus' lists them")
	}
}

// checkFamilies refuses machine code that is asked for both with and without a family's features.
func (c *chooser) checkFamilies() {
	first := map[options.Target]nvcc.Gencode{}
	for _, g := range c.Gencodes {
		p := g.Built().ID.Processor
		if p == nil || g.Form != machine || p.Variant == gpu.ExactVariant || p.Variant == gpu.FamilyVariant && g.Arch == baseline(g.Arch) {
			continue
		}
		if other, seen := first[baseline(g.Code)]; !seen {
			first[baseline(g.Code)] = g
		} else if other.Built() != g.Built() {
			c.refuse(g.Arg, "The same GPU code (`%s`) generated for non family-specific and family-specific GPU arch", g.Code).
				Notef("a GPU could load either; keep %s or %s", other.Built(), g.Built())
		}
	}
}

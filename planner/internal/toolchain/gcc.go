package toolchain

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gcc"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// amdLibraries lists the AMD archs for which Debian builds GCC's libraries. Whoever
// builds GCC chooses them, so a missing one is a warning and not a known failure.
// GCC 12 and 13 have them for all their archs.
var amdLibraries = [...]struct {
	releases release.GCCSet
	archs    []string
}{
	{release.GCC14 | release.GCC15, []string{"gfx900", "gfx906", "gfx908", "gfx90a", "gfx90c", "gfx1030", "gfx1036", "gfx1100", "gfx1103"}},
	{release.GCC16, []string{"gfx908", "gfx90a", "gfx9-generic", "gfx9-4-generic", "gfx10-3-generic", "gfx11-generic"}},
}

// offloadCompilers says what GCC's link needs on the build machine. Each offload
// compiler is a package of its own, and has libraries for only some of its archs.
func (c checker) offloadCompilers() {
	if gcc.Of(c.Command).NoPlugin != nil || c.Globals.Has("-E", "-M", "-MM", "-fsyntax-only") {
		return
	}
	for _, t := range c.Targets {
		if p := t.ID.Processor; p == nil || p.Vendor != gpu.AMD {
			c.assume("GCC's offload compiler for %s is installed", t.Triple)
		} else {
			c.assume("GCC's offload compiler for %s is installed, and has libraries for %s", t.Triple, p.GCCName())
			c.checkLibraries(t)
		}
	}
}

func (c checker) checkLibraries(t options.Target) {
	p := t.ID.Processor
	for _, row := range &amdLibraries {
		if !c.Release.HasGCC(row.releases) || c.Invocation.Newer || !p.KnownTo(c.Release) || slices.Contains(row.archs, p.Name) {
			continue
		}
		d := c.Warn(diag.Toolchain, c.addedBy(t), "the link fails unless GCC was built with libraries for %s, and Debian's %s was not", p.Name, c.Release.Title())
		if slices.Contains(row.archs, p.CoveredBy) {
			d.Notef("it has them for %s, whose code runs on that GPU; build for that instead", p.CoveredBy)
		} else {
			d.Notef("it has them for %s", strings.Join(row.archs, ", "))
		}
		d.Notef("if your GCC has them, add %s%s", options.SilencePrefix, diag.Toolchain)
	}
}

package gcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// checkLateFailures warns of what a device's assembler or linker will refuse.
// Those are not GCC's own programs, so the command is planned all the same.
func (b *builder) checkLateFailures() {
	for _, t := range b.Targets {
		if t.Triple.IsAMDGPU() && t.ID.Processor != nil {
			b.checkAMDTools(t)
		}
	}
	// The reader has warned in the same way of a compile whose link GCC itself will refuse.
	for _, d := range b.Log.All() {
		if d.Code == diag.LinkFails {
			planner.Adviser{Plan: b.Plan}.Fails(d)
		}
	}
}

func (b *builder) checkAMDTools(t options.Target) {
	p, given := t.ID.Processor, optionsFor(b.Command, t)
	if o := last(given, "-mxnack="); o != nil && p.GCCForcesXNACKOff(b.Release) && slices.Contains([]string{"-mxnack=on", "-mxnack=any"}, o.canonical()) {
		b.linkFails(o, "%s assembles %s's code with xnack off, whatever '%s' says", b.Release.Title(), p.Name, o.canonical()).
			Notef("leave it out, or use %s or later", firstWithXNACK(p).Title())
	}
	if o := straySRAMECC(b.Command, t); o != nil && b.Release.HasGCC(trait.GCCSetsSRAMECCOfAnyArch) {
		b.linkFails(o, "the assembler refuses '%s' for %s", o.canonical(), p.Name).Notef("%s has no sramecc; leave it out", p.Name)
	}
	if o := slices.IndexFunc(given, func(o option) bool { return o.canonical() == "-latomic" }); o >= 0 {
		b.linkFails(&given[o], "%s has no libatomic", t.Triple).
			Notef("only the other target needs it; write %s", giveTo(options.GCCTriple(gpu.NVIDIA), "-latomic"))
	}
}

func (b *builder) linkFails(o *option, format string, args ...any) *diag.Diagnostic {
	return o.arg.NoteOrigin(b.Log.Advisef(diag.LinkFails, "the link will fail: "+format, args...))
}

// straySRAMECC returns the option that turns sramecc on or off for a target whose code cannot follow it, or nil.
func straySRAMECC(c *options.Command, t options.Target) *option {
	o := last(optionsFor(c, t), "-msram-ecc=")
	if o == nil || t.ID.Processor == nil || setsSRAMECC(t.ID.Processor, c.Release) || !slices.Contains([]string{"-msram-ecc=on", "-msram-ecc=off"}, o.canonical()) {
		return nil
	}
	return o
}

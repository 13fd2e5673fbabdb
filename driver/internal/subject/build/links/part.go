package links

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A Part is what one command gives to the links of a build. It is all that is kept of its plan.
type Part struct {
	Object *Object // nil unless its result holds device code that is still to be linked
	link   *link   // nil unless it takes objects
}

// IsLink reports whether the command takes objects.
func (p Part) IsLink() bool { return p.link != nil }

// CanBeShared reports whether the part is also that of a command with other files.
func (p Part) CanBeShared() bool { return p.link == nil || p.link.named == nil }

// An Object is device code that waits for a link.
type Object struct {
	planner.Linkage
	Model   options.Model
	Targets []options.Target
	Images  []planner.Image
}

// A link is a command that takes objects.
type link struct {
	planner.Linkage
	final    bool // it makes a program or a shared library, and no input for another link
	planned  bool // otherwise its compiler is not modelled, and only its inputs are known
	forGPU   bool
	obstacle *planner.Fault // as [planner.Plan.NoDeviceLink]
	named    []string       // its inputs, if its own words do not show them all

	// The ledger sets these.
	command *build.Command
	inputs  []string // the paths of its objects and libraries
}

// Of returns the part of a command that was planned. An object counts only if
// the command asks for GPU code, since GCC stores IR for any OpenMP source.
func Of(c *build.Command, p *planner.Plan, forGPU bool) (part Part) {
	if names := p.Unread(); len(names) > 0 {
		k := &link{Linkage: p.Compiler.Linkage(p), planned: true, forGPU: forGPU, obstacle: p.NoDeviceLink}
		k.final = !isPartial(c) && slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.Step == planner.Link && !j.Target.Device })
		if part.link = k; slices.ContainsFunc(p.Inputs, func(in options.Input) bool { return in.Arg.At.File != "" }) {
			k.named = names
		}
	}
	if forGPU && p.NoDeviceLink == nil && slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.NeedsLink && i.Target.Device }) {
		part.Object = &Object{p.Compiler.Linkage(p), p.Images[0].Target.Model, p.Targets, p.Images}
	}
	return part
}

// OfHostCode returns the part of a command that asks for no GPU code, or whose
// compiler is not modelled. It plans only what may be a link.
func OfHostCode(c *build.Command) Part {
	if len(c.LinkerInputs()) == 0 {
		return Part{}
	}
	if c.IsModelled() {
		if result, cause := c.Understand(); cause == nil {
			return Of(c, result.Plan, false)
		}
	}
	return Part{link: &link{final: !isPartial(c)}}
}

func isPartial(c *build.Command) bool { return slices.Contains(c.Args(), "-r") }

package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

const askAboutTheResult = "ask about the file that it builds, with 'offdrv runs-on GPU FILE'"

// OfPlan returns the code that a command makes, when nothing else is known.
func OfPlan(p *planner.Plan) Code {
	c := InBuild(p)
	c.Unread = Undecided(p)
	// A saved plan has its sources only in its jobs.
	hasSource := p.HasSource() || slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.Source != "" })
	if len(c.Unread) > 0 && !hasSource {
		// What a link alone is told says nothing sure about what its objects hold.
		c.Sets, c.Fault = nil, nil
	}
	return c
}

// Undecided returns what a command leaves open about its GPU code, each with what would work.
func Undecided(p *planner.Plan) (reasons []string) {
	if p.Undecided != nil {
		return p.Undecided
	}
	if why := UnknownTargets(p); why != "" {
		reasons = append(reasons, why)
	}
	if linked := unreadInputs(p); len(linked) > 0 {
		reasons = append(reasons, fmt.Sprintf("the link takes %s, which planning does not open; ask about the compiles, or about the built files with 'offdrv runs-on GPU FILE...'", label.List(linked, 60)))
	} else if inv := &p.Invocation; inv.Kind == options.Guessed && len(p.Images) == 0 {
		reasons = append(reasons, fmt.Sprintf("offdrv cannot tell what %s adds to the command; %s", inv.Name, askAboutTheResult))
	}
	return reasons
}

// UnknownTargets says why a plan's images may not be those that its command builds, or returns "".
func UnknownTargets(p *planner.Plan) string {
	if p.UnknownTargets && len(p.Undecided) > 0 {
		return p.Undecided[0]
	}
	if i := slices.IndexFunc(p.Inputs, isPlaceholder); i >= 0 {
		return p.Inputs[i].Arg.Value() + " may stand for any flags; write its value in its place"
	}
	if i := slices.IndexFunc(p.Inputs, isStrayArch); i >= 0 {
		return p.Inputs[i].Arg.Value() + " is read as a file, and not as an arch; remove the space before it"
	}
	if p.Invocation.Kind == options.HIPCC && len(p.Images) > 0 && !slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Arg != nil }) {
		return "with no arch, hipcc builds for the GPUs of the machine that it runs on; add --offload-arch=, or " + askAboutTheResult
	}
	if len(p.Images) > 0 && LacksNative(p) {
		return UnknownNative
	}
	if len(p.Unverified) > 0 && p.ToolFails == nil {
		return fmt.Sprintf("%s is not modelled, and offdrv does not know what %s means to it; %s", p.Invocation.Named, p.Unverified[0].Quoted(), askAboutTheResult)
	}
	if i := slices.IndexFunc(p.Images, lacksArch); i >= 0 && p.ToolFails == nil {
		return fmt.Sprintf("the code for %s has no arch yet; name one, or %s", p.Images[i], askAboutTheResult)
	}
	if slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Kind == planner.TileIR }) {
		return "offdrv does not know which GPUs and drivers can load Tile IR"
	}
	return ""
}

// InBuild returns the code of one command of a build, whose other commands
// answer for the objects that it links.
func InBuild(p *planner.Plan) Code {
	if why := UnknownTargets(p); why != "" {
		return Code{Plan: p, Unread: []string{why}}
	}
	images := slices.Clone(p.Images)
	for i, image := range images {
		// GCC's link makes PTX of its own IR.
		if g := image.Target.ID.Processor; image.Kind == planner.LTO && g != nil && p.Release.Family == release.GCC {
			images[i].Kind = p.Compiler.Builds(p, g)
		}
	}
	c := Code{Plan: p, Sets: setsOf(formatsOf(p, images)), Toolkit: Toolkit{Version: p.Toolkit(), Assumed: p.CUDA == 0 && p.DefaultRelease && p.Release.Family == release.NVCC}}
	if p.Release.Family == release.GCC || hasAnyToolkit(p) {
		c.Toolkit = Toolkit{} // GCC uses none
	}
	if len(c.Sets) > 0 {
		c.Fault = cmp.Or(p.ToolFails, p.NoDeviceLink)
	}
	return c
}

// hasAnyToolkit reports whether a plan is of a list of archs with no toolkit named. Its release then says nothing of the toolkit.
func hasAnyToolkit(p *planner.Plan) bool { return p != nil && len(p.Jobs) == 0 && p.CUDA == 0 }

// isPlaceholder reports whether an input is a variable, a substitution or an ellipsis of a pasted line, and no file.
func isPlaceholder(in options.Input) bool {
	name := in.Arg.Value()
	isVariable := strings.IndexAny(name, "$%") == 0 && !strings.Contains(name, ".")
	return in.Type == options.Object && (name == "..." || name == "…" || isVariable || strings.HasPrefix(name, "$(") || strings.HasPrefix(name, "`"))
}

// isStrayArch reports whether an input is a GPU's name, as after a space in a list of archs.
func isStrayArch(in options.Input) bool {
	if in.Type != options.Object {
		return false
	}
	first, _, _ := strings.Cut(in.Arg.Value(), ",")
	_, err := gpu.ParseID(first)
	return err == nil
}

// UnknownNative is why nothing is known of the targets of a plan that [LacksNative].
const UnknownNative = "'native' stands for the GPUs of the build machine, which offdrv does not look at; say which it has, as in --native=sm_86"

// LacksNative reports whether a plan has a default in the place of the build machine's GPUs.
func LacksNative(p *planner.Plan) bool {
	return slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Native && c.Filled })
}

// lacksArch reports whether an image is for a vendor's GPUs, and leaves the arch to a later step.
func lacksArch(i planner.Image) bool {
	return i.Target.ID.Processor == nil && (i.Target.Triple.IsNVPTX() || i.Target.Triple.IsAMDGPU())
}

// unreadInputs returns what a link takes from elsewhere. Most -l libraries have
// no GPU code, so they count only where nothing else could have any.
func unreadInputs(p *planner.Plan) []string {
	names := p.Unread()
	if len(names) > 0 || len(p.Images) > 0 || !p.Runs(planner.Link) {
		return names
	}
	for _, a := range p.Globals {
		if a.Is("-l", "--library") {
			names = append(names, "-l"+a.Value())
		}
	}
	return names
}

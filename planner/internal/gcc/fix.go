package gcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Builds gives PTX for every NVIDIA GPU that -march-map= takes, and machine code for AMD's.
func (Compiler) Builds(p *planner.Plan, g *gpu.Processor) planner.ImageKind {
	if g.GCCBuilds(p.Release) == nil {
		return ""
	}
	return flavourOf(options.GCCTriple(g.Vendor)).kind
}

// AddArchs says how to build for a GPU. A target has one arch, so the present one must give way, or be covered.
func (Compiler) AddArchs(p *planner.Plan, ids ...gpu.ID) string {
	fix, g := addArch(p, ids), ids[0].Processor
	if slices.Contains(g.Features, gpu.XNACK) && g.GCCForcesXNACKOff(p.Release) && !strings.HasSuffix(fix, onlyXNACKOff) {
		fix += "; " + p.Release.Title() + " builds " + g.Name + onlyXNACKOff
	}
	return fix
}

const onlyXNACKOff = " only with xnack off"

// flagsFor writes a GPU in GCC's flags: the first names the target, and the rest give its arch.
func flagsFor(p *planner.Plan, id gpu.ID) options.Flags {
	return cmdline.Flags(options.RequestOf(options.MachineCode, id), options.StyleOf(p.Command))
}

func addArch(p *planner.Plan, ids []gpu.ID) string {
	id := gpu.ID{Processor: ids[0].Processor}
	triple := options.GCCTriple(id.Processor.Vendor)
	i := slices.IndexFunc(p.Targets, func(t options.Target) bool { return t.Triple == triple })
	if i < 0 {
		flags := diag.Shell(flagsFor(p, id).Words()...)
		if p.Host.Model == 0 {
			return "add -fopenmp " + flags
		}
		if a := p.Globals.Last("-foffload="); a.Value() == "disable" {
			return "replace " + a.Quoted() + " with " + flags
		}
		return "add " + flags
	}
	present := p.Targets[i]
	if present.ID.Processor == id.Processor {
		return freeFeatures(p, present, ids[0])
	}
	chosenBy := last(optionsFor(p.Command, present), archOptions...)
	if chosenBy == nil {
		return "add " + diag.Shell(flagsFor(p, id).Words()[1:]...) + ", which replaces the default, " + present.String()
	}
	why := "; GCC builds one arch for " + string(triple) + ", so " + present.String() + " then needs a build of its own"
	if common := gpu.Common(cmp.Or(present.ID.Processor, id.Processor), id.Processor); common != nil && common.GCCBuilds(p.Release) != nil {
		id.Processor, why = common, ", which serves both"
	}
	if !chosenBy.read || chosenBy.arg.Scope.IsPattern() {
		return "write --offload=" + id.String() + " in place of " + present.String() + why
	}
	flag := chosenBy.arg.Scope.Flag
	return "replace " + flag.Quoted() + " with " + diag.Shell(append([]string{withArch(flag, chosenBy.arg, id)}, flagsFor(p, id).Other...)...) + why
}

// withArch returns one of GCC's flags with another arch in the place of one of its options.
func withArch(flag, old *options.Arg, id gpu.ID) string {
	word := flag.Words[0]
	i := strings.LastIndex(word, old.Words[0])
	return word[:i] + id.GCCOptions()[0] + word[i+len(old.Words[0]):]
}

// freeFeatures says how to let a target's code run in another mode of its processor.
func freeFeatures(p *planner.Plan, t options.Target, mode gpu.ID) string {
	built := imageTarget(p.Command, t).ID
	var words []string
	for _, f := range mode.Processor.Features {
		if built.Settings[f] == gpu.Any || built.Settings[f] == mode.Settings[f] {
			continue
		}
		if f == gpu.XNACK && mode.Processor.GCCForcesXNACKOff(p.Release) {
			return "use " + firstWithXNACK(mode.Processor).Title() + " or later with " + giveTo(t.Triple, f.GCCOption()+"any") + "; " + p.Release.Title() + " builds " + mode.Processor.Name + onlyXNACKOff
		}
		words = append(words, f.GCCOption()+"any")
	}
	return "add " + giveTo(t.Triple, words...) + " after the other options"
}

package advice

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

const noRoomForPTX = "the new offload driver has no room for PTX under -fgpu-rdc; name every GPU with --offload-arch="

// idlePTXRemoval warns of --no-cuda-include-ptx= for some archs where the others
// get no PTX either: whoever writes it counts on theirs.
func (a *adviser) idlePTXRemoval() {
	removal := a.Globals.Last("--no-cuda-include-ptx=")
	if removal == nil || !a.NewDriver || a.Host.Model != options.CUDA || len(a.Images) == 0 || a.Globals.Has("--cuda-include-ptx=") ||
		slices.ContainsFunc(a.Images, func(i planner.Image) bool { return i.Kind == planner.PTX }) {
		return
	}
	others := slices.Clone(a.Targets)
	for removal := range a.Globals.All("--no-cuda-include-ptx=") {
		others = slices.DeleteFunc(others, func(t options.Target) bool { return removal.Value() == "all" || removal.Value() == t.Arch })
	}
	if len(others) == 0 {
		return
	}
	d := a.Warn(diag.Ignored, removal, "--no-cuda-include-ptx= does nothing, since no PTX is embedded for any arch")
	if a.Relocatable {
		d.Notef(noRoomForPTX)
	} else {
		d.Notef("the new offload driver embeds only the PTX that is asked for; add --cuda-include-ptx=%s", others[len(others)-1])
	}
}

// idlePTXRequests warns of a --cuda-include-ptx= that can embed nothing.
func (a *adviser) idlePTXRequests() {
	if a.Host.Model != options.CUDA || !slices.ContainsFunc(a.Jobs, func(j *planner.Job) bool { return j.Step.Gathers() }) {
		return
	}
	for asked := range a.Globals.All("--cuda-include-ptx=") {
		switch arch := asked.Value(); {
		case a.NewDriver && a.Relocatable:
			a.Warn(diag.Ignored, asked, "%s embeds no PTX", asked.Quoted()).Notef(noRoomForPTX)
		case arch != "all" && !slices.ContainsFunc(a.Targets, func(t options.Target) bool { return t.Arch == arch }):
			a.Warn(diag.Ignored, asked, "%s embeds no PTX", asked.Quoted()).
				Notef("it takes 'all' or one target, and %s", describeTargets(a.Targets))
		}
	}
}

// idleSanitizers warns of a sanitizer that is aimed at a GPU, which then ignores it in silence.
func (a *adviser) idleSanitizers() {
	for _, t := range a.Targets {
		j := a.built[t]
		if j == nil || j.Step != planner.Compile || !t.Triple.IsNVPTX() {
			continue
		}
		args := a.ArgsFor(t)
		if asked := args.Last("-fsanitize="); asked != nil && (asked.Scope != nil || args.Enabled("-fgpu-sanitize", "-fno-gpu-sanitize", false)) {
			a.Warn(diag.Ignored, asked, "%s checks nothing on NVIDIA's GPUs", asked.Quoted()).
				Notef("Clang has no sanitizer for them; run the program under compute-sanitizer, and write -Xarch_host %s", asked)
		}
	}
}

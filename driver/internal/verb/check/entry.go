package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/build/links"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// An outcome is all that the report needs of one entry.
type outcome struct {
	problems []diag.Diagnostic
	refused  bool
	ownWords bool              // a problem that check has worded may quote the entry
	skipped  string            // the compiler, if its GPU code cannot be planned
	use      report.ReleaseUse // the release that it was planned for, if any
	source   *source           // nil unless device code is compiled
	links    bool              // it ends in a link
	part     links.Part
	answers  runson.Answers
}

func (o *outcome) add(code diag.Code, message string, notes ...string) {
	o.problems = append(o.problems, diag.Diagnostic{Code: code, Message: message, Notes: notes})
	o.refused = o.refused || code == diag.Refused
	o.ownWords = o.ownWords || code == diag.Refused
}

func (o outcome) has(code diag.Code) bool {
	return slices.ContainsFunc(o.problems, func(d diag.Diagnostic) bool { return d.Code == code })
}

// refuse records an error of the compiler's.
func (o *outcome) refuse(d diag.Diagnostic) {
	d.Code, d.Message = diag.Refused, d.Text()
	o.problems, o.refused = append(o.problems, d), true
}

// HoldsFor reports whether the outcome is about no file or macro of its own entry.
func (o outcome) HoldsFor(key *build.CacheKey) bool {
	return !o.ownWords && !slices.ContainsFunc(o.problems, key.Affects)
}

const uncheckedNote = "nothing is known of these files' targets or mistakes; -Wno-offdrv-unchecked accepts that"

func (a auditor) examine(c *build.Command) (o outcome) {
	_, isLimit := errors.AsType[*build.Limit](c.Fault)
	switch {
	case c.Fault != nil && !isLimit:
		o.add(diag.Refused, c.Fault.Error())
	case c.Compiles() && c.IsModelled():
		a.plan(&o, c)
	case c.ForGPU():
		o.skip(c)
	default:
		o.part = links.OfHostCode(c)
		o.links = o.part.IsLink()
	}
	return o
}

// skip reports GPU code of which there is no plan to trust.
func (o *outcome) skip(c *build.Command) {
	_, cause := c.Understand()
	o.skipped = cmp.Or(c.Program(), "a shell line")
	o.add(diag.Unchecked, cause.Message, uncheckedNote)
	o.ownWords = c.Kind != options.NotModelled
}

// doubt reports GPU code whose plan rests on a guess. The other problems of that plan still stand.
func (o *outcome) doubt(cause *report.Cause) {
	o.add(diag.Unchecked, cause.Message, cause.Notes...)
	o.ownWords = o.ownWords || o.skipped != ""
}

func (a auditor) plan(o *outcome, c *build.Command) {
	result, err := c.Plan()
	if err != nil {
		o.add(diag.Refused, err.Error())
		return
	}
	o.use = useOf(result.Plan)
	if result.Refused() {
		if doubt := c.Doubt(result); doubt != nil {
			*o = outcome{skipped: c.Program() + " with a shell's variables"}
			o.doubt(doubt)
			return
		}
		result = explainRefusal(o, c, result)
	}
	// The real release may well take what its stand-in refuses.
	if o.has(diag.Refused) && result.Invocation.Beyond != "" {
		if *o = (outcome{}); c.ForGPU() {
			o.skip(c)
		}
		return
	}
	checkSettings(o, c)
	a.checkCache(o, c, result.Command)
	forGPU := build.NamesTargets(result.Command) || c.ForGPU() || len(result.Jobs) > 0 && result.Host.Triple.IsGPU()
	for _, d := range result.Diagnostics {
		// Host code is not offdrv's to judge, though a compiler may build device code for it by default.
		if d.Code != "" && forGPU && !isHarmlessInBuild(c, result.Plan, d) {
			o.problems = append(o.problems, d)
		}
	}
	if doubt := c.Doubt(result); doubt != nil && forGPU && !o.refused {
		o.doubt(doubt)
	}
	if len(result.Jobs) > 0 {
		a.keep(o, c, result.Plan, forGPU)
	}
	o.problems = slices.DeleteFunc(o.problems, func(d diag.Diagnostic) bool { return result.Silences(d.Code) })
}

// isHarmlessInBuild reports whether a warning is about the archs on a plain link by hipcc. Build systems give
// a link the flags of its compiles, whose code is finished already, and those compiles are checked.
func isHarmlessInBuild(c *build.Command, p *planner.Plan, d diag.Diagnostic) bool {
	return d.Code == diag.Ignored && c.Kind == options.HIPCC && !c.IsWithoutItsBuild() && !p.HasSource() &&
		(d.Mentions("--offload-arch") || d.Mentions("--amdgpu-target"))
}

// keep keeps what the build as a whole is judged by.
func (a auditor) keep(o *outcome, c *build.Command, p *planner.Plan, forGPU bool) {
	o.part = links.Of(c, p, forGPU)
	o.links = o.part.IsLink() || p.Jobs[len(p.Jobs)-1].Step == planner.Link
	if !forGPU || o.refused {
		return
	}
	if len(p.Images) > 0 && load.LacksNative(p) {
		o.skipped, o.part = c.Program()+" for 'native'", links.Part{}
		o.add(diag.Unchecked, load.UnknownNative)
		return
	}
	if o.source = sourceOf(p); !p.Silences(diag.NoImage) {
		o.answers = a.runs.Of(p)
	}
	if a.runs.NoJIT && len(a.runs.GPUs) == 0 && p.HasSource() {
		checkMachineCode(o, p)
	}
	// A command that links has had its own warning.
	if f := p.NoDeviceLink; f != nil && p.Relocatable && !o.has(diag.Dropped) {
		o.add(diag.RDCMismatch, f.Why, f.Fix, "this is no mistake if the build runs nvlink itself, as CMake does for CUDA_SEPARABLE_COMPILATION")
	}
}

// checkMachineCode looks for the targets of a source that have only code which is compiled at load time.
func checkMachineCode(o *outcome, p *planner.Plan) {
	images := slices.Clone(p.Images)
	for i, image := range images {
		if g := image.Target.ID.Processor; image.Kind == planner.LTO && g != nil {
			images[i].Kind = p.Compiler.Builds(p, g)
		}
	}
	machineCode := slices.DeleteFunc(slices.Clone(images), load.NeedsJIT)
	for _, image := range images {
		g := image.Target.ID.Processor
		if !load.NeedsJIT(image) || len(machineCode) > 0 && (g == nil || !g.IsHardware() || links.Serves(machineCode, image.Target)) {
			continue
		}
		o.add(diag.NoImage, image.String()+" has no machine code, and must be compiled at load time",
			"--no-jit forbids that; 'offdrv runs-on --no-jit GPU' of this build shows the flag to add")
	}
}

func useOf(p *planner.Plan) report.ReleaseUse {
	return report.ReleaseUse{Release: p.Release, Fork: p.Invocation.Fork, Assumed: p.Invocation.Assumed}
}

package gcc

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gcc"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// maxWarnings bounds the warnings about a line that repeats a mistake.
const maxWarnings = 200

// An adviser warns of the mistakes that GCC accepts.
type adviser struct{ planner.Adviser }

// Advise gives that advice.
func (Compiler) Advise(p *planner.Plan, log *diag.Log) {
	a := adviser{planner.Adviser{Plan: p, Log: log}}
	a.noOffload()
	if len(p.Targets) == 0 || lastStage(p.Command) < compile || noPlugin(p) != nil {
		return
	}
	if lastStage(p.Command) == link {
		a.unmodelledLink()
	}
	for _, t := range p.Targets {
		a.defaultArch(t)
		a.idleSRAMECC(t)
		for _, arg := range p.ArgsFor(t) {
			if arg.Scope != nil && len(log.All()) < maxWarnings {
				a.deviceOption(arg, t)
			}
		}
	}
}

// asksForDevices reports whether an argument is of use only to device code.
func asksForDevices(a *options.Arg) bool {
	if a.Carries != nil {
		return a.Carries.Pattern != "host"
	}
	return a.Is("--offload=", "--offload-arch=") || a.Is("-foffload=") && a.Value() != "disable"
}

func (a adviser) noOffload() {
	for _, in := range a.Inputs {
		if extension := path.Ext(in.Arg.Value()); in.Type == options.Object && in.Arg.IsInput() && (extension == ".cu" || extension == ".hip") {
			a.Warn(diag.NoOffload, in.Arg, "GCC does not compile %s files, and takes them for the linker's", extension).
				Notef("it offloads only OpenMP and OpenACC; use Clang, or nvcc for CUDA")
		}
	}
	switch i := slices.IndexFunc(a.Args, asksForDevices); {
	case i < 0:
	case a.Host.Model == 0:
		d := a.Warn(diag.NoOffload, a.Args[i], "%s asks for device code, but only the host is built", a.Args[i].Quoted()).
			Notef("OpenMP and OpenACC are off; add -fopenmp or -fopenacc")
		if len(a.Unread()) > 0 {
			d.Notef("without one, the link fails if an object has device code")
		}
	case noPlugin(a.Plan) != nil && len(a.Targets) > 0:
		a.Warn(diag.NoOffload, noPlugin(a.Plan), "%s %s", noPlugin(a.Plan).Quoted(), turnsPluginOff).
			Notef("the program links, and runs its offloaded regions on the host; leave the option out of the link")
	}
}

// defaultArch warns of a target that is named with no arch. A link of objects is quiet, since they may store one.
func (a adviser) defaultArch(t options.Target) {
	var named *options.Arg
	for i, c := range a.Choices {
		switch {
		case !slices.Contains(c.Targets, t):
		case c.Remove:
			named = nil
		case gcc.Of(a.Command).ArchOptions[i] != nil || c.Arg.Is(archOptions...):
			return
		case c.Arg != nil:
			named = c.Arg
		}
	}
	if named == nil || t.ID.Processor == nil || !compilesDeviceCode(a.Command) {
		return
	}
	d := a.Warn(diag.DefaultArch, named, "no arch is named for %s, so its code is built for %s's default, %s", t.Triple, a.Release.Title(), t.ID.Processor.GCCName())
	example := "gfx908"
	if t.Triple.IsNVPTX() {
		d.Notef("later GPUs can run that PTX, but not use what they added")
		example = "sm_80"
	}
	d.Notef("name the GPU that must run it, as in %s; 'offdrv gpus' lists them", giveTo(t.Triple, gpu.ID{Processor: gpu.Lookup(example)}.GCCOptions()...))
}

// idleSRAMECC warns of a setting that neither lto1 nor the assembler follows.
func (a adviser) idleSRAMECC(t options.Target) {
	if o := straySRAMECC(a.Command, t); o != nil && !a.Release.HasGCC(trait.GCCSetsSRAMECCOfAnyArch) {
		a.Warn(diag.Ignored, o.arg, "%s ignores '%s' for %s", a.Release.Title(), o.canonical(), t.ID.Processor.Name).
			Notef("the code runs with sramecc on or off")
	}
}

// unmodelledForDevices start the options that change a device's jobs in ways that are not modelled.
var unmodelledForDevices = []string{"-flto", "-fsanitize=", "-fgnu-tm", "-foffload", "-fno-openmp", "-fno-openacc", "-fprofile-"}

func (a adviser) deviceOption(arg *options.Arg, t options.Target) {
	switch {
	case arg.In(class.CompileOnly):
		a.Warn(diag.Ignored, arg, "'%s' in %s does nothing", arg, arg.Quoted()).
			Notef("GCC preprocesses and parses a source once, for the host and all devices; write %s outside it", diag.Shell(arg.Words...))
	case arg.IsInput() || arg.Is("-Wa,", "-v", "-save-temps") || arg.In(class.Link|class.LinkerInput):
	case written(arg).resolved(a.Release).rank() < 0 || spell.HasPrefix(arg.Name, unmodelledForDevices...) || isRespelled(arg):
		a.Warn(diag.Unmodelled, arg, "the effect of '%s' in %s is not modelled", arg, arg.Quoted())
	}
}

// unmodelledForHost start the host's options that change the device jobs in ways that are not modelled.
var unmodelledForHost = []string{"-m32", "-mx32", "-m16", "-fgnu-tm", "-B", "-specs=", "-wrapper", "-fno-use-linker-plugin", "-fuse-ld=mold", "--coverage", "-fprofile-arcs", "-fprofile-generate"}

func (a adviser) unmodelledLink() {
	if !a.Host.Triple.IsX86() || !a.Host.Triple.IsLinux() {
		a.Log.Advisef(diag.Unmodelled, "GCC for the host %s is not modelled; the device jobs are those of x86-64 Linux", a.Host.Triple)
	}
	for _, arg := range a.Globals {
		if spell.HasPrefix(written(arg).canonical(), unmodelledForHost...) && len(a.Log.All()) < maxWarnings {
			a.Warn(diag.Unmodelled, arg, "the effect of '%s' on the device jobs is not modelled", arg)
		}
	}
}

// Unmatched explains options for a target that is not built.
func (Compiler) Unmatched(c *options.Command, rule *options.Scope) []string {
	if rule.IsPattern() {
		return nil
	}
	return []string{"options choose no target; add -foffload=" + rule.Pattern + ", or leave them out"}
}

package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// fail reports a fault that GCC finds only at the link. A command that stops
// before it gets a warning, unless the fault is in one of offdrv's spellings,
// which could not be lowered. The argument may be nil.
func (r *resolver) fail(a *options.Arg, format string, args ...any) *diag.Diagnostic {
	switch {
	case a != nil && r.Invocation.Newer && (r.links || r.asks):
		return r.Tolerate(a, a.String())
	case a != nil && isLowered(a):
		return r.ErrorAt(a, format, args...)
	case r.NoPlugin != nil: // no device job runs, so none finds it
	case r.links:
		return options.ErrorAt(r.Excusable, a, format, args...)
	case r.asks:
		return a.NoteOrigin(r.Excusable.Advisef(diag.LinkFails, "the link will fail: "+format, args...))
	}
	return new(diag.Diagnostic) // ordinary host code, as far as the command tells
}

// isLowered reports whether an option stands in one of offdrv's rules, or for one of its lists.
func isLowered(a *options.Arg) bool {
	if a.Scope != nil {
		return a.Scope.IsPattern()
	}
	return a.Is(archOptions...) || a.Is("-mxnack=", "-msram-ecc=")
}

// checkDevices finds what the link would, in its order: for each target what
// mkoffload refuses, then the target's driver, then lto1.
func (r *resolver) checkDevices(devices []*device) {
	for _, d := range devices {
		if r.checkAskedArch(d); d.Triple.IsAMDGPU() && r.Release.HasGCC(trait.GCCChecksAMDArchFirst) {
			for a := range d.args.All("-march=") {
				r.checkArch(a, d)
			}
		}
		r.checkOneModel(d)
		for _, a := range d.args {
			r.checkValue(a, d)
		}
		for _, a := range d.args {
			r.checkName(a, d)
		}
		r.checkFiles(d)
		r.checkCode(d)
		if r.Log.Failed() {
			return
		}
	}
}

// checkAskedArch refuses a -march= that would silently win over one of offdrv's lists, or lose to it.
func (r *resolver) checkAskedArch(d *device) {
	if d.asked.Processor == nil {
		return
	}
	asked := d.asked.Processor.GCCBuilds(r.Release)
	for a := range d.args.All(archOptions...) {
		if other := r.archOf(a, d.Triple); other != nil && asked != nil && other != asked {
			r.ErrorAt(a, oneArch, d.Triple, d.asked.String()+", "+other.Name).
				Notef("%s", gpu.OneForAll(r.Release, "--offload=", d.asked.Processor, other))
		}
	}
}

func (r *resolver) checkOneModel(d *device) {
	openMP := r.Host.Model&options.OpenMP != 0 || d.args.Has("-fopenmp")
	openACC := r.Host.Model&options.OpenACC != 0 || d.args.Has("-fopenacc")
	if !openMP || !openACC || !r.stores {
		return
	}
	message := "either '-fopenacc' or '-fopenmp' must be set"
	if d.Triple.IsAMDGPU() && !r.Release.HasGCC(trait.GCCQuotesModelsForAMD) {
		message = strings.ReplaceAll(message, "'", "")
	}
	r.fail(nil, "%s", message).Notef("device code is built for one of the two; leave the other out, or write -foffload=disable")
}

// checkValue refuses what a target's driver does while it reads its options.
func (r *resolver) checkValue(a *options.Arg, d *device) {
	values, _ := lookUpMachineOption(a.String(), options.VendorOf(d.Triple), r.Release)
	switch {
	case a.Known() && len(a.Values) == 0 && options.SeparateValues(options.OptionOf(a), a.Words[0], 1) > 0:
		r.fail(a, "%s", missingValue(a.Name, a.Words[0]))
	case d.takesArch(a):
		r.checkArch(a, d)
	case len(values) > 0 && !slices.Contains(values, a.Value()):
		r.fail(a, unknownArgument, a).Notef("%s takes %s", r.Release.Title(), strings.Join(values, ", "))
	}
}

// checkName refuses what a target's driver is left with once it has read them all.
func (r *resolver) checkName(a *options.Arg, d *device) {
	switch _, isMachines := lookUpMachineOption(a.String(), options.VendorOf(d.Triple), r.Release); {
	case isMachines || d.takesArch(a) || a.IsInput():
	case a.Is("-pthread"):
		r.fail(a, unknownOption, a).Notef("only the host has threads; write it outside %s", a.Quoted())
	case strings.HasPrefix(a.Name, "-m"):
		r.noteMachineOption(r.fail(a, unknownOption, a), a, d)
	case !a.Known():
		r.fail(a, unknownOption, a).Notef("%s", foreignRow(a.Name).note)
	}
}

func (r *resolver) checkFiles(d *device) {
	for _, a := range d.args {
		if a.IsInput() {
			r.fail(a, "open %s failed: No such file or directory", a).
				Notef("in %s it is taken for a file; options start with a dash", a.Quoted())
		}
	}
}

// takesArch reports whether the device's compiler has an option, and wants an arch for its value.
func (d *device) takesArch(a *options.Arg) bool {
	if d.Triple.IsNVPTX() {
		return a.Is(archOptions...)
	}
	return a.Is("-march=", "-mtune=")
}

// checkCode refuses what lto1 does.
func (r *resolver) checkCode(d *device) {
	for a := range d.args.All("-O") {
		if !isLevel(a.Value()) {
			r.fail(a, badLevel).Notef("the options in %s are separated by spaces", a.Quoted())
		}
	}
	p := d.ID.Processor
	switch xnack, ptx := d.args.Last("-mxnack=", "-mxnack", "-mno-xnack"), d.args.Last("-mptx="); {
	case p == nil:
	case d.Triple.IsNVPTX() && ptx != nil && ptx.Value() < firstPTX(p):
		r.fail(ptx, "PTX version ('-mptx') needs to be at least %s to support selected '-misa' (%s)", firstPTX(p), p.Name)
	case d.Triple.IsNVPTX() && d.Model == options.OpenACC && d.args.Enabled("-mgomp", "-mno-gomp", false):
		r.fail(d.args.Last("-mgomp"), "option -mgomp is not supported together with '-fopenacc'")
	case d.Triple.IsNVPTX():
	case xnack.Is("-mxnack") && !r.Release.HasGCC(release.GCCSetsXNACK):
		r.fail(xnack, "sorry, unimplemented: XNACK support").Notef("%s", xnackNeeds(r.Release))
	case xnack.Value() == "on" && !slices.Contains(p.Features, gpu.XNACK):
		r.fail(xnack, "'-mxnack=on' is incompatible with '-march=%s'", p.GCCName()).Notef("%s has no xnack; leave the option out", p.Name)
	}
	r.checkControlFlow(d)
}

// checkControlFlow refuses the host's protection of control flow, which an object stores for the devices.
func (r *resolver) checkControlFlow(d *device) {
	a := d.args.Last("-fcf-protection=")
	if a == nil && r.stores {
		a = r.Globals.Last("-fcf-protection=")
	}
	level := a.Value()
	if a == nil && r.stores && r.Globals.Has("-fhardened") && r.Release.HasGCC(release.GCCStoresHardening) {
		a, level = r.Globals.Last("-fhardened"), "full"
	}
	if slices.Contains([]string{"full", "branch", "return"}, level) {
		fault := r.fail(a, "'-fcf-protection=%s' is not supported for this target", level)
		if a.Scope == nil {
			fault.Notef("%s reaches the devices, if a source has code for them; keep it to the host with %s-fcf-protection=none", a.Quoted(), optionsFlag)
		}
	}
}

package fact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// CPU returns the processor that code is generated for, or "" if the target has
// no default. "native" stays as written, since no machine is consulted.
func (q *Query) CPU() (string, *options.Arg) {
	t := q.Target
	switch {
	case t.Triple.IsSPIRV():
		return "", nil
	case t.Triple.IsGPU():
		return q.gpuName()
	case t.Device && t.Arch != "":
		return t.Arch, q.Last("-march=")
	case t.Triple.IsX86():
		return q.valueOr("-march=", "x86-64")
	case t.Triple.IsAArch64():
		cpu, a := q.valueOr("-mcpu=", "generic")
		cpu, _, _ = strings.Cut(strings.ToLower(cpu), "+")
		return armName(cpu, q.Release), a
	case t.Triple.IsPPC():
		cpu, a := q.valueOr("-mcpu=", "ppc64le")
		return strings.Replace(cpu, "power", "pwr", 1), a
	}
	return "", nil
}

// Tuning returns the processor that code is tuned for, if an option names one.
func (q *Query) Tuning() (string, *options.Arg) {
	cpu, a := q.valueOr("-mtune=", "")
	return strings.Replace(cpu, "power", "pwr", 1), a
}

func (q *Query) valueOr(name, fallback string) (string, *options.Arg) {
	if a := q.Last(name); a != nil {
		return a.Value(), a
	}
	return fallback, nil
}

func (q *Query) gpuName() (string, *options.Arg) {
	switch t := q.Target; {
	case t.Device && t.ID.Processor != nil:
		q.overrideMcpu()
		return t.ID.Processor.Name, q.openMPArch()
	case t.Device:
		return t.Arch, q.openMPArch()
	case t.Triple.IsAMDGPU():
		return q.directAMDName()
	}
	a := q.Last("-march=")
	switch p := q.Target.ID.Processor; {
	case p != nil:
		return p.Name, a
	case a.Value() == "generic":
		return "", a
	}
	return a.Value(), a
}

// openMPArch takes the -march= that a rule gave to an OpenMP device, and returns
// it if it chose the processor.
func (q *Query) openMPArch() *options.Arg {
	if !q.DeviceOf(options.OpenMP) {
		return nil
	}
	if a := q.Last("-march="); a != nil && a.Value() == q.Target.Name() {
		return a
	}
	return nil
}

// directAMDName returns the processor when compiling straight for an AMD GPU.
func (q *Query) directAMDName() (string, *options.Arg) {
	a := cmp.Or(q.Last("-mcpu="), q.Last("-march="))
	if p := q.Target.ID.Processor; p != nil {
		return p.Name, a
	}
	if strings.HasPrefix(a.Value(), "generic") && q.Trait(trait.AMDGPUChecksMarch) {
		q.Unmodelled(a) // It stands for the oldest processor.
		return "", a
	}
	if a.Is("-mcpu=") && !q.Generic() || a != nil && q.Trait(trait.AMDGPUChecksMarch) {
		q.refuseID(a)
	}
	return "", a
}

// overrideMcpu accepts -mcpu= in a HIP device job, whose own ID wins.
func (q *Query) overrideMcpu() {
	linksAtOnce := !q.Relocatable && q.LastPhase >= job.Assemble
	if !q.DeviceOf(options.HIP) || !q.Trait(trait.HIPAcceptsMcpu) || !linksAtOnce && !q.Trait(trait.AMDGPUChecksMarch) {
		return
	}
	if a := q.Last("-mcpu="); a != nil && q.Trait(trait.AMDGPUChecksMarch) {
		if _, err := gpu.ParseID(a.Value()); err != nil {
			q.refuseID(a)
		}
	}
}

func (q *Query) refuseID(a *options.Arg) {
	if name, _, _ := strings.Cut(a.Value(), ":"); q.Invocation.Newer && gpu.Lookup(name) == nil && gpu.VendorOfName(name) == gpu.AMD {
		q.Log.Advisef(diag.Unmodelled, "%s does not know '%s'; %s may, and is not modelled", q.Release.Title(), name, q.Invocation.Named)
		return
	}
	q.Log.Errorf("invalid target ID '%s'; format is a processor name followed by an optional colon-delimited list of "+
		"features followed by an enable/disable sign (e.g., 'gfx908:sramecc+:xnack-')", a.Value())
}

// Features returns the target features, such as "+avx2", each with the argument
// behind it. A feature appears once, where it was last set.
func (q *Query) Features() planner.Words {
	var all planner.Words
	switch t := q.Target.Triple; {
	case t.IsAMDGPU():
		q.amdFeatures(&all)
	case t.IsNVPTX():
		q.ptxFeatures(&all)
	case t.IsX86():
		q.x86Features(&all)
	case t.IsAArch64():
		q.aarch64Features(&all)
	case t.IsPPC():
		for a := range q.AllIn(class.PPCFeature) {
			all.Add(a, signed(a.Name))
		}
	}
	var last planner.Words
	for _, f := range slices.Backward(all) {
		if !slices.ContainsFunc(last, func(g planner.Word) bool { return g.Text[1:] == f.Text[1:] }) {
			last = append(last, f)
		}
	}
	slices.Reverse(last)
	return last
}

// signed turns -mfoo into +foo, and -mno-foo into -foo.
func signed(option string) string {
	if name, off := strings.CutPrefix(option, "-mno-"); off {
		return "-" + name
	}
	return "+" + strings.TrimPrefix(option, "-m")
}

func (q *Query) amdFeatures(features *planner.Words) {
	asOptions := q.Trait(trait.TargetIDFeaturesAreOptions)
	if !asOptions && !q.HandsOnWholeID() {
		q.idFeatures(features, gpu.SRAMECC, gpu.XNACK)
	}
	if wave := q.Switch("-mwavefrontsize64", "-mno-wavefrontsize64", false); wave.On {
		features.Add(wave.From, "+wavefrontsize64")
	}
	if precise := q.Switch("-mamdgpu-precise-memory-op", "-mno-amdgpu-precise-memory-op", false); precise.On {
		features.Add(precise.From, "+precise-memory")
	}
	p := q.Target.ID.Processor
	for a := range q.AllIn(class.AMDGPUFeature) {
		// Only processors with both wave sizes pair their compute units.
		if a.Name == "-mno-cumode" && p != nil && len(p.WaveSizes) == 1 {
			q.Ignore(a, "ignoring '%s' option as it is not currently supported for processor '%s'", a, p.Name)
			continue
		}
		features.Add(a, signed(a.Name))
	}
	if asOptions {
		q.idFeatures(features, gpu.XNACK, gpu.SRAMECC)
	}
}

// HandsOnWholeID reports whether the features of the target's ID stay inside it.
func (q *Query) HandsOnWholeID() bool {
	return q.DeviceOf(options.OpenMP) && q.Target.ID.Settings != gpu.Settings{} && q.Trait(trait.OpenMPHandsOnWholeID)
}

func (q *Query) idFeatures(features *planner.Words, order ...gpu.Feature) {
	for _, f := range order {
		if setting := q.Target.ID.Settings[f]; setting != gpu.Any {
			_, from := q.gpuName()
			features.Add(from, string(setting)+f.String())
		}
	}
}

func (q *Query) ptxFeatures(features *planner.Words) {
	if a := q.Last("--cuda-feature="); a != nil && a.Value() != "" {
		features.Add(a, a.Value())
		return
	}
	features.Add(nil, q.Toolkit().PTX)
}

func (q *Query) x86Features(features *planner.Words) {
	if retpoline := q.Switch("-mretpoline", "-mno-retpoline", false); retpoline.On {
		features.Add(retpoline.From, "+retpoline-indirect-calls", "+retpoline-indirect-branches")
	}
	isFeature := func(a *options.Arg) bool {
		return a.In(class.X86Feature) && !a.Is(unusualX86Options...) || a.Name == "-mgeneral-regs-only"
	}
	for a := range q.Where(isFeature) {
		switch a.Name {
		case "-mgeneral-regs-only":
			features.Add(a, "-x87", "-mmx", "-sse")
		case "-mapx-features=", "-mno-apx-features=":
			for _, name := range a.Values {
				features.Add(a, signed(a.Name)[:1]+name)
			}
		default:
			features.Add(a, signed(a.Name))
		}
	}
	if a := q.Last("-mno-gather"); a != nil {
		features.Add(a, "+prefer-no-gather")
	}
	if a := q.Last("-mno-scatter"); a != nil {
		features.Add(a, "+prefer-no-scatter")
	}
}

// unusualX86Options do something other than set the feature of their name.
var unusualX86Options = []string{
	"-mapxf", "-mno-apxf", "-mevex512", "-mno-evex512", "-mavx10.1", "-mno-avx10.1", "-mavx10.2", "-mno-avx10.2",
	"-mavx10.1-256", "-mavx10.1-512", "-mno-avx10.1-256", "-mno-avx10.1-512", "-mavx10.2-256", "-mavx10.2-512",
}

package translate

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/spell"
)

// linksDevices reports whether the command compiles relocatable code and links it too.
func (t *translator) linksDevices() bool { return t.hasCUDA && t.command.Relocatable && t.phase.links }

// newDriver reports whether Clang's new offload driver is to run. Only that one can
// link relocatable code. Only the legacy one keeps the PTX of such code, and makes
// objects that nvcc can link.
func (t *translator) newDriver() bool {
	if t.command.Relocatable {
		return t.phase.links
	}
	return t.Release.Has(trait.CUDAUsesLinkerWrapper)
}

func (t *translator) relocatable(a *options.Arg) {
	switch {
	case !t.hasCUDA || !t.once("relocatable"):
		return
	case !t.command.Relocatable:
		if t.isHint && a != nil {
			t.add(setup, "-fno-gpu-rdc")
		}
		return
	}
	t.add(setup, "-fgpu-rdc")
	switch isDefault := t.Release.Has(trait.CUDAUsesLinkerWrapper); {
	case t.forHIP || t.newDriver() == isDefault || t.phase.device < packed:
	case isDefault:
		t.add(setup, "--no-offload-new-driver")
	default:
		t.add(setup, "--offload-new-driver")
	}
}

func (t *translator) linkTimeOptimization(a *options.Arg) {
	t.relocatable(a)
	t.change(a, "Clang cannot write NVIDIA's LTO IR, so device code is not optimised across sources; Clang's own way is -foffload-lto")
}

// archs writes the GPUs that the command builds for.
func (t *translator) archs(a *options.Arg) {
	if !t.hasCUDA || !t.once("archs") {
		return
	}
	if t.forHIP {
		t.lose(a, "HIP for AMD's GPUs takes their names, as in --offload-arch=gfx90a")
		return
	}
	request := t.known(t.request())
	flags := t.WriteRequest(request, options.Style{Release: t.Release, Model: options.CUDA, Details: clang.Details{NewDriver: t.newDriver()}})
	if t.leavesNative() {
		// WriteRequest has named the default arch, which nvcc takes if it finds no GPU.
		flags.Archs = append(flags.Archs, "--offload-arch=native")
		if !t.newDriver() && !t.isHint {
			flags.PTX = slices.Insert(flags.PTX, 0, "--no-cuda-include-ptx=all")
		}
	}
	t.add(setup, flags.Archs...)
	if t.phase.device == packed {
		t.add(setup, flags.PTX...)
		t.warnOfGaps(flags.Gaps)
	} else if t.phase.device == assembled {
		t.warnOfGaps(slices.DeleteFunc(flags.Gaps, func(g options.Gap) bool { return g.Kind != options.Replaced }))
	}
}

// unknownNative returns the choice of -arch=native if the machine's GPUs are not known.
func (t *translator) unknownNative() *options.Choice {
	if i := slices.IndexFunc(t.command.Choices, func(c options.Choice) bool { return c.Native && c.Filled }); i >= 0 {
		return &t.command.Choices[i]
	}
	return nil
}

// leavesNative reports whether Clang is to find the machine's GPUs. An editor must work on a machine without one.
func (t *translator) leavesNative() bool { return t.unknownNative() != nil && !t.forTools() }

// request returns the archs that the phase needs.
func (t *translator) request() options.Request {
	r := nvcc.ReadRequest(t.command)
	if native := t.unknownNative(); t.leavesNative() {
		r.Archs = slices.DeleteFunc(r.Archs, func(a options.Arch) bool { return !t.isNamed(a.ID) })
	} else if native != nil {
		native.Arg.NoteOrigin(t.log.Advisef(diag.Dropped, "'native' is translated as %s, which nvcc builds when it finds no GPU", native.Targets[0])).
			Notef("name the machine's GPUs, as in --native=sm_86")
	}
	if t.phase.device == skipped || t.phase.device == packed || len(r.Archs) == 0 {
		return r
	}
	// The output is one file, of one arch.
	for i, a := range r.Archs {
		if t.phase.device < assembled {
			r.Archs[i] = a.Virtual().As(options.MachineCode)
		}
	}
	first := r.Archs[max(0, slices.IndexFunc(r.Archs, func(a options.Arch) bool { return a.Form == options.MachineCode }))]
	if others := slices.DeleteFunc(r.IDs(), func(id gpu.ID) bool { return id == first.ID }); len(others) > 0 {
		t.log.Advisef(diag.Dropped, "%s is lost: Clang writes the output of '%s' for one arch, %s", spell.Join(others), t.phase.name, first.ID)
	}
	r.Archs = []options.Arch{first}
	return r
}

// isNamed reports whether a flag asks for a GPU, and not only the default.
func (t *translator) isNamed(id gpu.ID) bool {
	return slices.ContainsFunc(t.command.Choices, func(c options.Choice) bool {
		return !c.Filled && slices.ContainsFunc(c.Targets, func(target options.Target) bool { return target.ID == id })
	})
}

// known replaces each arch that the release of Clang lacks by an older one whose code runs on the same GPUs.
func (t *translator) known(r options.Request) options.Request {
	known := options.Request{Relocatable: r.Relocatable}
	for _, a := range r.Archs {
		p := a.ID.Processor
		older := t.newestUpTo(p)
		if p.KnownTo(t.Release) || older == nil {
			known.Add(a)
			continue
		}
		stand := options.Arch{ID: gpu.ID{Processor: older}, Form: a.Form}
		what := older.Name
		if known.Add(stand); older.Capability != p.Capability {
			known.Add(stand.As(options.MachineCode), stand.As(options.PTX))
			what += " with its PTX"
		}
		t.log.Advisef(diag.Dropped, "%s is lost: %s does not have it, so %s is built in its place", p.Name, t.Release.Title(), what)
	}
	return known
}

// newestUpTo returns the newest plain arch that both compilers have, and that is no newer than p.
func (t *translator) newestUpTo(p *gpu.Processor) (newest *gpu.Processor) {
	for _, g := range gpu.All() {
		fits := g.Vendor == gpu.NVIDIA && g.Variant == gpu.Baseline && (g.Capability == p.Capability || g.Capability < p.Capability && g.Capability%10 == 0)
		if fits && g.KnownTo(t.Release) && g.KnownTo(t.command.Release) && (newest == nil || g.Capability > newest.Capability) {
			newest = g
		}
	}
	return newest
}

// warnOfGaps gives one warning for the machine code that is added, and one for each other gap.
func (t *translator) warnOfGaps(gaps options.Gaps) {
	var added []string
	for _, g := range gaps {
		switch {
		case g.Kind == options.Extra:
			added = append(added, g.Arch.Name())
		case g.Arch.Form == options.LTO && t.args.Has("-dlto"): // it has its own warning
		case g.Arch.Form == options.PTX && g.Kind == options.Missing:
			t.log.Advisef(diag.Dropped, "the PTX of %s is lost: %s", g.Arch.Name(), g.Why)
		default:
			t.log.Advisef(diag.Dropped, "%s", g)
		}
	}
	if added != nil {
		t.log.Advisef(diag.Dropped, "machine code for %s is added: Clang cannot build PTX alone", strings.Join(added, ", "))
	}
}

// forDevice writes options for the compile of device code.
func (t *translator) forDevice(words ...string) {
	for _, word := range words {
		t.add(device, "-Xarch_device", word)
	}
}

// defaults writes what nvcc does unasked and Clang does not.
func (t *translator) defaults() {
	sameLevel := t.args.Last("-O").Value() == "3"
	if !t.args.Has("-G") && !sameLevel {
		t.forDevice("-O3")
	}
	if !t.args.Has("-prec-sqrt", "-use_fast_math") {
		t.exactSquareRoot()
	}
}

func (t *translator) deviceDebug(*options.Arg) {
	if !t.args.Has("-dopt") {
		t.forDevice("-g", "-O0")
		return
	}
	t.forDevice("-g", "-O3")
	t.add(device, "--cuda-noopt-device-debug") // otherwise optimised code gets line numbers only
}

func (t *translator) optimizedDebug(a *options.Arg) {
	if t.args.Has("-G") && t.runs(ptxas) {
		t.change(a, "with debug information Clang optimises the PTX, but ptxas does not optimise the machine code")
	}
}

func (t *translator) lineInfo(*options.Arg) {
	if !t.args.Has("-G") {
		t.forDevice("-gline-tables-only")
	}
}

// fastMath changes the defaults of the four options for arithmetic. It is not
// -ffast-math, which also lets the compiler reorder sums and forget NaN.
func (t *translator) fastMath(a *options.Arg) {
	if !t.args.Has("-ftz") {
		t.add(device, "-fgpu-flush-denormals-to-zero")
	}
	t.add(device, "-fgpu-approx-transcendentals")
	if t.forHIP || !t.runs(device) {
		return
	}
	if !t.args.Has("-prec-div") {
		t.forDevice(approximateDivision)
	}
	t.change(a, "expf, exp10f, log10f, powf and tanf stay precise, and so slower; call __expf and its kind for nvcc's results")
}

// These choose div.approx and div.full.
const (
	approximateDivision = "-mllvm=-nvptx-prec-divf32=0"
	fullRangeDivision   = "-mllvm=-nvptx-prec-divf32=1"
)

func (t *translator) arithmetic(a *options.Arg) {
	on := a.Value() == "true"
	switch {
	case a.Is("-ftz") && on:
		t.add(device, "-fgpu-flush-denormals-to-zero")
	case a.Is("-fmad") && !on:
		t.forDevice("-ffp-contract=off")
	case a.Is("-prec-div", "-prec-sqrt") && t.forHIP:
		if !on {
			t.add(device, "-fno-hip-fp32-correctly-rounded-divide-sqrt")
		}
	case a.Is("-prec-sqrt") && on:
		t.exactSquareRoot()
	case a.Is("-prec-div") && !on && t.args.Has("-use_fast_math"):
		t.forDevice(approximateDivision)
	case a.Is("-prec-div") && !on:
		t.forDevice(fullRangeDivision)
	}
}

// exactSquareRoot makes CUDA's device library round sqrtf correctly. Clang has no flag of its own for that.
func (t *translator) exactSquareRoot() {
	if t.Release.Has(trait.NVVMReflectTakesValues) {
		t.forDevice("-mllvm=-nvvm-reflect-add=__CUDA_PREC_SQRT=1")
	} else if t.runs(device) {
		t.log.Advisef(diag.Dropped, "nvcc's exact sqrtf (-prec-sqrt=true) is lost: %s uses an approximate square root", t.Release.Title()).
			Notef("the exact one %s; or call __fsqrt_rn", trait.NVVMReflectTakesValues.Availability(t.Release))
	}
}

// defaultStream needs both the macro, for the runtime's headers, and the option, for
// the launches. Clang's driver takes that option for HIP only.
func (t *translator) defaultStream(a *options.Arg) {
	switch {
	case a.Value() != "per-thread":
	case t.forHIP:
		t.add(common, "-fgpu-default-stream=per-thread")
	case t.hasCUDA:
		t.add(common, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1", "-Xclang", "-fgpu-default-stream=per-thread")
	default:
		t.add(common, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1")
	}
}

const noSuchWarning = "Clang does not have these warnings of nvcc's"

func (t *translator) warningsAsErrors(a *options.Arg) {
	for _, kind := range a.Values {
		switch kind {
		case "all-warnings":
			t.add(common, "-Werror")
		case "reorder", "deprecated-declarations":
			t.add(common, "-Werror="+kind)
		case "cross-execution-space-call": // always an error in Clang
		default:
			t.change(a, "Clang does not have the warning "+kind)
		}
	}
}

// frontEndFlags drops in silence those that only hide or number nvcc's own messages.
func (t *translator) frontEndFlags(a *options.Arg) {
	matters := func(word string) bool {
		return strings.HasPrefix(word, "-") && !spell.HasPrefix(word, "--diag_suppress", "--display_error_number")
	}
	if slices.ContainsFunc(valuesOf(a), matters) {
		t.lose(a, "Clang does not run that tool")
	}
}

package graph

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A builder holds what both drivers need to know, and collects the graph.
type builder struct {
	*job.Session
	emitLLVM    bool
	quiet       bool         // -Qunused-arguments
	emitObjects bool         // -fhip-emit-relocatable: device objects, not linked
	bundleFlag  *options.Arg // the last --[no-]gpu-bundle-output

	results    []*Action // the top of the graph
	linkInputs []*Action
	lto        map[options.Target]fact.LTOChoice
}

// Build returns the actions that make the command's results, in order.
func Build(s *job.Session) []*Action {
	b := &builder{Session: s, emitLLVM: s.Take("-emit-llvm") != nil, lto: map[options.Target]fact.LTOChoice{}}
	b.quiet = s.Globals.Has("-Qunused-arguments")
	if b.mayBundle() {
		b.bundleFlag = s.Settle("--gpu-bundle-output", "--no-gpu-bundle-output")
	} else if s.HasSource() {
		s.LeaveUnread("--gpu-bundle-output", "--no-gpu-bundle-output")
	}
	if s.Host.Model&options.HIP != 0 {
		b.readEmitObjects()
	}
	for _, t := range s.Sides() {
		if !t.Device || !s.HostOnly || !s.Release.Has(trait.LTOPerTarget) {
			b.lto[t] = fact.LTO(s, t, s.ArgsFor(t))
		}
	}
	if b.checkModes(); s.Log.Failed() {
		return nil
	}
	inputs := slices.DeleteFunc(slices.Clone(s.Inputs), b.skips)
	if s.NewDriver {
		b.buildNew(inputs)
	} else {
		b.buildLegacy(inputs)
	}
	if s.DeviceOnly && (s.NewDriver || s.Host.Model == 0) {
		for _, a := range b.linkInputs {
			s.Notice(a.Source, job.Idle) // no link comes to take it
		}
	}
	return b.results
}

// mayBundle reports whether the driver comes to ask if device outputs are to be bundled.
func (b *builder) mayBundle() bool {
	switch {
	case !b.NewDriver || b.HostOnly:
		return !b.NewDriver
	case b.Release.Has(trait.BundleFlagActsOnAnyOutput):
		return b.Host.Model != 0
	}
	return b.Host.Model&options.HIP != 0 && b.Release.Has(trait.NewHIPBundlesDeviceOnly) &&
		(b.Release.Has(trait.NewHIPLinksWithLLD) || b.DeviceOnly && !b.Relocatable)
}

func (b *builder) readEmitObjects() {
	const on, off = "-fhip-emit-relocatable", "-fno-hip-emit-relocatable"
	if b.NewDriver && !b.Release.Has(trait.NewHIPEmitsRelocatable) {
		b.LeaveUnread(on, off)
		return
	}
	b.emitObjects = b.Settle(on, off).Is(on)
}

// phasesOf returns the phases that a type of file goes through.
func phasesOf(t options.FileType) []job.Phase {
	all := []job.Phase{job.Preprocess, job.Compile, job.Backend, job.Assemble, job.Link}
	switch t {
	case options.Object:
		return all[4:]
	case options.Assembly:
		return all[3:]
	case options.AssemblyWithCPP:
		return []job.Phase{job.Preprocess, job.Assemble, job.Link}
	case options.CHeader, options.CXXHeader:
		return []job.Phase{job.Preprocess, job.Precompile}
	case options.PreprocessedCHeader, options.PreprocessedCXXHeader:
		return []job.Phase{job.Precompile}
	}
	if t.Preprocessed() == options.Nothing {
		return all[1:]
	}
	return all
}

// start returns the action that reads an input for a target.
func start(in options.Input, t options.Target) *Action {
	return &Action{Kind: action.Input, Type: in.Type, Target: t, Source: in.Arg}
}

// advance takes an action through those of its input's phases that lie between
// first and last, as far as the command goes.
func (b *builder) advance(a *Action, in options.Input, first, last job.Phase) *Action {
	if in.Type.IsIR() && b.LastPhase == job.Link && b.Global("--sycl-link") != nil {
		return a // that linker takes bitcode as it is
	}
	for _, phase := range phasesOf(in.Type) {
		if first <= phase && phase <= min(last, b.LastPhase) {
			a = b.step(a, phase)
		}
	}
	return a
}

func (b *builder) step(a *Action, phase job.Phase) *Action {
	switch {
	case phase == job.Preprocess && b.Global("-M", "-MM") != nil && b.Global("-MD", "-MMD") == nil:
		return then(a, action.Preprocess, options.Dependencies)
	case phase == job.Preprocess && a.Type == options.OpenCL && b.Release.Has(trait.OpenCLPreprocessesToC):
		return then(a, action.Preprocess, options.PreprocessedC)
	case phase == job.Preprocess:
		return then(a, action.Preprocess, a.Type.Preprocessed())
	case phase == job.Precompile && b.LastPhase == job.Compile:
		return then(a, action.Precompile, options.Nothing)
	case phase == job.Precompile:
		return then(a, action.Precompile, options.PrecompiledHeader)
	case phase == job.Compile && b.LastPhase == job.Compile:
		return then(a, action.Compile, options.Nothing)
	case phase == job.Compile:
		return then(a, action.Compile, options.Bitcode)
	case phase == job.Backend:
		return then(a, action.Backend, b.backendResult(a.Target))
	case phase == job.Assemble && a.Type == options.Assembly:
		return then(a, action.Assemble, options.Object)
	}
	return a
}

func (b *builder) ltoOf(t options.Target) fact.LTOChoice {
	if !t.Device {
		t = b.Host
	}
	return b.lto[t]
}

// backendResult returns what the back end makes for a target: assembly, or IR
// if code is generated later.
func (b *builder) backendResult(t options.Target) options.FileType {
	text := b.LastPhase == job.Backend
	lto := b.ltoOf(t).On() && !(b.emitLLVM && t.Device && b.Release.Has(trait.LTOPerTarget))
	switch {
	case lto && !t.Device && !b.emitLLVM && b.Release.Has(trait.HasFatLTO) && b.Global("-ffat-lto-objects") != nil:
		return options.Assembly // the bitcode rides in a section of the object
	case lto && text && b.DeviceOnly && !b.Relocatable && b.Release.Has(trait.DeviceLTOByDefault):
		return options.Assembly // no link follows, so the code is shown
	case lto && text:
		return options.LTOIR
	case lto:
		return options.LTOBitcode
	case !b.emitLLVM && !b.keepsIR(t):
		return options.Assembly
	case text && (b.isFinal(t) || b.Release.Has(trait.IntermediateIRAsText)):
		return options.IR
	}
	return options.Bitcode
}

// isFinal reports whether the user gets to see a target's compiled code.
func (b *builder) isFinal(t options.Target) bool {
	return !t.Device || b.DeviceOnly || t.Model == options.HIP && !b.NewDriver
}

// keepsIR reports whether a device's code stays IR even without LTO.
func (b *builder) keepsIR(t options.Target) bool {
	switch {
	case t.Device && t.Model == options.SYCL:
		return true
	case b.Release.Has(trait.DeviceLTOByDefault):
		return false
	case t.Device && t.Model == options.OpenMP:
		return fact.IsAMD(t.Triple)
	case t.Device && t.Model == options.HIP && b.Relocatable:
		return true
	case b.Release.Has(trait.KeepsSPIRVAsBitcode) && t.Triple.IsSPIRV():
		return t.Triple.IsAMDSPIRV() && b.LastPhase > job.Backend || !t.Triple.IsAMDSPIRV() && t.Device && b.NewDriver
	}
	return t.Device && t.Model == options.HIP && b.NewDriver && !b.DeviceOnly && !b.Release.Has(trait.NewHIPLinksWithLLD)
}

// finish files a host action under the results, or under the link's inputs.
func (b *builder) finish(a *Action, in options.Input) {
	if phases := phasesOf(in.Type); b.LastPhase == job.Link && phases[len(phases)-1] == job.Link {
		b.linkInputs = append(b.linkInputs, a)
	} else {
		b.results = append(b.results, a)
	}
}

// link adds the host's link, and returns it. It returns nil if there is none.
func (b *builder) link(wrapped bool) *Action {
	if len(b.linkInputs) == 0 {
		return nil
	}
	kind := action.Link
	switch {
	case b.Take("--emit-static-lib") != nil:
		kind = action.Archive
	case wrapped:
		kind = action.WrapLink
		b.LeaveUnread("--offload-link")
	case b.Take("--offload-link") != nil:
		kind = action.WrapLink
	}
	link := gather(kind, options.Image, b.plainHost(), b.linkInputs...)
	if kind == action.WrapLink {
		markHost(link, b.Host.Model)
	}
	b.results = append(b.results, link)
	return link
}

// plainHost returns the host as it is before [markHost].
func (b *builder) plainHost() options.Target {
	host := b.Host
	host.Model = 0
	return host
}

// each applies a step to every device action.
func each(devices []*Action, step func(*Action) *Action) []*Action {
	next := make([]*Action, len(devices))
	for i, a := range devices {
		next[i] = step(a)
	}
	return next
}

// fatBinary returns the action that puts every device's code into one file.
func fatBinary(result options.FileType, devices []*Action) *Action {
	return gather(action.Link, result, devices[0].Target.WholeTriple(), devices...)
}

package graph

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// buildNew builds the graph of the new offload driver, where each source's
// device code travels inside its host object.
func (b *builder) buildNew(inputs []options.Input) {
	for _, in := range inputs {
		host := b.advance(start(in, b.plainHost()), in, job.Preprocess, job.Compile)
		switch devices := b.deviceSide(in, host); {
		case b.DeviceOnly && b.offloads(in, host):
			b.results = append(b.results, b.deviceResult(in, devices))
		case len(devices) == 0:
			b.finish(b.relinked(b.advance(host, in, job.Backend, job.Assemble)), in)
		default:
			b.finish(b.relinked(b.hostSide(in, host, devices)), in)
		}
	}
	for _, result := range b.results {
		markHost(result, b.Host.Model)
	}
	if !b.DeviceOnly {
		b.link(!b.relinksHostObject())
	}
}

// offloads reports whether an input is source that the devices may compile too.
func (b *builder) offloads(in options.Input, host *Action) bool {
	compiled := host.Kind == action.Compile || host.Kind == action.Preprocess && b.LastPhase == job.Preprocess
	foreign := b.Host.Model == options.HIP && in.Type != options.HIPSource
	return compiled && !foreign && !b.HostOnly && in.Type.Preprocessed() != options.Nothing
}

// deviceSide compiles an input for every device that takes its language.
func (b *builder) deviceSide(in options.Input, host *Action) []*Action {
	if !b.offloads(in, host) {
		return nil
	}
	var devices []*Action
	for _, t := range b.Targets {
		if t.Model&(options.CUDA|options.HIP) == 0 || t.Model == in.Type.Model() {
			devices = append(devices, b.compileDevice(in, t, host))
		}
	}
	return devices
}

func (b *builder) compileDevice(in options.Input, t options.Target, host *Action) *Action {
	a := b.advance(start(in, t), in, job.Preprocess, job.Compile)
	if t.Model == options.OpenMP && a.Type == options.Bitcode {
		// The host's IR tells the device compile which regions to build.
		markHost(host, b.Host.Model)
		host.Shared = true
		a = join(a, host, a)
		if b.DeviceOnly {
			showArch(host, t.Arch)
		}
	}
	if t.Model == options.HIP && !b.DeviceOnly && b.Release.Has(trait.NewHIPSkipsBackend) {
		return a
	}
	if t.Triple.IsAMDSPIRV() && b.Release.Has(trait.KeepsSPIRVAsBitcode) && b.LastPhase > job.Backend && !b.Relocatable &&
		b.Take("-use-spirv-backend", "-no-use-spirv-backend").Is("-use-spirv-backend") {
		return then(a, action.Backend, options.Image)
	}
	a = b.advance(a, in, job.Backend, job.Assemble)
	if t.Model == options.HIP && b.linksEachArch(a) {
		return then(a, action.Link, options.Image)
	}
	return a
}

// showArch makes the listing show a device's architecture on the host actions
// that only that device needs.
func showArch(host *Action, arch string) {
	for a := host; ; a = a.Inputs[0] {
		if a.Target.Arch = arch; a.Kind == action.Input {
			return
		}
	}
}

// linksEachArch reports whether a HIP device's code is linked at once, and not
// by the linker wrapper.
func (b *builder) linksEachArch(a *Action) bool {
	direct := b.DeviceOnly || b.Release.Has(trait.NewHIPLinksWithLLD)
	linkable := b.LastPhase > job.Backend && (!b.emitLLVM || a.Target.Triple.IsAMDSPIRV())
	return direct && linkable && !b.Relocatable && !b.emitObjects
}

// deviceResult returns the top of the graph for a device-only compile. HIP's
// code objects are bundled; everything else stays one file a target, unless a bundle is asked for.
func (b *builder) deviceResult(in options.Input, devices []*Action) *Action {
	if len(devices) == 0 {
		b.Notice(in.Arg, job.Idle)
		return &Action{Kind: action.Offload, Type: options.Nothing}
	}
	linked := !slices.ContainsFunc(devices, func(a *Action) bool { return a.Type != options.Image })
	hip := devices[0].Target.Model == options.HIP && b.Release.Has(trait.NewHIPBundlesDeviceOnly)
	bundled := b.bundleFlag.Is("--gpu-bundle-output") && b.Release.Has(trait.BundleFlagActsOnAnyOutput) ||
		hip && linked && (!b.bundleFlag.Is("--no-gpu-bundle-output") || b.Release.Has(trait.AlwaysBundlesCodeObjects))
	switch {
	case !bundled:
	case hip && !b.Relocatable:
		devices = []*Action{fatBinary(options.HIPFatbin, each(devices, offload))}
	default:
		devices = []*Action{b.deviceImage(devices)}
	}
	result := offloadAll(devices...)
	result.Type = options.Nothing
	return result
}

// hostSide compiles the host with the devices' code inside.
func (b *builder) hostSide(in options.Input, host *Action, devices []*Action) *Action {
	markHost(host, b.Host.Model)
	if b.LastPhase < job.Backend {
		return join(host, host, devices...)
	}
	if b.bundlesAssembly(devices) {
		host = b.advance(host, in, job.Backend, job.Backend)
		return gather(action.Bundle, host.Type, host.Target, append(each(devices, offload), host)...)
	}
	joined := join(host, host, b.deviceImage(devices))
	joined.Target.Model = 0 // what follows is labelled by whatever takes its result
	return b.advance(joined, in, job.Backend, job.Assemble)
}

// relinked has the linker wrapper finish the device code inside a fresh host
// object, in the release that works that way.
func (b *builder) relinked(host *Action) *Action {
	if !b.relinksHostObject() || b.HostOnly || host.Kind == action.Input || host.Type != options.Object && host.Type != options.LTOBitcode {
		return host
	}
	host = then(host, action.WrapLink, options.Object)
	markHost(host, b.Host.Model)
	return host
}

func (b *builder) bundlesAssembly(devices []*Action) bool {
	return b.Release.Has(trait.NewHIPBundlesAssembly) && b.LastPhase == job.Backend && !b.emitLLVM && !b.Relocatable &&
		b.Host.Model == options.HIP && !slices.ContainsFunc(devices, func(a *Action) bool { return a.Target.Triple.IsSPIRV() })
}

func (b *builder) relinksHostObject() bool {
	return b.Host.Model&options.HIP != 0 && !b.Relocatable && b.Release.Has(trait.NewHIPRelinksHostObject)
}

// deviceImage returns the action that puts all device code into the one file
// that the host embeds: a finished fat binary, or a package still to be linked.
func (b *builder) deviceImage(devices []*Action) *Action {
	whole := devices[0].Target.WholeTriple()
	switch images := each(devices, b.withPTX); {
	case whole.Model == options.CUDA && !b.Relocatable:
		return fatBinary(options.CUDAFatbin, images)
	case whole.Model != options.HIP || b.Relocatable || b.relinksHostObject():
		whole.Triple = b.Host.Triple
		return gather(action.Package, options.Image, whole, images...)
	case b.Release.Has(trait.NewHIPLinksWithLLD):
		return fatBinary(options.HIPFatbin, images)
	default:
		return then(gather(action.Package, options.Image, whole, images...), action.WrapLink, options.HIPFatbin)
	}
}

// withPTX offers a CUDA device's PTX to the fat binary beside its machine code.
func (b *builder) withPTX(a *Action) *Action {
	if a.Target.Model == options.CUDA && a.Type == options.Object && !b.Relocatable && b.Release.Has(release.NewCUDAOffersPTX) {
		return offloadAll(a, a.Inputs[0])
	}
	return offload(a)
}

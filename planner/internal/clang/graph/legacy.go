package graph

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A legacyBuilder builds the graph of the legacy offload driver, which serves
// CUDA and HIP, and of any command that does not offload.
type legacyBuilder struct {
	*builder
	targets     []options.Target
	deviceLinks [][]*Action // under -fgpu-rdc, the inputs of each target's link
	afterHIP    bool        // the last input that was no object file was for HIP
}

// A unit is one input on its way through the front end, on both sides.
type unit struct {
	options.Input
	host    *Action
	devices []*Action
}

func (b *builder) buildLegacy(inputs []options.Input) {
	model := b.Host.Model & (options.CUDA | options.HIP)
	l := &legacyBuilder{builder: b, targets: slices.DeleteFunc(slices.Clone(b.Targets), func(t options.Target) bool { return t.Model != model })}
	l.deviceLinks = make([][]*Action, len(l.targets))
	for _, in := range inputs {
		u := l.open(in, model)
		switch {
		case len(u.devices) == 0:
			l.finishHost(u, u.host)
		case model == options.CUDA:
			l.compileCUDA(u)
		case b.Relocatable || b.emitLLVM || b.LastPhase < job.Assemble || in.Type == options.Assembly:
			l.compileHIPApart(u)
		default:
			l.compileHIPWhole(u)
		}
	}
	l.linkAll()
}

// open takes an input through the front end. The devices get a source as it is,
// and from a file that an earlier compile made they each get their own part.
func (l *legacyBuilder) open(in options.Input, model options.Model) unit {
	u := unit{Input: in, host: start(in, l.plainHost())}
	linked := in.Type == options.Object && in.Arg.IsInput()
	object := linked && isObjectName(in.Arg.Value())
	switch {
	case model == options.HIP && (object && l.Relocatable || in.Type == options.PreprocessedHIP || in.Type.IsIR() || in.Type == options.Assembly):
		u.host = then(u.host, action.Unbundle, in.Type)
		u.host.Parts = append([]options.Target{l.Host}, l.targets...)
		for _, t := range l.targets {
			u.devices = append(u.devices, partOf(u.host, t))
		}
	case model != 0 && (in.Type == options.CUDASource || in.Type == options.HIPSource):
		for _, t := range l.targets {
			if !l.HostOnly {
				u.devices = append(u.devices, start(in, t))
			}
		}
	case !linked || !l.afterHIP:
		// Clang goes on to list an object or library that follows HIP source as HIP's.
		model = 0
	}
	l.afterHIP = model == options.HIP
	if !l.DeviceOnly {
		markHost(u.host, model)
	}
	u.host = l.advance(u.host, in, job.Preprocess, job.Compile)
	u.devices = each(u.devices, func(a *Action) *Action { return l.advance(a, in, job.Preprocess, job.Compile) })
	return u
}

func isObjectName(name string) bool { return path.Ext(name) == ".o" || path.Ext(name) == ".obj" }

func (l *legacyBuilder) generateCode(u unit, a *Action) *Action {
	return l.advance(a, u.Input, job.Backend, job.Assemble)
}

func (l *legacyBuilder) generateDeviceCode(u unit) []*Action {
	return each(u.devices, func(a *Action) *Action { return l.generateCode(u, a) })
}

func (l *legacyBuilder) finishHost(u unit, host *Action) { l.finish(l.generateCode(u, host), u.Input) }

// embed finishes the host side with a fat binary inside.
func (l *legacyBuilder) embed(u unit, fatbin *Action) { l.finishHost(u, join(u.host, u.host, fatbin)) }

// compileCUDA puts each arch's machine code and PTX into a fat binary. If the
// command stops short of machine code, every job's output is a result.
func (l *legacyBuilder) compileCUDA(u unit) {
	devices := l.generateDeviceCode(u)
	if !l.DeviceOnly && devices[0].Type == options.Object {
		var images []*Action
		for _, cubin := range devices {
			images = append(images, offload(cubin), offload(cubin.Inputs[0]))
		}
		l.embed(u, fatBinary(options.CUDAFatbin, images))
		return
	}
	if !l.DeviceOnly {
		l.finishHost(u, u.host)
	}
	l.results = append(l.results, each(devices, offload)...)
}

// compileHIPWhole links each arch's code on its own, and bundles the code
// objects into a fat binary.
func (l *legacyBuilder) compileHIPWhole(u unit) {
	if l.emitObjects {
		l.results = append(l.results, each(each(u.devices, l.deviceObject), offload)...)
		return
	}
	images := each(u.devices, l.codeObject)
	switch {
	case !l.DeviceOnly:
		l.embed(u, fatBinary(options.HIPFatbin, images))
	case l.bundleFlag.Is("--no-gpu-bundle-output"):
		l.results = append(l.results, each(images, offload)...)
	default:
		l.addDeviceBundle(fatBinary(options.HIPFatbin, images))
	}
}

// deviceObject returns what a HIP target's own link takes.
func (l *legacyBuilder) deviceObject(a *Action) *Action {
	mixedSPIRV := a.Target.ID.Processor != nil && a.Target.ID.Processor.SPIRV && !l.Release.Has(trait.MixedSPIRVIsAssembled)
	switch {
	case l.ltoOf(a.Target).Requested():
		return then(a, action.Backend, options.LTOBitcode)
	case a.Target.Triple.IsSPIRV() || mixedSPIRV:
		return then(a, action.Backend, options.Bitcode)
	}
	return then(then(a, action.Backend, options.Assembly), action.Assemble, options.Object)
}

func (l *legacyBuilder) codeObject(a *Action) *Action {
	if !l.ltoOf(a.Target).Requested() { // with LTO, lld takes the front end's bitcode
		a = l.deviceObject(a)
	}
	return offload(then(a, action.Link, options.Image))
}

func (l *legacyBuilder) addDeviceBundle(bundle *Action) {
	bundle.EmptyArch = l.Release.Has(trait.GraphShowsEmptyArch)
	l.results = append(l.results, offload(bundle))
}

// compileHIPApart keeps each target's code apart, to be bundled as it is or
// linked with that of other inputs.
func (l *legacyBuilder) compileHIPApart(u unit) {
	devices := l.generateDeviceCode(u)
	if l.LastPhase == job.Link {
		for i, a := range devices {
			l.deviceLinks[i] = append(l.deviceLinks[i], a)
		}
		l.finishHost(u, u.host)
		return
	}
	devices = each(devices, offload)
	switch host := l.generateCode(u, u.host); {
	case l.DeviceOnly && l.bundleFlag.Is("--gpu-bundle-output"):
		l.addDeviceBundle(gather(action.Bundle, devices[0].Type, devices[0].Target.WholeTriple(), devices...))
	case l.DeviceOnly:
		l.results = append(l.results, devices...)
	case host.Type == options.Nothing || l.bundleFlag.Is("--no-gpu-bundle-output") && l.Release.Has(trait.BundleFlagActsOnAnyOutput):
		l.results = append(append(l.results, host), devices...)
	default:
		l.results = append(l.results, gather(action.Bundle, host.Type, host.Target, append(devices, host)...))
	}
}

// linkAll links the relocatable device code, if any, and then the host's.
func (l *legacyBuilder) linkAll() {
	if len(l.deviceLinks) > 0 && len(l.deviceLinks[0]) > 0 {
		l.linkDevices()
	}
	if l.DeviceOnly {
		return
	}
	if link := l.link(false); link != nil {
		for _, input := range link.Inputs {
			link.Target.Model |= input.Target.Model
		}
	}
}

func (l *legacyBuilder) linkDevices() {
	linked := options.Image
	if l.emitLLVM {
		linked = options.Bitcode
	}
	var images []*Action
	for i, t := range l.targets {
		images = append(images, offload(gather(action.Link, linked, t, l.deviceLinks[i]...)))
	}
	switch {
	case l.emitLLVM || l.DeviceOnly && l.bundleFlag.Is("--no-gpu-bundle-output"):
		l.results = append(l.results, images...)
		l.linkInputs = nil
	case l.DeviceOnly:
		l.results = append(l.results, offload(fatBinary(options.HIPFatbin, images)))
	default:
		// The fat binary joins the host's link inside an object of its own.
		l.linkInputs = append(l.linkInputs, offload(fatBinary(options.Object, images)))
	}
}

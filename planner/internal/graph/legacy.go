package graph

import (
	"path"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/job"
)

// A legacyBuilder builds the graph of the legacy offload driver, which serves
// CUDA and HIP, and of any command that does not offload.
type legacyBuilder struct {
	*builder
	deviceLinks [][]*Action // under -fgpu-rdc, the inputs of each HIP target's link
}

func (b *builder) buildLegacy(inputs []options.Input) {
	l := &legacyBuilder{builder: b, deviceLinks: make([][]*Action, len(b.targetsOf(options.HIP)))}
	for _, in := range inputs {
		switch {
		case l.isBundle(in):
			l.unbundle(in)
		case in.Type.Model()&b.Host.Model == 0 || in.Type == options.PreprocessedCUDA || in.Type == options.PreprocessedHIP:
			b.finish(b.advance(b.startHost(in), in, job.Preprocess, job.Assemble), in)
		case b.Sides == job.HostOnly:
			b.finish(l.compileHost(in, job.Assemble), in)
		case in.Type.Model() == options.CUDA:
			l.compileCUDA(in)
		case b.Relocatable || b.emitLLVM || b.LastPhase < job.Assemble:
			l.compileHIPApart(in)
		default:
			l.compileHIPWhole(in)
		}
	}
	l.linkAll()
}

func (l *legacyBuilder) compileHost(in options.Input, last job.Phase) *Action {
	host := l.startHost(in)
	host.Target.Model = l.Host.Model & (options.CUDA | options.HIP)
	return l.advance(host, in, job.Preprocess, last)
}

// embed compiles the host side with a fat binary inside.
func (l *legacyBuilder) embed(in options.Input, fatbin *Action) {
	host := l.compileHost(in, job.Compile)
	l.finish(l.advance(join(host, host, fatbin), in, job.Backend, job.Assemble), in)
}

func (l *legacyBuilder) generateCode(in options.Input, devices []*Action) []*Action {
	return each(devices, func(a *Action) *Action { return l.advance(a, in, job.Backend, job.Assemble) })
}

// compileCUDA puts each arch's machine code and PTX into a fat binary. If the
// command stops short of machine code, every job's output is a result.
func (l *legacyBuilder) compileCUDA(in options.Input) {
	devices := l.generateCode(in, l.compileDevices(in, options.CUDA))
	if l.Sides != job.DeviceOnly && devices[0].Type == options.Object {
		var images []*Action
		for _, cubin := range devices {
			images = append(images, offload(cubin), offload(cubin.Inputs[0]))
		}
		l.embed(in, fatBinary(options.CUDAFatbin, images))
		return
	}
	if l.Sides != job.DeviceOnly {
		l.finish(l.compileHost(in, job.Assemble), in)
	}
	l.results = append(l.results, each(devices, offloadOne)...)
}

// compileHIPWhole links each arch's code on its own, and bundles the code
// objects into a fat binary.
func (l *legacyBuilder) compileHIPWhole(in options.Input) {
	devices := each(l.compileDevices(in, options.HIP), l.codeObject)
	switch {
	case l.Sides != job.DeviceOnly:
		l.embed(in, fatBinary(options.HIPFatbin, devices))
	case l.emitObjects:
		l.results = append(l.results, devices...)
	case l.bundleFlag.Is("--no-gpu-bundle-output"):
		l.results = append(l.results, each(devices, offloadOne)...)
	default:
		l.addDeviceBundle(fatBinary(options.HIPFatbin, devices))
	}
}

func (l *legacyBuilder) codeObject(a *Action) *Action {
	switch {
	case l.ltoOf(a.Target).From != nil && l.ltoOf(a.Target).On():
		// lld generates the code.
	case a.Target.Triple.IsSPIRV() || a.Target.ID.Processor != nil && a.Target.ID.Processor.SPIRV:
		a = a.then(Backend, options.Bitcode)
	default:
		a = a.then(Backend, options.Assembly).then(Assemble, options.Object)
	}
	if !l.emitObjects {
		a = a.then(Link, options.Image)
	}
	return offload(a)
}

func (l *legacyBuilder) addDeviceBundle(bundle *Action) {
	bundle.EmptyArch = l.Release.Has(release.GraphShowsEmptyArch)
	l.results = append(l.results, offload(bundle))
}

// compileHIPApart keeps each target's code apart, to be bundled as it is or
// linked with that of other inputs.
func (l *legacyBuilder) compileHIPApart(in options.Input) {
	l.combine(in, l.compileHost(in, job.Assemble), l.generateCode(in, l.compileDevices(in, options.HIP)))
}

func (l *legacyBuilder) combine(in options.Input, host *Action, devices []*Action) {
	if l.LastPhase == job.Link && l.Relocatable {
		for i, a := range devices {
			l.deviceLinks[i] = append(l.deviceLinks[i], a)
		}
		l.finish(host, in)
		return
	}
	devices = each(devices, offloadOne)
	switch {
	case l.Sides == job.DeviceOnly && l.bundleFlag.Is("--gpu-bundle-output"):
		l.addDeviceBundle(gather(Bundle, devices[0].Type, devices[0].Target.WholeTriple(), devices...))
	case l.Sides == job.DeviceOnly:
		l.results = append(l.results, devices...)
	case host.Type == options.Nothing || l.LastPhase == job.Link:
		l.finish(host, in)
		l.results = append(l.results, devices...)
	default:
		l.results = append(l.results, gather(Bundle, host.Type, host.Target, append(devices, host)...))
	}
}

// isBundle reports whether an input may hold code for the HIP targets beside
// the host's, from an earlier compile with -fgpu-rdc.
func (l *legacyBuilder) isBundle(in options.Input) bool {
	if len(l.deviceLinks) == 0 || !l.Relocatable || !in.Arg.IsInput() {
		return false
	}
	if in.Type == options.Object {
		extension := path.Ext(in.Arg.Value())
		return extension == ".o" || extension == ".obj"
	}
	return in.Type == options.PreprocessedHIP || in.Type.IsIR() || in.Type == options.Assembly
}

func (l *legacyBuilder) unbundle(in options.Input) {
	parts := l.startHost(in).then(Unbundle, in.Type)
	if l.Sides != job.DeviceOnly {
		parts.markHost(options.HIP)
	}
	parts.Parts = append([]options.Target{l.Host}, l.targetsOf(options.HIP)...)
	var devices []*Action
	for _, t := range parts.Parts[1:] {
		devices = append(devices, l.advanceFor(t, parts, in))
	}
	l.combine(in, l.advance(parts, in, job.Preprocess, job.Assemble), devices)
}

// advanceFor takes one target's part of a bundle through its phases.
func (l *legacyBuilder) advanceFor(t options.Target, parts *Action, in options.Input) *Action {
	stand := &Action{Type: parts.Type, Target: t, Source: parts.Source}
	last := l.advance(stand, in, job.Preprocess, job.Assemble)
	if last == stand {
		return parts
	}
	first := last
	for first.Inputs[0] != stand {
		first = first.Inputs[0]
	}
	first.Inputs[0] = parts
	return last
}

// linkAll links the relocatable device code, if any, and then the host's.
func (l *legacyBuilder) linkAll() {
	if len(l.deviceLinks) > 0 && len(l.deviceLinks[0]) > 0 {
		l.linkDevices()
	}
	if l.Sides == job.DeviceOnly && l.Host.Model != 0 {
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
	for i, t := range l.targetsOf(options.HIP) {
		images = append(images, offload(gather(Link, linked, t, l.deviceLinks[i]...)))
	}
	switch {
	case l.emitLLVM || l.Sides == job.DeviceOnly && l.bundleFlag.Is("--no-gpu-bundle-output"):
		l.results = append(l.results, images...)
		l.linkInputs = nil
	case l.Sides == job.DeviceOnly:
		l.results = append(l.results, offload(fatBinary(options.HIPFatbin, images)))
	default:
		// The fat binary joins the host's link inside an object of its own.
		l.linkInputs = append(l.linkInputs, offload(fatBinary(options.Object, images)))
	}
}

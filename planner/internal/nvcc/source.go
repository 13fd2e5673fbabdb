package nvcc

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A unit is one input on its way to the phase where the command stops. A file
// that several jobs take is made when the first of them asks for it.
type unit struct {
	namer
	in   planner.File
	kind string // see deviceKind
	stem string

	hostText planner.File
	texts    map[*arch]planner.File
	compiled map[portable]planner.File
}

// portable names one of the two things that cicc can make for a virtual arch.
type portable struct {
	*arch
	forLTO bool
}

func (s *session) newUnit(place int, in options.Input) *unit {
	u := &unit{in: planner.Input(in.Arg, in.Type, s.Host), kind: deviceKind(in), stem: s.stemOf(in.Arg.Value())}
	if u.in.Name == "-" {
		s.Log.Advisef(diag.Unmodelled, "nvcc copies standard input to a temporary file, which is not modelled")
		u.stem = "stdin"
	}
	u.namer = s.newNamer(place+1, u.stem)
	return u
}

// build adds the unit's jobs, and returns its object if it has one.
func (u *unit) build() []planner.File {
	switch t := u.in.Type; {
	case t == options.CUDASource:
		u.texts, u.compiled = map[*arch]planner.File{}, map[portable]planner.File{}
		u.skipPreprocessing()
		return u.buildCUDA()
	case u.kind == ".ptx" || u.kind == ".cubin":
		return u.buildDeviceCode()
	case t == options.Object || t == options.CUDAFatbin || t == options.LTOBitcode:
		return []planner.File{u.in}
	}
	return u.buildPlain()
}

// skipPreprocessing takes a .cup file as it is, for the host and for every arch.
func (u *unit) skipPreprocessing() {
	if path.Ext(u.in.Name) != ".cup" || u.has("-x") {
		return
	}
	u.hostText = u.in
	for _, a := range u.archs {
		u.texts[a] = u.in
	}
}

func (u *unit) add(step planner.Step, t options.Target, line planner.Line, in planner.File, out ...planner.File) {
	u.Add(planner.Job{Step: step, Target: t, Inputs: []planner.File{in}, Outputs: out}, line)
}

func (u *unit) wantsDependencies() bool { return u.stopsAt("-M") || u.has("-MD") || u.has("-MMD") }

// object returns the unit's object, which is a result only of -c.
func (u *unit) object() planner.File {
	f := u.file(u.platform().object, options.Object, u.Host, "")
	if u.stopsAt("-c") {
		return u.result(f, u.stem+u.platform().object)
	}
	return f
}

func (u *unit) buildPlain() []planner.File {
	text := u.file(".i", options.PreprocessedC, u.Host, "")
	if u.in.Type.IsCXX() {
		text = u.file(".ii", options.PreprocessedCXX, u.Host, "")
	}
	if u.stopsAt("-E") {
		text = u.result(text, "-")
		u.add(planner.Preprocess, u.Host, u.host.plain("-E", nil, u.in, text), u.in, text)
	} else if u.wantsDependencies() {
		u.add(planner.Preprocess, u.Host, u.host.plain("-E", nil, u.in, text), u.in, text, u.dependencies(u.stem))
	}
	if u.stopsAt("-E", "-M") {
		return nil
	}
	object := u.object()
	u.add(planner.Compile, u.Host, u.host.plain("-c", nil, u.in, object), u.in, object)
	return []planner.File{object}
}

func (u *unit) buildCUDA() []planner.File {
	first, last := u.archs[0], u.archs[len(u.archs)-1]
	if u.wantsDependencies() {
		for _, a := range u.archs {
			u.deviceText(a)
		}
		u.hostSource()
	}
	switch u.Phase {
	case "-M":
	case "-E":
		u.deviceText(first)
	case "-optix-ir":
		u.compile(first, virtual)
	case "-ptx":
		u.checkPTX(first, u.compile(first, virtual))
		if first.has(virtual) || first.has(machine) {
			u.addImage(planner.PTX, first.Target)
		} else {
			u.addImage(planner.LTO, first.Target) // under the name of PTX
		}
	case "-ltoir":
		u.compile(first, lto)
		u.addImage(planner.LTO, first.codes[0].Built())
	case "-cubin":
		u.pieces()
	case "-tilebc":
		u.tileIR(first, virtual)
		u.addImage(planner.TileIR, first.Target)
	case "-tilecubin":
		u.tilePieces()
	case "-tilefatbin":
		u.tileIR(last, virtual)
		u.packTile()
	case "-fatbin":
		form := last.codes[0].Form
		if form == machine && u.has("-dlto") {
			form = lto
		}
		u.compile(last, form) // it makes the ID of the module, which the others read
		u.pack(u.pieces())
	default:
		return u.buildObject(last)
	}
	return nil
}

// buildObject compiles the host's side around the GPUs' code. It is compiled
// with the macros of the last arch, although it was preprocessed without them.
func (u *unit) buildObject(last *arch) []planner.File {
	text, cxx := u.hostSource(), u.file(u.archSuffix(last)+".cudafe1.cpp", options.PreprocessedCXX, u.Host, "host C++")
	u.add(separate, u.Host, planner.Run("cudafe++", u.device.frontEnd, fixed("--gen_c_file_name", cxx.Name), u.device.separation, fixed(text.Name)), text, cxx)
	job := planner.Job{Step: planner.Compile, Target: u.Host, Inputs: []planner.File{cxx}}
	if u.tile.compiles() {
		job.Inputs = append(job.Inputs, u.packTile())
	}
	if !u.tile.tileOnly {
		job.Inputs = append(job.Inputs, u.pack(u.pieces()))
	}
	if u.stopsAt("-cuda") {
		job.Step, job.Outputs = planner.Preprocess, []planner.File{u.result(cxx, u.stem+".cu.cpp.ii")}
		u.Add(job, u.finish(cxx, job.Outputs[0]))
		return nil
	}
	job.Outputs = []planner.File{u.object()}
	u.Add(job, u.host.plain("-c", u.archMacros(last), cxx, job.Outputs[0]))
	return job.Outputs
}

func (u *unit) hostSource() planner.File {
	if u.hostText.Name == "" {
		u.hostText = u.file(".cpp4.ii", options.PreprocessedCUDA, u.Host, "")
		outputs := []planner.File{u.hostText}
		if u.wantsDependencies() {
			outputs = append(outputs, u.dependencies(u.stem))
		}
		u.add(planner.Preprocess, u.Host, u.host.preprocessCUDA(nil, u.in, u.hostText), u.in, outputs...)
	}
	return u.hostText
}

func (u *unit) deviceText(a *arch) planner.File {
	text, made := u.texts[a]
	if !made {
		if text = u.file(u.archSuffix(a)+".cpp1.ii", options.PreprocessedCUDA, a.owner(), ""); u.stopsAt("-E") {
			text = u.result(text, "-")
		}
		line := u.host.preprocessCUDA(u.archMacros(a), u.in, text)
		line.ActsOn, u.texts[a] = a.serves, text
		u.add(planner.Preprocess, a.owner(), line, u.in, text)
	}
	return text
}

// compile returns what a form of an arch's code is made from: intermediate code for LTO, or else PTX.
// One job makes both, unless -gen-opt-lto asks for intermediate code of its own.
func (u *unit) compile(a *arch, form string) planner.File {
	if u.kind != "" {
		return u.in
	}
	wanted := portable{a, form == lto}
	if made, ok := u.compiled[wanted]; ok {
		return made
	}
	ptx, ir := u.portableFiles(a)
	optimize := u.last("-gen-opt-lto")
	switch needsPTX := !u.stopsAt("-ltoir") && (a.has(virtual) || a.has(machine) && !u.has("-dlto")); {
	case a.has(lto) && needsPTX && optimize == nil:
		u.cicc(a, ciccMode{}, ptx, ir)
		u.compiled[portable{a, false}], u.compiled[portable{a, true}] = ptx, ir
	case wanted.forLTO:
		u.cicc(a, ciccMode{lto: true, optimized: optimize}, ir)
		u.compiled[wanted] = ir
	case needsPTX:
		u.cicc(a, ciccMode{}, ptx)
		u.compiled[wanted] = ptx
	default: // -ptx, in a release that lets it name the file of intermediate code
		u.cicc(a, ciccMode{lto: true}, ptx)
		u.compiled[wanted] = ptx
	}
	return u.compiled[wanted]
}

func (u *unit) portableFiles(a *arch) (ptx, ir planner.File) {
	ptx = u.file(u.archSuffix(a)+".ptx", options.Assembly, a.owner(), "")
	ir = u.file(u.archSuffix(a)+".ltoir", options.LTOBitcode, a.owner(), "LTO code")
	switch u.Phase {
	case "-ptx":
		ptx = u.result(ptx, u.stem+".ptx")
	case "-ltoir":
		ir = u.result(ir, u.stem+".ltoir")
	case "-optix-ir":
		ptx.Holds = "OptiX IR"
		ptx = u.result(ptx, u.stem+".optixir")
	}
	return ptx, ir
}

// A ciccMode says whether cicc's first output is intermediate code for LTO.
type ciccMode struct {
	lto       bool
	optimized *options.Arg // -gen-opt-lto
}

func (u *unit) cicc(a *arch, mode ciccMode, outputs ...planner.File) {
	text, d, input, l := u.deviceText(a), &u.device, u.line(), u.line()
	input.add(text.Name)
	input.when(mode.optimized, "-gen-opt-lto")
	made := outputs
	if u.tile.compiles() && !u.tile.tileOnly {
		made = append(slices.Clip(outputs), u.tileIRFile(a))
		l.words.Add(u.tile.enabled, "--tile_bc_file_name", u.tileIRFile(a).Name)
	}
	if mode.lto {
		l.words.Add(u.last("-dlto"), "-lto")
	}
	if l.words.Add(outputs[0].Arg, "-o", outputs[0].Name); len(outputs) > 1 {
		l.words.Add(u.last("-dlto"), "-olto", outputs[1].Name)
	}
	line := planner.Run("cicc", d.frontEnd, fixed("-arch", a.name()), d.math, u.tileHeader(), d.generator, input.words, d.scheduling, l.words)
	line.ActsOn = a.serves
	u.add(planner.Compile, a.owner(), line, text, made...)
}

// pieces adds the jobs that make each code.
func (u *unit) pieces() []piece {
	var pieces []piece
	for _, a := range u.archs {
		for _, g := range a.codes {
			if p, made := u.piece(a, g); made {
				p.Target = g.Built()
				pieces = append(pieces, p)
				u.addImage(p.kind, p.Target)
			}
		}
	}
	return pieces
}

func (u *unit) piece(a *arch, g nvcc.Gencode) (p piece, made bool) {
	switch {
	case u.kind == ".cubin":
		return piece{u.in, planner.Code}, g.Form == machine
	case g.Form == virtual:
		ptx := u.compile(a, virtual)
		if !a.has(machine) {
			u.checkPTX(a, ptx)
		}
		return piece{ptx, planner.PTX}, true
	case g.Form == lto:
		return piece{u.compile(a, lto), planner.LTO}, u.kind == ""
	case u.has("-dlto"):
		return piece{}, false // the device link makes the machine code
	}
	return piece{u.assemble(a, g, u.compile(a, machine)), planner.Code}, true
}

func (u *unit) assemble(a *arch, g nvcc.Gencode, ptx planner.File) planner.File {
	cubin := u.cubin(a, g)
	if u.stopsAt("-cubin") {
		cubin = u.result(cubin, u.stem+".cubin")
	}
	u.add(planner.Assemble, g.Built(), planner.Run("ptxas", u.device.beforeArch, fixed("-arch="+toolArch(g)), u.device.afterArch, files(ptx, cubin)), ptx, cubin)
	return cubin
}

// toolArch returns the name that ptxas and nvlink get for a code. PTX that uses none of a family's features makes plain code.
func toolArch(g nvcc.Gencode) string {
	name := g.Built().Arch
	if g.Arch.ID.Processor.Variant == gpu.Baseline && g.Code.ID.Processor.Variant == gpu.FamilyVariant {
		return name[:len(name)-len("f")]
	}
	return name
}

// checkPTX adds the ptxas that only checks PTX, since no machine code is made from it.
func (u *unit) checkPTX(a *arch, ptx planner.File) {
	p, checks := a.ID.Processor, trait.NVCCChecksPTX
	if p.Variant != gpu.Baseline || u.stopsAt("-ptx") {
		checks = trait.NVCCChecksAllPTX
	}
	if p.Capability >= 90 && u.Release.HasNVCC(checks) {
		u.add(planner.Check, a.owner(), planner.Run("ptxas", u.device.beforeArch, fixed("-arch="+a.name()), u.device.afterArch, fixed(ptx.Name)), ptx)
	}
}

func (u *unit) addImage(kind planner.ImageKind, t options.Target) {
	image := planner.Image{Kind: kind, Target: t, Source: u.in.Name, NeedsLink: u.Relocatable || kind == planner.LTO}
	// The unit's own images are the last, and no more than its codes.
	if !slices.Contains(u.Images[max(0, len(u.Images)-len(u.Gencodes)):], image) {
		u.Images = append(u.Images, image)
	}
}

func (u *unit) pack(pieces []piece) planner.File {
	l := u.line()
	l.relocatable("--device-c")
	p := packing{pieces: pieces, mode: u.packingMode(), last: l.words}
	if u.stopsAt("-fatbin") {
		p.result = u.stem + ".fatbin"
	}
	return u.fatbinary(p)
}

func (u *unit) packingMode() planner.Words {
	l := u.line()
	l.option("-ewp", "--device-c")
	return append(l.words, u.device.compression...)
}

// buildDeviceCode takes PTX or a cubin on to the phase.
func (u *unit) buildDeviceCode() []planner.File {
	u.in.Target = u.archs[0].owner()
	pieces := u.pieces()
	if u.stopsAt("-cubin") {
		return nil
	}
	fatbin := u.pack(pieces)
	if u.stopsAt("-fatbin") {
		return nil
	}
	u.Log.Advisef(diag.Unmodelled, "the ID that nvcc gives to the module of a %s input is not modelled", u.kind)
	object := u.object()
	u.add(planner.Compile, u.Host, u.stub("prelink.stub", fatbin, object), fatbin, object)
	return []planner.File{object}
}

package translate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	nvccmodel "github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/spell"
)

// A stage is how far device code gets.
type stage uint8

const (
	skipped stage = iota
	preprocessed
	compiled
	assembled
	packed
)

// A phase is one of nvcc's places to stop, in Clang's words.
type phase struct {
	name   string // nvcc's option
	words  string
	suffix string // that nvcc gives to the output, if that is a file
	device stage
	host   bool
	links  bool
	lost   string
}

var phases = [...]phase{
	{name: "-c", words: "-c", suffix: ".o", device: packed, host: true},
	{name: "-link", device: packed, host: true, links: true},
	{name: "-lib", words: "--emit-static-lib", device: packed, host: true},
	{name: "-M", words: "--cuda-host-only -M", host: true},
	{name: "-E", words: "--cuda-device-only -E", device: preprocessed},
	{name: "-ptx", words: "--cuda-device-only -S", suffix: ".ptx", device: compiled},
	{name: "-cubin", words: "--cuda-device-only -c", suffix: ".cubin", device: assembled},
	{name: "-fatbin", words: "-c", suffix: ".fatbin", device: packed, host: true,
		lost: "Clang cannot stop at a fat binary; it writes an object that holds one, and '.o' is added to the output's name"},
	{name: "-cuda", words: "--cuda-host-only -E", suffix: ".cu.cpp.ii", host: true, lost: "Clang's preprocessed host code does not hold the device code"},
	{name: "-optix-ir", words: "--cuda-device-only -S", suffix: ".optixir", device: compiled, lost: "Clang writes PTX in the place of OptiX IR"},
	{name: "-ltoir", words: "--cuda-device-only -emit-llvm -c", suffix: ".ltoir", device: compiled, lost: "Clang writes LLVM bitcode in the place of NVIDIA's LTO IR"},
	{name: "-V", words: "--version"},
	{name: "-dlink", host: true},
}

func (t *translator) choosePhase() *phase {
	name := nvccmodel.Of(t.command).Phase
	i := slices.IndexFunc(phases[:], func(p phase) bool { return p.name == name })
	if i < 0 || t.forTools() {
		i = 0 // the phases of tile code have their own warning
	}
	return &phases[i]
}

// stop writes where the command stops.
func (t *translator) stop(*options.Arg) {
	if !t.once("stop") {
		return
	}
	t.relocatable(nil) // -dc asks for it
	words := strings.Fields(t.phase.words)
	switch has := t.args.Has; {
	case t.phase.name == "-dlink":
		options.ErrorAt(t.log, t.args.Last("-dlink"), "Clang has no device link of its own for '-dlink'").
			Notef("keep nvcc for this step: it takes the objects of the translated compiles")
	case t.phase.name == "-M" && has("-MM"):
		words[len(words)-1] = "-MM"
	case t.phase.name == "-V" && has("-h"):
		words = []string{"--help"}
	case t.phase.name == "-V" && !has("-V"):
		t.change(t.args.Last("-arch-ls", "-code-ls"), "Clang prints its version; 'offdrv gpus' lists the archs")
	case t.phase.lost != "":
		t.change(t.args.Last(t.phase.name), t.phase.lost)
	}
	if !t.hasCUDA {
		words = slices.DeleteFunc(words, func(word string) bool { return strings.HasPrefix(word, "--cuda-") })
	}
	t.add(inputs, words...)
}

// language has work only in a hint. In a command, each input gets its own language.
func (t *translator) language(*options.Arg) {
	if t.isHint {
		t.add(inputs, "-x", t.inputs[0].Type.String())
	}
}

// sources writes the inputs, each after an -x if clang++ would take it for something else.
func (t *translator) sources() {
	forced := options.Nothing
	for _, in := range t.inputs {
		name := in.Arg.Value()
		extension := path.Ext(name)
		if in.Type != options.CUDASource && slices.Contains([]string{".ptx", ".cubin", ".fatbin", ".ltoir"}, extension) {
			options.ErrorAt(t.log, in.Arg, "Clang does not take '%s' as an input", name).Notef("keep nvcc for this step, or give Clang the CUDA source")
		}
		if t.hasCUDA && t.phase.name == "-E" && in.Type != options.CUDASource {
			t.lose(in.Arg, "Clang preprocesses only the CUDA sources for a GPU; give this one a command of its own")
			continue
		}
		want := in.Type
		if want == options.TypeOfExtension(extension) && want != options.C && want != options.PreprocessedC {
			want = options.Nothing
		}
		if want != forced {
			t.add(inputs, "-x", want.String())
			forced = want
		}
		t.add(inputs, name)
	}
}

// output names the result as nvcc would, where Clang would name it otherwise.
func (t *translator) output(*options.Arg) {
	if !t.once("output") {
		return
	}
	name, folder := t.args.Last("-o").Value(), t.args.Last("-odir")
	switch p := t.phase; {
	case t.forTools() && nvccmodel.Of(t.command).Phase != "-c":
		return
	case name != "":
	case p.name == "-lib":
		name = path.Join(folder.Value(), "a.a")
	case p.name == "-M" && folder != nil && !t.args.Has("-MT") && len(t.inputs) == 1:
		t.add(dependencies, "-MT", t.nameInFolder(folder.Value(), ".o"))
	case p.links && folder != nil:
		name = path.Join(folder.Value(), "a.out")
	case folder == nil && (p.suffix == "" || p.suffix == ".o"), p.name == "-E", p.name == "-V":
	case len(t.inputs) == 1 && p.suffix != "":
		name = t.nameInFolder(folder.Value(), p.suffix)
	default:
		a := cmp.Or(folder, t.args.Last(p.name))
		a.NoteOrigin(t.log.Advisef(diag.Dropped, "the names that %s gives to the outputs are lost: Clang cannot name the outputs of several inputs", t.quote(a))).
			Notef("translate a command for each source")
	}
	if name != "" && t.phase.name == "-fatbin" {
		name += ".o"
	}
	if name != "" {
		t.add(result, "-o", name)
	}
}

// nameInFolder returns the name that nvcc gives to the output of the only input.
func (t *translator) nameInFolder(folder, suffix string) string {
	name := spell.Base(t.inputs[0].Arg.Value())
	return path.Join(folder, strings.TrimSuffix(name, path.Ext(name))+suffix)
}

// runtime writes the libraries that nvcc adds to every link.
func (t *translator) runtime(a *options.Arg) {
	if !t.phase.links || a != nil && !t.isHint { // in a command they come after the user's libraries
		return
	}
	for _, folder := range t.Toolkit.Libraries {
		t.add(link, "-L"+folder)
	}
	kind := t.args.Last("-cudart").Value()
	if kind != "none" && t.args.Last("-cudadevrt").Value() != "none" {
		t.add(libraries, "-lcudadevrt")
	}
	switch {
	case kind == "shared":
		t.add(libraries, "-lcudart")
	case kind == "none":
	case t.isWindows():
		t.add(libraries, "-lcudart_static")
	default:
		t.add(libraries, "-lcudart_static", "-lrt", "-lpthread", "-ldl")
	}
	if t.hasInput(options.Object) && kind != "none" && !t.args.Has("-nodlink") {
		t.log.Advisef(diag.Dropped, "nvcc's device link of the objects is lost: Clang cannot link the relocatable device code that they may hold").
			Notef("if they were compiled with -rdc=true or -dc, keep nvcc for this link")
	}
}

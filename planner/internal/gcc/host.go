package gcc

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A host writes the outline of the host's jobs: each option goes, as it was
// written, to the tool that it is for.
type host struct {
	*builder
	compiler, assembler, linker planner.Words // the words that name no file
	// forDevices holds the compiler's words that it only stores, each with the devices that it is for.
	forDevices map[string][]options.Target
}

// steering are the options that choose jobs and files, and so are no job's words.
var steering = []string{"-###", "-c", "-S", "-o", "-x", "-save-temps", "-foffload=", "--offload-options="}

// alsoLinked are the compiler's options that the link reads too.
var alsoLinked = []string{"-pthread", "-flto", "-fno-lto", "-fsanitize=", "--coverage", "--sysroot", "-m32", "-m64"}

func (b *builder) newHost() *host {
	h := &host{builder: b, forDevices: map[string][]options.Target{}}
	for _, a := range b.ArgsFor(b.Host) {
		b.Use(a)
		switch {
		case a.Is(steering...) || a.IsOwn() || a.Is("--offload=") || a.In(class.LinkerInput):
		case a.Is("-Wa,"):
			h.assembler.Add(a, a.Values...)
		case a.In(class.Link):
			h.linker.Add(a, a.Words...)
		default:
			h.compiler.Add(a, a.Words...)
			if spell.HasPrefix(a.Name, alsoLinked...) {
				h.linker.Add(a, a.Words...)
			}
		}
	}
	// A command that links has jobs of their own to show what the devices get.
	for _, rule := range rulesOf(b.Command) {
		if len(rule.options) > 0 && len(rule.targets) > 0 && b.last != link {
			word := rule.flag()
			h.compiler.AddFrom(rule.from(), word)
			h.forDevices[word] = rule.targets
		}
	}
	return h
}

// build adds the jobs of one input, and returns what it leaves for the link, if anything.
func (h *host) build(in options.Input) (object planner.File, linked bool) {
	file := planner.Input(in.Arg, in.Type, h.Host)
	if in.Type == options.Object {
		if h.last != link && file.Name != "" {
			h.Log.Warnf("", "%s: linker input file unused because linking not done", file.Name)
		}
		return file, h.last == link
	}
	stem := h.names.forSource(file.Name)
	switch {
	case h.last == preprocess && in.Type != options.Assembly:
		h.compile(planner.Preprocess, file, h.names.result("-", in.Type.Preprocessed(), h.Host, "preprocessed source"))
		return file, false
	case h.last == check && in.Type != options.Assembly:
		h.compile(planner.Check, file, planner.File{Target: h.Host})
		return file, false
	case in.Type == options.CHeader || in.Type == options.CXXHeader:
		h.compile(planner.Compile, file, h.names.result(file.Name+".gch", options.PrecompiledHeader, h.Host, ""))
		return file, false
	}
	assembly := h.toAssembly(file, stem)
	if h.last < assemble {
		return file, false
	}
	object = h.names.between(stem+".o", options.Object, h.Host, h.contents("object", in.Type))
	if h.last == assemble {
		object = h.names.result(planner.Stem(file.Name)+".o", options.Object, h.Host, object.Holds)
	}
	h.run(planner.Job{Step: planner.Assemble, Target: h.Host, Inputs: []planner.File{assembly}, Outputs: []planner.File{object}}, "as", h.assembler, nil)
	return object, h.last == link
}

// toAssembly compiles a source, unless it is assembly already.
func (h *host) toAssembly(source planner.File, stem string) planner.File {
	if source.Type == options.Assembly {
		return source
	}
	assembly := h.names.between(stem+".s", options.Assembly, h.Host, h.contents("assembly", source.Type))
	if h.last == compile {
		assembly = h.names.result(planner.Stem(source.Name)+".s", options.Assembly, h.Host, assembly.Holds)
	}
	if source.Type == options.AssemblyWithCPP {
		h.compile(planner.Preprocess, source, assembly)
		return assembly
	}
	h.compile(planner.Compile, source, assembly)
	for _, t := range h.Targets {
		if !h.buildsDevices {
			image := imageOf(h.Command, t, planner.LTO)
			image.Source, image.NeedsLink = source.Name, true
			h.Images = append(h.Images, image)
		}
	}
	return assembly
}

func (h *host) contents(kind string, source options.FileType) string {
	if h.Host.Model != 0 && holdsDeviceCode(source) {
		return kind + " with device IR"
	}
	return kind
}

func (h *host) compile(step planner.Step, source, output planner.File) {
	tool := "cc1"
	if source.Type == options.Fortran {
		tool = "f951"
	} else if source.Type.IsCXX() {
		tool = "cc1plus"
	}
	stores := step == planner.Compile && h.last != link && holdsDeviceCode(source.Type)
	actsOn := func(w planner.Word, t options.Target) bool {
		if devices, ok := h.forDevices[w.Text]; ok {
			return stores && slices.Contains(devices, t)
		}
		return !t.Device || stores && len(w.From) > 0 && isStored(w.From[0], h.Release)
	}
	h.run(planner.Job{Step: step, Target: h.Host, Inputs: []planner.File{source}, Outputs: []planner.File{output}}, tool, h.compiler, actsOn)
}

// run adds a job whose words are its options, its inputs, and -o with its output.
func (b *builder) run(j planner.Job, tool string, words planner.Words, actsOn func(planner.Word, options.Target) bool) {
	var files planner.Words
	files.AddFiles("", j.Inputs...)
	if output := j.Outputs[0]; output.Name != "" && output.Name != "-" {
		files.Add(output.Arg, "-o", output.Name)
	}
	b.Add(j, planner.Line{Program: tool, Runs: []planner.Words{words, files}, ActsOn: actsOn})
}

// link adds the host's link, which takes each device's image in an object.
func (h *host) link(inputs, embedded []planner.File) {
	program := h.names.result("a.out", options.Image, h.Host, "")
	var files planner.Words
	files.Add(program.Arg, "-o", program.Name)
	for _, f := range inputs {
		if f.Name != "" {
			files.AddFiles("", f)
		} else {
			files.Add(f.Arg, f.Arg.RenderAsInput()...)
		}
	}
	files.AddFiles("", embedded...)
	if h.Host.Model != 0 {
		files.AddFrom(modelFlags(h.Command), "-lgomp")
	}
	h.Add(planner.Job{Step: planner.Link, Target: h.Host, Inputs: slices.Concat(inputs, embedded), Outputs: []planner.File{program}}, planner.Run("collect2", h.linker, files))
}

// modelFlags returns the -fopenmp and -fopenacc that count.
func modelFlags(c *options.Command) (flags options.Args) {
	for _, name := range [...]string{"openmp", "openacc"} {
		if a := c.Globals.Last("-f"+name, "-fno-"+name); a.Is("-f" + name) {
			flags = append(flags, a)
		}
	}
	return flags
}

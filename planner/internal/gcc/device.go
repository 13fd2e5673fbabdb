package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
)

// embed is the step of mkoffload: a device's image to an object of the host's.
const embed planner.Step = "embed"

// A device is one target's pipeline under construction.
type device struct {
	*builder
	target options.Target
	given  []option // what its driver gets: the host's options, then its own
}

// A flavour is what differs between the pipelines of the two targets.
type flavour struct {
	assembly, object, image string // what each file holds
	suffixes                [3]string
	kind                    planner.ImageKind
}

var (
	nvptx  = flavour{"PTX", "PTX", "linked PTX", [...]string{".mkoffload.s", ".mkoffload.o", ".mkoffload"}, planner.PTX}
	amdgcn = flavour{"assembly", "object", "code object", [...]string{".mkoffload.1.s", ".mkoffload.2.o", ".mkoffload.hsaco"}, planner.Code}
)

func flavourOf(triple options.Triple) flavour {
	if triple.IsNVPTX() {
		return nvptx
	}
	return amdgcn
}

// buildDevice adds a target's jobs, and returns the object that holds its image.
func (b *builder) buildDevice(t options.Target, objects []planner.File) planner.File {
	d := &device{builder: b, target: t, given: slices.Concat(b.fromHost(t), optionsFor(b.Command, t))}
	f, assembler := flavourOf(t.Triple), d.amdAssemblerWords
	if t.Triple.IsNVPTX() {
		assembler = d.ptxAssemblerWords
	}
	base := b.names.forDevice(t)
	assembly := b.names.between(base+f.suffixes[0], options.Assembly, t, f.assembly)
	object := b.names.between(base+f.suffixes[1], options.Object, t, f.object)
	image := b.names.between(base+f.suffixes[2], options.Image, t, f.image)
	embedded := b.names.between(base+".o", options.Object, b.Host, "object with the image")

	b.run(d.job(planner.Generate, assembly, objects...), d.tool("lto1"), b.lto1Words(t, d.given), nil)
	b.run(d.job(planner.Assemble, object, assembly), d.tool("as"), assembler(), nil)
	b.Add(d.job(planner.Link, image, object), planner.Run(d.tool("ld"), d.linkerWords(object, image)))
	b.run(d.job(embed, embedded, image), d.tool("mkoffload"), nil, nil)
	b.Images = append(b.Images, imageOf(b.Command, t, f.kind))
	return embedded
}

func (d *device) tool(name string) string { return "accel/" + string(d.target.Triple) + "/" + name }

func (d *device) job(step planner.Step, output planner.File, inputs ...planner.File) planner.Job {
	return planner.Job{Step: step, Target: d.target, Inputs: inputs, Outputs: []planner.File{output}}
}

func (d *device) ptxAssemblerWords() (words planner.Words) {
	for _, o := range d.given {
		if o.read && o.arg.Is("-Wa,") {
			words.Add(o.arg, o.arg.Values...)
		}
	}
	return words
}

func (d *device) linkerWords(object, image planner.File) (words planner.Words) {
	amd := d.target.Triple.IsAMDGPU()
	if amd {
		words.Add(nil, "--pie", "--export-dynamic")
	}
	words.Add(image.Arg, "-o", image.Name)
	words.AddFiles("", object)
	if amd {
		words.Add(nil, "-lgomp")
	}
	for _, o := range d.given {
		switch {
		case o.read && o.arg.In(class.LinkerInput):
			words.Add(o.arg, o.arg.RenderAsInput()...)
		case o.read && o.arg.Is("-L"):
			words.Add(o.arg, "-L"+o.arg.Value())
		}
	}
	words = append(words, d.hostLibraries()...)
	if !amd {
		words.Add(nil, "-lgomp")
	}
	words.Add(nil, "-lgcc")
	if debug := slices.IndexFunc(d.given, func(o option) bool { return strings.HasPrefix(o.canonical(), "-g") }); debug >= 0 && !amd {
		words.Add(d.given[debug].arg, "-lg")
	}
	words.Add(nil, "-lc", "-lgcc")
	return words
}

package saved

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// restore rebuilds the plan that a document describes.
func (d *Document) restore() *compilers.Result {
	c := options.NewCommand(options.Invocation{Release: d.knownRelease(), Fork: d.Approximates, Host: options.Triple(d.Host), Place: -1})
	if d.Driver == "new" {
		c.Details = clang.Details{NewDriver: true}
	}
	for _, t := range d.Targets {
		c.Targets = append(c.Targets, target(modelNamed(t.Model), true, t.Triple, t.ID))
		c.Host.Model |= modelNamed(t.Model)
	}
	b := compilers.Start(c, nil)
	for _, j := range d.Jobs {
		j.addTo(b)
	}
	for _, i := range d.Images {
		b.Images = append(b.Images, planner.Image{Kind: i.Kind, Target: imageTarget(c, i.Target), Source: i.Source, NeedsLink: i.NeedsLink, DefaultXNACK: i.DefaultXNACK})
	}
	if d.Toolchain != nil && d.Toolchain.Fails != "" {
		b.ToolFails = &planner.Fault{Why: d.Toolchain.Fails, Fix: "plan the command itself to see the fix"}
	}
	d.caveats().restore(b.Plan)
	r := &compilers.Result{Plan: b.Plan}
	for _, x := range d.Diagnostics {
		r.Diagnostics = append(r.Diagnostics, x.restore())
	}
	return r
}

// knownRelease returns the document's release, or else the newest of its compiler.
func (d *Document) knownRelease() *release.Profile {
	name, _, _ := strings.Cut(d.Release, "-")
	for _, f := range release.Families() {
		if strings.HasPrefix(f.Newest().String(), name+"-") {
			return cmp.Or(release.Lookup(d.Release), f.Newest())
		}
	}
	return release.Newest()
}

func (x Diagnostic) restore() diag.Diagnostic {
	d := diag.Diagnostic{Severity: x.Severity, Code: x.Code, Group: x.Group, Message: x.Message, Notes: x.Notes, Arg: x.Arg}
	for _, fix := range x.Fixes {
		d.Offer(diag.Fix(fix))
	}
	return d
}

func (j Job) addTo(b *planner.Builder) {
	t := target(0, j.Side == "device", j.Triple, j.Target)
	if t.Device {
		t.Model = b.Host.Model
	}
	job := planner.Job{Step: planner.Step(j.Step), Target: t}
	for _, name := range j.Inputs {
		f := planner.File{Name: name}
		if b.Maker(f) == nil {
			f.Arg = &options.Arg{Values: []string{name}, Words: []string{name}}
		}
		job.Inputs = append(job.Inputs, f)
	}
	for _, name := range j.Outputs {
		job.Outputs = append(job.Outputs, planner.File{Name: name, Type: options.Object, Target: t})
	}
	var words planner.Words
	words.Add(nil, j.Argv[1:]...)
	added := b.Add(job, planner.Run(j.Argv[0], words))
	added.Source = j.Source
	added.Needs = slices.DeleteFunc(slices.Clone(j.Needs), func(id int) bool { return id < 0 || id >= added.ID })
}

func modelNamed(name string) (model options.Model) {
	for m := options.CUDA; m <= options.OpenACC; m <<= 1 {
		if slices.Contains(strings.Split(name, "-"), m.String()) {
			model |= m
		}
	}
	return model
}

func target(model options.Model, device bool, triple, arch string) options.Target {
	id, _ := gpu.ParseID(arch) // a CPU has no ID
	return options.Target{Model: model, Device: device, Triple: options.Triple(triple), ID: id, Arch: arch}
}

// imageTarget returns the target that an image is named after, as [planner.Image.String] names it.
func imageTarget(c *options.Command, name string) options.Target {
	name = strings.Replace(name, "compute_", "sm_", 1)
	if i := slices.IndexFunc(c.Targets, func(t options.Target) bool { return t.Name() == name }); i >= 0 {
		return c.Targets[i]
	}
	if id, err := gpu.ParseID(name); err == nil {
		return options.DeviceFor(id)
	}
	return target(c.Host.Model, true, name, "")
}

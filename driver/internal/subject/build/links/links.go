// Package links follows the objects of a build into its links. A link's own
// line does not tell what it builds, nor a compile's what becomes of its code.
package links

import (
	"iter"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Ledger gathers the parts of a build's commands. The zero Ledger is empty.
type Ledger struct {
	plain   []report.File // the results that hold nothing for a device link
	written []file        // the others
	links   []*link

	files map[string]file // by path; most databases have no links, and never need it
	last  replanned       // neighbouring links mostly have one cache key
}

// A file is the result of one command.
type file struct {
	name, source report.File
	object       *Object
	members      []string // the paths of the objects that it holds
	linked       []string // the paths of the inputs whose device code it holds, linked
}

// Add adds the part of a command, which may run no compiler.
func (l *Ledger) Add(c *build.Command, part Part) {
	f := file{name: c.Result(), source: c.File, object: part.Object}
	for _, member := range c.Members {
		f.members = append(f.members, c.Path(member))
	}
	if part.link != nil {
		k := part.link.of(c)
		if l.links = append(l.links, k); !k.final && k.Links {
			f.linked = k.inputs
		} else if !k.final {
			f.members = k.inputs
		}
	}
	if f.object != nil || f.members != nil || f.linked != nil {
		l.written = append(l.written, f)
	} else if c.Output != "" || c.Compiles() {
		l.plain = append(l.plain, f.name)
	}
}

// of returns the link of one of the commands that share it.
func (k link) of(c *build.Command) *link {
	if k.command = c; k.named == nil {
		k.named = c.LinkerInputs()
	}
	for _, name := range k.named {
		k.inputs = append(k.inputs, c.Path(name))
	}
	return &k
}

// A Link is a link, with what the build knows of its inputs.
type Link struct {
	planner.Linkage // as with its objects' flags
	File            report.File
	Inputs          []Input  // the objects whose device code is still to be linked
	Foreign         []string // the paths of its objects that no command of the build writes

	// At most one of these is set.
	Fault  *Fault
	Unread *report.Cause // why it is not known what becomes of the inputs
	Plan   *planner.Plan // its plan with its objects' flags, if it chooses what is built
}

// A Fault is why a link leaves no device code that a GPU could load.
type Fault struct {
	Code     diag.Code
	Why, Fix string
}

// An Input is an object of a link.
type Input struct {
	*Object
	Source    report.File
	InLibrary bool
}

// Links yields every link, once all commands have been added.
func (l *Ledger) Links() iter.Seq[*Link] {
	return func(yield func(*Link) bool) {
		if len(l.links) == 0 {
			return
		}
		l.files = make(map[string]file, len(l.plain)+len(l.written))
		for _, name := range l.plain {
			l.files[name.Path()] = file{}
		}
		for _, f := range l.written {
			l.files[f.name.Path()] = f
		}
		for _, k := range l.links {
			if !yield(l.resolve(k)) {
				return
			}
		}
	}
}

func (l *Ledger) resolve(k *link) *Link {
	r := &Link{Linkage: k.Linkage, File: k.command.File, Inputs: l.waiting(k)}
	for _, path := range k.inputs {
		if _, ok := l.files[path]; !ok && build.IsObject(path) {
			r.Foreign = append(r.Foreign, path)
		}
	}
	missed := slices.IndexFunc(r.Inputs, func(in Input) bool { return !k.Links || in.Form != k.Form })
	switch {
	case len(r.Inputs) == 0 && !(k.PicksTargets && k.forGPU):
	case !k.planned:
		_, cause := k.command.Understand()
		r.Unread = &report.Cause{Message: "a link takes relocatable device code, and " + cause.Message}
	case missed >= 0 && k.final:
		r.Fault = unlinked(k, r.Inputs[missed].Object)
	case missed < 0 && modelsOf(r.Inputs) == options.OpenMP|options.OpenACC:
		r.Fault = twoModels
	case missed < 0 && (k.PicksArchs || k.PicksTargets):
		l.replan(r, k.command)
	}
	return r
}

// A replanned is the plan of the links with one cache key, or why they have none.
type replanned struct {
	key   string
	plan  *planner.Plan
	cause *report.Cause
}

// replan plans a link again, after the flags that its objects hand to it.
func (l *Ledger) replan(r *Link, c *build.Command) {
	c = c.After(storedIn(r.Inputs))
	if key := c.CacheKey(nil); key.Text != l.last.key {
		l.last = build.Guarded(c.WithStandIns(key), func(c *build.Command) replanned {
			result, cause := c.Understand()
			if cause != nil {
				return replanned{key.Text, nil, cause}
			}
			return replanned{key.Text, result.Plan, nil}
		})
	}
	if r.Unread = l.last.cause; r.Unread != nil {
		return
	}
	r.Plan = new(*l.last.plan)
	if r.Linkage = r.Plan.Compiler.Linkage(r.Plan); r.PicksArchs {
		r.dropEmptyImages()
	}
}

func storedIn(inputs []Input) (stored []string) {
	// Of equal flags the last one counts.
	for _, in := range slices.Backward(inputs) {
		for _, flag := range slices.Backward(in.Stored) {
			stored = append(stored, flag)
		}
	}
	stored = spell.Distinct(stored)
	slices.Reverse(stored)
	return stored
}

// waiting returns the objects of a link and of its libraries that no other of its inputs has linked.
func (l *Ledger) waiting(k *link) (inputs []Input) {
	paths := l.withMembers(k.inputs)
	linked := map[string]bool{}
	for _, path := range paths {
		for _, input := range l.withMembers(l.files[path].linked) {
			linked[input] = true
		}
	}
	own := len(spell.Distinct(slices.Clone(k.inputs)))
	for i, path := range paths {
		if f := l.files[path]; f.object != nil && !linked[path] {
			inputs = append(inputs, Input{f.object, f.source, i >= own})
		}
	}
	return inputs
}

// withMembers returns some files and then their members, each once.
func (l *Ledger) withMembers(paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	all := spell.Distinct(slices.Clone(paths))
	for _, path := range all {
		all = append(all, l.files[path].members...)
	}
	return spell.Distinct(all)
}

// unlinked is the fault of a link that does not take an object's code.
func unlinked(k *link, o *Object) *Fault {
	how, fix := "plans no device link", o.HowToLink
	if k.obstacle != nil {
		how, fix = k.obstacle.Why, k.obstacle.Fix
	} else if k.Links {
		how = "looks for " + k.Form + ", and not for " + o.Form
	} else if k.forGPU && k.Form == o.Form && !slices.ContainsFunc(k.inputs, build.IsObject) {
		fix += ", and name an object; libraries alone start no device link"
	}
	return &Fault{diag.RDCMismatch, "a link takes relocatable " + o.Model.Title() + " device code, but " + how, fix}
}

var twoModels = &Fault{
	diag.LinkFails, "a link takes both OpenMP and OpenACC device code, and will fail",
	"device code is built for one of the two; link them into separate libraries",
}

func modelsOf(inputs []Input) (models options.Model) {
	for _, in := range inputs {
		models |= in.Model
	}
	return models
}

// dropEmptyImages keeps the images for which every object has code.
func (r *Link) dropEmptyImages() {
	r.Plan.Images = slices.DeleteFunc(slices.Clone(r.Plan.Images), func(i planner.Image) bool {
		return slices.ContainsFunc(r.Inputs, func(in Input) bool { return !Serves(in.Images, i.Target) })
	})
}

// Serves reports whether a device link finds code for a target among an object's
// images. It chooses as a GPU would, and can compile IR for a later arch as it can PTX.
func Serves(images []planner.Image, t options.Target) bool {
	if slices.ContainsFunc(images, func(i planner.Image) bool { return i.Target.ID == t.ID }) {
		return true
	}
	images = slices.Clone(images)
	for i := range images {
		if images[i].Kind == planner.LTO {
			images[i].Kind = planner.PTX
		}
	}
	if t.ID.Processor == nil {
		return false
	}
	_, ok := load.Loads(images, t.ID)
	return ok
}

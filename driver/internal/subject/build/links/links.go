package links

import (
	"cmp"
	"path"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Link is a link, with what the build knows of its inputs.
type Link struct {
	planner.Linkage // as with its objects' flags
	File            report.File
	Inputs          []Input  // the objects whose device code is still to be linked
	Foreign         []string // the paths of objects that it takes and no command of the build writes
	// Generated are the sources whose code it generates itself, unless an earlier link has done so.
	Generated report.Files
	// Missing says that there is no such link. File is then a source that needs one, and Unread is set.
	Missing bool
	// ByName says that a library with device code is known only by its name. See [FoundByName].
	ByName bool

	// At most one of these is set.
	Fault  *Fault
	Unread *report.Cause // why it is not known what becomes of the inputs
	Plan   *planner.Plan // its plan with its objects' flags, if it chooses what is built

	ledger        *Ledger
	link          *link
	gathered      []Input // the Inputs, before those that it does not link were left out
	hasLinkedCode bool
}

// A Fault is why a link leaves no device code that a GPU could load.
type Fault struct {
	Code     diag.Code
	Why, Fix string
}

// An Input is an object of a link, or like objects of one of its libraries.
type Input struct {
	*Batch
	Source    report.File // of the first of them
	InLibrary bool

	from     *file // as the link names it
	hostOnly bool
}

func (l *Ledger) resolve(k *link) *Link {
	r := &Link{File: k.name, ledger: l, link: k}
	r.hasLinkedCode = l.gather(k, r)
	r.gathered = r.Inputs
	l.decide(k, r)
	if r.Plan != nil && r.PicksTargets {
		for _, in := range r.Inputs {
			if !in.generated {
				in.generated, r.Generated = true, append(r.Generated, in.Sources()...)
			}
		}
	}
	return r
}

// decide works out what a link makes of the inputs that have been gathered.
func (l *Ledger) decide(k *link, r *Link) {
	r.Linkage = k.Linkage
	missed := slices.IndexFunc(r.Inputs, func(in Input) bool { return !k.Links || in.Form != k.Form || in.hostOnly && k.PicksArchs })
	merged := slices.IndexFunc(r.Inputs, func(in Input) bool { return in.from.contents.merged != "" })
	switch {
	case r.Unread != nil, len(r.Inputs) == 0 && !(k.PicksTargets && k.forGPU):
	case k.unknown:
		_, cause := k.command.Understand()
		r.Unread = &report.Cause{Message: "a link takes relocatable device code, and " + cause.Message}
	case missed >= 0 && k.makes == program:
		r.Fault = unlinked(k, r.Inputs[missed], r.hasLinkedCode)
	case merged >= 0 && k.PicksArchs:
		r.Fault = mergedObjects(r.Inputs[merged])
	case modelsOf(r.Inputs) == options.OpenMP|options.OpenACC:
		r.Fault = twoModels
	case k.PicksArchs || k.PicksTargets:
		// What the device link of an object misses, the link of the program reports.
		r.Inputs = slices.DeleteFunc(slices.Clone(r.Inputs), func(in Input) bool { return in.Form != k.Form || in.hostOnly && k.PicksArchs })
		l.replan(r, k.command)
	}
}

// gather finds the objects of a link and of its libraries that no other of its inputs
// has linked. It reports whether some input is the result of a device link.
func (l *Ledger) gather(k *link, r *Link) (hasLinkedCode bool) {
	var files []*file
	var sets []*fileSet
	hostOnly := map[*file]bool{} // if every mention of the file is for the host's linker
	for _, o := range k.operands {
		f := l.find(o)
		if f == nil {
			if isForeign(o) {
				r.Foreign = append(r.Foreign, o.paths[0])
			}
			r.Unread = cmp.Or(r.Unread, l.doubtOf(o))
			continue
		}
		r.ByName = r.ByName || l.findByPath(o) == nil && l.contentsOf(f).hasDeviceCode()
		if k.makes == program || !o.hostOnly {
			l.take(f)
		}
		if only, seen := hostOnly[f]; seen {
			hostOnly[f] = only && o.hostOnly
			continue
		}
		hostOnly[f], files = o.hostOnly, append(files, f)
		c := l.contentsOf(f)
		if c.linked != nil {
			sets = append(sets, c.linked)
		}
		if c.foreign != "" {
			r.Foreign = append(r.Foreign, c.foreign)
		}
	}
	sets = fewSets(sets)
	for _, f := range files {
		if len(f.contents.waiting) == 0 || covered(f, sets) {
			continue
		}
		for _, b := range f.contents.waiting {
			if first := l.firstUnlinked(b, sets); first != nil {
				r.Inputs = append(r.Inputs, Input{b, first.source, f.makes == archive, f, hostOnly[f]})
			}
		}
	}
	return len(sets) > 0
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

// unlinked is the fault of a link that does not take an object's code.
func unlinked(k *link, in Input, hasLinkedCode bool) *Fault {
	name := path.Base(in.from.path)
	how, fix := "plans no device link", in.HowToLink
	switch {
	case k.obstacle != nil:
		how, fix = k.obstacle.Why, k.obstacle.Fix
	case k.Links && in.Form != k.Form:
		how = "looks for " + k.Form + ", and not for " + in.Form
	case k.Links:
		how, fix = "only the host's linker sees it", "name "+name+" by its path, outside -Xlinker and -Wl, so that the device link sees it too"
	case hasLinkedCode:
		how, fix = "its device link was not given all of that code", "give "+name+" to the device link too"
	case k.forGPU && k.Form == in.Form && !slices.ContainsFunc(k.operands, func(o operand) bool { return !o.byName && build.IsObject(o.paths[0]) }):
		fix += ", and name an object; libraries alone start no device link"
	}
	return &Fault{diag.RDCMismatch, "a link takes relocatable " + in.Model.Title() + " device code, but " + how, fix}
}

// mergedObjects is the fault of a device link that reads one object's code from each file.
// nvlink loses the rest in silence, and Clang's legacy driver fails.
func mergedObjects(in Input) *Fault {
	return &Fault{
		diag.RDCMismatch, "a device link takes an object that 'ld -r' made of several with relocatable " + in.Model.Title() + " device code, and cannot read them all",
		"give it the objects of " + path.Base(in.from.contents.merged) + " themselves, or put them into a static library",
	}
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

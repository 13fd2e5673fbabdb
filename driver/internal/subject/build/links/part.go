package links

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Part is what one command gives to the links of a build. It is all that is kept of its plan.
// That of a compiler names no file, so commands with one cache key can share it.
type Part struct {
	Object *Object   // nil unless its result holds device code that is still to be linked
	link   *linker   // nil unless it is a compiler that takes objects
	tools  []toolRun // if it runs no compiler
}

// IsLink reports whether the command is a compiler that takes objects.
func (p Part) IsLink() bool { return p.link != nil }

// An Object is device code that waits for a link.
type Object struct {
	planner.Linkage
	Model   options.Model
	Targets []options.Target
	Images  []planner.Image

	assumed *release.Profile // its compiler's release, if nothing names it
	key     string           // equal for objects that every link treats alike
}

// A linker says how a command treats the objects that it takes.
type linker struct {
	planner.Linkage
	makes    product
	unknown  bool // its compiler is not modelled, and may have a device link
	forGPU   bool
	isNVCC   bool
	assumed  *release.Profile // its release, if nothing names it
	obstacle *planner.Fault   // as [planner.Plan.NoDeviceLink]
}

// Of returns the part of a command that was planned. An object counts only if
// the command asks for GPU code, since GCC stores IR for any OpenMP source.
func Of(c *build.Command, p *planner.Plan, forGPU bool) (part Part) {
	linksHost := slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool { return j.Step == planner.Link && !j.Target.Device })
	if len(p.Unread()) > 0 || linksHost && slices.ContainsFunc(c.Args(), func(word string) bool { return word != c.Output && mayNameInput(word) }) {
		k := &linker{Linkage: p.Compiler.Linkage(p), forGPU: forGPU, isNVCC: p.Release.Family == release.NVCC, assumed: assumedRelease(p), obstacle: p.NoDeviceLink}
		switch partial := isPartial(c); {
		case partial && k.isNVCC: // it links the device code only in part, and another device link must follow
			k.makes, k.Linkage = archive, planner.Linkage{}
		case linksHost && !partial:
			k.makes = program
		case k.Links:
			k.makes = linkedObject
		case partial:
			k.makes = mergedObject
		default:
			k.makes = archive
		}
		part.link = k
	}
	if forGPU && p.NoDeviceLink == nil && slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.NeedsLink && i.Target.Device }) {
		part.Object = objectOf(p)
	}
	return part
}

func objectOf(p *planner.Plan) *Object {
	o := &Object{Linkage: p.Compiler.Linkage(p), Model: p.Images[0].Target.Model, Targets: p.Targets, Images: p.Images, assumed: assumedRelease(p)}
	o.key = fmt.Sprint(p.DefaultRelease, o.Form, o.Model, o.HowToLink, o.Stored, spell.Names(o.Asks), spell.Names(o.Targets), spell.Names(o.Images))
	return o
}

// OfHostCode returns the part of a command that asks for no GPU code, or whose
// compiler is not modelled. It plans only what may be a link.
func OfHostCode(c *build.Command) Part {
	if c.IsOther() {
		return Part{tools: toolRuns(c)}
	}
	stopsEarly := func(word string) bool { return word == "-c" || word == "/c" || word == "-S" || word == "-E" }
	if !c.Compiles() || slices.ContainsFunc(c.Args(), stopsEarly) || !slices.ContainsFunc(c.Args(), mayNameInput) {
		return Part{}
	}
	if c.IsModelled() {
		if result, cause := c.Understand(); cause == nil {
			return Of(c, result.Plan, false)
		}
	}
	k := &linker{unknown: !isPlainLink(c)}
	if isPartial(c) {
		k.makes = mergedObject
	}
	return Part{link: k}
}

// isPlainLink reports whether a link is by the system's compiler, with no flag that could start a device link.
func isPlainLink(c *build.Command) bool {
	return c.Kind == options.Guessed && (c.Name == "cc" || c.Name == "c++") &&
		!slices.ContainsFunc(c.Args(), func(word string) bool { return spell.HasPrefix(word, "-fopenmp", "-fopenacc", "--offload", "--config") })
}

func isPartial(c *build.Command) bool {
	return slices.ContainsFunc(linkerWords(c.Args()), func(w word) bool { return asksForObject(w.text) })
}

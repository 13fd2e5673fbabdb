package load

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// Many libraries hold general kernels for all their GPUs, and beside them tuned kernels
// for a few. They ask which GPU is present, and never launch the kernels of another. A
// source that was built for the wrong archs also leaves a container with too few. This
// file tells the two apart; docs/runs-on.md gives the rule and the libraries it was tried on.

// A library says which GPUs each set of a file is for.
type library struct {
	reach map[*planner.Image]reach // by the first image of each set
	// tiled says that no GPU is served by all the narrow sets that have plain code.
	// One mistake does not cause that.
	tiled bool
	// vendors says that the file is one of NVIDIA's that are known to choose by GPU.
	vendors bool
}

// A reach is the GPUs of one set.
type reach struct {
	serves  []*gpu.Processor
	madeFor []*gpu.Processor // those that its archs name
	// specific says that it has only code such as sm_90a, which nobody builds by accident.
	specific bool
}

// maxSurveyed limits the distinct lists of archs in a file, so that comparing them stays
// fast. cuDNN has about 35. With more, every container counts as needed.
const maxSurveyed = 200

func surveyLibrary(c Code) (l library) {
	sets := slices.DeleteFunc(c.allSets(), func(s Set) bool { return len(s.Images) == 0 })
	if len(sets) < 2 || len(sets) > maxSurveyed {
		return l
	}
	l.reach = map[*planner.Image]reach{}
	var wanted []*gpu.Processor
	for _, s := range sets {
		r := c.reachOf(s)
		l.reach[&s.Images[0]], wanted = r, append(wanted, r.madeFor...)
	}
	common := gpu.All()
	for _, r := range l.reach {
		if !r.specific && len(r.serves) > 0 && !containsAll(r.serves, wanted) {
			common = slices.DeleteFunc(common, func(p *gpu.Processor) bool { return !slices.Contains(r.serves, p) })
		}
	}
	l.tiled = len(common) == 0
	return l
}

func (c Code) reachOf(s Set) reach {
	r := reach{specific: !slices.ContainsFunc(s.Images, func(i planner.Image) bool {
		return i.Target.ID.Processor == nil || i.Target.ID.Processor.Variant == gpu.Baseline
	})}
	// PTX beside machine code is a fallback, and says nothing of what the set is for.
	named := slices.DeleteFunc(slices.Clone(s.Images), NeedsJIT)
	if len(named) == 0 {
		named = s.Images
	}
	for _, p := range gpu.All() {
		if !p.IsHardware() || !slices.ContainsFunc(modes(gpu.ID{Processor: p}), func(mode gpu.ID) bool { return c.best(s.Images, mode) >= 0 }) {
			continue
		}
		r.serves = append(r.serves, p)
		if slices.ContainsFunc(named, func(i planner.Image) bool {
			return isFor(i, p) || p.Vendor == gpu.NVIDIA && capability(i) == p.Capability
		}) {
			r.madeFor = append(r.madeFor, p)
		}
	}
	return r
}

// capability returns the compute capability of an image, or 0 if it is not NVIDIA's.
func capability(i planner.Image) int {
	if p := i.Target.ID.Processor; p != nil {
		return p.Capability
	}
	return 0
}

func containsAll(list, wanted []*gpu.Processor) bool {
	return !slices.ContainsFunc(wanted, func(p *gpu.Processor) bool { return !slices.Contains(list, p) })
}

func (l library) choosesByGPU() bool { return l.tiled || l.vendors }

// isOptional reports whether a GPU can do without a set that has no image for it.
func (l library) isOptional(narrow Set, loaded []choice) bool {
	if len(narrow.Images) == 0 {
		return l.vendors && len(loaded) > 0 // nvprune has taken the kernels of other GPUs
	}
	n, surveyed := l.reach[&narrow.Images[0]]
	if !surveyed {
		return false
	}
	hasGeneral, hasOwn := false, false
	for _, c := range loaded {
		other := l.reach[&c.set.Images[0]]
		isWider := containsAll(other.serves, n.madeFor) && (n.specific || len(other.madeFor) >= len(n.madeFor))
		hasGeneral = hasGeneral || isWider && !c.isStray()
		hasOwn = hasOwn || other.specific && !slices.ContainsFunc(other.serves, func(p *gpu.Processor) bool { return slices.Contains(n.serves, p) })
	}
	return hasGeneral && (n.specific || l.choosesByGPU() || hasOwn)
}

// isStray reports whether the GPU takes PTX, and is older than all the machine code beside it.
// One such container does not make a library for newer GPUs work on an old one.
func (c choice) isStray() bool {
	code := slices.DeleteFunc(slices.Clone(c.set.Images), NeedsJIT)
	hasOlder := slices.ContainsFunc(code, func(i planner.Image) bool { return capability(i) <= c.capability })
	return NeedsJIT(c.image()) && len(code) > 0 && !hasOlder
}

// vendorLibraries start the names of NVIDIA's libraries that choose their kernels by GPU. Their
// containers do not always show it: those of cuSOLVER look like four sources with too few archs.
var vendorLibraries = [...]string{"cublas", "cudnn", "cufft", "cusolver", "cusparse", "cutensor", "nccl"}

// IsVendorLibrary reports whether a file's name is that of such a library, as NVIDIA or a wheel spells it.
func IsVendorLibrary(file string) bool {
	name := strings.TrimPrefix(path.Base(strings.ReplaceAll(file, `\`, "/")), "lib")
	// What follows the first word tells libcudnn_cnn.so.9 from somebody's cudnn_test.
	for _, start := range &vendorLibraries {
		if rest, ok := strings.CutPrefix(name, start); ok {
			_, version, _ := strings.Cut(rest, ".so.")
			return version != "" || strings.HasSuffix(rest, "_static.a") || strings.Contains(rest, "64_") && strings.HasSuffix(rest, ".dll")
		}
	}
	return false
}

// Named returns the code of a file, with what the file's name tells.
func (c Code) Named(file string) Code {
	c.library.vendors = IsVendorLibrary(file)
	return c
}

package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/release"
)

// The forms of code, by the words that start their names.
const (
	machine = "sm"
	virtual = "compute"
	lto     = "lto"
)

// archSets are the values of -arch that stand for several GPUs.
var archSets = []string{"all", "all-major", "native"}

// A code is a name such as sm_80, compute_80 or lto_80.
type code struct {
	form   string
	target options.Target
}

// parseCode reads a name, and reports whether the release has it.
func parseCode(name string, r *release.Profile) (code, bool) {
	form, number, _ := strings.Cut(name, "_")
	c := code{form, device("sm_" + number)}
	p := c.target.ID.Processor
	return c, (form == machine || form == virtual || form == lto) && p != nil && p.KnownTo(r)
}

// isPlanned reports whether a code is planned although the emulated release lacks it. That is
// so if the named toolkit is outside the modelled ones: the GPU table then says whether it has the arch.
func isPlanned(c code, inv *options.Invocation) bool {
	p := c.target.ID.Processor
	isName := (c.form == machine || c.form == virtual || c.form == lto) && p != nil
	return isName && inv.Beyond != "" && (inv.Newer || gpu.Lookup(p.Name) != nil)
}

// isReal reports whether some release has a code.
func (c code) isReal() bool {
	return gpu.Lookup(c.target.Arch) != nil && slices.Contains([]string{machine, virtual, lto}, c.form)
}

// mayBeRemoved reports whether the command line has a list that could take a code away.
// Whether the release lacks the code is then decided once the lists are read.
func mayBeRemoved(c code, inv *options.Invocation) bool {
	return c.isReal() && slices.ContainsFunc(inv.Words, func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "-"), "no-offload") })
}

// device returns the target of a name. It has no ID if no GPU could have the name.
func device(name string) options.Target {
	return options.Target{Model: options.CUDA, Device: true, Triple: options.NVPTX64, ID: gpu.ID{Processor: cmp.Or(gpu.Lookup(name), gpu.Unlisted(name))}, Arch: name}
}

// baseline returns sm_90 for sm_90a.
func baseline(t options.Target) options.Target { return device(strings.TrimRight(t.Arch, "af")) }

// every returns the GPUs of -arch=all or all-major in order, and the one whose PTX is embedded.
func every(majorOnly bool, r *release.Profile) (all []options.Target, newestMajor options.Target) {
	return everyIn(gpu.CUDAVersion(100*r.Number+r.Minor), majorOnly)
}

func everyIn(toolkit gpu.CUDAVersion, majorOnly bool) (all []options.Target, newestMajor options.Target) {
	for _, p := range gpu.All() {
		if p.Variant != gpu.Baseline || !p.InToolkit(toolkit) {
			continue
		}
		if p.Capability%10 == 0 {
			newestMajor = device(p.Name)
		}
		if p.Capability%10 == 0 || !majorOnly || len(all) == 0 {
			all = append(all, device(p.Name))
		}
	}
	return all, newestMajor
}

// thor has the major number of the family sm_100f, and is no member of it.
const thor = 101

// compatible reports whether nvcc makes a code from the PTX of a virtual arch.
func compatible(arch *gpu.Processor, c code, r *release.Profile) bool {
	p := c.target.ID.Processor
	sameMajor := p.Capability/10 == arch.Capability/10
	switch {
	case c.form == virtual:
		return p == arch
	case p.Capability < arch.Capability:
		return false
	case arch.Variant == gpu.ExactVariant:
		return p.Variant == gpu.ExactVariant
	case arch.Variant == gpu.FamilyVariant:
		return sameMajor && (p.Capability == thor) == (arch.Capability == thor) && (c.form == machine || p.Variant == gpu.FamilyVariant)
	}
	return p.Variant != gpu.FamilyVariant || sameMajor || r.HasNVCC(trait.NVCCMakesFamilyCodeFromOlderPTX)
}

// A request is a code that the command asks for.
type request struct {
	nvcc.Gencode
	fromArch bool // -arch or -code asked, and those come before any -gencode
	batch    int  // the codes of one batch keep their order
	written  string
}

// inOrder returns the codes as nvcc lists them: by virtual arch as these first
// appear, and for each the later batches first.
func inOrder(requests []request) []nvcc.Gencode {
	slices.SortStableFunc(requests, func(a, b request) int { return rank(b.fromArch) - rank(a.fromArch) })
	var archs []options.Target
	var unique []request
	for _, q := range requests {
		if !slices.Contains(archs, q.Arch) {
			archs = append(archs, q.Arch)
		}
		if !slices.ContainsFunc(unique, q.same) {
			unique = append(unique, q)
		}
	}
	slices.SortStableFunc(unique, func(a, b request) int {
		if a.Arch != b.Arch {
			return slices.Index(archs, a.Arch) - slices.Index(archs, b.Arch)
		} else if a.fromArch != b.fromArch {
			return rank(a.fromArch) - rank(b.fromArch)
		}
		return b.batch - a.batch
	})
	codes := make([]nvcc.Gencode, len(unique))
	for i, q := range unique {
		codes[i] = q.Gencode
	}
	return codes
}

func (q request) same(other request) bool {
	return q.Arch == other.Arch && q.Code == other.Code && q.Form == other.Form
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

package options

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Request says which GPU code to build, in no compiler's spelling. Package
// cmdline reads and writes it as flags, and package archlist as a build system's setting.
type Request struct {
	Archs       []Arch // in the order in which they were asked for
	Relocatable bool   // device code is linked across sources
}

// A Form is the form in which GPU code is stored.
type Form uint8

// The forms.
const (
	MachineCode Form = iota
	PTX              // the driver compiles it at load time
	LTO              // nvcc's intermediate code, which a device link compiles
)

// An Arch asks for one image: the code for one GPU, in one form. Equal archs are ==.
type Arch struct {
	ID   gpu.ID
	Form Form
	// From is the older NVIDIA arch that the source is compiled for, as in
	// arch=compute_80,code=sm_86. It is nil if that is the arch itself.
	From *gpu.Processor
}

// Vendor returns the maker of the GPU.
func (a Arch) Vendor() gpu.Vendor { return a.ID.Processor.Vendor }

// As returns the arch of the same GPU in a form, compiled for that GPU itself.
func (a Arch) As(f Form) Arch { return Arch{ID: a.ID, Form: f} }

// Virtual returns the PTX that an NVIDIA arch is made from.
func (a Arch) Virtual() Arch {
	return Arch{ID: gpu.ID{Processor: cmp.Or(a.From, a.ID.Processor)}, Form: PTX}
}

// Name returns "sm_80", "compute_80", "lto_80" or a target ID.
func (a Arch) Name() string {
	prefix := [...]string{MachineCode: "sm_", PTX: "compute_", LTO: "lto_"}[a.Form]
	return strings.Replace(a.ID.String(), "sm_", prefix, 1)
}

// String returns the name, and says so if the code is made from an older arch.
func (a Arch) String() string {
	if a.From != nil {
		return a.Name() + " from " + a.Virtual().Name()
	}
	return a.Name()
}

// Add appends the archs that the request does not have yet.
func (r *Request) Add(archs ...Arch) {
	for _, a := range archs {
		if a.From == a.ID.Processor {
			a.From = nil
		}
		if !r.Has(a) {
			r.Archs = append(r.Archs, a)
		}
	}
}

// Has reports whether the request asks for an arch.
func (r Request) Has(a Arch) bool { return slices.Contains(r.Archs, a) }

// Clashes reports whether an arch is machine code that the request also has with its family's
// features, as sm_100 beside sm_100f. A GPU could load either, so nvcc refuses that.
func (r Request) Clashes(a Arch) bool {
	return a.Form == MachineCode && slices.ContainsFunc(r.Archs, func(b Arch) bool {
		return b.Form == MachineCode && b.Virtual().ID.Processor.Variant == gpu.FamilyVariant && b.ID.Processor.Name == a.ID.Processor.Name+"f"
	})
}

// For returns the part of the request that is for one vendor's GPUs.
func (r Request) For(v gpu.Vendor) Request {
	r.Archs = slices.DeleteFunc(slices.Clone(r.Archs), func(a Arch) bool { return a.Vendor() != v })
	return r
}

// IDs returns the GPUs of the request, each once.
func (r Request) IDs() []gpu.ID {
	var ids []gpu.ID
	for _, a := range r.Archs {
		if !slices.Contains(ids, a.ID) {
			ids = append(ids, a.ID)
		}
	}
	return ids
}

// RequestOf returns the request for one form of some GPUs' code.
func RequestOf(f Form, ids ...gpu.ID) Request {
	var r Request
	for _, id := range ids {
		r.Add(Arch{ID: id, Form: f})
	}
	return r
}

// A Style says for which compiler a request is written.
type Style struct {
	Release *release.Profile
	HIPCC   bool  // the flags go to hipcc, which runs a Clang of this release
	Model   Model // Clang only; 0 means CUDA for NVIDIA's GPUs and HIP for AMD's
	// Details are those of the command that gets the flags. If they are nil, the release's defaults hold.
	Details any
	// Compact lets the codes of one virtual arch share one of nvcc's flags, in
	// brackets. A shell needs quotes around those.
	Compact bool
}

// StyleOf returns the style of flags that are added to a command.
func StyleOf(c *Command) Style {
	return Style{Release: c.Release, HIPCC: c.Invocation.Kind == HIPCC, Model: c.Host.Model, Details: c.Details}
}

// Flags are a request in one compiler's words.
type Flags struct {
	Archs []string // they name the GPUs; nvcc's also say which have PTX
	PTX   []string // Clang's: they say which GPUs have PTX
	Other []string // for relocatable code, and whatever else an arch needs
	Gaps  Gaps
}

// Words returns all the flags.
func (f Flags) Words() []string { return slices.Concat(f.Archs, f.PTX, f.Other) }

// A Gap is a part of a request that a spelling cannot express.
type Gap struct {
	Kind GapKind
	Arch Arch
	Why  string // a clause: "Clang builds machine code for every arch"
}

// A GapKind says how the written form differs from the request.
type GapKind uint8

// The kinds of gap.
const (
	Missing  GapKind = iota // the arch is not built: it is left out, or the compiler refuses it
	Extra                   // the arch is built although nobody asked for it
	Replaced                // other code is built in its place, and runs on the same GPU
)

// String returns the gap as a sentence.
func (g Gap) String() string { return Gaps{g}.String() }

// Gaps list all that a spelling cannot express. If there is none, the spelling reads back as the same archs.
type Gaps []Gap

// Addf records a gap.
func (g *Gaps) Addf(kind GapKind, a Arch, format string, args ...any) {
	*g = append(*g, Gap{kind, a, fmt.Sprintf(format, args...)})
}

// Grouped divides the gaps into those that share their kind and their reason.
func (g Gaps) Grouped() (groups []Gaps) {
	for _, gap := range g {
		i := slices.IndexFunc(groups, func(group Gaps) bool { return group[0].Kind == gap.Kind && group[0].Why == gap.Why })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], gap)
	}
	return groups
}

// String returns a clause for each group of gaps: "cannot write sm_120: it needs nvcc 12.8 or later".
func (g Gaps) String() string {
	var clauses []string
	for _, group := range g.Grouped() {
		var names []string
		for _, gap := range group {
			names = append(names, gap.Arch.String())
		}
		verb := [...]string{Missing: "cannot write", Extra: "this adds", Replaced: "this changes"}[group[0].Kind]
		clauses = append(clauses, fmt.Sprintf("%s %s: %s", verb, strings.Join(names, ", "), group[0].Why))
	}
	return strings.Join(clauses, "; ")
}

// Has reports whether there is a gap of a kind.
func (g Gaps) Has(kind GapKind) bool {
	return slices.ContainsFunc(g, func(gap Gap) bool { return gap.Kind == kind })
}

// Plain returns the request with machine code in the place of the archs that
// only nvcc's own flags can express: LTO code, and code from an older arch.
// It records each change. The writer is named as in "CMake's list".
func (g *Gaps) Plain(r Request, writer string) Request {
	plain := Request{Relocatable: r.Relocatable}
	for _, a := range r.Archs {
		switch {
		case a.Form == LTO:
			g.Addf(Replaced, a, "%s has no name for LTO code, so it builds %s", writer, a.ID)
			a = a.As(MachineCode)
		case a.From != nil:
			g.Addf(Replaced, a, "%s compiles the source for %s itself", writer, a.ID)
			a = a.As(a.Form)
		}
		plain.Add(a)
	}
	return plain
}

// Only returns the part of the request that is for one vendor, and records the rest as missing.
func (g *Gaps) Only(r Request, v gpu.Vendor, why string) Request {
	for _, a := range r.Archs {
		if a.Vendor() != v {
			g.Addf(Missing, a, "%s", why)
		}
	}
	return r.For(v)
}

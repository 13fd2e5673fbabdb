// Package gpu is the table of AMD and NVIDIA processors, and the target IDs
// that name them.
package gpu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu/internal/product"
	"github.com/offdrv/offdrv/options/release"
)

// A Vendor makes processors.
type Vendor string

// The vendors.
const (
	AMD    Vendor = "amd"
	NVIDIA Vendor = "nvidia"
)

// FirstGenericCodeObject is the first version of AMD's code object format that
// can hold a generic target.
const FirstGenericCodeObject = 6

// A Variant says which later GPUs can run code for an NVIDIA processor.
type Variant uint8

// The variants.
const (
	Baseline      Variant = iota // sm_90: later minor versions, and through PTX any later GPU
	FamilyVariant                // sm_100f: later minor versions only, even through PTX
	ExactVariant                 // sm_90a: this compute capability only
)

// A Processor is one row of the GPU table. Rows are shared, compare by pointer,
// and must not be changed.
type Processor struct {
	Name     string      // the canonical name, as --offload-arch takes it
	Aliases  []string    // other names that Clang takes, such as fiji
	Vendor   Vendor      // who makes it
	Family   string      // the architecture's public name in lower case, such as cdna2
	Products []string    // its best-known products in lower case, such as mi250x
	Features []Feature   // the features that a target ID may set
	Releases release.Set // the releases of Clang that accept it in --offload-arch

	// noFeaturesIn holds the releases that know the processor but refuse its features.
	noFeaturesIn release.Set

	nvcc span // the releases of nvcc that take it, as 100*major + minor
	gcc  span // the releases of GCC that take it in -march=

	gccMaps span   // the releases of GCC that take it in -march-map=
	gccName string // what GCC calls it, if not Name

	// AMD only.
	WaveSizes     []int  // the wavefront sizes, the default first
	ELFMach       int    // the machine code in a code object's e_flags
	CoveredBy     string // the generic target whose code it can run
	Generic       bool   // it is a generic target and no hardware
	SPIRV         bool   // it is portable code that is compiled at load time
	FastDenormals bool   // single-precision denormals cost nothing, so OpenCL keeps them
	AlwaysXNACK   bool   // xnack is on whatever the ID says, so the address sanitizer works

	// GCCDefaults is what GCC's code requires with no -mxnack= or -msram-ecc=.
	GCCDefaults Settings

	// NVIDIA only.
	Capability   int         // the compute capability, as 10*major + minor
	Variant      Variant     // the meaning of the name's last letter
	firstCUDA    CUDAVersion // the first toolkit that Clang accepts for it
	lastCUDA     CUDAVersion // the last such toolkit, or 0 if all later ones do
	noLastCUDAIn release.Set // the releases that came out too early to know lastCUDA

	Jetson          bool // it is a Tegra's GPU, which shares no machine code with any other
	OtherCapability int  // the number that the same GPU has in other toolkits, or 0
}

// Toolkits returns the first and last CUDA toolkit that can assemble code for p,
// whatever compiler calls it. The last is 0 if the newest still can.
func (p *Processor) Toolkits() (first, last CUDAVersion) {
	return p.firstCUDA, cmp.Or(p.lastCUDA, CUDAVersion(p.nvcc.last))
}

// CUDARange returns the first and last toolkit that a release accepts for p.
// The last is 0 if there is no upper bound.
func (p *Processor) CUDARange(r *release.Profile) (first, last CUDAVersion) {
	if r.Has(p.noLastCUDAIn) {
		return p.firstCUDA, 0
	}
	return p.firstCUDA, p.lastCUDA
}

// All returns every processor, in the order of Clang's own table.
func All() []*Processor {
	all := make([]*Processor, len(table))
	for i := range table {
		all[i] = &table[i]
	}
	return all
}

// Lookup returns the processor with a name or alias in any release, or nil.
func Lookup(name string) *Processor {
	for i := range table {
		if p := &table[i]; p.Name == name || slices.Contains(p.Aliases, name) {
			return p
		}
	}
	return nil
}

// Friendly returns the processors that a family or product name stands for.
// A family leaves out variants such as sm_90a, which are no GPUs of their own.
// Beyond [Processor.Products], it knows each product's short name, such as rx6650xt.
func Friendly(name string) []*Processor {
	if found := listed(name); found != nil {
		return found
	}
	// A bare number or word is more likely a typing mistake than a product.
	if strings.IndexAny(name, "0123456789") < 1 || strings.HasPrefix(name, "gfx") || strings.HasPrefix(name, "sm_") {
		return nil
	}
	if p := only(product.Short(name)); p != nil {
		return []*Processor{p}
	}
	return nil
}

// listed returns the processors of a family or product that the table itself names.
func listed(name string) []*Processor {
	if name == "" {
		return nil
	}
	var found []*Processor
	for i := range table {
		if p := &table[i]; p.Family == name && p.Variant == Baseline || slices.Contains(p.Products, name) {
			found = append(found, p)
		}
	}
	return found
}

// IsHardware reports whether p is a real GPU, and no generic target or variant.
func (p *Processor) IsHardware() bool { return !p.Generic && !p.SPIRV && p.Variant == Baseline }

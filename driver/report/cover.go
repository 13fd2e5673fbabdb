package report

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A Cover is the answer of cover: the images that serve some GPUs.
type Cover struct {
	// Status is No if the toolchain cannot serve a GPU, or the spelling that was asked for cannot hold the answer.
	Status      Status
	Diagnostics []diag.Diagnostic
	Lists       []CoverList // one for each vendor; none if a GPU cannot be served
	Value       string      // the answer in the spelling that was asked for, if any
}

// A CoverList holds the images for one vendor's GPUs.
type CoverList struct {
	Vendor    gpu.Vendor
	Needs     string // the toolkits or releases that build it, as "CUDA 12.8 or later"; "" if all do
	Images    []CoverImage
	Notes     []string // what a shared image gives up, and what a generic target needs
	Spellings []Spelling
}

// A CoverImage is one image of a cover.
type CoverImage struct {
	options.Arch
	GPUs []NamedGPU // those that load it; none for PTX
	Why  string
}

// A NamedGPU is a GPU with the name that the user gave it.
type NamedGPU struct {
	Name string
	ID   gpu.ID
}

// A Spelling is a set of archs in the words of one compiler or build system.
type Spelling struct {
	Name  string   // as --to takes it
	Value string   // a compiler's flags, or the value of a build system's variable
	Words []string // the same, as arguments
	Text  string   // ready to paste into a shell, with the variable's name
	// Gaps are what it cannot express. If an arch is missing, the spelling must not be used.
	Gaps options.Gaps
}

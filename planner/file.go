package planner

import (
	"path"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// A File is an input or output of a job.
type File struct {
	Name   string // "-" for standard output; "" if there is none, or if Arg is an option
	Type   options.FileType
	Target options.Target // what it was built for
	Arg    *options.Arg   // the input, -l, -Wl, or -o that named it, if any

	Temporary bool   // it is removed when the command ends
	Holds     string // what it holds, where Type and Target do not say
}

// IsUsers reports whether the file is one of the command's own inputs.
func (f File) IsUsers() bool { return f.Arg != nil && f.Arg.IsInput() }

// Contents says what the file holds: "cubin", "fat binary".
func (f File) Contents() string {
	switch triple := f.Target.Triple; {
	case f.Holds != "":
		return f.Holds
	case f.Type == options.HIPFatbin || f.Type == options.CUDAFatbin || path.Ext(f.Name) == ".hipfb":
		return "fat binary"
	case f.Type == options.IR || f.Type == options.LTOIR:
		return "LLVM IR"
	case f.Type.IsIR() || path.Ext(f.Name) == ".bc":
		return "bitcode"
	case f.Type == options.Assembly && triple.IsNVPTX():
		return "PTX"
	case f.Type == options.Assembly:
		return "assembly"
	case f.Type == options.Object && triple.IsNVPTX():
		return "cubin"
	case f.Type == options.Image && triple.IsSPIRV():
		return "SPIR-V"
	case f.Type == options.Image && triple.IsAMDGPU():
		return "code object"
	case strings.HasSuffix(f.Type.String(), "cpp-output"):
		return "preprocessed source"
	case f.Type == options.Nothing:
		return "file"
	}
	return f.Type.String()
}

// An ImageKind is the form of an image's code.
type ImageKind string

// The kinds of image.
const (
	Code    ImageKind = "code"
	PTX     ImageKind = "ptx"
	Bitcode ImageKind = "bitcode"
	LTO     ImageKind = "lto"
	SPIRV   ImageKind = "spirv"
	TileIR  ImageKind = "tileir"
)

// An Image is the code for one GPU target.
type Image struct {
	Kind   ImageKind
	Target options.Target
	// Source is the input whose bundle or fat binary holds the image, or "" if
	// it is linked from several. A GPU needs an image of every Source.
	Source    string
	NeedsLink bool // no GPU can load it before a device link
	// DefaultXNACK says that its xnack- is the compiler's default and nobody's
	// choice. That is how a GPU runs too, unless it is told otherwise.
	DefaultXNACK bool
}

// String returns the image's target: its ID or else its triple, and
// "compute_80" for the PTX of sm_80.
func (i Image) String() string {
	switch {
	case i.Target.ID.Processor == nil:
		return string(i.Target.Triple)
	case i.Kind == PTX:
		return "compute_" + strings.TrimPrefix(i.Target.Name(), "sm_")
	}
	return i.Target.Name()
}

// WithExtension replaces the extension of a file's name.
func WithExtension(name, extension string) string {
	return strings.TrimSuffix(name, path.Ext(name)) + extension
}

// Stem returns a file's name without its folder and extension.
func Stem(name string) string { return WithExtension(path.Base(name), "") }

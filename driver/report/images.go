package report

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// An Inventory is the answer of images.
type Inventory struct {
	Status      Status
	Diagnostics []diag.Diagnostic
	// Files are those that were named, and those of folders and packages that have GPU code or could not be read.
	Files []BuiltFile
	// HostFiles counts the others, which have no GPU code.
	HostFiles int
	Totals    []ImageCount // over all the files
	Without   *Pruning     // nil unless it was asked for
}

// A BuiltFile is what one file holds.
type BuiltFile struct {
	Name     string // inside a folder or package, it ends with the path there
	Package  string // that owns it, or ""
	NeededBy string // the named file that loads it, or ""

	Images []ImageCount
	// Containers counts the bundles and fat binaries. Idle ones have no kernel and no variable.
	Containers, IdleContainers int
	// Consumed is the relocatable code that a device link has taken. It is not among Images.
	Consumed []ImageCount
	Unread   []string // the parts that may hold more images
	Error    string   // why it could not be read; it then has no images
}

// An ImageCount sums the images of one kind and target.
type ImageCount struct {
	Kind        planner.ImageKind
	Target      string
	Count, Idle int
	Bytes       uint64 // when inflated
	Stored      uint64 // in the file
}

// A Pruning is what dropping the images of some targets would do.
type Pruning struct {
	Targets []string
	// Saved is the stored bytes of those images, and Stored those of all images.
	Saved, Stored uint64
	Files         []FileSaving
	GPUs          []GPUEffect // those that would be worse off
}

// A FileSaving is the stored bytes that one file would lose.
type FileSaving struct {
	Name  string
	Saved uint64
}

// A GPUEffect is what would happen to a GPU in some files.
type GPUEffect struct {
	GPU    gpu.ID
	Effect Effect
	Files  []string
}

// An Effect is a way in which a GPU is worse off.
type Effect string

// The effects, from the worst.
const (
	LosesAll  Effect = "lost"   // it would find no image in a file
	LosesSome Effect = "partly" // it would find none in some containers
	FallsBack Effect = "jit"    // it would compile PTX or SPIR-V at load time, in place of machine code
)

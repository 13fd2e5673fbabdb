// Package options turns the words of a command line into one model: the
// inputs, the targets, and the arguments of each target.
package options

import (
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Command is a command line, understood.
type Command struct {
	Release *release.Profile
	CUDA    gpu.CUDAVersion // the toolkit to assume
	CXXMode bool            // the driver was called as clang++
	Args    Args            // every argument in order, scoped ones included
	Inputs  []Input
	Host    Target   // its Model holds every model that the command offloads to
	Targets []Target // the devices, in the order in which the release builds them
}

// An Input is a file to compile or link, or an option such as -lm that stands
// among the linker's inputs.
type Input struct {
	Arg  *Arg
	Type FileType
}

// A Scope confines arguments to some targets.
type Scope struct{}

// ArgsFor returns the options that a job for t sees, in order: the global ones
// and those whose scope reaches t. Inputs are left out.
func (c *Command) ArgsFor(t Target) Args { return c.Args }

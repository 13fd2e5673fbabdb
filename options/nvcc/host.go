package nvcc

import (
	"fmt"

	"github.com/offdrv/offdrv/options"
)

// A HostMaker is a kind of host compiler whose version nvcc's headers check.
type HostMaker string

// The makers.
const (
	GCC   HostMaker = "GCC"
	Clang HostMaker = "Clang"
	MSVC  HostMaker = "MSVC"
)

// A HostCompiler is the compiler that nvcc runs for the host's code.
type HostCompiler struct {
	Arg     *options.Arg // the -ccbin that names it, or nil
	Path    string       // the program or its folder as it was named, or "" for nvcc's default
	Maker   HostMaker    // "" if nothing tells, as for c++ or mpicxx
	Version int          // the major version, or for MSVC the value of _MSC_VER; 0 if nothing tells
}

// String returns "GCC 15" or "MSVC 19.44", and without a version the path, which may be "".
func (h HostCompiler) String() string {
	switch {
	case h.Version == 0:
		return h.Path
	case h.Maker == MSVC:
		return fmt.Sprintf("MSVC %d.%02d", h.Version/100, h.Version%100)
	}
	return fmt.Sprintf("%s %d", h.Maker, h.Version)
}

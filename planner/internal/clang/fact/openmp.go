package fact

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
)

// OpenMPSwitches turn OpenMP on or off; the last one counts.
var OpenMPSwitches = []string{"-fopenmp", "-fopenmp=", "-fno-openmp"}

// UsesOpenMP reports whether the arguments leave OpenMP on.
func UsesOpenMP(args options.Args) bool {
	return args.Last(OpenMPSwitches...).Is("-fopenmp", "-fopenmp=")
}

// OpenMP returns the option that turns OpenMP on, or nil.
func (q *Query) OpenMP() *options.Arg {
	if a := q.Last(OpenMPSwitches...); !a.Is("-fno-openmp") {
		return a
	}
	return nil
}

// OpenMPRuntime returns the name of OpenMP's library.
func (q *Query) OpenMPRuntime() string {
	return cmp.Or(q.OneOf("-fopenmp=", "libomp", "libgomp", "libiomp5").Value(), "libomp")
}

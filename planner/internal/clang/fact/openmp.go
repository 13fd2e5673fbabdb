package fact

import (
	"cmp"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/trait"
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

// OpenMPTargets returns the word that tells the host's job the devices' triples, and the option behind it.
func (q *Query) OpenMPTargets() (from *options.Arg, word string) {
	var list []string
	for _, t := range q.DeviceTriples(options.OpenMP) {
		list = append(list, string(t.Triple))
	}
	flag := "-fopenmp-targets="
	if q.Trait(trait.HostListsOffloadTargets) {
		flag = "--offload-targets="
	}
	return q.Peek("--offload-targets=", "--offload-arch="), flag + strings.Join(list, ",")
}

// OpenMPRuntime returns the name of OpenMP's library.
func (q *Query) OpenMPRuntime() string {
	return cmp.Or(q.OneOf("-fopenmp=", "libomp", "libgomp", "libiomp5").Value(), "libomp")
}

package fact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A Path is a folder of an SDK, and the argument that moved it there, if any.
type Path struct {
	Dir  string
	From *options.Arg
}

// Join returns the path of a file in the folder. Like Clang, and unlike
// path.Join, it leaves the folder's name as it was written.
func (p Path) Join(name string) string { return strings.TrimSuffix(p.Dir, "/") + "/" + name }

// rocmPath returns the root of the ROCm installation.
func (q *Query) rocmPath() Path {
	a := q.Last("--rocm-path=")
	return Path{cmp.Or(a.Value(), "/opt/rocm"), a}
}

// HIPPath returns the root of the HIP runtime, which holds include and lib.
func (q *Query) HIPPath() Path {
	rocm := q.rocmPath()
	if a := q.Last("--hip-path="); a.Value() != "" {
		return Path{a.Value(), a}
	}
	return rocm
}

// DeviceLibraryPath returns the folder of ROCm's bitcode libraries.
func (q *Query) DeviceLibraryPath() Path {
	rocm := q.rocmPath()
	if a := q.Last("--rocm-device-lib-path="); a != nil {
		return Path{a.Value(), a}
	}
	return Path{rocm.Join("amdgcn/bitcode"), rocm.From}
}

// DeviceLibraries reports whether the vendor's bitcode libraries are linked.
func (q *Query) DeviceLibraries() Switch { return q.Switch("--offloadlib", "--no-offloadlib", true) }

// CodeObjectVersion returns the version of AMD's code object format, and the
// argument that chose it, if any.
func (q *Query) CodeObjectVersion() (int, *options.Arg) {
	a := q.Last("-mcode-object-version=")
	if a == nil {
		return q.Release.CodeObjectVersion, nil
	}
	version, err := strconv.Atoi(a.Value())
	old := (version == 2 || version == 3) && q.Trait(trait.TakesOldCodeObjects)
	switch {
	case err != nil, version < 4 && !old, version > 6, version == 6 && !q.Trait(trait.KnowsCodeObject6):
		q.RefuseInteger(a)
		return q.Release.CodeObjectVersion, nil
	case version == 6 && q.Trait(trait.CodeObject6IsExperimental):
		q.Log.Warnf("", "code object v6 is still in development and not ready for production use yet; use at your own risk")
	}
	return version, a
}

// DirectROCm reports whether the command compiles straight for an AMD GPU with
// ROCm's libraries, and not for a freestanding one.
func (q *Query) DirectROCm() bool {
	if t := q.Target; t.Device || !t.Triple.IsAMDGPU() || !strings.Contains(string(t.Triple), "-amdhsa") {
		return false
	}
	return q.Trait(trait.ROCmLibrariesForEveryLanguage) || slices.ContainsFunc(q.Inputs, func(in options.Input) bool {
		return in.Type == options.OpenCL || in.Type == options.OpenCLCXX || in.Type.IsIR()
	})
}

package fact

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// AMDSPIRV is the triple of amdgcnspirv.
const AMDSPIRV options.Triple = "spirv64-amd-amdhsa"

// IsAMD reports whether a triple ends up as AMD machine code, at once or at load time.
func IsAMD(t options.Triple) bool { return t.IsAMDGPU() || t.IsAMDSPIRV() }

// IsAMDSPIRV reports whether a target is amdgcnspirv, which the legacy driver of
// some releases lists under the triple of the AMD processors beside it.
func IsAMDSPIRV(t options.Target) bool {
	return t.Triple.IsAMDSPIRV() || t.ID.Processor != nil && t.ID.Processor.SPIRV
}

// CompiledFor gives the device amdgcnspirv its own triple, wherever it is listed.
func CompiledFor(t options.Target) options.Target {
	if p := t.ID.Processor; p != nil && p.SPIRV && t.Device {
		t.Triple = AMDSPIRV
	}
	return t
}

// Versioned returns a triple as the compiler is given it: one for MSVC ends in
// the version of Visual C++ that Clang assumes where none is installed.
func Versioned(t options.Triple, r *release.Profile) options.Triple {
	switch {
	case !strings.HasSuffix(string(t), "-msvc"):
		return t
	case r.Has(trait.AssumesVisualStudio2022):
		return t + "19.33.0"
	}
	return t + "19.20.0"
}

// Generic reports whether the target is a GPU that Clang treats like any
// unknown machine, because its triple names no system that Clang knows.
func (q *Query) Generic() bool {
	t := string(q.Target.Triple)
	switch {
	case q.Target.Device:
		return false
	case q.Target.Triple.IsNVPTX():
		return !strings.Contains(t, "-cuda")
	case q.Target.Triple.IsAMDGPU() && !q.Trait(trait.BareAMDGPUTripleIsAGPU):
		return !strings.Contains(t, "-amdhsa") && !strings.Contains(t, "-amdpal") && !strings.Contains(t, "-mesa3d")
	}
	return false
}

package archlist

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

var kokkos = grammar{read: readKokkos, write: writeKokkos, plainHasPTX: true}

// olderKokkosNames are the names that AMD's GPUs had before AMD_GFX.
var olderKokkosNames = [...]string{"VEGA906", "VEGA908", "VEGA90A", "NAVI1030", "NAVI1100"}

// kokkosName returns a GPU's name after Kokkos_ARCH_, as AMPERE80 or AMD_GFX90A.
func kokkosName(p *gpu.Processor) string {
	if p.Vendor == gpu.AMD {
		return "AMD_" + strings.ToUpper(p.Name)
	}
	return strings.ToUpper(p.Family) + number(gpu.ID{Processor: p})
}

// kokkosGPU returns the GPU that a name is meant for, whether or not it is spelled right.
// It reports false for the name of a CPU, or of another maker's GPU.
func kokkosGPU(name string) (*gpu.Processor, bool) {
	name = strings.ToLower(strings.TrimSuffix(name, "_APU"))
	for _, prefix := range [...]string{"amd_gfx", "vega", "navi"} {
		if digits, ok := strings.CutPrefix(name, prefix); ok {
			return gpu.Lookup("gfx" + digits), true
		}
	}
	for _, p := range gpu.All() {
		if digits, ok := strings.CutPrefix(name, p.Family); ok && p.Vendor == gpu.NVIDIA {
			return gpu.Lookup("sm_" + strings.TrimRight(digits, "af")), true
		}
	}
	return nil, false
}

// IsKokkosGPU reports whether the end of a Kokkos_ARCH_ switch is meant to name a GPU of AMD or NVIDIA.
func IsKokkosGPU(name string) bool {
	_, isGPU := kokkosGPU(name)
	return isGPU
}

func readKokkos(r *reader, value string) {
	name, second, several := strings.Cut(value, ",")
	switch p, _ := kokkosGPU(name); {
	case several:
		r.refuse("Kokkos builds for one GPU, and refuses %s together with %s", name, second).Notef("build once for each")
	case p == nil || !p.IsHardware() || !isKokkosName(name, p):
		r.refuse("Kokkos has no GPU named %s", name)
	case p.Vendor == gpu.AMD:
		readTargetIDs(r, []string{p.Name})
	case r.ClangForCUDA:
		r.Add(withPTX(gpu.ID{Processor: p})...)
		throughClang(r)
	default:
		r.Add(withPTX(gpu.ID{Processor: p})...)
	}
}

func isKokkosName(name string, p *gpu.Processor) bool {
	return name == kokkosName(p) || name == "AMD_GFX942_APU" || slices.Contains(olderKokkosNames[:], name)
}

func writeKokkos(r options.Request, gaps *options.Gaps) string {
	const who = "Kokkos"
	r = firstOnly(gaps.Plain(r, who), gaps, who)
	id := r.Archs[0].ID
	if !id.Processor.IsHardware() || id.Settings != (gpu.Settings{}) {
		gaps.Addf(options.Missing, r.Archs[0], "Kokkos names only real GPUs, without features")
		return ""
	}
	name := func(id gpu.ID) string { return kokkosName(id.Processor) }
	if id.Processor.Vendor == gpu.AMD {
		return name(id)
	}
	return marks{both: "%s"}.items(r, gaps, who, name)[0]
}

package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// A kindSet has a bit for each kind of job.
type kindSet uint32

var kindNames = [probed.Kinds]string{
	probed.CXX: "c++", probed.C: "c", probed.AArch64: "aarch64", probed.Preprocessed: "preprocessed", probed.IR: "ir", probed.OpenMP: "openmp",
	probed.HIPHost: "hip-host", probed.HIPDevice: "hip-amd", probed.HIPSPIRVDevice: "hip-spirv",
	probed.CUDAHost: "cuda-host", probed.CUDADevice: "cuda-nvptx",
	probed.OpenMPHost: "omp-host", probed.OpenMPBackend: "omp-backend", probed.OpenMPAMDDevice: "omp-amd", probed.OpenMPNVPTXDevice: "omp-nvptx",
	probed.SYCLHost: "sycl-host", probed.SYCLDevice: "sycl-spirv",
	probed.AMDGPU: "amdgcn", probed.NVPTX: "nvptx", probed.OpenCL: "opencl",
	probed.Assembler: "as", probed.Link: "ld", probed.LTOLink: "lto", probed.WrapperLink: "wrapper",
}

const (
	allKinds kindSet = 1<<probed.Kinds - 1
	compiles kindSet = 1<<probed.Assembler - 1
	direct   kindSet = 1<<probed.AMDGPU | 1<<probed.NVPTX | 1<<probed.OpenCL
	devices  kindSet = 1<<probed.HIPDevice | 1<<probed.HIPSPIRVDevice | 1<<probed.CUDADevice |
		1<<probed.OpenMPAMDDevice | 1<<probed.OpenMPNVPTXDevice | 1<<probed.SYCLDevice
)

var groups = []struct {
	name  string
	kinds kindSet
}{
	{"all", allKinds}, {"compiles", compiles}, {"cpus", compiles &^ devices &^ direct}, {"gpus", devices | direct},
	{"devices", devices}, {"direct", direct}, {"links", allKinds &^ compiles &^ (1 << probed.Assembler)},
}

func (s kindSet) has(kind probed.Kind) bool { return s&(1<<kind) != 0 }

func (s kindSet) names(prefix string) (names []string) {
	for kind := range probed.Kinds {
		if s.has(kind) {
			names = append(names, prefix+kindNames[kind])
		}
	}
	return names
}

// String writes the set in the fewest names, as in "compiles,as,!ir".
func (s kindSet) String() string {
	best := s.names("")
	for _, g := range groups {
		if names := slices.Concat([]string{g.name}, (s &^ g.kinds).names(""), (g.kinds &^ s).names("!")); len(names) < len(best) {
			best = names
		}
	}
	return strings.Join(best, ",")
}

func parseKinds(text string) (s kindSet, err error) {
	for word := range strings.SplitSeq(text, ",") {
		name, without := strings.CutPrefix(word, "!")
		switch kinds := kindsNamed(name); {
		case kinds == 0:
			return 0, fmt.Errorf("'%s' is no kind of job", name)
		case without:
			s &^= kinds
		default:
			s |= kinds
		}
	}
	return s, nil
}

func kindsNamed(name string) kindSet {
	for _, g := range groups {
		if g.name == name {
			return g.kinds
		}
	}
	if kind := slices.Index(kindNames[:], name); kind >= 0 {
		return 1 << kind
	}
	return 0
}

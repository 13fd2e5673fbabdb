package main

import (
	"strings"

	"github.com/offdrv/offdrv/planner/internal/probed"
)

// The stem of every input, chosen so that nothing else in a listing holds it.
const stem = "qzinput"

// A scenario is a command that options are added to.
type scenario struct {
	command string // with @ for the stem
	arch    string // the GPU that it names
	// The kinds of its compiler jobs in order, or that of its link. A job of
	// kind skip is one that another scenario already stands for.
	kinds  []probed.Kind
	paired bool // pairs of options are tried on it too
}

const skip = probed.Kinds

var scenarios = []scenario{
	{"-c @.cpp", "", []probed.Kind{probed.CXX}, true},
	{"-c @.c", "", []probed.Kind{probed.C}, true},
	{"-c @.ii", "", []probed.Kind{probed.Preprocessed}, false},
	{"-c @.ll", "", []probed.Kind{probed.IR}, false},
	{"-c --target=aarch64-unknown-linux-gnu @.cpp", "", []probed.Kind{probed.AArch64}, true},
	{"-c -fopenmp @.c", "", []probed.Kind{probed.OpenMP}, false},
	{"-c --offload-arch=gfx90a @.hip", "gfx90a", []probed.Kind{probed.HIPDevice, probed.HIPHost}, true},
	{"-c --offload-arch=amdgcnspirv @.hip", "amdgcnspirv", []probed.Kind{probed.HIPSPIRVDevice, skip}, false},
	{"-c --offload-arch=sm_80 @.cu", "sm_80", []probed.Kind{probed.CUDADevice, probed.CUDAHost}, true},
	{"-c -fopenmp --offload-arch=gfx90a @.c", "gfx90a", []probed.Kind{probed.OpenMPHost, probed.OpenMPAMDDevice, probed.OpenMPBackend}, true},
	{"-c -fopenmp --offload-arch=sm_80 @.c", "sm_80", []probed.Kind{skip, probed.OpenMPNVPTXDevice, skip}, false},
	{"-c -fsycl @.cpp", "", []probed.Kind{probed.SYCLDevice, probed.SYCLHost}, false},
	{"-c --target=amdgcn-amd-amdhsa -mcpu=gfx90a @.c", "gfx90a", []probed.Kind{probed.AMDGPU}, false},
	{"-c --target=amdgcn-amd-amdhsa -mcpu=gfx90a @.cl", "gfx90a", []probed.Kind{probed.OpenCL}, false},
	{"-c --target=nvptx64-nvidia-cuda -march=sm_80 @.c", "sm_80", []probed.Kind{probed.NVPTX}, false},
	{"-c @.s", "", []probed.Kind{probed.Assembler}, false},
	{"@.o", "", []probed.Kind{probed.Link}, false},
	{"-flto @.o", "", []probed.Kind{probed.LTOLink}, false},
	{"-fopenmp --offload-arch=gfx90a @.o", "gfx90a", []probed.Kind{probed.WrapperLink}, false},
}

// words returns the scenario's arguments. The input is the last.
func (s *scenario) words() []string { return strings.Fields(strings.ReplaceAll(s.command, "@", stem)) }

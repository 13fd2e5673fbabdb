package main

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

// The stem of every input, chosen so that nothing else in a listing holds it.
const stem = "qzinput"

// A scenario is a command that options are added to.
type scenario struct {
	command string // with @ for the stem
	arch    string // the GPU that it names
	// The kinds of its compiler jobs in order, or that of its link. The first
	// scenario that has a kind stands for it.
	kinds []probed.Kind
	pairs reach
}

// A reach says which pairs of options are tried on a scenario.
type reach uint8

const (
	noPairs   reach = iota
	negations       // each option with its negation and with itself
	allPairs
)

var scenarios = []scenario{
	{"-c @.cpp", "", []probed.Kind{probed.CXX}, allPairs},
	{"-c -fsycl @.cpp", "", []probed.Kind{probed.SYCLDevice, probed.SYCLHost}, noPairs},
	{"-c @.c", "", []probed.Kind{probed.C}, allPairs},
	{"-c @.ii", "", []probed.Kind{probed.Preprocessed}, noPairs},
	{"-c @.ll", "", []probed.Kind{probed.IR}, noPairs},
	{"-c --target=aarch64-unknown-linux-gnu @.cpp", "", []probed.Kind{probed.AArch64}, allPairs},
	{"-c -fopenmp @.c", "", []probed.Kind{probed.OpenMP}, noPairs},
	{"-c --offload-arch=gfx90a @.hip", "gfx90a", []probed.Kind{probed.HIPDevice, probed.HIPHost}, allPairs},
	{"-c --offload-arch=amdgcnspirv @.hip", "amdgcnspirv", []probed.Kind{probed.HIPSPIRVDevice, probed.HIPHost}, noPairs},
	{"-c --offload-arch=sm_80 @.cu", "sm_80", []probed.Kind{probed.CUDADevice, probed.CUDAHost}, negations},
	{"-c -fopenmp --offload-arch=gfx90a @.c", "gfx90a", []probed.Kind{probed.OpenMPHost, probed.OpenMPAMDDevice, probed.OpenMPBackend}, negations},
	{"-c -fopenmp --offload-arch=sm_80 @.c", "sm_80", []probed.Kind{probed.OpenMPHost, probed.OpenMPNVPTXDevice, probed.OpenMPBackend}, noPairs},
	{"-c --target=amdgcn-amd-amdhsa -mcpu=gfx90a @.c", "gfx90a", []probed.Kind{probed.AMDGPU}, noPairs},
	{"-c --target=amdgcn-amd-amdhsa -mcpu=gfx90a @.cl", "gfx90a", []probed.Kind{probed.OpenCL}, noPairs},
	{"-c --target=nvptx64-nvidia-cuda -march=sm_80 @.c", "sm_80", []probed.Kind{probed.NVPTX}, noPairs},
	{"-c @.s", "", []probed.Kind{probed.Assembler}, noPairs},
	{"@.o", "", []probed.Kind{probed.Link}, noPairs},
	{"-flto @.o", "", []probed.Kind{probed.LTOLink}, noPairs},
	{"-fopenmp --offload-arch=gfx90a @.o", "gfx90a", []probed.Kind{probed.WrapperLink}, noPairs},
}

// standsFor reports whether the facts about one of its jobs come from this scenario.
func (s *scenario) standsFor(job int) bool {
	first := slices.IndexFunc(scenarios, func(other scenario) bool { return slices.Contains(other.kinds, s.kinds[job]) })
	return scenarios[first].command == s.command
}

// words returns the scenario's arguments. The input is the last.
func (s *scenario) words() []string { return strings.Fields(strings.ReplaceAll(s.command, "@", stem)) }

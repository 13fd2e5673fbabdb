package probed

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
)

// A Setting describes a compiler job as far as the table cares.
type Setting struct {
	Target    options.Target
	Input     options.FileType
	Assembler bool // -cc1as and not -cc1
	OpenMP    bool // -fopenmp is in force
}

// Effect returns what an argument does to the job. It starts from the kind of
// job that is nearest, and carries over each way in which the job differs.
func (s Setting) Effect(a *options.Arg, r *release.Profile) *Effect {
	kind, ok := s.kind(a)
	if !ok {
		return &effects[0]
	}
	p := Lookup(a, r)
	id, language := p[kind], kind.language()
	carry := func(differs bool, from, to Kind) {
		if differs {
			id = carried(id, p[from], p[to])
		}
	}
	carry(s.Target.Triple.IsAArch64(), CXX, AArch64)
	if kind != Assembler && kind != OpenMPBackend {
		carry(s.Input.IsCXX() && language == C, C, CXX)
		carry(!s.Input.IsCXX() && language == CXX, CXX, C)
		carry(s.Input.IsIR(), C, IR)
		carry(!s.Input.IsIR() && s.Input.Preprocessed() == options.Nothing, CXX, Preprocessed)
		carry(s.OpenMP && s.Target.Model&options.OpenMP == 0 && !s.Target.Device, C, OpenMP)
	}
	return &effects[id]
}

// carried returns an effect after a change that turns from into to on another
// kind of job. If the change and the kind both alter it, it is unknown.
func carried(effect, from, to uint16) uint16 {
	switch {
	case from == to || effect == to:
		return effect
	case effect == from:
		return to
	}
	return 0
}

// kind returns the probed kind of job that is nearest, if any is near enough.
func (s Setting) kind(a *options.Arg) (Kind, bool) {
	t := s.Target
	// POWER and Windows hosts were not probed, but have drawn a warning already.
	cpu := t.Triple.IsLinux() && (t.Triple.IsX86() || t.Triple.IsAArch64()) || !t.Device && (t.Triple.IsPPC() || t.Triple.IsMSVC())
	// OpenMP withholds the host's -m options from devices, so the probes of
	// those never arrived. One that a rule brings acts as it would with no host.
	offloads := t.Device && (t.Model != options.OpenMP || !a.In(class.Machine) || a.Scope == nil)
	switch {
	case s.Assembler:
		return Assembler, cpu || t.Triple.IsAMDGPU()
	case cpu:
		return s.cpuKind(), true
	case offloads && t.Triple.IsAMDGPU():
		return pick(t.Model == options.HIP, HIPDevice, OpenMPAMDDevice), t.Model&(options.HIP|options.OpenMP) != 0
	case offloads && t.Triple.IsNVPTX():
		return pick(t.Model == options.CUDA, CUDADevice, OpenMPNVPTXDevice), t.Model&(options.CUDA|options.OpenMP) != 0
	case offloads:
		return pick(t.Model == options.HIP, HIPSPIRVDevice, SYCLDevice), t.Triple.IsSPIRV()
	case t.Triple.IsAMDGPU():
		return pick(s.Input == options.OpenCL || s.Input == options.OpenCLCXX, OpenCL, AMDGPU), true
	}
	return NVPTX, t.Triple.IsNVPTX()
}

func (s Setting) cpuKind() Kind {
	switch model := s.Target.Model; {
	case s.Input.Model() == options.HIP:
		return HIPHost
	case s.Input.Model() == options.CUDA:
		return CUDAHost
	case model&options.OpenMP != 0:
		return pick(s.Input.IsIR(), OpenMPBackend, OpenMPHost)
	case model&options.SYCL != 0:
		return SYCLHost
	}
	return pick(s.Input.IsCXX(), CXX, C)
}

func pick(first bool, a, b Kind) Kind {
	if first {
		return a
	}
	return b
}

// language returns the plain kind that compiles the same language as k.
func (k Kind) language() Kind {
	switch k {
	case CXX, HIPHost, HIPDevice, HIPSPIRVDevice, CUDAHost, CUDADevice, SYCLHost, SYCLDevice:
		return CXX
	}
	return C
}

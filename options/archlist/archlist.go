// Package archlist reads and writes the settings with which build systems name GPU
// archs, such as CMAKE_CUDA_ARCHITECTURES and TORCH_CUDA_ARCH_LIST. Each has one
// reader and one writer of an [options.Request].
package archlist

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Setting is one variable of a build system.
type Setting struct {
	Name   string
	Tool   string     // as "lower --to=" names it, on the first setting of each tool and vendor
	Vendor gpu.Vendor // "" if it takes either
	// Yields names the setting that wins if both are set.
	Yields string

	grammar *grammar
	define  bool // it is given to cmake with -D
}

// A grammar is the syntax and meaning of a value. Several settings may share one.
type grammar struct {
	read  func(r *reader, value string)
	write func(options.Request, *options.Gaps) string
	// plainHasPTX says that an arch with no mark gets PTX as well as machine code.
	plainHasPTX bool
}

// The names that do not stand for one variable.
const (
	// Kokkos is the start of a family of switches. Its value is the rest of the names that are on, with commas.
	Kokkos = "Kokkos_ARCH_"
	// Bare is a list of the archs' own names, as torch.cuda.get_arch_list() returns it.
	Bare = "(the list)"
)

var settings = [...]Setting{
	{Name: "CMAKE_CUDA_ARCHITECTURES", Tool: "cmake", Vendor: gpu.NVIDIA, grammar: &cmakeCUDA, define: true},
	{Name: "CUDAARCHS", Yields: "CMAKE_CUDA_ARCHITECTURES", Vendor: gpu.NVIDIA, grammar: &cmakeCUDA},
	{Name: "CMAKE_HIP_ARCHITECTURES", Tool: "cmake", Vendor: gpu.AMD, grammar: &cmakeHIP, define: true},
	{Name: "GPU_TARGETS", Vendor: gpu.AMD, grammar: &gpuTargets, define: true},
	{Name: "AMDGPU_TARGETS", Yields: "GPU_TARGETS", Vendor: gpu.AMD, grammar: &gpuTargets, define: true},
	{Name: "TORCH_CUDA_ARCH_LIST", Tool: "torch", Vendor: gpu.NVIDIA, grammar: &torchCUDA},
	{Name: "PYTORCH_ROCM_ARCH", Tool: "torch", Vendor: gpu.AMD, grammar: &torchROCm},
	{Name: "HERMETIC_CUDA_COMPUTE_CAPABILITIES", Tool: "bazel", Vendor: gpu.NVIDIA, grammar: &bazel},
	{Name: "TF_CUDA_COMPUTE_CAPABILITIES", Yields: "HERMETIC_CUDA_COMPUTE_CAPABILITIES", Vendor: gpu.NVIDIA, grammar: &bazel},
	{Name: "cuda_arch", Tool: "spack", Vendor: gpu.NVIDIA, grammar: &spackCUDA},
	{Name: "amdgpu_target", Tool: "spack", Vendor: gpu.AMD, grammar: &spackROCm},
	{Name: Kokkos, grammar: &kokkos},
	{Name: "CUPY_NVCC_GENERATE_CODE", Vendor: gpu.NVIDIA, grammar: &cupy},
	{Name: "CUDA_COMPUTE_CAP", Vendor: gpu.NVIDIA, grammar: &candle},
	{Name: "NVCC_GENCODE", Vendor: gpu.NVIDIA, grammar: &nvccFlags},
	{Name: "NVCC_PREPEND_FLAGS", Vendor: gpu.NVIDIA, grammar: &nvccFlags},
	{Name: "NVCC_APPEND_FLAGS", Vendor: gpu.NVIDIA, grammar: &nvccFlags},
	{Name: Bare, grammar: &bare},
}

// Settings returns every setting. They are shared, and must not be changed.
func Settings() []Setting { return settings[:] }

// Lookup returns the setting of a name, or nil.
func Lookup(name string) *Setting {
	if i := slices.IndexFunc(settings[:], func(s Setting) bool { return s.Name == name }); i >= 0 {
		return &settings[i]
	}
	return nil
}

// OnNVIDIA returns CMAKE_HIP_ARCHITECTURES as CMake reads it with CMAKE_HIP_PLATFORM=nvidia.
// Other settings do not change.
func (s *Setting) OnNVIDIA() *Setting {
	if s.grammar != &cmakeHIP {
		return s
	}
	return &Setting{Name: s.Name, Vendor: gpu.NVIDIA, grammar: &cmakeCUDA, define: true}
}

// InCMake returns TORCH_CUDA_ARCH_LIST as PyTorch's CMake code reads it, from a -D or
// from elsewhere. Other settings do not change.
func (s *Setting) InCMake(define bool) *Setting {
	if s.grammar != &torchCUDA {
		return s
	}
	return &Setting{Name: s.Name, Tool: s.Tool, Vendor: s.Vendor, grammar: &torchCMake, define: define}
}

// Write returns the value that asks for a request's archs, and what it cannot express.
func (s *Setting) Write(r options.Request) (string, options.Gaps) {
	var gaps options.Gaps
	if s.Vendor != "" {
		r = gaps.Only(r, s.Vendor, s.Name+" is for the other vendor's GPUs")
	}
	if s.Name != Bare {
		r = withoutClashes(r, &gaps)
	}
	if len(r.Archs) == 0 {
		return "", gaps
	}
	value := s.grammar.write(r, &gaps)
	return value, gaps
}

// Assign returns the setting with a value, ready to paste into a shell.
func (s *Setting) Assign(value string) string {
	switch {
	case s.Name == Bare:
		return value
	case s.Name == Kokkos:
		return "-D" + Kokkos + value + "=ON"
	case s.define:
		return "-D" + s.Name + "=" + diag.Shell(value)
	}
	return s.Name + "=" + diag.Shell(value)
}

// Usual returns a GPU's archs as the setting gives them when the GPU is named with no mark.
func (s *Setting) Usual(id gpu.ID) []options.Arch {
	if s.grammar.plainHasPTX && id.Processor.Vendor == gpu.NVIDIA {
		return withPTX(id)
	}
	return []options.Arch{{ID: id}}
}

// A Toolchain is what the user said about the tools that will build a list.
type Toolchain struct {
	CUDA  gpu.CUDAVersion  // or 0 for any
	Clang *release.Profile // or nil for any
	// ClangForCUDA says that Clang, and not nvcc, compiles the CUDA sources.
	ClangForCUDA bool
	Native       []gpu.ID // the GPUs of the build machine, if they are known
	Files        fs.FS    // opens the options files that nvcc's flags name
	Flags        []string // about archs, which the compiler gets before those of the list
}

// A Reading is what a value asks for.
type Reading struct {
	options.Request
	// Unknown says why the value does not settle the archs, and what would.
	Unknown string
	// Corrected is the value that was probably meant, if this one is refused.
	Corrected string

	setting *Setting
	others  []string // the words of the value that are not about archs
}

// Read reads a value. What the real reader refuses is an error in the log. Whether a CUDA
// toolkit has the archs is left to the caller, which knows what could take their place.
func (s *Setting) Read(value string, t Toolchain, log *diag.Log) Reading {
	r := &reader{Reading: Reading{setting: s}, Toolchain: t, log: log}
	s.grammar.read(r, value)
	if len(t.Flags) > 0 && !r.refused && r.Unknown == "" {
		r.addFlags(value)
	}
	if i := slices.IndexFunc(r.Archs, r.Clashes); i >= 0 && s.Name != Bare {
		r.refuse("nvcc refuses machine code for both %s and %[1]sf, since a GPU could load either", r.Archs[i])
	}
	if r.refused {
		r.Request, r.Corrected = options.Request{}, r.correct(value)
	}
	return r.Reading
}

// With returns the value that was read, changed to ask for other archs.
func (r Reading) With(archs options.Request) (string, options.Gaps) {
	value, gaps := r.setting.Write(archs)
	return strings.Join(append(slices.Clone(r.others), value), " "), gaps
}

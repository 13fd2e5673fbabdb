package main

import (
	"net/url"
	"strings"
)

// A question is what a user comes with. The first screen offers each with its examples.
type question struct {
	Title, Lead string
	TakesFile   bool
	Examples    []example // the header links to the first
}

// An example is a state of the page.
type example struct{ Name, Line, View, GPU string }

var questions = []question{
	{
		Title: "Will it run on my GPU?", TakesFile: true,
		Lead: "Drop a wheel, a conda package or a library, or paste a list of archs or an error message.",
		Examples: []example{
			{Name: "PyTorch's list on an RTX 5090", Line: "TORCH_CUDA_ARCH_LIST='7.5;8.0;8.6;9.0'", View: "runs-on", GPU: "RTX 4090, RTX 5090"},
			{Name: "no kernel image", Line: "RuntimeError: CUDA error: no kernel image is available for execution on the device"},
		},
	},
	{
		Title: "Why did my build fail?", TakesFile: true,
		Lead:     "Paste or drop the log of pip, make, Ninja or your CI, or a compile_commands.json.",
		Examples: []example{{Name: "a failed pip install", Line: failedInstall}},
	},
	{
		Title: "What does this command build?",
		Lead:  "Paste a compiler's command to see every job, and what became of each flag.",
		Examples: []example{
			{Name: "HIP", Line: "clang++ --offload-arch=gfx90a,gfx942 -O3 -ffast-math -Xarch_gfx942 -DUSE_FP8 saxpy.hip -o saxpy"},
			{Name: "CUDA", Line: "clang++ --offload-arch=sm_80,sm_90 -O3 -Xcuda-ptxas -v -c saxpy.cu"},
			{Name: "OpenMP", Line: "clang -fopenmp --offload-arch=gfx90a,sm_80 -O2 saxpy.c -o saxpy"},
			{Name: "hipcc", Line: "hipcc --offload-arch=gfx90a,gfx1100 -fgpu-rdc main.cpp kernels.cpp -o app"},
			{Name: "nvcc", Line: "nvcc -gencode arch=compute_80,code=sm_80 -arch=sm_90 --use_fast_math -Xptxas -v -c saxpy.cu"},
			{Name: "GCC", Line: "gcc -fopenmp -O2 -foffload=amdgcn-amdhsa,nvptx-none -foffload-options=amdgcn-amdhsa=-march=gfx90a -foffload-options=nvptx-none=-march=sm_80 saxpy.c"},
			{Name: "flang", Line: "flang -fopenmp --offload-arch=gfx90a -O2 saxpy.f90 -o saxpy"},
		},
	},
	{
		Title:    "Which archs should I build?",
		Lead:     "Pick your GPUs, and copy the list for CMake, PyTorch, Bazel or your compiler.",
		Examples: []example{{Name: "a mixed fleet", View: "cover", GPU: "T4, A100, RTX 4090, H100, RTX 5090"}},
	},
}

const failedInstall = `  Building wheel for fastnorm (pyproject.toml): started
  [1/3] c++ -MMD -MF build/bind.o.d -fPIC -c csrc/bind.cpp -o build/bind.o
  [2/3] /usr/local/cuda-12.4/bin/nvcc -c csrc/scale.cu -o build/scale.o -O3 -gencode=arch=compute_89,code=sm_89
  [3/3] /usr/local/cuda-12.4/bin/nvcc -c csrc/norm.cu -o build/norm.o -O3 -gencode=arch=compute_120,code=sm_120
  FAILED: build/norm.o
  /usr/local/cuda-12.4/bin/nvcc -c csrc/norm.cu -o build/norm.o -O3 -gencode=arch=compute_120,code=sm_120
  nvcc fatal   : Unsupported gpu architecture 'compute_120'
  ninja: build stopped: subcommand failed.`

// Address returns the fragment that opens the example.
func (e example) Address() string {
	fragment := address(e.Line)
	if e.View != "" {
		fragment += "&view=" + e.View + "&gpu=" + escape(e.GPU)
	}
	return fragment
}

// address returns the fragment that opens a command.
func address(line string) string { return "#cmd=" + escape(line) }

// escape is for the page, which reads + as itself.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

package main

import (
	"net/url"
	"strings"
)

// An example is a command that the top of the page offers.
type example struct{ Name, Line string }

// The page opens on the first.
var examples = []example{
	{"HIP", "clang++ --offload-arch=gfx90a,gfx942 -O3 -ffast-math -Xarch_gfx942 -DUSE_FP8 saxpy.hip -o saxpy"},
	{"CUDA", "clang++ --offload-arch=sm_80,sm_90 -O3 -Xcuda-ptxas -v -c saxpy.cu"},
	{"OpenMP", "clang -fopenmp --offload-arch=gfx90a,sm_80 -O2 saxpy.c -o saxpy"},
	{"hipcc", "hipcc --offload-arch=gfx90a,gfx1100 -fgpu-rdc main.cpp kernels.cpp -o app"},
	{"nvcc", "nvcc -gencode arch=compute_80,code=sm_80 -arch=sm_90 --use_fast_math -Xptxas -v -c saxpy.cu"},
	{"GCC", "gcc -fopenmp -O2 -foffload=amdgcn-amdhsa,nvptx-none -foffload-options=amdgcn-amdhsa=-march=gfx90a -foffload-options=nvptx-none=-march=sm_80 saxpy.c"},
}

// Address returns the fragment that opens the example.
func (e example) Address() string { return address(e.Line) }

// address returns the fragment that opens a command. The page reads + as itself.
func address(line string) string {
	return "#cmd=" + strings.ReplaceAll(url.QueryEscape(line), "+", "%20")
}

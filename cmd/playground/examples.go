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
}

// Address returns the fragment that opens the example.
func (e example) Address() string { return address(e.Line) }

// address returns the fragment that opens a command. The page reads + as itself.
func address(line string) string {
	return "#cmd=" + strings.ReplaceAll(url.QueryEscape(line), "+", "%20")
}

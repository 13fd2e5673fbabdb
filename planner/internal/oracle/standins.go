package oracle

import (
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// Where the stand-ins lie, under the sandbox's own root.
const (
	rocm     = "/opt/rocm"
	cuda     = "/usr/local/cuda"
	runtimes = "/openmp"
)

// standIns returns every file that a driver looks for, by path. It reads only
// those that give a version.
func standIns() map[string]string {
	const hipVersion = "HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=0\nHIP_VERSION_PATCH=0\n"
	files := map[string]string{
		rocm + "/bin/.hipVersion":   hipVersion,
		rocm + "/share/hip/version": hipVersion,
		cuda + "/include/cuda.h":    "#define CUDA_VERSION 12090\n",
	}
	add := func(before, names, after string) {
		for name := range strings.FieldsSeq(names) {
			files[before+name+after] = ""
		}
	}
	const bitcode = rocm + "/amdgcn/bitcode/"
	const switches = "daz_opt unsafe_math finite_only correctly_rounded_sqrt wavefrontsize64"
	add(rocm+"/", "include/hip/hip_runtime.h lib/libamdhip64.so", "")
	add(bitcode, "ocml ockl opencl hip asanrtl", ".bc")
	add(bitcode+"oclc_", switches, "_on.bc")
	add(bitcode+"oclc_", switches, "_off.bc")
	add(bitcode+"oclc_abi_version_", "400 500 600", ".bc")
	add(cuda+"/", "lib64/libcudart.so nvvm/libdevice/libdevice.10.bc bin/ptxas bin/fatbinary bin/nvlink", "")
	add("/bin/", "ld.lld ld.gold ld.bfd ld.mold lld-link", "")
	add(runtimes+"/libomptarget-", "amdgpu nvptx spirv spirv64", ".bc")
	for _, p := range gpu.All() {
		if isa, ok := strings.CutPrefix(p.Name, "gfx"); ok {
			add(bitcode+"oclc_isa_version_", isa, ".bc")
		} else {
			add(runtimes+"/libomptarget-nvptx-", p.Name, ".bc")
		}
	}
	return files
}

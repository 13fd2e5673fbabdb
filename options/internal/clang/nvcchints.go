package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
)

// An nvccFlag is a flag of NVIDIA's compiler that people carry over to Clang.
type nvccFlag struct {
	short, long string // without dashes; nvcc has -short and --long
	hasValue    bool   // after = or in the next word
	// clang returns Clang's spelling, or "" if Clang needs none.
	clang func(value string) string
}

var nvccFlags = [...]nvccFlag{
	{"gencode", "generate-code", true, nvccArchs},
	{"arch", "gpu-architecture", true, nvccArchs},
	{"code", "gpu-code", true, nvccArchs},
	{"rdc", "relocatable-device-code", true, func(v string) string { return onOrOff(v, "-fgpu-rdc", "-fno-gpu-rdc") }},
	{"ftz", "ftz", true, func(v string) string {
		return onOrOff(v, "-fgpu-flush-denormals-to-zero", "-fno-gpu-flush-denormals-to-zero")
	}},
	{"fmad", "fmad", true, func(v string) string { return onOrOff(v, "-ffp-contract=fast", "-ffp-contract=off") }},
	{"Xcompiler", "compiler-options", true, func(v string) string { return eachAfter("-Xarch_host", v) }},
	{"Xptxas", "ptxas-options", true, func(v string) string { return eachAfter("-Xcuda-ptxas", v) }},
	{"maxrregcount", "maxrregcount", true, func(v string) string { return "-Xcuda-ptxas --maxrregcount=" + v }},
	{"dc", "device-c", false, func(string) string { return "-fgpu-rdc -c" }},
	{"ptx", "ptx", false, func(string) string { return "--cuda-device-only -S" }},
	{"cubin", "cubin", false, func(string) string { return "--cuda-device-only -c" }},
	{"G", "device-debug", false, func(string) string { return "-g --cuda-noopt-device-debug" }},
	{"lineinfo", "generate-line-info", false, func(string) string { return "-gline-tables-only" }},
	{"use_fast_math", "use_fast_math", false, func(string) string { return "-ffast-math" }},
	{"dw", "device-w", false, func(string) string { return "-fno-gpu-rdc -c" }},
	{"dlto", "dlink-time-opt", false, func(string) string { return "-fgpu-rdc -foffload-lto" }},
	{"odir", "output-directory", true, func(v string) string { return "-o " + v + "/FILE" }},
	{"optf", "options-file", true, func(v string) string { return "@" + v }},
	{"objtemp", "objdir-as-tempdir", false, func(string) string { return "-save-temps=obj" }},
	{"dryrun", "dryrun", false, func(string) string { return "-###" }},
	{"default-stream", "default-stream", true, func(v string) string { return "-fgpu-default-stream=" + v }},
	{"Xnvlink", "nvlink-options", true, func(v string) string { return eachAfter("-Xoffload-linker", v) }},
	{"Xfatbin", "fatbin-options", true, func(v string) string { return eachAfter("-Xcuda-fatbinary", v) }},
	{"Xcudafe", "cudafe-options", true, nil},
	{"diag-suppress", "diag-suppress", true, nil},
	{"diag-error", "diag-error", true, nil},
	{"diag-warn", "diag-warn", true, nil},
	{"dlink", "device-link", false, nil},
	{"dopt", "dopt", true, nil},
	{"ccbin", "compiler-bindir", true, nil},
	{"expt-relaxed-constexpr", "expt-relaxed-constexpr", false, nil},
	{"extended-lambda", "extended-lambda", false, nil},
	{"expt-extended-lambda", "expt-extended-lambda", false, nil},
	{"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", false, nil},
}

// nvccHint translates a word if it is a flag of nvcc. The next word may hold its value.
func nvccHint(word, next string) []string {
	flag, value, joined := strings.Cut(word, "=")
	i := slices.IndexFunc(nvccFlags[:], func(f nvccFlag) bool { return flag == "-"+f.short || flag == "--"+f.long })
	if i < 0 {
		return nil
	}
	f := nvccFlags[i]
	if f.hasValue && !joined {
		value = next
	}
	if f.clang != nil {
		if spelling := f.clang(value); spelling != "" {
			return []string{flag + " is a flag of nvcc; with Clang write " + spelling}
		}
	}
	return []string{flag + " is a flag of nvcc, and Clang needs none for it"}
}

func onOrOff(value, on, off string) string {
	if value == "false" {
		return off
	}
	return on
}

func eachAfter(flag, list string) string {
	return flag + " " + strings.Join(hint.ListFields(list), " "+flag+" ")
}

// nvccArchs translates "sm_80" or "arch=compute_86,code=[sm_86,compute_86]".
// Only code= says what is built, and there a compute_ name asks for PTX.
func nvccArchs(value string) string {
	if _, code, ok := strings.Cut(value, "code="); ok {
		value = code
	}
	var archs, ptx []string
	for _, name := range hint.ListFields(value) {
		p := hint.RespellProcessor(name)
		switch {
		case name == "native":
			return "--offload-arch=native"
		case p == nil:
			continue
		case !slices.Contains(archs, p.Name):
			archs = append(archs, p.Name)
		}
		if p.Vendor == gpu.NVIDIA && strings.HasPrefix(name, "compute_") {
			ptx = append(ptx, " --cuda-include-ptx="+p.Name)
		}
	}
	if archs == nil {
		return "--offload-arch= and each GPU, as in --offload-arch=sm_80,sm_90"
	}
	return "--offload-arch=" + strings.Join(archs, ",") + strings.Join(ptx, "")
}

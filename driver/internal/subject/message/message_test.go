package message

import (
	"strings"
	"testing"
)

func TestAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"nvcc fatal   : Unsupported gpu architecture 'compute_120'":                       "needs CUDA 12.8 or later",
		"nvcc fatal   : Unsupported gpu architecture 'sm_60'":                             "CUDA 12.9 is the last",
		"nvcc fatal   : Unsupported gpu architecture 'compute_'":                          "may be empty",
		"nvcc fatal   : Value 'sm_90' is not defined for option 'gpu-architecture'":       "needs CUDA 11.8 or later",
		"clang: error: unsupported HIP gpu architecture: gfx940":                          "Clang 20 is the last",
		"clang: error: unsupported HIP gpu architecture: gfx9000":                         "gfx900",
		"clang: error: unsupported CUDA gpu architecture: gfx90a":                         "-x hip",
		"error: invalid target ID 'gfx950'; format is":                                    "needs Clang 20 or later",
		"#error -- unsupported GNU version! gcc versions later than 12 are not supported": "GCC 13 needs CUDA 12.4",
		"#error -- unsupported clang version! clang version must be less than 18 and":     "-ccbin clang++-17",
		"fatal   : Unsupported .version 8.7; current version is '8.4'":                    "CUDA 12.8",
		"the provided PTX was compiled with an unsupported toolchain.":                    "--cuda-driver=",
		"CUDA driver version is insufficient for CUDA runtime version":                    "580 for CUDA 13",
		"HIP error: invalid device function":                                              "offdrv runs-on",
		"undefined reference to `__cudaRegisterLinkedBinary_1_k_cu'":                      "nvcc -dlink",
		"ld.lld: error: undefined hidden symbol: __hip_gpubin_handle_1":                   "--hip-link",
		"nvcc fatal   : Unknown option '-fPIC'":                                           "-Xcompiler -fPIC",
		"rocBLAS error: Cannot read /r/TensileLibrary.dat: for GPU arch : gfx1031":        "runs-on gfx1031",
		"cannot find ROCm device library for gfx1201; provide its path":                   "none for gfx1201",
	} {
		e, _ := Explain(text)
		if got := e.Cause + "\n" + strings.Join(e.Fixes, "\n"); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", text, want, got)
		}
	}
	for _, text := range []string{"Generating TensileLibrary.dat", "0000 T __cudaRegisterLinkedBinary_1"} {
		if e, ok := Explain(text); ok {
			t.Errorf("%s: explained as %q", text, e.Cause)
		}
	}
}

func TestCommandsAreNoProse(t *testing.T) {
	for _, line := range []string{
		"a.o b.o", "k.cu", "my file.hip", "nvcc k.cu", "clang -DWHY=this is no error -c k.c", "site-cc build release -c k.cpp", "Running the command: nvcc -c k.cu",
		"libtool: compile: gcc -c a.c", "make all", "srun -n 1 nvcc k.cu", `C:\Program Files\LLVM\bin\clang.exe k.c`, "clang --version", "cd my dir && nvcc k.cu",
	} {
		if err := Refuse([]string{line}); err != nil {
			t.Errorf("%q: %v", line, err)
		}
		if err := Refuse(strings.Fields(line)); err != nil && !strings.Contains(line, "my file") {
			t.Errorf("the words of %q: %v", line, err)
		}
	}
}

func FuzzRefuse(f *testing.F) {
	for _, sign := range Signs() {
		f.Add("error: " + sign + " 'sm_80' later than 8.1")
	}
	f.Add("for option 'gpu-code' sm")
	f.Fuzz(func(t *testing.T, text string) {
		Refuse(strings.Fields(text))
		Refuse([]string{text})
		if e, ok := Explain(text); ok && len(e.Fixes) == 0 {
			t.Errorf("%q has no next step", text)
		}
	})
}

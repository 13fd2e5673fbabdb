package invocation

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

func read(t *testing.T, log *diag.Log, settings options.Settings, args ...string) Line {
	t.Helper()
	line, err := Read(args, settings, false, &argfile.Reader{FS: fstest.MapFS{}}, log)
	if err != nil {
		t.Fatalf("%q: %v", args, err)
	}
	return line
}

func texts(words []argfile.Word) string {
	var all []string
	for _, w := range words {
		all = append(all, w.Text)
	}
	return strings.Join(all, " ")
}

func TestWhoIsCalled(t *testing.T) {
	const windows = "x86_64-pc-windows-msvc"
	for _, c := range []struct {
		line     string
		settings options.Settings
		kind     options.CompilerKind
		title    string // with a question mark if the release is assumed
		host     options.Triple
	}{
		{line: "-c a.hip", title: "Clang 23?"},
		{line: "a.hip clang", title: "Clang 23?"},
		{line: "libk.so.1 a.o", title: "Clang 23?"},
		{line: "--emulate=gcc-14 a.c", title: "GCC 14"},
		{line: "--emulate nvcc a.cu", title: "nvcc 13.3?"},
		{line: "--emulate=rocm-6.0 a.hip", title: "Clang 17 (an approximation of ROCm 6.0)"},
		{line: "--emulate=rocm-6.3 a.hip", title: "Clang 18 (an approximation of ROCm 6.3)"},
		{line: "--emulate=rocm-6.4 a.hip", title: "Clang 19 (an approximation of ROCm 6.4)"},
		{line: "a.cu", settings: options.Settings{Emulate: "nvcc-12.4"}, title: "nvcc 12.4"},

		{line: "clang++-21 a.hip", kind: options.Known, title: "Clang 21"},
		{line: "/usr/lib/llvm-19/bin/clang++ a.hip", kind: options.Known, title: "Clang 19"},
		{line: "/usr/lib/llvm/20/bin/clang-21 a.hip", kind: options.Known, title: "Clang 21"},
		{line: "/sw/gcc-13.2.0/llvm-20.1.8-abc/bin/clang a.hip", kind: options.Known, title: "Clang 20"},
		{line: "clang-19 --emulate=22 a.hip", kind: options.Known, title: "Clang 22"},
		{line: "clang-19 a.hip", settings: options.Settings{Emulate: "22", Recorded: "clang-21"}, kind: options.Known, title: "Clang 19"},
		{line: "clang a.hip", settings: options.Settings{Emulate: "22", Recorded: "clang-21.1.8"}, kind: options.Known, title: "Clang 21"},
		{line: "--emulate=gcc-14 clang a.hip", kind: options.Known, title: "Clang 23?"},
		{line: "aarch64-linux-gnu-clang a.c", kind: options.Known, title: "Clang 23?", host: "aarch64-linux-gnu"},
		{line: "amdclang++ a.hip", kind: options.Known, title: "Clang 23 (an approximation of ROCm)?"},
		{line: "/opt/rocm/llvm/bin/clang++ a.hip", kind: options.Known, title: "Clang 23 (an approximation of ROCm)?"},
		{line: "/opt/rocm-7.1.0/lib/llvm/bin/clang++ a.hip", kind: options.Known, title: "Clang 20 (an approximation of ROCm 7.1)"},
		{line: "/home/rocm-tests/bin/clang++ a.hip", kind: options.Known, title: "Clang 23?"},
		{line: "C:/LLVM/bin/clang++.exe a.hip", kind: options.Known, title: "Clang 23?", host: windows},

		{line: "/opt/rocm-7.2.0/bin/hipcc.bin a.cpp", kind: options.HIPCC, title: "Clang 22 (an approximation of ROCm 7.2)"},
		{line: `C:\AMD\ROCm\6.4\bin\hipcc.bat a.cpp`, kind: options.HIPCC, title: "Clang 19 (an approximation of ROCm 6.4)", host: windows},
		{line: "env A=1 sccache hipcc.pl --emulate=21 a.cpp", kind: options.HIPCC, title: "Clang 21 (an approximation of ROCm)"},

		{line: "/usr/local/cuda-12.4/bin/nvcc a.cu", kind: options.Known, title: "nvcc 12.4"},
		{line: "/usr/local/cuda-12/bin/nvcc a.cu", kind: options.Known, title: "nvcc 12.9?"},
		{line: "/usr/local/cuda-12/bin/nvcc a.cu", settings: options.Settings{Recorded: "nvcc-12.6"}, kind: options.Known, title: "nvcc 12.6"},
		{line: "/usr/local/cuda-11/bin/nvcc a.cu", kind: options.Known, title: "nvcc 12.0?"},
		{line: "/envs/cuda124/bin/nvcc a.cu", kind: options.Known, title: "nvcc 12.4"},
		{line: "/envs/rocm64/bin/hipcc a.cpp", kind: options.HIPCC, title: "Clang 19 (an approximation of ROCm 6.4)"},
		{line: "/sw/llvm/20240501/bin/clang a.hip", kind: options.Known, title: "Clang 23?"},
		{line: "/nix/store/8kq1-cuda_nvcc-12.4.131/bin/nvcc a.cu", kind: options.Known, title: "nvcc 12.4"},
		{line: "--emulate=22 nvcc --cuda-version=12.8 a.cu", kind: options.Known, title: "nvcc 12.8"},
		{line: "x86_64-linux-gnu-gfortran-14 a.f90", kind: options.Known, title: "GCC 14", host: "x86_64-linux-gnu"},
		{line: "flang-new-19 a.f90", kind: options.Known, title: "flang 19"},
		{line: "flang --emulate=21 a.f90", kind: options.Known, title: "flang 21"},
		{line: "/opt/rocm/bin/amdflang a.f90", kind: options.Known, title: "flang 23 (an approximation of ROCm)?"},
		{line: "f95 a.f90", settings: options.Settings{Recorded: "flang-22"}, kind: options.Known, title: "flang 22"},
		{line: "/opt/rh/gcc-toolset-13/root/usr/bin/g++ a.cpp", kind: options.Known, title: "GCC 13"},

		{line: "c++ a.cpp", settings: options.Settings{Recorded: "gcc-12.2.0"}, kind: options.Known, title: "GCC 12"},
		{line: "site-mpicxx -x cuda a.cpp", kind: options.Guessed, title: "Clang 23?"},
		{line: "mpicxx.mpich -gencode arch=compute_80,code=sm_80 a.cu", kind: options.Guessed, title: "nvcc 13.3?"},
		{line: "cc -fopenmp -foffload=nvptx-none a.c", kind: options.Guessed, title: "GCC 16?"},
		{line: "--emulate=gcc-13 ./wrap.sh a.c", kind: options.Guessed, title: "GCC 13"},

		{line: "OMPI_CXX=/opt/rocm-7.2.0/bin/hipcc mpicxx a.cpp", kind: options.HIPCC, title: "Clang 22 (an approximation of ROCm 7.2)"},
		{line: "mpicc -cc=clang-21 a.c", kind: options.Known, title: "Clang 21"},
		{line: "srun -n 1 --gres=gpu:1 nvcc a.cu", kind: options.Known, title: "nvcc 13.3?"},
		{line: "docker run --rm -v /opt/gcc:/opt/gcc silkeh/clang clang++-20 a.hip", kind: options.Known, title: "Clang 20"},
		{line: "perl /opt/rocm-7.2.0/bin/hipcc.pl a.cpp", kind: options.HIPCC, title: "Clang 22 (an approximation of ROCm 7.2)"},
		{line: "CLANG++.EXE a.hip", kind: options.Known, title: "Clang 23?", host: windows},
		{line: "clang++ a.hip", settings: options.Settings{Dir: `\\server\b`}, kind: options.Known, title: "Clang 23?", host: windows},
		{line: "/nix/store/8kq1-clang-wrapper-19.1.7/bin/clang a.hip", kind: options.Known, title: "Clang 19"},

		{line: "clang -cc1 -x hip a.hip", kind: options.NoCompiler},
		{line: "python3 gen.py", kind: options.NoCompiler, title: "Clang 23?"},
		{line: "nvlink -arch=sm_80 a.o", kind: options.NoCompiler},
		{line: "hipify-clang a.cu", kind: options.NoCompiler},
		{line: "crosstool_wrapper -x rocm --amdgpu-target=gfx90a a.cc", kind: options.NotModelled},
		{line: "hipcc -arch=sm_80 a.cpp", kind: options.NotModelled, title: "Clang 23?"},
		{line: "nvfortran a.f90", kind: options.NotModelled},
		{line: "/opt/intel/bin/icpx -fsycl a.cpp", kind: options.NotModelled},
		{line: "CC -mp=gpu a.cpp", kind: options.NotModelled},
		{line: "HIP_PLATFORM=nvidia hipcc a.cpp", kind: options.NotModelled},
		{line: "c++ a.cpp", settings: options.Settings{Recorded: "nvhpc-24"}, kind: options.NotModelled},
		{line: "x86_64-linux-gnu-gcc-ar qc a.a a.o", kind: options.NoCompiler},
	} {
		got, err := Identify(strings.Fields(c.line), c.settings)
		title := got.Title()
		if got.Assumed {
			title += "?"
		}
		if err != nil || got.Kind != c.kind || c.title != "" && (title != c.title || got.Host != c.host) {
			t.Errorf("%s: got kind %d, %s, host %q, %v; want kind %d, %s, host %q", c.line, got.Kind, title, got.Host, err, c.kind, c.title, c.host)
		}
	}
}

func TestShellLines(t *testing.T) {
	for _, c := range []struct{ line, dir, words string }{
		{"cd b && clang++ -c k.hip", "b", "-c k.hip"},
		{": && ccache c++ a.o -o a && :", "", "a.o -o a"},
		{"(cd /x; cd y && clang a.c >log 2>&1) | tee out", "/x/y", "a.c"},
		{"$ clang -DA='x && y' \"-DB=;\" a.c -o a && ./a  # try it", "", "-DA=x && y -DB=; a.c -o a"},
		{"FAILED: a.o\r\nclang -c \\\r\n  a.c 2> err", "", "-c a.c"},
		{"libtool: compile:  gcc -c a.c", "", "-c a.c"},
		{"cmake -E rm -f a.o && cmake -E env A=1 site-cxx -c a.cpp", "", "-c a.cpp"},
		{`bash -c "cd 'my dir' && nvcc a.cu"`, "my dir", "a.cu"},
		{`"C:\Program Files\LLVM\bin\clang.exe" -I"C:\a b\\" src\a.c`, "", `-IC:\a b\ src\a.c`},
		{`cmd.exe /C "cd /D C:\b && C:\LLVM\clang.exe -c ..\a.c && cd ."`, `C:\b`, `-c ..\a.c`},
		{"#12 45.67 nvcc -c a.cu", "", "-c a.cu"},
		{"2024-05-01T12:00:00.1234567Z nvcc -c a.cu", "", "-c a.cu"},
		{"(base) [me@node1 src]$ nvcc -c a.cu", "", "-c a.cu"},
		{"> nvcc -c a.cu", "", "-c a.cu"},
		{"!nvcc -c a.cu", "", "-c a.cu"},
		{`PS C:\my src> clang -c k\a.c`, "", `-c k\a.c`},
		{`C:\src>clang -c k\a.c >log`, "", `-c k\a.c`},
		{`C:\bin\clang.exe -c a.c 2>log`, "", "-c a.c"},
		{`12>C:\src>"C:\CUDA 12\nvcc.exe" -c k\a.cu`, "", `-c k\a.cu`},
		{`C:\Program Files\GPU Kit\bin\nvcc -c k\a.cu`, "", `-c k\a.cu`},
		{`1>C:\VS (x86)\CUDA.targets(7,9): error MSB3721: The command ""C:\CUDA 12\nvcc.exe" -c "k\a.cu"" exited with code 1.`, "", `-c k\a.cu`},
		{"failed to execute:/opt/rocm/llvm/bin/clang++ -c a.hip", "", "-c a.hip"},
		{"FAILED: a.o a.d nvcc -c a.cu", "", "-c a.cu"},
		{"Running the command: ccache nvcc -c a.cu", "", "-c a.cu"},
		{"[ 50%] nvcc -c a.cu", "", "-c a.cu"},
		{"scorep --hip hipcc a.o", "", "--driver-mode=g++ -O3 --hip-link a.o"},
		{"site-build -ccbin g++ a.cu", "", "-ccbin g++ a.cu"},
		{"which nvcc && nvcc --version && nvcc a.cu -o mycc && ./mycc", "", "a.cu -o mycc"},
		{"bash -o pipefail -lc 'nvcc -c a.cu'", "", "-c a.cu"},
		{"nvcc a.cu note: gcc", "", "a.cu note: gcc"},
		{"export NVCC_APPEND_FLAGS=-G; NVCC_PREPEND_FLAGS=-g sh -c 'nvcc a.cu'; export NVCC_APPEND_FLAGS=-w", "", "-g a.cu -G"},
		{"my file.hip", "", "my file.hip"},
		{`C:\Program Files\LLVM\bin\clang.exe`, "", ""},
	} {
		line := read(t, new(diag.Log), options.Settings{}, c.line)
		if got := texts(line.Words); got != c.words || filepath.ToSlash(line.Invocation.Dir) != c.dir {
			t.Errorf("%q: got %q in %q, want %q in %q", c.line, got, line.Invocation.Dir, c.words, c.dir)
		}
	}
	for line, want := range map[string]string{
		"clang -c a.c && clang -c b.c": "calls a compiler 2 times",
		"clang -c 'a.c":                "a quote is not closed",
		"# a && b":                     "holds no command",
	} {
		if _, err := Identify([]string{line}, options.Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestSettingsAreNoValues(t *testing.T) {
	for line, want := range map[string]string{
		"-Xlinker -z --emulate=22 -Xlinker relro":  "-Xlinker -z -Xlinker relro",
		"-o --native=x --emulate 22 a.c":           "-o --native=x a.c",
		"--emulate=22 ccache -- clang -- --native": "-- --native",
	} {
		if got := read(t, new(diag.Log), options.Settings{}, strings.Fields(line)...); texts(got.Words) != want || got.Release.Number != 22 {
			t.Errorf("%s: got %q for %s", line, texts(got.Words), got.Release)
		}
	}
	if n := SettingWords(nil); n != 0 {
		t.Errorf("no words hold %d words of a setting", n)
	}
}

func FuzzShellLine(f *testing.F) {
	for _, seed := range []string{"cd b && env A=1 hipcc -x hip a.cpp 2>&1 | less", `cmd.exe /C "C:\a.exe ^` + "\n" + `-c"`, "sh -c '$(cc) `x` -c' >"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		got, err := Read([]string{line}, options.Settings{}, false, &argfile.Reader{FS: fstest.MapFS{}}, new(diag.Log))
		if err != nil {
			return
		}
		if inv := got.Invocation; inv.Compiler != "" && inv.Words[inv.Place] != inv.Compiler {
			t.Errorf("%q: the compiler %q is not at %d of %q", line, inv.Compiler, inv.Place, inv.Words)
		}
	})
}

package log

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// entriesOf returns each entry of a log as "LINE FOLDER: WORDS", with a question mark if it is in doubt.
func entriesOf(log string) (string, error) {
	b, err := Open(input.OfText("log", log), input.Config{})
	if err != nil {
		return "", err
	}
	var lines []string
	for e := range b.Entries() {
		text := fmt.Sprintf("%d %s: %s", e.Line, e.Directory, strings.Join(e.Arguments, " "))
		if e.Fault != nil {
			text += " ?"
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n"), b.Err()
}

func TestPrefixesChangeNothing(t *testing.T) {
	const log = "make[1]: Entering directory '/src'\ncd a && nvcc -gencode arch=compute_80,\\\ncode=sm_80 \\\n  -c k.cu\nIt's done; see -o (below\nhipcc -c k.hip\n"
	const want = "2 /src/a: nvcc -gencode arch=compute_80,code=sm_80 -c k.cu\n6 /src: hipcc -c k.hip"
	logs := map[string]string{"CRLF": strings.ReplaceAll(log, "\n", "\r\n"), "BOM": "\ufeff" + log, "no last line end": strings.TrimSpace(log)}
	logs["UTF-16"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(logs["CRLF"])
	for _, form := range []string{
		"%s", "    %s", "\t%s", "\x1b[36;1m%s\x1b[0m", "#12 3.456 %s", "2025-01-02T03:04:05.1234567Z %s", "2025-01-02T03:04:05.123456Z 01O %s",
		"build (12.4)\tRun make\t2025-01-02T03:04:05.1234567Z %s", "[2025-01-02 03:04:05] %s", "03:04:05  %s", "[build] %s", "  1>%s", "12:3>%s",
		"web-1  | %s", "torch> %s", "| %s", "  >> 123    %s", "Step #1: %s", "Jan  2 03:04:05 node make[7]: %s", "DEBUG %s", "[INFO] [stdout] %s",
	} {
		for line := range strings.Lines(log) {
			logs[form] += fmt.Sprintf(form, strings.TrimSuffix(line, "\n")) + "\n"
		}
	}
	for name, text := range logs {
		if got, err := entriesOf(text); got != want || err != nil {
			t.Errorf("%q: got %v\n%s", name, err, got)
		}
	}
}

func TestForms(t *testing.T) {
	for name, c := range map[string]struct{ log, want string }{
		"Bazel": {
			"SUBCOMMAND: # //k:k [action 'Compiling k/k.cu', configuration: 1f]\n(cd /cache/execroot && \\\n  exec env - \\\n    PWD=/proc/self/cwd \\\n  /cuda/bin/nvcc '-DA=\"b\"' -c k/k.cu -o k.o)\n# Configuration: 1f\n",
			`2 /cache/execroot: exec env - PWD=/proc/self/cwd /cuda/bin/nvcc -DA="b" -c k/k.cu -o k.o`,
		},
		"Bazel's short error": {
			"ERROR: /w/BUILD:1:8: Compiling k.cu failed: (Exit 1): nvcc failed: error executing command (from target //:k) /cuda/bin/nvcc -c k.cu -O2 ... (remaining 9 arguments skipped)\n",
			"1 .: /cuda/bin/nvcc -c k.cu -O2 ... (remaining 9 arguments skipped) ?",
		},
		"MSBuild": {
			`1>C:\src>"C:\CUDA 12\bin\nvcc.exe" -gencode=arch=compute_75,code=\"sm_75,compute_75\" --compile -o x64\k.obj "C:\src\k.cu" ` + "\r\n" +
				`1>C:\VS (x86)\CUDA.targets(7,9): error MSB3721: The command ""C:\CUDA 12\bin\nvcc.exe" -gencode=arch=compute_75,code=\"sm_75,compute_75\" --compile -o x64\k.obj "C:\src\k.cu"" exited with code 1.` + "\r\n" +
				`  Creating directory x64\Release\` + "\r\n" + `  C:\Program Files (x86)\VC\CL.exe /c /O2 main.cpp (TaskId:4)`,
			`1 C:\src: C:\CUDA 12\bin\nvcc.exe -gencode=arch=compute_75,code="sm_75,compute_75" --compile -o x64\k.obj C:\src\k.cu` + "\n" +
				`4 .: C:\Program Files (x86)\VC\CL.exe /c /O2 main.cpp`,
		},
		"Ninja on Windows": {
			`[1/2] C:\PROGRA~1\CUDA\bin\nvcc.exe -c ..\k.cu -o CMakeFiles\k.obj` + "\n" + `[2/2] C:\Windows\system32\cmd.exe /C "cd /D C:\b && C:\LLVM\clang.exe k.obj -o k.exe && cd ."`,
			`1 .: C:\PROGRA~1\CUDA\bin\nvcc.exe -c ..\k.cu -o CMakeFiles\k.obj` + "\n" + `2 C:\b: C:\LLVM\clang.exe k.obj -o k.exe`,
		},
		"Docker's failure": {
			"#8 [3/3] RUN nvcc -c k.cu\n#8 ERROR: process \"/bin/sh -c nvcc -c k.cu\" did not complete successfully: exit code: 1\n > [3/3] RUN nvcc -c k.cu:\n   3 | >>> RUN nvcc -c k.cu\n",
			"1 .: nvcc -c k.cu",
		},
		"Docker's old builder": {"Step 3/3 : RUN nvcc -c k.cu\nThe command '/bin/sh -c nvcc -c k.cu' returned a non-zero code: 1\n", "1 .: nvcc -c k.cu"},
		"GitHub Actions": {
			"##[group]Run nvcc -c a.cu\n\x1b[36;1mnvcc -c a.cu\x1b[0m\n##[endgroup]\n##[group]Run nvcc -c \\\n\x1b[36;1mnvcc -c \\\x1b[0m\n\x1b[36;1m  b.cu\x1b[0m\n[command]/bin/nvcc -c c.cu\n",
			"1 .: nvcc -c a.cu\n5 .: nvcc -c b.cu\n7 .: /bin/nvcc -c c.cu",
		},
		"GitLab":     {"section_start:1:step\r\x1b[0K\x1b[32;1m$ cd b\x1b[0;m\n\x1b[32;1m$ export NVCC_APPEND_FLAGS='-g -G' A=1\x1b[0;m\n$ nvcc -c k.cu\n", "3 b: env NVCC_APPEND_FLAGS=-g -G nvcc -c k.cu"},
		"Spack":      {"==> [2025-01-02-03:04:05.678] '/cuda/bin/nvcc' '-c' 'k.cu'\n==> [2025-01-02-03:04:05.678] 'make' '-j16' 'CC=gcc'\n", "1 .: /cuda/bin/nvcc -c k.cu"},
		"setuptools": {"  nvcc -DF(x)=x -c k.cu -o k.o\n  error: command '/usr/bin/nvcc' failed with exit code 1\n", "1 .: nvcc -DF(x)=x -c k.cu -o k.o"},
		"PyTorch":    {"RuntimeError: Error building extension 'k': [1/2] /cuda/bin/nvcc -c k.cu\nFAILED: k.o \n/cuda/bin/nvcc -c k.cu\n", "1 .: /cuda/bin/nvcc -c k.cu"},
		"hipcc's failure": {
			"hipcc --offload-arch=gfx90a -c k.cpp\nfailed to execute:/rocm/llvm/bin/clang++ --offload-arch=gfx90a -c -x hip k.cpp\n",
			"1 .: hipcc --offload-arch=gfx90a -c k.cpp",
		},
		"Automake": {
			"depbase=`echo k.o | sed 's|[^/]*$|.deps/&|'`;\\\nhipcc -MF $depbase.Tpo -c -o k.o k.cpp &&\\\nmv -f $depbase.Tpo $depbase.Po\n",
			"1 .: hipcc -MF $depbase.Tpo -c -o k.o k.cpp",
		},
		"archives and wrappers": {"ar qc libk.a k.o\nsite-build -c k.cpp -o k.o\npython3 wrap.py -q nvcc -c k.cu\n", "1 .: ar qc libk.a k.o\n2 .: site-build -c k.cpp -o k.o\n3 .: nvcc -c k.cu"},
		"parallel make": {
			"make[1]: Entering directory '/a'\nmake[1]: Entering directory '/b'\nmake[1]: Leaving directory '/a'\nnvcc -c k.cu\nmake[1]: Leaving directory '/b'\nnvcc -c k.cu\n",
			"4 /b: nvcc -c k.cu\n6 .: nvcc -c k.cu",
		},
		"a progress bar":                 {"[1/2] Building\r\x1b[K[2/2] nvcc -c k.cu\r\n", "1 .: nvcc -c k.cu"},
		"blank lines":                    {"nvcc -c \\\n\n -O2 \\\n\n a.cu \\\n\nnvcc -c b.cu\n", "1 .: nvcc -c -O2 a.cu\n7 .: nvcc -c b.cu"},
		"a log that ends in a command":   {"nvcc -c a.cu\nnvcc -c b.cu -gencode arch=compute_80,code=sm_8", "1 .: nvcc -c a.cu\n2 .: nvcc -c b.cu -gencode arch=compute_80,code=sm_8 ?"},
		"a log that ends in a backslash": {"nvcc -c a.cu \\\n", `1 .: nvcc -c a.cu \ ?`},
	} {
		if got, err := entriesOf(c.log); got != c.want || err != nil {
			t.Errorf("%s: got %v\n%s\nwant\n%s", name, err, got, c.want)
		}
	}
}

func TestTextIsNoCommand(t *testing.T) {
	for _, line := range []string{
		"nvcc fatal   : Unknown option '-c'", "nvcc: NVIDIA (R) Cuda compiler driver", "nvcc --version", "which nvcc", "checking for nvcc... nvcc -O2",
		"-- CUDA flags: nvcc -gencode arch=compute_80,code=sm_80", "NVCC = nvcc -arch=sm_80", "  NVCC k.cu", "  CC      k.o", "[nvcc] k.cu",
		`echo nvcc -c k.cu`, `printf "%s\n" nvcc -c k.cu`, "   12 | // nvcc -o k k.cu", "# nvcc -c k.cu", "install -c k.cu /usr/include", "gcc version 12.2.0 (Debian)",
		"clang: warning: argument unused during compilation: '-c' k.cu", "nvcc -arch=native is not supported here", "nvcc -c k.cu didn't work",
		"#$ gcc -E -x c++ k.cu -o k.ii", "copying nvcc/k.cu -> build/k.cu", "apt-get install -y gcc -o Debug=1", "Using nvcc to compile k.cu with -O3",
		"cmake -DCMAKE_CUDA_COMPILER=nvcc -S . -B b", "make -C src CXX=hipcc k.o", "ln -s /usr/bin/gcc -f cc.o", "I NVCC:      nvcc -std=c++17 -O3 -arch=native",
	} {
		if got, err := entriesOf(line + "\n"); err == nil {
			t.Errorf("%q is taken for %s", line, got)
		}
	}
}

func TestReleases(t *testing.T) {
	for _, c := range []struct{ log, program, want string }{
		{"-- The CUDA compiler identification is NVIDIA 12.8.93 with host compiler GNU 13.3.0", "/usr/bin/nvcc", "nvcc-12.8"},
		{"-- The CXX compiler identification is Clang 20.1.8\n-- Check for working CXX compiler: /bin/mpicxx - skipped", "/bin/mpicxx", "clang-20"},
		{"-- The CXX compiler identification is GNU 14.2.0", "c++", "gcc-14"},
		{"-- The HIP compiler identification is Clang 19.0.0", "/opt/rocm/llvm/bin/clang++", "clang-19"},
		{"Cuda compiler for the host machine: nvcc (nvcc 12.6.85", "nvcc", "nvcc-12.6"},
		{"Cuda compilation tools, release 12.4, V12.4.131\n-- Found CUDAToolkit: /x (found version \"12.9.1\")", "nvcc", "nvcc-12.4"},
		{"#4 [1/3] FROM docker.io/nvidia/cuda:12.2.2-devel-ubuntu22.04", "nvcc", "nvcc-12.2"},
		{"HIP version: 6.4.43483-a187df25c", "hipcc", "rocm-6.4"},
		{"gcc (Debian 13.2.0-1) 13.2.0", "g++", "gcc-13"},
		{"Ubuntu clang version 18.1.3", "hipcc", ""},
	} {
		b, _ := Open(input.OfText("log", c.log+"\n"+c.program+" -c k.cpp\n"), input.Config{})
		got := "no entry"
		for e := range b.Entries() {
			compiler, _ := e.Record.Lookup(c.program)
			got = compiler.Release
		}
		if got != c.want {
			t.Errorf("%q: %s is %q, want %q", c.log, c.program, got, c.want)
		}
	}
}

func TestOnlyRealMessagesAreFailures(t *testing.T) {
	var log strings.Builder
	for i := range 2 * maxMessages {
		fmt.Fprintf(&log, "Generating TensileLibrary_%d.dat\n", i)
	}
	log.WriteString("  12 |   case cudaErrorInvalidDeviceFunction:\nnvcc -arch=sm_35 -c k.cu\nnvcc fatal   : Unsupported gpu architecture 'compute_35'\n")
	s, _ := SurveyOf([]byte(log.String()), "log", input.Config{})
	if len(s.Failures) != 1 || s.Failures[0].File != "k.cu" || !s.Failures[0].Stops {
		t.Errorf("got %+v", s.Failures)
	}
}

func TestLimits(t *testing.T) {
	for name, log := range map[string]string{
		"one line":        "nvcc -c k.cu\n" + strings.Repeat("x", maxLineBytes+1),
		"continued lines": "nvcc -c k.cu\n" + strings.Repeat(strings.Repeat("x", 1000)+" \\\n", maxLineBytes/1000),
	} {
		if _, err := entriesOf(log); err == nil || err.Error() != "log:2: the line is longer than the limit of 4 MiB" {
			t.Errorf("%s: got %v", name, err)
		}
	}
	// What is too deep or too large to walk is in doubt, and costs no more than its line.
	for _, line := range []string{
		"nvcc -c k.cu " + strings.Repeat("$(", 100_000),
		strings.Repeat("for a in 1 2 3 4 5 6 7 8 9; do ", 12) + "nvcc -c k.cu" + strings.Repeat("; done", 12),
	} {
		if got, err := entriesOf(line + "\n"); !strings.HasSuffix(got, " ?") || err != nil {
			t.Errorf("%.40s: got %.80q, %v", line, got, err)
		}
	}
}

func TestEveryKeywordIsFound(t *testing.T) {
	s := sharedSieve()
	if len(s.keywords) > 256 {
		t.Fatalf("%d keywords do not fit a byte", len(s.keywords))
	}
	for _, k := range s.keywords[1:] {
		if s.clues([]byte("x"+strings.ToUpper(string(k.text))+"x"))&k.clue == 0 {
			t.Errorf("%q is not found", k.text)
		}
	}
}

func FuzzLog(f *testing.F) {
	for _, seed := range []string{
		"make[1]: Entering directory '/a'\n#1 2.3 cd b && nvcc -c \\\n#1 2.4 > k.cu\nFAILED: k.o\nnvcc fatal   : Unsupported gpu architecture 'sm_1'\n",
		`1>C:\a>"C:\nvcc.exe" -c k.cu ^` + "\r\n-o %OUT% 2>&1", "Command '['nvcc', '-c', \"k.cu\"]' returned non-zero", "\t@$(NVCC) -c $< -o $@",
		"for a in 1 2; do X=1 sh -c \"hipcc `x` -c $a.cu\"; done\n\x1b[1m-- The C compiler identification is GNU 1\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, log string) {
		b, _ := Open(input.OfText("log", log), input.Config{})
		last := 0
		for e := range b.Entries() {
			if last++; e.Number != last || e.Line < 1 || e.File == "" || len(e.Arguments) == 0 && e.Fault == nil {
				t.Errorf("entry %d is %+v", last, e)
			}
		}
	})
}

package dryrun

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

const clangLog = `Debian clang version 22.1.5 (1)
Target: x86_64-pc-linux-gnu
Thread model: posix
InstalledDir: /usr/lib/llvm-22/bin
clang: warning: argument unused during compilation: '-s' [-Wunused-command-line-argument]
 "/usr/lib/llvm-22/bin/clang" "-cc1" "-triple" "x86_64-pc-linux-gnu" "-emit-obj" "-D" "A=\"\$ \\" "-I" "include" "-o" "/tmp/a-12ab34.o" "-x" "c" "a.c"
 "/usr/bin/ld" "-m" "elf_x86_64" "-pie" "-o" "a.out" "/lib/Scrt1.o" "/lib/crti.o" "-L/usr/lib" "/tmp/a-12ab34.o" "-lgcc" "-lc" "/lib/crtn.o"
 "/usr/bin/ar" "rcsD" "a.a" "/tmp/a-12ab34.o"
`

const nvccLog = `nvcc warning : old
#$ _HERE_=/usr/local/cuda/bin
#$ INCLUDES="-I/usr/local/cuda/bin/../include"
#$ gcc -D__CUDA_ARCH__=800 -E -x c++ -D "S=a b" -D__CUDACC_VER_MAJOR__=12 -D__CUDACC_VER_MINOR__=9 -m64 "a.cu" -o "/tmp/tmpxft_0000a1b2_00000000-7_a.cpp1.ii"
#$ ptxas -arch=sm_80 -m64  "/tmp/tmpxft_0000a1b2_00000000-6_a.ptx"  -o "/tmp/tmpxft_0000a1b2_00000000-8_a.sm_80.cubin"
#$ rm /tmp/tmpxft_0000a1b2_00000000-3_a.fatbin
#$ -- Filter Dependencies --
`

func TestCleanLogs(t *testing.T) {
	l := Parse(clangLog)
	if len(l.Jobs) != 3 || l.Jobs[0][6] != `A="$ \` || l.Release != "clang-22" || l.Folder != "/usr/lib/llvm-22/bin" || len(l.Warnings) != 1 || l.Errors != nil || l.Damage != nil {
		t.Errorf("got %+v", l)
	}
	l = Parse(nvccLog)
	if len(l.Jobs) != 2 || l.Jobs[0][6] != "S=a b" || l.Release != "nvcc-12.9" || l.Folder != "/usr/local/cuda/bin" || l.Warnings[0] != (Message{1, "old"}) || l.Damage != nil {
		t.Errorf("got %+v", l)
	}
}

func TestThreadsOfNVCC(t *testing.T) {
	threaded := strings.ReplaceAll(nvccLog, ".cubin\"\n", ".cubin\"  > /tmp/tmpxft_0_stdout 2>/tmp/tmpxft_0_stderr\n")
	if got := Parse(threaded); threaded == nvccLog || !reflect.DeepEqual(got, Parse(nvccLog)) {
		t.Errorf("got %+v", got)
	}
	// nvcc 12.4 stops so after its first job.
	if got := Parse(threaded + "fatal   : Could not open input file\n"); len(got.Errors) != 1 {
		t.Errorf("got %+v", got)
	}
}

// Each prefix takes a number that grows from line to line.
var prefixes = []string{
	"2026-03-01T09:59:%02d.1234567Z ", "build\tRun make\t2026-03-01T09:59:%02d.1Z ", "[2026-03-01T09:59:%02d.123Z] ", "09:59:%02d  ",
	"#12 %d.345 ", "%d.3 ", "builder-%d  | ", "[pod/b-%d/main] ", "%d>", "%d: ", "Mar 01 09:59:%02d host make[7]: ",
	"\x1b_bk;t=%d\a", "\x1b[36mbuilder_%d |\x1b[0m ", "section_start:%d:b\r\x1b[0K",
}

func prefixed(log, prefix string) string {
	var text strings.Builder
	for i, line := range strings.Split(log, "\n") {
		fmt.Fprintf(&text, prefix+"%s\r\n", i+5, line)
	}
	return text.String()
}

func TestPrefixesChangeNothing(t *testing.T) {
	bare := clangLog[strings.Index(clangLog, ` "`):]
	for _, log := range []string{clangLog, bare, nvccLog, "clang++: error: no input files\n" + clangLog, "nvcc fatal   : Unknown option '-x'\n"} {
		for _, prefix := range prefixes {
			if got, want := Parse(prefixed(log, prefix)), Parse(log); !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives\n%+v, want\n%+v", prefix, got, want)
			}
		}
	}
}

func TestStrayLinesChangeNothing(t *testing.T) {
	for _, stray := range []string{
		`"Building kernels"`, `"Done."`, ` "Building" "kernels"`, `"a.hip" is up to date`, `"unclosed`, `+ echo "a" "-b"`,
		`"clang++" "-###" "a.c"`, `running: "clang" "-O2" "-c" "a.c"`, `-- Test of the error: handler`, ` (in-process)`, `"Step 1 - build"`,
	} {
		for _, log := range []string{clangLog, nvccLog} {
			lines := strings.SplitAfter(log, "\n")
			for i := range lines {
				got := Parse(strings.Join(lines[:i], "") + stray + "\n" + strings.Join(lines[i:], ""))
				if !reflect.DeepEqual(got.Jobs, Parse(log).Jobs) || got.Damage != nil || got.Errors != nil {
					t.Errorf("%s before line %d gives %+v", stray, i+1, got)
				}
			}
		}
	}
}

func TestOtherProgramsAroundTheRun(t *testing.T) {
	for _, log := range []string{clangLog, nvccLog} {
		text := `"make" "-j8"` + "\n" + log + "done\n" + `"ctest" "-V"` + "\nninja: error: no rule\nerror: no upload\n"
		for _, text := range []string{text, prefixed(text, prefixes[0])} {
			if got := Parse(text); !reflect.DeepEqual(got.Jobs, Parse(log).Jobs) || got.Damage != nil || got.Errors != nil {
				t.Errorf("got %+v from\n%s", got, text)
			}
		}
	}
}

func TestJoinedLinesOfNVCC(t *testing.T) {
	if got := Parse(strings.ReplaceAll(nvccLog, "\n", " ")); got.Damage == nil {
		t.Errorf("got %+v", got)
	}
}

func TestRepeatedEndOfADockerStep(t *testing.T) {
	if got := Parse(prefixed(clangLog, "#7 %d.1 ") + prefixed(clangLog, "%d.1 ")); len(got.Jobs) != 3 {
		t.Errorf("got %d jobs, want 3", len(got.Jobs))
	}
}

func TestCarriageReturnsEndLines(t *testing.T) {
	if got := Parse(strings.ReplaceAll(clangLog, "\n", "\r")); !reflect.DeepEqual(got.Jobs, Parse(clangLog).Jobs) {
		t.Errorf("got %q", got.Jobs)
	}
}

func TestColouredRefusal(t *testing.T) {
	for _, escape := range []string{"\x1b", "^[", "\u241b", ""} {
		l := Parse(strings.ReplaceAll("clang++: ~[0;1;31merror: ~[0m~[1munknown argument: '-x'~[0m\n", "~", escape) + clangLog)
		if want := []Message{{1, "unknown argument: '-x'"}}; !reflect.DeepEqual(l.Errors, want) {
			t.Errorf("%q: got %v, want %v", escape, l.Errors, want)
		}
	}
}

// fold wraps lines as fold does, with atSpaces as with its -s.
func fold(log string, width int, atSpaces bool) string {
	var text strings.Builder
	for line := range strings.Lines(log) {
		for len(line) > width+1 {
			end := width
			if space := strings.LastIndexByte(line[:width], ' '); atSpaces && space > 0 {
				end = space + 1
			}
			text.WriteString(line[:end] + "\n")
			line = line[end:]
		}
		text.WriteString(line)
	}
	return text.String()
}

func TestWrappedLogsAreNeverMisread(t *testing.T) {
	linkOnly := clangLog[strings.Index(clangLog, ` "/usr/bin/ld`):]
	for _, log := range []string{clangLog, linkOnly, nvccLog} {
		for width := 40; width < 170; width++ {
			for _, text := range []string{fold(log, width, false), fold(log, width, true), prefixed(fold(log, width, true), prefixes[0])} {
				if got := Parse(text); got.Damage == nil && !reflect.DeepEqual(got.Jobs, Parse(log).Jobs) {
					t.Errorf("this is read as %q:\n%s", got.Jobs, text)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clangLog)
	f.Add(prefixed(nvccLog, prefixes[0]))
	f.Fuzz(func(t *testing.T, log string) {
		for _, job := range Parse(log).Jobs {
			if len(job) < 2 {
				t.Errorf("the job %q has no arguments", job)
			}
		}
	})
}

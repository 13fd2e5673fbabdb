package diff

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/saved"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
	"github.com/offdrv/offdrv/planner/compilers"
)

func plan(t testing.TB, line string) *planner.Plan {
	t.Helper()
	args, err := cmdline.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	result, err := compilers.Plan(args, options.Settings{})
	if err != nil || result.Refused() {
		t.Fatalf("%s: %v %v", line, err, result)
	}
	return result.Plan
}

func read(data []byte) (*compare.Side, error) {
	return saved.Open(input.OfText("saved", string(data))).Side("saved")
}

func planned(t testing.TB, line string) *compare.Side { return compare.OfPlan(line, plan(t, line)) }

func stored(t testing.TB, data []byte) *compare.Side {
	t.Helper()
	s, err := read(data)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func savedJSON(t testing.TB, p *planner.Plan) *compare.Side {
	t.Helper()
	data, err := json.Marshal(saved.New(p, nil))
	if err != nil {
		t.Fatal(err)
	}
	return stored(t, data)
}

func savedListing(t testing.TB, p *planner.Plan) *compare.Side {
	t.Helper()
	var text bytes.Buffer
	w := bufio.NewWriter(&text)
	render.Jobs(w, p)
	w.Flush()
	return stored(t, text.Bytes())
}

func readFile(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// brief returns a report as "+gfx90a; host link -[] +[-lm]".
func brief(r *compare.Report) string {
	var parts []string
	for _, t := range r.Targets {
		parts = append(parts, map[compare.Change]string{compare.Added: "+", compare.Removed: "-"}[t.Change]+t.Name())
	}
	for _, j := range r.Jobs {
		text := fmt.Sprintf("%s %s -%v +%v", j.Target, j.Step, j.Removed, j.Added)
		if len(j.Reordered) > 0 {
			text = fmt.Sprintf("%s %s %v", j.Target, j.Step, j.Reordered)
		} else if j.Change != compare.Changed {
			text = fmt.Sprintf("%s %s %s", j.Change, j.Target, j.Step)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ")
}

// Each log starts with the arguments that a real compiler was given.
func TestRealLogs(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.log")
	if len(names) == 0 {
		t.Fatal("no logs")
	}
	for _, name := range names {
		log := readFile(t, name)
		line, _, _ := strings.Cut(string(log[2:]), "\n")
		windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(log, []byte("\n"), []byte("\r\n")))
		if err != nil {
			t.Fatal(err)
		}
		for _, side := range []*compare.Side{stored(t, log), stored(t, windows)} {
			line := "--emulate=" + side.Release + " " + line
			if got := brief(compare.Sides(side, planned(t, line))); got != "" {
				t.Errorf("%s differs from its own command: %s", name, got)
			}
			if got := brief(compare.Sides(planned(t, line+" -DEXTRA"), side)); !strings.Contains(got, " -[-DEXTRA] +[]") {
				t.Errorf("%s against one more macro: %s", name, got)
			}
		}
	}
}

// The sample must stay as it is: users keep files of this format.
func TestVersion1StaysReadable(t *testing.T) {
	old := stored(t, readFile(t, "testdata/version1.json"))
	if got := brief(compare.Sides(old, planned(t, "--emulate=22 --offload-arch=gfx906,gfx90a --offload-device-only -nogpulib -nogpuinc -c a.hip -o a.hipfb"))); got != "+gfx90a" {
		t.Errorf("got %q", got)
	}
}

// A sample is a command line, and one more target for it.
var samples = []struct{ line, extra string }{
	{"--offload-arch=gfx90a:xnack+ a.hip b.hip", "gfx906"},
	{"--offload-arch=gfx906 -fgpu-rdc a.hip b.o", "gfx1100"},
	{"--offload-arch=gfx906 -fgpu-rdc -c a.hip", "gfx908:xnack-"},
	{"--offload-arch=gfx906 --offload-new-driver -O2 a.hip", "gfx90a"},
	{"--offload-arch=gfx906 -save-temps -c a.hip", "gfx90a"},
	{"--offload-arch=sm_80 -g a.cu", "sm_90"},
	{"--offload-arch=sm_80 -fgpu-rdc a.cu", "sm_70"},
	{"-fopenmp --offload-arch=gfx906 -O2 a.c", "gfx90a"},
	{"-fopenmp --offload-arch=sm_80 -O2 -c a.c", "gfx90a"},
	{"--offload-arch=gfx906 -c 'odd, \"name\"=$x\\\t.hip'", "gfx90a"},
}

func TestSamplesInEveryRelease(t *testing.T) {
	for _, r := range release.All() {
		for _, sample := range samples {
			line := fmt.Sprintf("--emulate=%d %s", r.Number, sample.line)
			result := plan(t, line)
			if got := brief(compare.Sides(savedJSON(t, result), savedListing(t, result))); got != "" {
				t.Errorf("%s: JSON and listing differ: %s", line, got)
			}
			if got := brief(compare.Sides(compare.OfPlan(line, result), planned(t, line+" --offload-arch="+sample.extra))); got != "+"+sample.extra {
				t.Errorf("%s: adding %s gives %s", line, sample.extra, got)
			}
		}
	}
}

func TestOtherFamilies(t *testing.T) {
	for _, c := range []struct{ line, extra, want string }{
		{"nvcc -gencode arch=compute_80,code=sm_80 -c a.cu", "-gencode arch=compute_90,code=sm_90", "+sm_90"},
		{"nvcc -gencode arch=compute_80,code=sm_80 -rdc=true a.cu b.cu", "-gencode arch=compute_90a,code=[sm_90a,compute_90a]", "+compute_90a; +sm_90a"},
		{"nvcc -arch=sm_80 -c a.cu", "-Xptxas -v", "sm_80 assemble -[] +[-v]"},
		{"gcc-14 -fopenmp -foffload=nvptx-none a.c b.c", "-foffload=amdgcn-amdhsa", "+gfx900"},
		{"gcc-14 -fopenacc -foffload=nvptx-none a.f90", "-foffload-options=-O3", "sm_30 generate -[] +[-O3]"},
		{"gcc-14 -fopenmp -c a.c", "-DA", "host compile -[] +[-DA]"},
	} {
		result := plan(t, c.line)
		for _, side := range []*compare.Side{compare.OfPlan(c.line, result), savedJSON(t, result), savedListing(t, result)} {
			if got := brief(compare.Sides(side, planned(t, c.line+" "+c.extra))); got != c.want {
				t.Errorf("%s: adding %s to %s gives %s", c.line, c.extra, side.Name, got)
			}
		}
	}
}

func TestALinkKeepsItsTargetsAcrossDrivers(t *testing.T) {
	const link = " -fgpu-rdc --hip-link --offload-arch=gfx90a a.o"
	if r := compare.Sides(planned(t, "--emulate=22"+link), planned(t, "--emulate=23"+link)); len(r.Targets) > 0 || r.Same {
		t.Errorf("got %s", brief(r))
	}
}

func TestOrder(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"-DA -DB", "-DB -DA", ""},
		{"-DA -DA", "-D A", ""},
		{"-O3 -O2", "-O2", ""},
		{"-Wall -Wextra", "-Wextra -Wall", ""},
		{"-Ia -Ib -Ia", "-Ia -Ib", ""},
		{"-mllvm -x -mllvm -y", "-mllvm -y -mllvm -x", ""},
		{"-DX -UX", "-UX -DX", "host compile [{[-DX -UX] [-UX -DX]}]"},
		{"-DX=1 -DX=2 -DX=1", "-DX=1 -DX=2", "host compile [{[-DX=2 -DX=1] [-DX=1 -DX=2]}]"},
		{"-Ia -Ib -Ic", "-Ia -Ic -Ib", "host compile [{[-Ib -Ic] [-Ic -Ib]}]"},
		{"-Wall -Wno-unused", "-Wno-unused -Wall", "host compile [{[-Wall -Wno-unused] [-Wno-unused -Wall]}]"},
		{"-mllvm -x=1 -mllvm -x=2", "-mllvm -x=2 -mllvm -x=1", "host compile [{[-mllvm -x=1 -mllvm -x=2] [-mllvm -x=2 -mllvm -x=1]}]"},
		{"-la -lb", "-lb -la", "host link [{[-la -lb] [-lb -la]}]"},
		{"-la -lb", "-la -lb -la", "host link -[] +[-la]"},
		{"-o x-abc123.out", "-o x-def456.out", "host link -[-o x-abc123.out] +[-o x-def456.out]"},
		{"", "b.c", "added host compile; host link -[] +[<b.c host>]"},
	} {
		if got := brief(compare.Sides(planned(t, "a.c "+c.a), planned(t, "a.c "+c.b))); got != c.want {
			t.Errorf("%s against %s: got %q, want %q", c.a, c.b, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(readFile(f, "testdata/version1.json"))
	f.Add([]byte(` "clang" "-cc1" "-D" "(" "-target-feature" "-" "-o" "a-abcdef.o" "-x" "c" "a.c"` + "\n" + ` "clang-offload-bundler" "-unbundle" "-targets=,a" "-output=" ""`))
	other := planned(f, "--emulate=22 -fgpu-rdc --offload-arch=gfx906 a.c a.hip b.o")
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := read(data); err == nil {
			compare.Sides(s, other)
			if r := compare.Sides(s, s); !r.Same {
				t.Errorf("differs from itself: %s", brief(r))
			}
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	for _, sources := range []int{100, 1000} {
		names := make([]string, sources)
		for i := range names {
			names[i] = fmt.Sprintf("s%d.hip", i)
		}
		line := "--offload-arch=gfx906,gfx90a " + strings.Join(names, " ")
		before, after := planned(b, "--emulate=22 "+line), planned(b, line)
		b.Run(fmt.Sprint(sources), func(b *testing.B) {
			for b.Loop() {
				compare.Sides(before, after)
			}
		})
	}
}

package lower_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// A vocabulary is the words that suit one kind of source.
type vocabulary struct {
	sources  []string // each a few words
	ids      []string // as Clang takes them
	entries  []string // as only --offload= does
	patterns []string
}

var (
	amd = vocabulary{
		sources:  []string{"a.hip", "a.hip -fgpu-rdc", "-x hip a.cpp b.cpp", "a.hip --offload-new-driver", "a.hip --no-offload-new-driver", "--hip-link -fgpu-rdc a.o"},
		ids:      []string{"gfx906", "fiji", "gfx90a:xnack+", "gfx90a:xnack-", "gfx942:xnack+:sramecc-", "gfx1030", "gfx1100", "native"},
		entries:  []string{"amdgcn-gfx906", "amdgcn-amd-amdhsa--gfx90a:xnack+", "cdna1", "rdna3", "amdgcn-amd-amdhsa"},
		patterns: []string{"gfx9*", "gfx1???", "gfx90a", "gfx803", "*:xnack+", "amd", "amdgcn", "amdgcn-gfx*", "rdna3", "gfx90[68]"},
	}
	spirv = vocabulary{
		sources:  amd.sources,
		ids:      []string{"amdgcnspirv", "gfx906"},
		entries:  []string{"spirv64-amdgcnspirv", "mi300x"},
		patterns: []string{"amdgcnspirv", "gfx*", "amd"},
	}
	nvidia = vocabulary{
		sources:  []string{"a.cu", "a.cu -fgpu-rdc", "a.cu --offload-new-driver", "a.cu --no-offload-new-driver"},
		ids:      []string{"sm_70", "sm_80", "sm_86", "sm_90a", "native"},
		entries:  []string{"nvptx64-sm_75", "compute_80", "a100", "ampere"},
		patterns: []string{"sm_8*", "sm_70", "nvidia", "nvptx64-nvidia-cuda", "ampere"},
	}
	openMP = vocabulary{
		sources: []string{
			"-fopenmp a.c", "-fopenmp a.cpp b.c", "-fopenmp a.o", "a.c",
			"-fopenmp -fopenmp-targets=amdgcn-amd-amdhsa a.c", "-fopenmp -fopenmp-targets=amdgcn-amd-amdhsa,nvptx64-nvidia-cuda a.c",
		},
		ids:      slices.Concat(amd.ids, nvidia.ids),
		entries:  []string{"amdgcn-gfx906", "nvptx64-sm_75", "mi100", "a100", "nvptx64-nvidia-cuda"},
		patterns: slices.Concat(amd.patterns, nvidia.patterns),
	}
	everywhere = []string{"host", "device", "*"}
	scoped     = []string{
		"-DA", "-D B=1", "-UA", "-O1", "-O2", "-O3", "-Os", "-g", "-I inc", "-isystem sys", "-include pre.h", "-ffast-math",
		"-mllvm -inline-threshold=9", "-std=c++20", "-Wall", "-Wl,--trace", "-lm", "-Xlinker --verbose", "-z defs",
	}
	global = []string{"-O2", "-O0", "-DA=2", "-g", "-Xarch_device -DC", "-Xarch_host -DD", "-Xarch_gfx906 -DE", "-fno-fast-math"}
	stages = []string{"-c", "-c", "", "", "-S", "-E", "-c --offload-device-only", "-c --offload-host-only", "-c -save-temps"}
)

type generator struct {
	*rand.Rand
	vocabulary
}

func (g generator) pick(lists ...[]string) string {
	all := slices.Concat(lists...)
	return all[g.IntN(len(all))]
}

func (g generator) some(separator string, lists ...[]string) string {
	picked := []string{g.pick(lists...)}
	for g.IntN(2) == 0 {
		picked = append(picked, g.pick(lists...))
	}
	return strings.Join(picked, separator)
}

func (g generator) argument() []string {
	pattern, inside := g.pick(g.patterns, everywhere), g.some(" ", scoped)
	forms := [][]string{
		{"--offload=" + g.some(",", g.ids, g.entries)},
		{"--offload=" + g.some(",", g.ids, g.entries)},
		{g.pick([]string{"--offload-arch=", "--amdgpu-target=", "--target-subarchs="}) + g.some(",", g.ids)},
		{g.pick([]string{"--no-offload-arch=", "--no-target-subarchs="}) + g.pick(g.ids, []string{"all", "gfx803", "gfx942:sramecc-:xnack+"})},
		{"--no-offload=" + g.pick(g.patterns, []string{"all"})},
		{"--Xoffload=" + pattern + " " + inside},
		{"-Xoffload=" + pattern, inside},
		{"-offload=@" + pattern + "@" + strings.ReplaceAll(inside, " ", "@")},
		{"-Xarch_" + g.pick([]string{"gfx9*", "sm_?0", "*"}), "-DW"},
		strings.Fields(g.pick(global)),
	}
	return forms[g.IntN(len(forms))]
}

func randomLine(r *rand.Rand) []string {
	g := generator{r, [...]vocabulary{amd, amd, spirv, nvidia, openMP, openMP}[r.IntN(6)]}
	words := strings.Fields(g.pick(stages))
	for range 2 + r.IntN(5) {
		words = append(words, g.argument()...)
	}
	return append(words, strings.Fields(g.pick(g.sources))...)
}

func isOwn(word string) bool {
	if triples, ok := strings.CutPrefix(word, "--offload="); ok {
		return strings.Trim(strings.NewReplacer("amdgcn-amd-amdhsa", "", "nvptx64-nvidia-cuda", "").Replace(triples), ",") != ""
	}
	return strings.HasPrefix(word, "-Xarch_") && strings.ContainsAny(word, "*?[") ||
		slices.ContainsFunc(options.OwnSpellings(), func(own string) bool { return strings.HasPrefix(word, own) })
}

// jobs returns a plan's command lines, or its first error. The linker wrapper is
// told to extract an image each time that it was named, even if it was then
// removed, so only the set of those that are built is compared.
func jobs(t *testing.T, args []string, settings options.Settings) (lines []string, refused bool) {
	result, err := compilers.Plan(args, settings)
	if err != nil {
		t.Fatal(err)
	}
	if result.Refused() {
		return []string{result.Diagnostics[0].Message}, true
	}
	for _, j := range result.Jobs {
		words, extracted := []string{j.Tool()}, []string(nil)
		for w := range j.Words() {
			if j.Tool() == "clang" && slices.ContainsFunc(w.From, func(a *options.Arg) bool { return isUnmodelled(result, a) }) {
				continue
			}
			word := w.Text
			if id, ok := strings.CutPrefix(word, "--should-extract="); !ok {
				words = append(words, word)
			} else if slices.ContainsFunc(result.Targets, func(t options.Target) bool { return t.Arch == id }) {
				extracted = append(extracted, word)
			}
		}
		// hipcc may add its -O3 several times, which means no more than once.
		words = slices.CompactFunc(words, func(a, b string) bool { return a == b && strings.HasSuffix(a, "-O3") })
		slices.Sort(extracted)
		lines = append(lines, strings.Join(append(words, slices.Compact(extracted)...), " "))
	}
	return lines, false
}

// isUnmodelled reports whether the compiler's jobs list an argument as written, not knowing its effect.
func isUnmodelled(r *compilers.Result, a *options.Arg) bool {
	return slices.ContainsFunc(r.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.Unmodelled && strings.Contains(d.Message, "'"+a.String()+"'")
	})
}

func TestLoweredLinesPlanAlike(t *testing.T) {
	for _, p := range release.All() {
		t.Run(p.String(), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(uint64(p.Number), 1))
			settings := options.Settings{Emulate: p.String(), Native: "gfx1100,gfx908,sm_89"}
			const lines = 300
			compared := 0
			for range lines {
				args := randomLine(r)
				if want, refused := jobs(t, args, settings); !refused {
					compared++
					if problem := checkLowering(t, args, settings, want); problem != "" {
						t.Errorf("%s\n%s", diag.Shell(args...), problem)
					}
				}
			}
			if compared < lines/2 {
				t.Errorf("only %d of %d lines were valid", compared, lines)
			}
		})
	}
}

// What hipcc adds depends on the words that it sees, so lowering must not change its mind.
func TestLoweredHIPCCLinesPlanAlike(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 0))
	g := generator{r, amd}
	g.ids = []string{"gfx906", "gfx90a:xnack+", "gfx1030", "gfx1100"}
	for i := range 300 {
		settings := options.Settings{Emulate: release.All()[i%len(release.All())].String()}
		args := []string{"hipcc", "--offload=gfx908"}
		for range 1 + r.IntN(3) {
			// hipcc moves its own lists to the front, and sees a level in a word of its own.
			if words := g.argument(); !spell.HasPrefix(words[0], "--offload-arch=", "--amdgpu-target=", "-Xoffload=") {
				args = append(args, words...)
			}
		}
		args = append(args, strings.Fields(g.pick([]string{"-c a.cpp", "-c a.hip", "a.cpp b.c", "-fgpu-rdc a.o", "--genco a.cu"}))...)
		if want, refused := jobs(t, args, settings); !refused {
			if problem := checkLowering(t, args, settings, want); problem != "" {
				t.Errorf("%s %s\n%s", settings.Emulate, diag.Shell(args...), problem)
			}
		}
	}
}

func checkLowering(t *testing.T, args []string, settings options.Settings, want []string) string {
	result, err := lower.Command(args, settings)
	if err != nil || result.Refused {
		return fmt.Sprintf("is not lowered: %v %v", err, result.Diagnostics)
	}
	lowered := "lowers to " + diag.Shell(result.Args...)
	if slices.ContainsFunc(result.Args, isOwn) {
		return lowered + "\nwhich is not plain Clang"
	}
	got, _ := jobs(t, result.Args, settings)
	for i := range max(len(got), len(want)) {
		if i >= min(len(got), len(want)) || got[i] != want[i] {
			return fmt.Sprintf("%s\nwith the jobs\n%s\ninstead of\n%s", lowered, got[i:min(i+1, len(got))], want[i:min(i+1, len(want))])
		}
	}
	return ""
}

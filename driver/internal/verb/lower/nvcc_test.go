package lower_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/verb/lower"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

func randomNVCCLine(r *rand.Rand) []string {
	g := generator{r, vocabulary{ids: []string{"sm_75", "sm_80", "sm_86", "sm_90a"}, entries: []string{"compute_80", "compute_90", "l40s", "ampere"}}}
	forHost := []string{"-fPIC", "-O2", "-Os", "-g", "-Wall", "-Werror", "-Wl,-z,now", "-lm", "-Xcompiler -pthread", `'-fdebug-prefix-map=a b="c"'`}
	forGPUs := []string{"-G", "--use_fast_math", "-Xptxas -v,-O1", "-maxrregcount 32", "-lineinfo"}
	words := strings.Fields(g.pick([]string{"-c a.cu", "-dc a.cu", "a.cu b.cpp", "-dlink a.o", "-fatbin a.cu", "-c a.cpp"}))
	for range 1 + r.IntN(5) {
		forms := [][]string{
			{"--offload=" + g.some(",", g.ids, g.entries)},
			{"--offload-arch=" + g.some(",", g.ids)},
			{"--no-offload=" + g.pick(g.ids, []string{"sm_8*", "hopper", "all"})},
			{g.pick([]string{"-arch=sm_80", "-arch=sm_90a", "-arch=all-major", "-arch=native"})},
			{"-gencode", g.pick([]string{"arch=compute_80,code=sm_86", "arch=compute_80,code=[sm_80,compute_80]", "arch=compute_90,code=compute_90"})},
			{"--Xoffload=host " + g.some(" ", forHost)},
			{"--Xoffload=" + g.pick([]string{"nvidia", "device", "sm_*"}) + " " + g.some(" ", forGPUs)},
			{"-offload=amd,-munsafe-fp-atomics"},
		}
		words = append(words, forms[r.IntN(len(forms))]...)
	}
	return words
}

// inAnyOrder sorts the jobs and the words of each, since the order of nvcc's codes depends on how they are spelled.
func inAnyOrder(jobs []string) []string {
	for i, job := range jobs {
		jobs[i] = strings.Join(slices.Sorted(strings.FieldsSeq(job)), " ")
	}
	return slices.Sorted(slices.Values(jobs))
}

func TestLoweredNVCCLinesPlanAlike(t *testing.T) {
	r, releases := rand.New(rand.NewPCG(17, 0)), release.NVCC.Releases()
	const lines = 1000
	compared := 0
	for i := range lines {
		args, settings := randomNVCCLine(r), options.Settings{Emulate: releases[i%len(releases)].String(), Native: "sm_89,sm_80"}
		want, refused := jobs(t, args, settings)
		if refused {
			continue
		}
		compared++
		result, err := lower.Command(args, settings)
		if err != nil || result.Refused {
			t.Errorf("%s is not lowered: %v %v", diag.Shell(args...), err, result.Diagnostics)
			continue
		}
		got, _ := jobs(t, result.Args, settings)
		if slices.ContainsFunc(result.Args, isOwn) || !slices.Equal(inAnyOrder(got), inAnyOrder(want)) {
			t.Errorf("%s lowers to %s, which is not nvcc's equal", diag.Shell(args...), diag.Shell(result.Args...))
		}
	}
	if compared < lines*3/4 {
		t.Errorf("only %d of %d lines were valid", compared, lines)
	}
}

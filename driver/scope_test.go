package driver

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

func mustPlan(t testing.TB, args ...string) *Result {
	t.Helper()
	result, err := Plan(args, options.Settings{})
	if err != nil || result.Refused() {
		t.Fatalf("%q is refused: %v %v", args, err, result)
	}
	return result
}

func TestScopedOptionReachesExactlyTheMatchingJobs(t *testing.T) {
	pool := []string{"gfx906", "gfx908:xnack+", "gfx90a:xnack+", "gfx90a:xnack-", "gfx1030", "gfx11-generic", "sm_80", "sm_86", "sm_90a"}
	patterns := []struct {
		text    string
		matches []string
	}{
		{"host", []string{"host"}},
		{"device", pool},
		{"*", pool},
		{"amd", pool[:6]},
		{"nvptx64", pool[6:]},
		{"amdgcn-amd-amdhsa", pool[:6]},
		{"amdgcn-gfx9*", pool[:4]},
		{"gfx90a", pool[2:4]},
		{"cdna2:xnack-", pool[3:4]},
		{"*:xnack+", pool[1:3]},
		{"gfx90[!6]", pool[1:4]},
		{"sm_8?", pool[6:8]},
		{"ampere", pool[6:8]},
		{"amdgcn-amd-amdhsa-gfx11-generic", pool[5:6]},
	}
	forms := []string{"--Xoffload=@ -D MARK", "-offload=@,-DMARK", "-offload=|@|-D|MARK", "-offload=@ -DMARK"}
	releases := gpu.Lookup("gfx11-generic").Releases.Profiles() // the youngest of the pool
	draw := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		pattern := patterns[draw.IntN(len(patterns))]
		args := []string{"--emulate=" + releases[draw.IntN(len(releases))].String(), "-fopenmp", "-c", "a.c"}
		for _, i := range draw.Perm(len(pool))[:1+draw.IntN(4)] {
			args = append(args, "--offload="+pool[i])
		}
		args = slices.Insert(args, 1+draw.IntN(len(args)), strings.Replace(forms[draw.IntN(len(forms))], "@", pattern.text, 1))
		for _, j := range mustPlan(t, args...).Jobs {
			want := j.Step == planner.Compile && slices.Contains(pattern.matches, j.Target.String())
			if slices.Contains(j.Argv(), "MARK") != want {
				t.Fatalf("%q: job %d for %s has the option: %t", args, j.ID, j.Target, !want)
			}
		}
	}
}

func TestAddingATargetRenamesNoFile(t *testing.T) {
	for _, r := range release.All() {
		args := []string{"--emulate=" + r.String(), "--offload-arch=gfx90a", "a.hip", "lib/a.hip", "a.hip"}
		outputs := map[string]bool{}
		for _, j := range mustPlan(t, append(args, "--offload-arch=gfx1030")...).Jobs {
			if name := j.Outputs[0].Name; outputs[name] {
				t.Errorf("%s: two jobs write %s", r, name)
			}
			outputs[j.Outputs[0].Name] = true
		}
		for _, j := range mustPlan(t, args...).Jobs {
			if !outputs[j.Outputs[0].Name] {
				t.Errorf("%s: %s was renamed", r, j.Outputs[0].Name)
			}
		}
	}
}

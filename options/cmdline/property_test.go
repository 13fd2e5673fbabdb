package cmdline

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// forRandomIDs calls check with random releases and, for each, a few IDs of
// different processors that the release knows.
func forRandomIDs(t *testing.T, check func(draw *rand.Rand, r *release.Profile, ids []gpu.ID)) {
	draw := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		r := release.All()[draw.IntN(len(release.All()))]
		known := slices.DeleteFunc(gpu.All(), func(g *gpu.Processor) bool { return !r.Has(g.Releases) || refusesFeatures(r, g) || g.SPIRV })
		var ids []gpu.ID
		for _, i := range draw.Perm(len(known))[:1+draw.IntN(5)] {
			id := gpu.ID{Processor: known[i]}
			for _, f := range id.Processor.Features {
				id.Settings[f] = []gpu.Setting{gpu.Any, gpu.On, gpu.Off}[draw.IntN(3)]
			}
			ids = append(ids, id)
		}
		if check(draw, r, ids); t.Failed() {
			return
		}
	}
}

// parseOpenMP parses for OpenMP, the one model that takes both vendors.
func parseOpenMP(t *testing.T, r *release.Profile, words ...string) *options.Command {
	t.Helper()
	var log diag.Log
	c, err := Parse(append([]string{"-fopenmp", "a.c"}, words...), options.Settings{Emulate: r.String()}, &log)
	if err != nil || log.Failed() {
		t.Fatalf("%s refuses %q: %v %v", r, words, err, c.Report(&log))
	}
	return c
}

// misspell writes an ID in any of the ways that mean it.
func misspell(draw *rand.Rand, id gpu.ID) string {
	fields := strings.Split(id.String(), ":")
	names := append([]string{fields[0]}, id.Processor.Aliases...)
	fields[0] = names[draw.IntN(len(names))]
	if draw.IntN(2) == 0 {
		slices.Reverse(fields[1:])
	}
	return strings.Join(fields, ":")
}

func adding(draw *rand.Rand, id gpu.ID) string {
	triple := options.DeviceFor(id).Triple
	flags := []string{
		"--offload-arch=", "--cuda-gpu-arch=", "--amdgpu-target=", "--target-subarchs=", "--offload=",
		"--offload=" + triple.Arch() + "-", "--offload=" + string(triple) + "-", "--offload=" + string(triple) + "--",
	}
	return flags[draw.IntN(len(flags))] + misspell(draw, id)
}

func removing(draw *rand.Rand, id gpu.ID) string {
	flags := []string{"--no-offload-arch=", "--no-cuda-gpu-arch=", "--no-target-subarchs=", "--no-offload="}
	return flags[draw.IntN(len(flags))] + misspell(draw, id)
}

func canonicalFlags(ids []gpu.ID) (words []string) {
	for _, id := range ids {
		words = append(words, "--offload-arch="+id.String())
	}
	return words
}

func TestCanonicalIDsAreStable(t *testing.T) {
	forRandomIDs(t, func(draw *rand.Rand, r *release.Profile, ids []gpu.ID) {
		for _, id := range ids {
			got := parseOpenMP(t, r, adding(draw, id)).Targets
			if len(got) != 1 || got[0].ID != id || !slices.Equal(parseOpenMP(t, r, "--offload-arch="+got[0].Arch).Targets, got) {
				t.Errorf("%s: %s became %v", r, id, got)
			}
		}
	})
}

func TestAllSpellingsAgree(t *testing.T) {
	forRandomIDs(t, func(draw *rand.Rand, r *release.Profile, ids []gpu.ID) {
		var words []string
		for _, i := range draw.Perm(len(ids)) {
			words = append(words, adding(draw, ids[i]))
		}
		kept := ids[:1+draw.IntN(len(ids))]
		for _, id := range ids[len(kept):] {
			words = append(words, removing(draw, id))
		}
		got, want := parseOpenMP(t, r, words...).Targets, parseOpenMP(t, r, canonicalFlags(kept)...).Targets
		if r.Has(trait.NewDriverOrdersByHash) { // IDs that hash alike keep the order that they were given in
			byArch := func(a, b options.Target) int { return strings.Compare(a.Arch, b.Arch) }
			slices.SortFunc(got, byArch)
			slices.SortFunc(want, byArch)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q gives %v, want %v", r, words, got, want)
		}
	})
}

func refusesFeatures(r *release.Profile, g *gpu.Processor) bool {
	return !r.Has(gpu.ID{Processor: g}.Modes()[0].Releases())
}

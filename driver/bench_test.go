package driver

import (
	"fmt"
	"io"
	"testing"
)

const sixteenArchs = "--offload-arch=gfx803,gfx900,gfx906,gfx908,gfx90a,gfx942,gfx950,gfx1010," +
	"gfx1030,gfx1031,gfx1100,gfx1101,gfx1102,gfx1151,gfx1200,gfx1201"

func manyInputs(count int) []string {
	args := []string{"-c", sixteenArchs}
	for i := range count {
		args = append(args, fmt.Sprintf("k%d.hip", i))
	}
	return args
}

func planAndList(t testing.TB, args ...string) {
	if err := mustPlan(t, args...).WriteListing(io.Discard); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkPlan(b *testing.B) {
	for name, args := range map[string][]string{
		"one input":   {"--offload-arch=gfx906", "a.hip"},
		"with rules":  {"--offload-arch=gfx906,gfx90a", "-O3", "-O2", "-fPIC", "-DN=1", "-Wall", "-ffast-math", "-Xarch_gfx90a", "-DWIDE", "-Xarch_host", "-mavx2", "-c", "a.hip"},
		"500 inputs":  manyInputs(500),
		"5000 inputs": manyInputs(5000),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				planAndList(b, args...)
			}
		})
	}
}

package runson

import (
	"fmt"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// libraryOf returns a file with so many containers for each list of archs.
func libraryOf(each int, lists ...[]string) (f load.File) {
	for i := range each * len(lists) {
		for _, arch := range lists[i%len(lists)] {
			target := options.DeviceFor(gpu.ID{Processor: gpu.Lookup(arch)})
			f.Images = append(f.Images, load.Image{Image: planner.Image{Kind: planner.Code, Target: target, Source: fmt.Sprint(i)}})
		}
	}
	return f
}

func TestWhichNarrowContainersAreExcused(t *testing.T) {
	wide := []string{"sm_75", "sm_80", "sm_90"}
	for _, c := range []struct {
		name  string
		lists [][]string
		gpu   string
		want  report.Outcome
	}{
		{"tuned kernels that overlap", [][]string{wide, {"sm_75"}, {"sm_80", "sm_90"}, {"sm_90"}}, "sm_80", report.Runs},
		{"a plain and a specific kernel", [][]string{wide, {"sm_80"}, {"sm_90a"}}, "sm_90", report.Runs},
		{"a specific kernel does not excuse a mistake", [][]string{wide, {"sm_80"}, {"sm_90a"}}, "sm_75", report.Partly},
		{"no general kernels", [][]string{{"sm_80"}, {"sm_90"}}, "sm_90", report.Partly},
		{"a specific kernel beyond the general ones", [][]string{wide, {"sm_100a"}}, "sm_90", report.Partly},
		{"mistakes with a GPU in common", [][]string{wide, {"sm_80"}, {"sm_80", "sm_90"}}, "sm_75", report.Partly},
		{"a GPU with only tuned kernels", [][]string{wide, {"sm_75"}, {"sm_80"}, {"sm_100"}}, "sm_100", report.Partly},
		{"AMD", [][]string{{"gfx90a", "gfx942", "gfx1100"}, {"gfx90a"}, {"gfx942"}}, "gfx1100", report.Runs},
	} {
		if got := load.OfFile(libraryOf(1, c.lists...)).Judge(gpu.ID{Processor: gpu.Lookup(c.gpu)}).Outcome(); got != c.want {
			t.Errorf("%s: %s gives %s, want %s", c.name, c.gpu, got, c.want)
		}
	}
}

// BenchmarkLargeLibrary judges 3,000 containers, as many as cuBLASLt has, for four GPUs of which one fails.
func BenchmarkLargeLibrary(b *testing.B) {
	archs := []string{"sm_60", "sm_70", "sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_120"}
	lists := [][]string{archs}
	for i := 0; len(lists) < 30; i++ {
		start := i % len(archs)
		lists = append(lists, archs[start:min(len(archs), start+1+i/len(archs))])
	}
	var q Question
	for _, name := range []string{"sm_50", "sm_75", "sm_90", "sm_120"} {
		q.GPUs = append(q.GPUs, gpu.ID{Processor: gpu.Lookup(name)})
	}
	library := libraryOf(100, lists...)
	for b.Loop() {
		if answers := answersOf(load.OfFile(library), q); answers[0].Outcome != report.Fails || answers[1].Outcome != report.Runs {
			b.Fatal("the verdicts are wrong")
		}
	}
}

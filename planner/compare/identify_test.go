package compare

import (
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

func TestJobsAreIdentifiedByTheirWords(t *testing.T) {
	for _, r := range release.All() {
		for _, line := range []string{
			"--offload-arch=gfx90a:xnack+ a.hip b.hip", "--offload-arch=gfx906 -fgpu-rdc a.hip b.o", "--offload-arch=gfx906 -fgpu-rdc -c a.hip",
			"--offload-arch=gfx906 --offload-new-driver -O2 a.hip", "--offload-arch=gfx906 -save-temps -c a.hip",
			"--offload-arch=sm_80 -g a.cu", "--offload-arch=sm_80 -fgpu-rdc a.cu", "-fopenmp --offload-arch=gfx906,sm_80 a.c",
		} {
			result, err := compilers.Plan(strings.Fields(line), options.Settings{Emulate: r.String()})
			if err != nil || result.Refused() {
				t.Fatalf("%s: %v %v", line, err, result)
			}
			for i, j := range identify(OfPlan(line, result.Plan), new(Side)).jobs {
				if want := result.Jobs[i]; j.step != want.Step || want.Target.Arch != "" && !j.gathers() && j.tool != linkerWrapper && j.target != want.Target.String() {
					t.Errorf("%s: job %d is read as %s %s, but is %s %s", line, i, j.target, j.step, want.Target, want.Step)
				}
			}
		}
	}
}

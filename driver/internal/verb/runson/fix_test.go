package runson

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compilers"
)

// randomID returns an ID of a processor that keep accepts, with random features.
func randomID(r *rand.Rand, keep func(*gpu.Processor) bool) gpu.ID {
	processors := slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool { return !keep(p) })
	id := gpu.ID{Processor: processors[r.IntN(len(processors))]}
	for _, f := range id.Processor.Features {
		id.Settings[f] = []gpu.Setting{gpu.Any, gpu.On, gpu.Off}[r.IntN(3)]
	}
	return id
}

func TestPastingTheFixServesTheGPU(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pasted := 0
	for range 900 {
		device := randomID(r, (*gpu.Processor).IsHardware)
		source := []string{"-fopenmp k.c", map[gpu.Vendor]string{gpu.AMD: "k.hip", gpu.NVIDIA: "k.cu"}[device.Processor.Vendor]}[r.IntN(2)]
		near := r.IntN(2) == 0
		built := randomID(r, func(p *gpu.Processor) bool {
			return p == device.Processor || !near && p.Vendor == device.Processor.Vendor
		})
		if device.Processor.Vendor == gpu.NVIDIA {
			source += []string{"", " --cuda-version=12.4", " --cuda-version=12.9", " --cuda-version=13.0"}[r.IntN(4)]
		}
		line := "-c --emulate=" + release.All()[r.IntN(len(release.All()))].String() + " " + source + " --offload-arch=" + built.String()
		pasted += pasteFix(t, line, device)
	}
	if pasted < 100 {
		t.Errorf("only %d fixes were tried", pasted)
	}
}

func TestPastingTheFixServesTheGPUInNVCCAndGCC(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for family, lines := range map[release.Family][]string{
		release.NVCC: {"-c k.cu", "-c k.cu -arch=sm_90", "-c k.cu -gencode arch=compute_80,code=sm_80", "-rdc=true k.cu -arch=sm_86", "-dlto k.cu -arch=sm_80"},
		release.GCC:  {"-fopenmp k.c", "-fopenmp -foffload=nvptx-none k.c", "-fopenmp -foffload=amdgcn-amdhsa k.c"},
	} {
		pasted := 0
		for range 400 {
			device, releases := randomID(r, (*gpu.Processor).IsHardware), family.Releases()
			line := "--emulate=" + releases[r.IntN(len(releases))].String() + " " + lines[r.IntN(len(lines))]
			pasted += pasteFix(t, line, device)
		}
		if pasted < 20 {
			t.Errorf("only %d fixes of %s were tried", pasted, family)
		}
	}
}

// pasteFix adds each choice of flags that a verdict offers, and returns how many there were.
func pasteFix(t *testing.T, line string, device gpu.ID) (pasted int) {
	before := plan(t, line)
	if before.Refused() {
		return 0
	}
	fix, caveat, _ := strings.Cut(summarize(load.OfPlan(before.Plan).Judge(device)).fix, ";")
	if strings.HasSuffix(caveat, "only with xnack off") {
		device.Settings[gpu.XNACK] = gpu.Off
	}
	fix, _, _ = strings.Cut(fix, ", which ")
	fix, adds := strings.CutPrefix(strings.TrimSuffix(fix, " to have it compiled at load time"), "add ")
	if !adds {
		return 0
	}
	for flags := range strings.SplitSeq(fix, ", or ") {
		pasted++
		if after := plan(t, line+" "+flags); after.Refused() || load.OfPlan(after.Plan).Judge(device).Outcome() != report.Runs {
			t.Errorf("%s: %s does not serve %s: %v", line, flags, device, after.Diagnostics)
		}
	}
	return pasted
}

func plan(t *testing.T, line string) *compilers.Result {
	t.Helper()
	words, err := cmdline.Split(line)
	if err != nil {
		t.Fatal(err)
	}
	result, err := compilers.Plan(words, options.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

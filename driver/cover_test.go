package driver_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

// runsWithoutJIT reports whether runs-on finds machine code for every GPU in a subject.
func runsWithoutJIT(t *testing.T, gpus string, words []string, c driver.Config) bool {
	t.Helper()
	s, err := driver.Open(words, c)
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := driver.RunsOn(s, gpus, driver.RunsOnOptions{NoJIT: true})
	if err != nil || verdict.Status == report.Unknown {
		t.Fatalf("runs-on %v %s %q has no verdict: %v %v", c.Flags, gpus, words, err, verdict)
	}
	return verdict.Status == report.Yes
}

func randomFleet(random *rand.Rand, vendor gpu.Vendor) string {
	all := slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool { return p.Vendor != vendor || !p.IsHardware() })
	// Neighbours in the table are the ones that can share an image.
	first, names := random.IntN(len(all)), []string{}
	for range 1 + random.IntN(6) {
		names = append(names, all[(first+random.IntN(12))%len(all)].Name)
	}
	return strings.Join(names, ",")
}

func TestCoverServesEveryGPUAndHasNothingToSpare(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	settings := map[gpu.Vendor][]string{
		gpu.NVIDIA: {"", "--cuda-version=11.8", "--cuda-version=12.4", "--cuda-version=12.8", "--cuda-version=12.9", "--cuda-version=13.0", "--cuda-version=13.2"},
		gpu.AMD:    {"", "--emulate=18", "--emulate=19", "--emulate=21"},
	}
	covered := 0
	for i := range 400 {
		vendor := []gpu.Vendor{gpu.NVIDIA, gpu.AMD}[i%2]
		gpus, config := randomFleet(random, vendor), driver.Config{Flags: strings.Fields(settings[vendor][random.IntN(len(settings[vendor]))])}
		cover, err := driver.Cover(gpus, driver.CoverOptions{}, config)
		if err != nil {
			t.Fatal(err)
		}
		if cover.Status != report.Yes {
			continue
		}
		covered++
		list := cover.Lists[0]
		for _, s := range list.Spellings {
			isSetting := s.Text != s.Value
			if isSetting && !s.Gaps.Has(options.Missing) && !runsWithoutJIT(t, gpus, []string{s.Text}, config) {
				t.Errorf("cover %v %s gives %s, which does not run", config.Flags, gpus, s.Text)
			}
		}
		var names []string
		for _, image := range list.Images {
			names = append(names, image.Name())
		}
		for j, image := range list.Images {
			rest := slices.Delete(slices.Clone(names), j, j+1)
			if image.Form == options.MachineCode && len(rest) > 0 && runsWithoutJIT(t, gpus, rest, config) {
				t.Errorf("cover %v %s gives %v, and does not need %s", config.Flags, gpus, names, names[j])
			}
		}
	}
	if covered < 200 {
		t.Errorf("only %d fleets could be covered", covered)
	}
}

func TestTheFixOfAListServesTheGPU(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	lists := []string{"TORCH_CUDA_ARCH_LIST=8.0", "CUDAARCHS=86-real", "cuda_arch=89", "TF_CUDA_COMPUTE_CAPABILITIES=sm_90", "NVCC_GENCODE=-arch=sm_80 -O3", "PYTORCH_ROCM_ARCH=gfx90a:xnack+"}
	fixed := 0
	for i := range 200 {
		list, vendor := lists[i%len(lists)], gpu.NVIDIA
		if strings.Contains(list, "gfx") {
			vendor = gpu.AMD
		}
		device, _, _ := strings.Cut(randomFleet(random, vendor), ",")
		s, _ := driver.Open([]string{list}, driver.Config{})
		verdict, err := driver.RunsOn(s, device, driver.RunsOnOptions{NoJIT: true})
		if err != nil {
			t.Fatal(err)
		}
		if value, ok := strings.CutPrefix(verdict.GPUs[0].Parts[0].Fix, "set "); ok {
			fixed++
			if value, _, _ = strings.Cut(value, ", which needs"); !runsWithoutJIT(t, device, []string{value}, driver.Config{}) {
				t.Errorf("runs-on %s %s offers %s, which does not run", device, list, value)
			}
		}
	}
	if fixed < 100 {
		t.Errorf("only %d lists got a new value", fixed)
	}
}

func BenchmarkCover(b *testing.B) {
	for b.Loop() {
		if _, err := driver.Cover("t4,a100,h100,4090,5090,b200", driver.CoverOptions{}, driver.Config{}); err != nil {
			b.Fatal(err)
		}
	}
}

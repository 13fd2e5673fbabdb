package gpu_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/offdrv/offdrv/options/gpu"
)

// Wherever nvidia-smi cuts a name, it stands for the product's own processor or is refused.
func TestACutNameIsNeverAnotherGPU(t *testing.T) {
	list, err := os.ReadFile("internal/product/devices.txt")
	if err != nil {
		t.Fatal(err)
	}
	accepted := 0
	for i, m := range regexp.MustCompile(`(?m)^10de:2\w+ .*\[([^/\n]+)\]$`).FindAllStringSubmatch(string(list), -1) {
		name := "NVIDIA " + m[1]
		want, err := gpu.Hardware(name)
		const shortestCut, step = 11, 16 // a sample keeps it quick
		for n := shortestCut + i%step; err == nil && n < len(name); n += step {
			if got, err := gpu.Hardware(name[:n] + "..."); err == nil {
				if accepted++; got[0] != want[0] {
					t.Errorf("%s... is %s, and %s is %s", name[:n], got[0].Name, name, want[0].Name)
				}
			}
		}
	}
	if accepted == 0 {
		t.Error("no cut name is accepted")
	}
}

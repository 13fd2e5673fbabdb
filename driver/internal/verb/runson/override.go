package runson

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
)

// alike lists AMD's processors that can run each other's code. HSA_OVERRIDE_GFX_VERSION
// translates nothing, so a family is not enough: gfx1102 has fewer registers than gfx1100.
var alike = [...]struct {
	gpus []string
	code []string // whose code they run; nil for each other's
}{
	{gpus: []string{"gfx902", "gfx909", "gfx90c"}, code: []string{"gfx900"}},
	{gpus: []string{"gfx1011", "gfx1012", "gfx1013"}, code: []string{"gfx1010"}},
	{gpus: []string{"gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036"}},
	{gpus: []string{"gfx1100", "gfx1101"}},
	{gpus: []string{"gfx1102", "gfx1103"}},
	{gpus: []string{"gfx1150", "gfx1152", "gfx1153"}},
	{gpus: []string{"gfx1200", "gfx1201"}},
}

// override returns the setting with which ROCm would load the code as it is, or "".
func override(v load.Verdict) string {
	for _, row := range &alike {
		if !slices.Contains(row.gpus, v.GPU.Processor.Name) {
			continue
		}
		others := row.code
		if others == nil {
			others = row.gpus
		}
		for _, name := range others {
			if v.Judge(gpu.ID{Processor: gpu.Lookup(name), Settings: v.GPU.Settings}).Outcome() == report.Runs {
				return "HSA_OVERRIDE_GFX_VERSION=" + gfxVersion(name)
			}
		}
	}
	return ""
}

// gfxVersion returns "10.3.0" for gfx1030. The last two digits of a name are hexadecimal.
func gfxVersion(name string) string {
	digits := name[len("gfx"):]
	major := digits[:len(digits)-2]
	rest, _ := strconv.ParseUint(digits[len(major):], 16, 8)
	return fmt.Sprintf("%s.%d.%d", major, rest>>4, rest&15)
}

package images

import (
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/binary"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// fileOf makes a file of containers, which semicolons divide.
func fileOf(containers string) *binary.File {
	f := new(binary.File)
	for container := range strings.SplitSeq(containers, ";") {
		for name := range strings.FieldsSeq(container) {
			image := planner.Image{Kind: planner.Code, Source: container}
			if number, ok := strings.CutPrefix(name, "compute_"); ok {
				image.Kind, name = planner.PTX, "sm_"+number
			}
			image.Target = options.DeviceFor(gpu.ID{Processor: gpu.Lookup(name)})
			f.Images = append(f.Images, binary.Image{Image: image})
		}
	}
	return f
}

func TestEffectOnSM86(t *testing.T) {
	for _, c := range []struct {
		containers, without string
		want                report.Effect
	}{
		{"sm_80 sm_86", "sm_86", ""},
		{"sm_80 sm_90", "sm_80", report.LosesAll},
		{"sm_80 compute_80", "sm_80", report.FallsBack},
		{"compute_75 compute_80", "compute_80", ""},
		{"sm_80 sm_86; sm_86", "sm_86", report.LosesSome}, // the second is left with no image at all
		{"sm_86; sm_90", "sm_90", ""},
	} {
		if got := pruned(fileOf(c.containers), targets{c.without}).effect(gpu.ID{Processor: gpu.Lookup("sm_86")}); got != c.want {
			t.Errorf("%s without %s: got %q, want %q", c.containers, c.without, got, c.want)
		}
	}
}

// Package runson says which of a plan's images a GPU would load, and what to
// change if there is none.
package runson

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// An Image is the code that a plan makes for one target.
type Image struct {
	options.Target
	PTX bool // it is PTX, which the driver compiles at load time
}

// String returns the image's target, or "compute_80" for the PTX of sm_80.
func (i Image) String() string {
	if i.PTX {
		return "compute_" + strings.TrimPrefix(i.Name(), "sm_")
	}
	if i.ID.Processor == nil {
		return string(i.Triple)
	}
	return i.Name()
}

// Images returns what a plan's jobs build for GPUs, in their order.
func Images(p *planner.Plan) []Image {
	var images, embedded []Image
	for _, j := range p.Jobs {
		switch j.Step {
		case planner.FatBinary:
			embedded = appendPTX(embedded, j)
		case planner.Compile, planner.Generate, planner.Assemble, planner.Link:
			if !j.Target.Triple.IsGPU() || j.Step == planner.Link && j.Target.IsWholeTriple() {
				continue
			}
			// The last job for a target decides what kind of image is left.
			image := Image{j.Target, j.Target.ID.Processor != nil && j.Target.Triple.IsNVPTX() && j.Outputs[0].Type == options.Assembly}
			if i := slices.IndexFunc(images, func(other Image) bool { return other.Target == j.Target }); i >= 0 {
				images[i] = image
			} else {
				images = append(images, image)
			}
		}
	}
	return append(images, embedded...)
}

// appendPTX adds the PTX that a fat binary holds. Its job is handed the PTX of
// every target, and names only what it embeds.
func appendPTX(images []Image, j *planner.Job) []Image {
	for _, in := range j.Inputs {
		image := Image{in.Target, true}
		if in.Type != options.Assembly || slices.Contains(images, image) {
			continue
		}
		for word := range j.Words() {
			if strings.HasSuffix(word.Text, in.Name) {
				images = append(images, image)
				break
			}
		}
	}
	return images
}

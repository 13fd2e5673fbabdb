package clang

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// findImages records the GPU code that is left once every job has run.
func findImages(s *job.Session) {
	superseded := make([]bool, len(s.Jobs))     // a later job took its code further
	linked := make([]*planner.Job, len(s.Jobs)) // the run of the linker wrapper that its result reaches
	for _, j := range slices.Backward(s.Jobs) {
		if j.LinksDevices && !makesImage(j) {
			linked[j.ID] = j
		}
		for _, id := range j.Needs {
			superseded[id] = superseded[id] || makesImage(j) && s.Jobs[id].Target == j.Target
			linked[id] = cmp.Or(linked[id], linked[j.ID])
		}
	}
	s.Images = make([]planner.Image, 0, min(len(s.Jobs), len(s.Inputs)*len(s.Targets))+len(s.Embedded))
	for _, j := range s.Jobs {
		if !makesImage(j) || superseded[j.ID] {
			continue
		}
		// A device link makes one image of those of all sources.
		if image := imageOf(s, j, linked[j.ID]); image.Source != "" || !slices.Contains(s.Images, image) {
			s.Images = append(s.Images, image)
		}
	}
	for _, ptx := range s.Embedded {
		ptx.NeedsLink = s.Relocatable
		s.Images = append(s.Images, ptx)
	}
	if len(s.Images) > 0 && s.Host.Model == options.CUDA && s.Relocatable && !s.NewDriver {
		s.NoDeviceLink = &planner.Fault{
			Why: s.Release.Title() + "'s legacy driver never links the CUDA code of -fgpu-rdc",
			Fix: "add --offload-new-driver to every compile and to the link",
		}
	}
}

func makesImage(j *planner.Job) bool {
	switch j.Step {
	case planner.Compile, planner.Generate, planner.Assemble, planner.Link:
		return j.Target.Triple.IsGPU() && !slices.ContainsFunc(j.Outputs, func(f planner.File) bool { return f.Type == options.PrecompiledHeader })
	}
	return false
}

// imageOf returns the image that a job leaves, or that the wrapper then makes of it.
func imageOf(s *job.Session, j, wrapper *planner.Job) planner.Image {
	t, made := j.Target, options.Image
	if len(j.Outputs) > 0 {
		made = j.Outputs[0].Type
	}
	image := planner.Image{Kind: planner.Code, Target: t, Source: j.Source}
	spirv := t.Triple.IsSPIRV() || fact.IsAMDSPIRV(t)
	// Whole-program code that the wrapper meets inside a fat binary is left as it is.
	relocatable := s.Relocatable || t.Model&(options.CUDA|options.HIP) == 0
	switch {
	case wrapper != nil && made != options.Image && (relocatable || t.Model == options.HIP):
		if made = options.Image; relocatable {
			image.Source = wrapper.Source
		}
		if t.Model == options.OpenMP && s.Global("-fopenmp-target-jit", "-fno-openmp-target-jit").Is("-fopenmp-target-jit") {
			image.Kind = planner.Bitcode
			return image
		}
	case made.IsIR():
		image.Kind, image.NeedsLink = planner.Bitcode, true
		return image
	}
	switch {
	case spirv:
		image.Kind = planner.SPIRV
	case t.Triple.IsNVPTX() && made == options.Assembly:
		image.Kind, image.NeedsLink = planner.PTX, relocatable && t.Device
	default:
		image.NeedsLink = made != options.Image && (relocatable || t.Triple.IsAMDGPU())
	}
	return image
}

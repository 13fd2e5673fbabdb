package clang

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/offdrv/offdrv/options"
	clangopt "github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// ReadRequest returns the archs of a command. hipcc's flags are Clang's by the time they get here.
func ReadRequest(c *options.Command) options.Request {
	r := options.Request{Relocatable: c.Relocatable}
	for _, t := range c.Sides() {
		if t.ID.Processor == nil {
			continue
		}
		r.Add(options.Arch{ID: t.ID})
		if t.Device && whyNoPTX(c.Release, t.Model, clangopt.Of(c).NewDriver, c.Relocatable) == "" {
			if on, _ := EmbedsPTX(c, c.ArgsFor(t.WholeTriple()), t); on {
				r.Add(options.Arch{ID: t.ID, Form: options.PTX})
			}
		}
	}
	return r
}

// EmbedsPTX reports whether a target's PTX is to go into the fat binary, and
// which argument decided that: the last that names the target, or all. With
// none, only the legacy driver embeds PTX.
func EmbedsPTX(c *options.Command, args options.Args, t options.Target) (on bool, by *options.Arg) {
	on = !clangopt.Of(c).NewDriver || slices.Contains(c.EmbedPTX, t)
	for a := range args.All("--cuda-include-ptx=", "--no-cuda-include-ptx=") {
		if a.Value() == "all" || a.Value() == t.Arch {
			on, by = a.Name == "--cuda-include-ptx=", a
		}
	}
	return on, by
}

// whyNoPTX says why no flag makes Clang keep PTX beside machine code, or returns "".
func whyNoPTX(r *release.Profile, m options.Model, newDriver, relocatable bool) string {
	switch {
	case m != options.CUDA:
		return "Clang embeds PTX for CUDA only"
	case newDriver && relocatable:
		return "Clang's new offload driver keeps no PTX of relocatable code"
	case newDriver && !r.Has(release.NewCUDAOffersPTX):
		return "PTX under the new offload driver " + release.NewCUDAOffersPTX.Availability(r)
	}
	return ""
}

// WriteRequest gives each GPU a flag of its own, since some releases cut a list short.
func WriteRequest(r options.Request, s options.Style) options.Flags {
	var f options.Flags
	r = f.Gaps.Plain(r, "Clang")
	for _, id := range r.IDs() {
		code := options.Arch{ID: id}
		f.Archs = append(f.Archs, "--offload-arch="+id.String())
		if why := cmp.Or(id.Releases().Availability(s.Release), id.Processor.Availability(s.Release)); why != "" {
			f.Gaps.Addf(options.Missing, code, "it %s", why)
		} else if !r.Has(code) {
			f.Gaps.Addf(options.Extra, code, "Clang builds machine code for every arch that has PTX")
		}
	}
	writePTX(&f, r.For(gpu.NVIDIA), s)
	if r.Relocatable {
		f.Other = append(f.Other, "-fgpu-rdc")
	}
	hasGeneric := slices.ContainsFunc(r.Archs, func(a options.Arch) bool { return a.ID.Processor.Generic })
	if hasGeneric && s.Release.CodeObjectVersion < gpu.FirstGenericCodeObject {
		f.Other = append(f.Other, "-mcode-object-version="+strconv.Itoa(gpu.FirstGenericCodeObject))
	}
	return f
}

// writePTX asks for PTX even where that is the default, so that the flags mean
// the same after others that turn it off.
func writePTX(f *options.Flags, r options.Request, s options.Style) {
	model, newDriver := s.Model, s.Release.Has(trait.CUDAUsesLinkerWrapper)
	if model == 0 {
		model = options.CUDA
	}
	if d, ok := s.Details.(clangopt.Details); ok {
		newDriver = d.NewDriver
	}
	why := whyNoPTX(s.Release, model, newDriver, r.Relocatable)
	for _, id := range r.IDs() {
		switch ptx := (options.Arch{ID: id, Form: options.PTX}); {
		case r.Has(ptx) && why != "":
			f.Gaps.Addf(options.Missing, ptx, "%s", why)
		case r.Has(ptx):
			f.PTX = append(f.PTX, "--cuda-include-ptx="+id.String())
		case why == "" && !newDriver:
			f.PTX = append(f.PTX, "--no-cuda-include-ptx="+id.String())
		}
	}
}

// WriteRequestForHIPCC writes the flags of hipcc on AMD's platform, where it hands them to Clang.
func WriteRequestForHIPCC(r options.Request, s options.Style) options.Flags {
	var gaps options.Gaps
	f := WriteRequest(gaps.Only(r, gpu.AMD, "for NVIDIA's GPUs hipcc runs nvcc, and takes nvcc's flags"), s)
	f.Gaps = append(gaps, f.Gaps...)
	return f
}

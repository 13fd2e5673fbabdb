package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
)

// ReadRequest returns the codes of a command.
func ReadRequest(c *options.Command) options.Request {
	r := options.Request{Relocatable: c.Relocatable}
	for _, g := range nvcc.Of(c).Gencodes {
		a := g.AsWritten()
		if a.ID = g.Built().ID; a.ID.Processor != nil {
			r.Add(a)
		}
	}
	return r
}

// WriteRequest returns a -gencode for each arch. It is the only code that writes that flag.
func WriteRequest(r options.Request, s options.Style) options.Flags {
	var f options.Flags
	archs := f.Gaps.Only(r, gpu.NVIDIA, "nvcc builds for NVIDIA's GPUs only").Archs
	for _, a := range archs {
		if why := a.ID.Processor.Availability(s.Release); why != "" {
			f.Gaps.Addf(options.Missing, a, "it %s", why)
		} else if r.Clashes(a) {
			f.Gaps.Addf(options.Missing, a, "nvcc refuses it beside the code of its family")
		}
	}
	f.Archs = gencodeFlags(archs, s.Compact)
	if r.Relocatable {
		f.Other = []string{"-rdc=true"}
	}
	return f
}

func gencodeFlags(archs []options.Arch, compact bool) []string {
	var words []string
	for len(archs) > 0 {
		from, count := archs[0].Virtual(), 1
		for compact && count < len(archs) && archs[count].Virtual() == from {
			count++
		}
		var names []string
		for _, a := range archs[:count] {
			names = append(names, a.Name())
		}
		codes := strings.Join(slices.Compact(names), ",")
		if count > 1 {
			codes = "[" + codes + "]"
		}
		words, archs = append(words, "-gencode", "arch="+from.Name()+",code="+codes), archs[count:]
	}
	return words
}

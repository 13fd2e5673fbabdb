package options

import (
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
)

// nativeIDs returns what "native" stands for in a triple, or in any if it is "".
func (p *parser) nativeIDs(a *Arg, t Triple) []string {
	ids := slices.DeleteFunc(slices.Clone(p.native), func(text string) bool {
		id, _ := gpu.ParseID(text)
		return id.Processor != nil && t.vendor() != "" && id.Processor.Vendor != t.vendor()
	})
	if len(ids) > 0 {
		return ids
	}
	kind := "GPU"
	if t != "" {
		kind = t.Arch()
	}
	d := p.errorAt(a, "cannot determine %s architecture: offdrv does not look at this machine; consider passing it via '--offload-arch'", kind)
	if len(p.native) > 0 {
		d.Notef("--native names no %s GPU", kind)
	}
	d.Notef(`say which GPUs the build machine has: --native="$(offload-arch)", or --native=gfx90a,sm_80`)
	return nil
}

func (c *chooser) nativeTriple() Triple {
	if len(c.triples) == 1 {
		return c.triples[0].triple
	}
	return c.impliedTriple(nil)
}

package choose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/target"
)

// hintTriple explains a name that was taken for a triple, and is none.
func (c *chooser) hintTriple(d *diag.Diagnostic, t target.NamedTriple) {
	switch {
	case t.Arg.Is("--offload="):
		c.Hints.ExplainID(d, hint.BadID{Text: t.Written, List: t.Arg, Offload: c.model, Own: true})
	case c.Hints.NamesGPUs(t.Written):
		d.Notef("%s takes triples; for a GPU write --offload=%s", t.Arg.Spelling(), t.Written)
	default:
		d.Notef("the usual triples are %s and %s", options.AMDGCN, options.NVPTX64)
	}
}

// hintConflict names both flags of a conflict, and the two ways out of it.
func (c *chooser) hintConflict(a, b options.Target) []string {
	var notes []string
	for _, t := range []options.Target{a, b} {
		if from := c.addedBy[t].Arg; from != nil {
			notes = append(notes, strings.TrimSuffix(fmt.Sprintf("%s comes from %s at %s", t.ID, from.Quoted(), from.At), " at "))
		}
	}
	// Each feature that only one ID sets is either set the other way in the
	// second, or left out of both.
	set, unset := [2]gpu.ID{a.ID, b.ID}, [2]gpu.ID{a.ID, b.ID}
	for f := range a.ID.Settings {
		for i := range set {
			if mine, other := &set[i].Settings[f], set[1-i].Settings[f]; *mine == gpu.Any && other != gpu.Any {
				*mine, unset[1-i].Settings[f] = gpu.On, gpu.Any
				if other == gpu.On {
					*mine = gpu.Off
				}
			}
		}
	}
	list := func(ids [2]gpu.ID) string {
		return "--offload-arch=" + strings.Join(slices.Compact([]string{ids[0].String(), ids[1].String()}), ",")
	}
	return append(notes, "set the feature in both: "+list(set), "or leave it out, for code that runs either way: "+list(unset))
}

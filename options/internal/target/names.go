// Package target reads the words that name targets, for every compiler: the
// lists of --offload= and its kind, families, products, aliases and patterns.
package target

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// Names gives the words of one command their meaning.
type Names struct {
	Release *release.Profile
	Native  []string            // what "native" stands for
	Aliases map[string][]string // the IDs of each alias of the options files
}

// RealArch turns "compute_80" into "sm_80", and reports that PTX was asked for.
func RealArch(text string) (arch string, ptx bool) {
	if capability, ok := strings.CutPrefix(text, "compute_"); ok {
		return "sm_" + capability, true
	}
	return text, false
}

// Friendly returns the IDs that a family, product or alias stands for, or nil.
// Features after the name are set on each of them.
func (n *Names) Friendly(text string) []string {
	name, _, _ := strings.Cut(text, ":")
	if gpu.Lookup(name) != nil {
		return nil
	}
	var all []*gpu.Processor
	if n.Aliases[name] == nil {
		all = gpu.Friendly(name)
	}
	// A family is what the release knows of it. If that is nothing, the error
	// about its first member says which release would do.
	known := slices.DeleteFunc(slices.Clone(all), func(g *gpu.Processor) bool { return !g.KnownTo(n.Release) })
	if len(known) == 0 {
		known = all[:min(1, len(all))]
	}
	var ids []string
	for _, id := range n.Aliases[name] {
		ids = append(ids, id+text[len(name):])
	}
	for _, g := range known {
		ids = append(ids, g.Name+text[len(name):])
	}
	return ids
}

// SplitTriple parts "amdgcn-amd-amdhsa--gfx90a:xnack-" into a triple and an ID.
// Either may be empty. Both contain dashes, so the ID is found by its first letters.
func SplitTriple(text string) (options.Triple, string) {
	for start := 0; ; {
		rest := text[start:]
		name, _, _ := strings.Cut(rest, ":")
		if gpu.Lookup(name) != nil || spell.HasPrefix(rest, "gfx", "sm_", "compute_") {
			return options.Triple(strings.TrimRight(text[:start], "-")).Complete(), rest
		}
		dash := strings.IndexByte(rest, '-')
		if dash < 0 || start > longestTriple {
			break
		}
		start += dash + 1
	}
	if text == "native" {
		return "", text
	}
	return options.Triple(text), ""
}

const longestTriple = 128

// NativeIDs returns what "native" stands for in a triple, or in any if it is "".
func (n *Names) NativeIDs(a *options.Arg, t options.Triple, log *diag.Log) []string {
	ids := slices.DeleteFunc(slices.Clone(n.Native), func(text string) bool {
		id, _ := gpu.ParseID(text)
		return id.Processor != nil && options.VendorOf(t) != "" && id.Processor.Vendor != options.VendorOf(t)
	})
	if len(ids) > 0 {
		return ids
	}
	kind := "GPU"
	if t != "" {
		kind = t.Arch()
	}
	d := options.ErrorAt(log, a, "cannot determine %s architecture: offdrv does not look at this machine; consider passing it via '--offload-arch'", kind)
	if len(n.Native) > 0 {
		d.Notef("--native names no %s GPU", kind)
	}
	d.Notef(`say which GPUs the build machine has: --native="$(offload-arch)", or --native=gfx90a,sm_80`)
	return nil
}

package choose

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/trait"
)

// order sorts the targets as the release builds them: by triple, and
// within a triple by ID.
func order(c *options.Command) {
	newDriver := clang.Of(c).NewDriver
	if !newDriver && c.Release.Has(trait.LegacySPIRVSharesTriple) && slices.ContainsFunc(c.Targets, isAMDGPU) {
		moveSPIRVToAMDGPU(c)
	}
	var table []*gpu.Processor // none, if the order is alphabetical
	if !newDriver && c.Release.Has(trait.LegacyOrdersByTable) {
		table = gpu.All()
	}
	hashed := newDriver && c.Release.Has(trait.NewDriverOrdersByHash)
	rank := func(t options.Target) int {
		if hashed {
			return hashedPlace(t.Arch)
		}
		if t.ID.Settings != (gpu.Settings{}) {
			return -1
		}
		return slices.Index(table, t.ID.Processor)
	}
	tripleRank := func(t options.Target) int {
		if c.Release.Has(trait.OrdersTriplesByArchitecture) {
			return options.Rank(t.Triple)
		}
		return 0
	}
	slices.SortStableFunc(c.Targets, func(a, b options.Target) int {
		n := cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(tripleRank(a), tripleRank(b)), cmp.Compare(a.Triple, b.Triple), cmp.Compare(rank(a), rank(b)))
		if hashed {
			return n
		}
		return cmp.Or(n, cmp.Compare(a.Arch, b.Arch))
	})
}

//go:embed archorder.txt
var archOrder string

// hashedPlace returns the number of the line of archorder.txt that holds an ID.
func hashedPlace(id string) (place int) {
	for line := range strings.Lines(archOrder) {
		if place++; line[0] != '#' && slices.Contains(strings.Fields(line), id) {
			break
		}
	}
	return place
}

func isAMDGPU(t options.Target) bool { return t.Triple.IsAMDGPU() }

// moveSPIRVToAMDGPU makes amdgcnspirv one more architecture of the AMD triple.
func moveSPIRVToAMDGPU(c *options.Command) {
	move := func(targets []options.Target) {
		for i := range targets {
			if targets[i].Triple == options.AMDSPIRV {
				targets[i].Triple = options.AMDGCN
			}
		}
	}
	move(c.Targets)
	for _, choice := range c.Choices {
		move(choice.Targets)
	}
}

package options

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// orderTargets sorts the targets as the release builds them: by triple, and
// within a triple by ID.
func (p *parser) orderTargets() {
	if !p.NewDriver && p.Release.Has(release.LegacySPIRVSharesTriple) && slices.ContainsFunc(p.Targets, isAMDGPU) {
		p.moveSPIRVToAMDGPU()
	}
	var order []*gpu.Processor // none, if the order is alphabetical
	if !p.NewDriver && p.Release.Has(release.LegacyOrdersByTable) {
		order = gpu.All()
	}
	rank := func(t Target) int {
		if t.ID.Settings != (gpu.Settings{}) {
			return -1
		}
		return slices.Index(order, t.ID.Processor)
	}
	tripleRank := func(t Target) int {
		if p.Release.Has(release.OrdersTriplesByArchitecture) {
			return t.Triple.rank()
		}
		return 0
	}
	slices.SortStableFunc(p.Targets, func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.Model, b.Model), cmp.Compare(tripleRank(a), tripleRank(b)),
			cmp.Compare(a.Triple, b.Triple), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Arch, b.Arch))
	})
}

func isAMDGPU(t Target) bool { return t.Triple.IsAMDGPU() }

// moveSPIRVToAMDGPU makes amdgcnspirv one more architecture of the AMD triple.
func (p *parser) moveSPIRVToAMDGPU() {
	move := func(targets []Target) {
		for i := range targets {
			if targets[i].Triple == amdSPIRV {
				targets[i].Triple = amdgcn
			}
		}
	}
	move(p.Targets)
	for _, choice := range p.Choices {
		move(choice.Targets)
	}
}

package gpu

import (
	"slices"

	"github.com/offdrv/offdrv/options/release"
)

// A span is the first and last release of one compiler that take a processor.
// The last is 0 if the newest still does; the zero span holds no release.
type span struct{ first, last int }

func (s span) has(version int) bool {
	return s.first != 0 && s.first <= version && (s.last == 0 || version <= s.last)
}

// KnownTo reports whether a release of any compiler can build for p.
func (p *Processor) KnownTo(r *release.Profile) bool {
	switch r.Family {
	case release.NVCC:
		return p.nvcc.has(100*r.Number + r.Minor)
	case release.GCC:
		return p.gcc.has(r.Number)
	}
	return r.Has(p.Releases)
}

// ReleasesOf returns the releases of one compiler that can build for p, oldest first.
func (p *Processor) ReleasesOf(f release.Family) []*release.Profile {
	return slices.DeleteFunc(f.Releases(), func(r *release.Profile) bool { return !p.KnownTo(r) })
}

// Availability says why a release cannot build for p, in words that follow its
// name: "needs nvcc 12.8 or later", "was removed in GCC 15" or "is in no release
// of nvcc that offdrv knows". It returns "" if the release can.
func (p *Processor) Availability(r *release.Profile) string {
	if p.KnownTo(r) {
		return ""
	}
	in := p.ReleasesOf(r.Family)
	if mapped := p.GCCMapsIn(); len(in) == 0 && r.Family == release.GCC && len(mapped) > 0 {
		return "is no arch of GCC's; -march-map= takes it from " + mapped[0].Title() + " on"
	}
	if len(in) == 0 && p.firstCUDA > newestNVCC() {
		return "needs CUDA " + p.firstCUDA.String() + " or later" + alsoNeeds(r.Family)
	}
	if len(in) == 0 {
		return "is in no release of " + r.Family.String() + " that offdrv knows"
	}
	return r.Lacks(in)
}

func newestNVCC() CUDAVersion {
	r := release.NVCC.Newest()
	return CUDAVersion(100*r.Number + r.Minor)
}

func alsoNeeds(f release.Family) string {
	if f == release.NVCC {
		return ""
	}
	return ", and a release of " + f.String() + " after " + f.Newest().Title()
}

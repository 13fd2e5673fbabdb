package choose

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// admitTriples keeps the named triples that are meant for the model and valid.
func (c *chooser) admitTriples(named []target.NamedTriple) {
	named = slices.DeleteFunc(slices.Clone(named), func(t target.NamedTriple) bool { return !c.serves(t) })
	slices.SortStableFunc(named, func(a, b target.NamedTriple) int { return strings.Compare(a.Written, b.Written) })
	seen := map[options.Triple]string{}
	for _, t := range named {
		if first, ok := seen[t.Triple.Normal()]; ok {
			c.Log.Warnf("openmp-target", "OpenMP offloading target '%s' is similar to target '%s' already specified; will be ignored", t.Written, first)
		} else if c.checkTriple(t, len(named)) {
			seen[t.Triple.Normal()] = t.Written
			c.triples = append(c.triples, t)
		}
	}
}

func (c *chooser) serves(t target.NamedTriple) bool {
	switch {
	case t.Arg.Is("-fsycl-targets="):
		return c.model == options.SYCL
	case c.Release.Has(release.TriplesServeEveryModel):
		return true
	}
	return t.Arg.Is("--offload-targets=") == (c.model == options.OpenMP) && c.model != options.SYCL
}

func (c *chooser) checkTriple(t target.NamedTriple, count int) bool {
	const unsupported = "invalid or unsupported offload target: '%s'"
	restricted := t.Arg.Is("--offload=") && !c.Release.Has(release.TriplesServeEveryModel)
	switch {
	case !options.Knows(c.Release, t.Triple) && t.Arg.Is("--offload-targets=") && !c.Release.Has(release.TriplesServeEveryModel):
		c.hintTriple(c.ErrorAt(t.Arg, "OpenMP target is invalid: '%s'", t.Written), t)
	case !options.Knows(c.Release, t.Triple):
		c.hintTriple(c.ErrorAt(t.Arg, unsupported, t.Written), t)
	case restricted && c.Globals.Has("--offload-arch=") && c.model == options.HIP:
		c.ErrorAt(t.Arg, "option '--offload-arch' cannot be specified with '--offload'")
	case restricted && count > 1:
		c.ErrorAt(t.Arg, "only one offload target is supported")
	case restricted && !t.Triple.IsSPIRV() && (c.model != options.HIP || t.Written != string(options.AMDGCN)):
		c.ErrorAt(t.Arg, unsupported, t.Written)
	case restricted && c.model == options.CUDA && !c.Globals.Has("-emit-llvm"):
		c.ErrorAt(t.Arg, "CUDA offload target is supported only along with --emit-llvm")
	default:
		return true
	}
	return false
}

// emptyTripleList reports whether a list of triples is empty, which turns
// offloading off, and says what Clang does about it.
func (c *chooser) emptyTripleList() bool {
	a := c.Globals.Last("--offload-targets=", "--offload=")
	if a == nil || len(a.Values) > 0 {
		return false
	}
	if a.Is("--offload=") && !c.Release.Has(release.TriplesServeEveryModel) {
		c.ErrorAt(a, "invalid or unsupported offload target: ''")
	} else {
		c.Log.Warnf("unused-command-line-argument", "joined argument expects additional value: '%s'", a)
	}
	return true
}

// IsOpenMPRule reports whether a rule is -Xopenmp-target.
func IsOpenMPRule(s *options.Scope) bool { return s.Flag.Is("-Xopenmp-target", "-Xopenmp-target=") }

// NamesTriple reports whether one of Clang's rules names all of t's side or triple.
func NamesTriple(s *options.Scope, t options.Target, r *release.Profile) bool {
	switch {
	case s.IsPattern():
		return false
	case IsOpenMPRule(s):
		return t.Device && t.Model == options.OpenMP && (s.Pattern == "" || options.Triple(s.Pattern).Complete() == t.Triple)
	case s.Flag.Is("-Xarch_"):
		return s.Pattern == t.Triple.Arch() && r.Has(release.XarchTakesTripleArch) ||
			(s.Pattern == string(t.Triple) || s.Pattern == "amdgpu" && t.Triple.IsAMDGPU()) && r.Has(release.XarchTakesTriple)
	}
	return t.Device == (s.Pattern == "device")
}

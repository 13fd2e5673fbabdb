package fact

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// assumedCUDA is the toolkit of a command that names none.
const assumedCUDA gpu.CUDAVersion = 1209

// toolkits lists the CUDA versions that Clang tells apart, oldest first.
var toolkits = [...]struct {
	version  gpu.CUDAVersion
	ptx      string
	releases release.Set
}{
	{700, "+ptx42", release.Every},
	{705, "+ptx42", ^trait.KnowsCUDA13},
	{705, "+ptx43", trait.KnowsCUDA13},
	{800, "+ptx42", ^trait.KnowsCUDA13},
	{800, "+ptx50", trait.KnowsCUDA13},
	{900, "+ptx60", release.Every},
	{901, "+ptx61", release.Every},
	{902, "+ptx61", release.Every},
	{1000, "+ptx63", release.Every},
	{1001, "+ptx64", release.Every},
	{1002, "+ptx65", release.Every},
	{1100, "+ptx70", release.Every},
	{1101, "+ptx71", release.Every},
	{1102, "+ptx72", release.Every},
	{1103, "+ptx73", release.Every},
	{1104, "+ptx74", release.Every},
	{1105, "+ptx75", release.Every},
	{1106, "+ptx76", release.Every},
	{1107, "+ptx77", release.Every},
	{1108, "+ptx78", release.Every},
	{1200, "+ptx80", release.Every},
	{1201, "+ptx81", release.Every},
	{1202, "+ptx82", trait.KnowsCUDA123},
	{1203, "+ptx83", trait.KnowsCUDA123},
	{1204, "+ptx84", trait.KnowsCUDA125},
	{1205, "+ptx85", trait.KnowsCUDA125},
	{1206, "+ptx85", trait.KnowsCUDA128},
	{1208, "+ptx87", trait.KnowsCUDA128},
	{1209, "+ptx88", trait.KnowsCUDA129},
	{1300, "+ptx90", trait.KnowsCUDA13},
	{1301, "+ptx91", trait.KnowsCUDA13},
	{1302, "+ptx92", trait.KnowsCUDA13},
}

// A Toolkit is the CUDA installation as the emulated release sees it.
type Toolkit struct {
	Path
	Version gpu.CUDAVersion // the next one that the release knows, or failing that its newest
	TooNew  bool            // the toolkit is newer than any that the release knows
	PTX     string          // the target feature for its version of PTX, such as "+ptx88"
}

// Toolkit returns the CUDA installation.
func (q *Query) Toolkit() Toolkit {
	a := q.Last("--cuda-path=")
	t, wanted := Toolkit{Path: Path{cmp.Or(a.Value(), "/usr/local/cuda"), a}}, cmp.Or(q.CUDA, assumedCUDA)
	for _, row := range slices.Backward(toolkits[:]) {
		if t.Version != 0 && row.version < wanted {
			break
		}
		if q.Trait(row.releases) {
			t.Version, t.PTX, t.TooNew = row.version, row.ptx, row.version < wanted
		}
	}
	return t
}

// CheckToolkitSupport warns if the release is too old to be sure of the toolkit
// that is named.
func (q *Query) CheckToolkitSupport() {
	trusted, partially := gpu.CUDAVersion(1203), "partially "
	switch {
	case q.Trait(trait.KnowsCUDA13):
		trusted, partially = 1302, ""
	case q.Trait(trait.TrustsCUDA128):
		trusted = 1208
	case !q.Trait(trait.KnowsCUDA123):
		trusted = 1108
	case !q.Trait(trait.KnowsCUDA125):
		partially = ""
	}
	switch t := q.Toolkit(); {
	case q.CUDA == 0:
	case t.TooNew:
		q.Log.Warnf("unknown-cuda-version", "CUDA version is newer than the latest %ssupported version %s", partially, t.Version)
	case t.Version > trusted:
		q.Log.Warnf("unknown-cuda-version", "CUDA version %s is only partially supported", t.Version)
	}
}

// CheckToolkit refuses a processor that the toolkit that is named
// cannot build for.
func (q *Query) CheckToolkit() {
	p := q.Target.ID.Processor
	if q.Has("--no-cuda-version-check") || q.CUDA == 0 || p == nil || p.Vendor != gpu.NVIDIA {
		return
	}
	t := q.Toolkit()
	first, last := p.CUDARange(q.Release)
	found := t.Version.String()
	switch {
	case t.TooNew && last != 0:
		found = ""
	case t.TooNew, t.Version >= first && (last == 0 || t.Version <= last):
		return
	}
	d := q.Log.Errorf("GPU arch %s is supported by CUDA versions between %s and %s (inclusive), but installation at %s is %s; "+
		"use '--cuda-path' to specify a different CUDA install, pass a different GPU arch with '--cuda-gpu-arch', or pass '--no-cuda-version-check'",
		p.Name, first, last, t.Dir, found)
	if t.Version < first {
		d.Notef("%s needs CUDA %s or later, and the toolkit is %s", p.Name, first, q.CUDA)
	} else {
		d.Notef("CUDA %s was the last to support %s, and the toolkit is %s", last, p.Name, q.CUDA)
	}
}

// Package fleet chooses the archs that serve some GPUs with a given toolchain, and
// writes them in a spelling. The verbs cover, runs-on and lower share it.
package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/machine"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Toolchain holds the toolkit and the releases that the user named. What is not named may be any.
type Toolchain struct {
	archlist.Toolchain
	GCC *release.Profile
	// Settings is a command with nothing but the user's settings. It knows which warnings are silenced.
	Settings *options.Command

	isCandidate bool // its toolkit is only being tried, and the user may have another
}

// ToolchainOf reads the settings of a configuration.
func ToolchainOf(c input.Config) (t Toolchain, err error) {
	t.Files = c.FS()
	if t.Settings, err = cmdline.Parse(c.Flags, c.Settings, new(diag.Log)); err != nil {
		return t, err
	}
	t.CUDA = t.Settings.CUDA
	for _, compiler := range [...]string{"clang++", "nvcc", "gcc"} {
		if inv, err := cmdline.Identify(append(slices.Clone(c.Flags), compiler), c.Settings); err == nil && !inv.Assumed {
			t = t.With(inv.Release)
		}
	}
	// OFFDRV_EMULATE says which Clang the user has, and ROCm's Clang is there for AMD's GPUs. Neither replaces nvcc.
	typed, _ := cmdline.Identify(c.Flags, options.Settings{})
	t.ClangForCUDA = typed.Release != nil && typed.Release.Family == release.Clang && !typed.Assumed && typed.Fork == ""
	if machine.NativeSetting(c) != "" {
		m, err := machine.Named("native", c)
		if err != nil {
			return t, err
		}
		t.Native = m.GPUs
	}
	return t, nil
}

// With returns the toolchain with a release in the place of any other of its compiler.
func (t Toolchain) With(r *release.Profile) Toolchain {
	switch {
	case r.Family == release.Clang:
		t.Clang = r
	case r.Family == release.GCC:
		t.GCC = r
	case r.Family == release.NVCC && (t.CUDA == 0 || nvccOf(t.CUDA) != r): // nvcc 12.2 also stands for CUDA 12.3
		t.CUDA = gpu.CUDAVersion(100*r.Number + r.Minor)
	}
	return t
}

func nvccOf(v gpu.CUDAVersion) *release.Profile { return release.NVCC.Nearest(v.Major(), int(v%100)) }

// Release returns the release of a compiler that is named. Otherwise it is the newest that builds a request, if any does.
func (t Toolchain) Release(f release.Family, r options.Request) *release.Profile {
	switch {
	case f == release.Clang && t.Clang != nil:
		return t.Clang
	case f == release.GCC:
		return cmp.Or(t.GCC, f.Newest())
	case f == release.NVCC && t.CUDA != 0:
		return nvccOf(t.CUDA)
	}
	for _, p := range slices.Backward(f.Releases()) {
		if !slices.ContainsFunc(r.Archs, func(a options.Arch) bool { return !a.ID.Processor.KnownTo(p) }) {
			return p
		}
	}
	return f.Newest()
}

// Lacks says why the toolchain cannot build for a processor, in words that follow its name. It returns "" if it can.
func (t Toolchain) Lacks(p *gpu.Processor) string {
	switch first, last := p.Toolkits(); {
	case p.Vendor == gpu.AMD && t.Clang != nil:
		return p.Availability(t.Clang)
	case p.Vendor == gpu.AMD && t.GCC != nil:
		return p.Availability(t.GCC)
	case p.Vendor == gpu.AMD:
		return ""
	case t.CUDA != 0 && t.CUDA < first:
		return fmt.Sprintf("needs CUDA %s or later", first)
	case t.CUDA != 0 && !p.InToolkit(t.CUDA):
		return fmt.Sprintf("is not in CUDA %s; CUDA %s is the last that builds for it", t.CUDA, last)
	case t.ClangForCUDA && t.Clang != nil:
		return p.Availability(t.Clang)
	}
	return ""
}

// Candidates returns the toolchain itself if it names a toolkit. Otherwise it returns
// one for each toolkit after which an arch was removed, and for the newest, newest first.
func (t Toolchain) Candidates() []Toolchain {
	if t.CUDA != 0 {
		return []Toolchain{t}
	}
	known := gpu.Toolkits()
	versions := []gpu.CUDAVersion{known[len(known)-1].Version}
	for _, p := range gpu.All() {
		if _, last := p.Toolkits(); last != 0 && !slices.Contains(versions, last) {
			versions = append(versions, last)
		}
	}
	slices.Sort(versions)
	var all []Toolchain
	t.isCandidate = true
	for _, t.CUDA = range slices.Backward(versions) {
		all = append(all, t)
	}
	return all
}

// A Range holds the CUDA toolkits that build every NVIDIA arch of a request.
type Range struct {
	First, Last gpu.CUDAVersion // Last is 0 if the newest does; both are 0 if there is no such arch
	// Newest and Oldest are the archs that set the bounds.
	Newest, Oldest *gpu.Processor
}

// Toolkits returns the toolkits that build a request.
func Toolkits(r options.Request) (in Range) {
	for _, a := range r.For(gpu.NVIDIA).Archs {
		for _, p := range [...]*gpu.Processor{a.ID.Processor, a.Virtual().ID.Processor} {
			first, last := p.Toolkits()
			if first > in.First {
				in.First, in.Newest = first, p
			}
			if last != 0 && (in.Last == 0 || last < in.Last) {
				in.Last, in.Oldest = last, p
			}
		}
	}
	return in
}

// IsEmpty reports whether no one toolkit builds all the archs.
func (in Range) IsEmpty() bool { return in.Last != 0 && in.Last < in.First }

// String returns "CUDA 12.8 or later" or "CUDA 9.0 to 12.9", or why there is no such toolkit.
func (in Range) String() string {
	switch {
	case in.First == 0:
		return ""
	case in.IsEmpty():
		return fmt.Sprintf("%s needs CUDA %s or later, and CUDA %s is the last that builds for %s", in.Newest.Name, in.First, in.Last, in.Oldest.Name)
	case in.Last == 0:
		return fmt.Sprintf("CUDA %s or later", in.First)
	case in.Last == in.First:
		return fmt.Sprintf("CUDA %s", in.First)
	}
	return fmt.Sprintf("CUDA %s to %s", in.First, in.Last)
}

// Needs returns the toolkits or the releases of Clang that build one vendor's request,
// as in "CUDA 12.8 or later". It returns "" if every known release does.
func Needs(r options.Request) string {
	if in := Toolkits(r); in.First != 0 {
		return in.String()
	}
	set := release.Every
	for _, a := range r.Archs {
		set &= a.ID.Releases()
	}
	switch all, in := release.All(), set.Profiles(); {
	case len(in) == 0 || len(in) == len(all):
		return ""
	case in[len(in)-1] == release.Newest():
		return in[0].Title() + " or later"
	default:
		return in[len(in)-1].Title() + " or earlier"
	}
}

package fleet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// Spellings are the names that --to takes, in the order in which cover prints them.
var Spellings = [...]string{"nvcc", "clang", "hipcc", "gcc", "cmake", "torch", "bazel", "spack"}

// Vendors stand in the order in which their lists are printed.
var Vendors = [...]gpu.Vendor{gpu.NVIDIA, gpu.AMD}

// A Spelling is the value of --to: a compiler, a build system, or one of a build system's settings.
type Spelling struct {
	Name    string           // one of [Spellings], or a setting's name
	Release *release.Profile // of a compiler, if it is named
	Vendor  gpu.Vendor       // if only one vendor's archs are wanted, as in cmake-amd
}

// ParseSpelling reads "cmake", "clang-22", "torch-amd" or "GPU_TARGETS".
func ParseSpelling(text string) (Spelling, error) {
	s := Spelling{Name: text}
	for _, v := range Vendors {
		if name, ok := strings.CutSuffix(s.Name, "-"+string(v)); ok {
			s.Name, s.Vendor = name, v
		}
	}
	if slices.Contains([]string{"kokkos", "kokkos_arch", "kokkos_arch_name"}, strings.ToLower(s.Name)) {
		s.Name = archlist.Kokkos
	}
	if slices.Contains(Spellings[:], s.Name) || archlist.Lookup(s.Name) != nil {
		return s, nil
	}
	compiler, version, _ := strings.Cut(s.Name, "-")
	family, isCompiler := familyOf(compiler)
	if !isCompiler {
		return s, fmt.Errorf("unknown spelling '%s' in --to; write %s, or the name of a setting such as GPU_TARGETS", text, strings.Join(Spellings[:], ", "))
	}
	emulate := s.Name
	if compiler == "hipcc" {
		emulate = "rocm-" + version
	}
	inv, err := cmdline.Identify([]string{"--emulate=" + emulate}, options.Settings{})
	if err != nil || inv.Assumed {
		first, last := family.Releases()[0].String(), family.Newest().String()
		if compiler == "hipcc" {
			first, last = "hipcc-6.4", "hipcc-7.0, by ROCm's version"
		}
		return s, fmt.Errorf("unknown release '%s' in --to; write one such as %s or %s", text, first, last)
	}
	s.Name, s.Release = compiler, inv.Release
	return s, nil
}

func familyOf(name string) (release.Family, bool) {
	switch name {
	case "clang", "hipcc":
		return release.Clang, true
	case "nvcc":
		return release.NVCC, true
	case "gcc":
		return release.GCC, true
	}
	return 0, false
}

// IsCompiler reports whether the spelling is a compiler's flags.
func (s Spelling) IsCompiler() bool {
	_, is := familyOf(s.Name)
	return is
}

// Choose returns the toolchain with the release that the spelling names, if it names one.
func (s Spelling) Choose(t Toolchain) Toolchain {
	if s.Release == nil {
		return t
	}
	t.ClangForCUDA = s.Name == "clang"
	return t.With(s.Release)
}

// Suits reports whether the spelling has any words for a vendor's GPUs.
func (s Spelling) Suits(v gpu.Vendor) bool {
	switch s.Name {
	case "nvcc":
		return v == gpu.NVIDIA
	case "hipcc":
		return v == gpu.AMD
	case "clang", "gcc":
		return true
	}
	setting := s.setting(v)
	return setting.Vendor == v || setting.Vendor == ""
}

// setting returns a build system's setting for a vendor, or else the one that it has.
func (s Spelling) setting(v gpu.Vendor) *archlist.Setting {
	found := archlist.Lookup(s.Name)
	for i, setting := range archlist.Settings() {
		if setting.Tool == s.Name && (found == nil || setting.Vendor == v) {
			found = &archlist.Settings()[i]
		}
	}
	return found
}

// Write returns a request in the spelling. The request has at least one arch.
func (s Spelling) Write(r options.Request, t Toolchain) report.Spelling {
	written := report.Spelling{Name: s.Name}
	family, isCompiler := familyOf(s.Name)
	if isCompiler {
		flags := cmdline.Flags(r, options.Style{Release: t.Release(family, r), HIPCC: s.Name == "hipcc"})
		written.Words, written.Gaps = flags.Words(), flags.Gaps
		written.Value = diag.Shell(written.Words...)
		written.Text = written.Value
	} else {
		setting := s.setting(r.Archs[0].Vendor())
		written.Value, written.Gaps = setting.Write(r)
		written.Words, written.Text = []string{written.Value}, setting.Assign(written.Value)
		if t.ClangForCUDA && len(written.Gaps) == 0 {
			written.Gaps = changesUnderClang(setting, written.Value, r, t)
		}
	}
	if family == release.GCC {
		return written // it needs no CUDA toolkit
	}
	if family == release.NVCC && !Toolkits(r).IsEmpty() {
		// The toolkit decides, and it may be one whose nvcc offdrv does not plan.
		written.Gaps = slices.DeleteFunc(written.Gaps, func(g options.Gap) bool { return g.Arch.Vendor() == gpu.NVIDIA })
	}
	t.ClangForCUDA, t.GCC = false, nil
	for _, a := range r.Archs {
		isKnown := func(g options.Gap) bool { return g.Arch.ID == a.ID && g.Kind == options.Missing }
		if why := t.Lacks(a.ID.Processor); why != "" && !slices.ContainsFunc(written.Gaps, isKnown) {
			written.Gaps.Addf(options.Missing, a, "it %s", why)
		}
	}
	return written
}

// ReadBack returns what a build system builds of a value for a vendor's GPUs. It reports false for a compiler's flags.
func (s Spelling) ReadBack(value string, v gpu.Vendor, t Toolchain) (options.Request, bool) {
	if s.IsCompiler() {
		return options.Request{}, false
	}
	return s.setting(v).Read(value, t.Toolchain, new(diag.Log)).Request, true
}

// changesUnderClang returns what becomes of a request when a build system hands its value to Clang, and not to nvcc.
func changesUnderClang(setting *archlist.Setting, value string, r options.Request, t Toolchain) (gaps options.Gaps) {
	built := setting.Read(value, t.Toolchain, new(diag.Log)).Request
	for _, a := range r.Archs {
		if code := a.As(options.MachineCode); !built.Has(a) && built.Has(code) {
			gaps.Addf(options.Replaced, a, "with this list Clang builds only machine code; add --cuda-include-ptx=all to its flags")
		} else if !r.Has(code) && built.Has(code) {
			gaps.Addf(options.Extra, code, "Clang builds machine code for every arch that has PTX")
		}
	}
	return gaps
}

// Select returns the archs of a request that one value of the spelling is to hold. Only GCC
// builds for both vendors at once, so with any other spelling the user must choose one.
func (s Spelling) Select(r options.Request) (options.Request, error) {
	nvidia, amd := r.For(gpu.NVIDIA), r.For(gpu.AMD)
	switch {
	case s.Vendor != "" && len(r.For(s.Vendor).Archs) == 0:
		return r, report.Errorf("none of the GPUs is of the vendor '%s'", s.Vendor)
	case s.Vendor != "":
		return r.For(s.Vendor), nil
	case len(nvidia.Archs) == 0 || len(amd.Archs) == 0 || s.Name == "gcc":
		return r, nil
	}
	err := report.Errorf("there are GPUs of NVIDIA and of AMD, and one value cannot hold both")
	for _, v := range Vendors {
		if s.Suits(v) {
			err.With(fmt.Sprintf("--to=%s-%s gives %s", s.Name, v, s.Write(r.For(v), Toolchain{}).Value))
		}
	}
	return r, err
}

// Report logs the gaps of a spelling: an error for an arch that is missing, and a warning for any other change.
func Report(gaps options.Gaps, log *diag.Log) {
	for _, group := range gaps.Grouped() {
		if group.Has(options.Missing) {
			log.Errorf("%s", group)
		} else {
			log.Advisef(diag.ArchList, "%s", group)
		}
	}
}

package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/clang/choose"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// addRule adds a and the argument inside it if a is a rule, and reports whether it is.
func (s syntax) addRule(a *options.Arg) bool {
	switch {
	case a.Is("-Xarch_") && strings.ContainsAny(a.Values[0], target.Wildcards):
		s.Reader.Add(a)
		s.AddRule(a, a.Values[0], argfile.WordsAt(a.At, a.Values[1:]...))
	case a.Is("-Xarch_", "-Xopenmp-target="):
		s.addClangRule(a, a.Values[0], a.Values[1])
	case a.Is("-Xarch_host", "-Xarch_device"):
		s.addClangRule(a, strings.TrimPrefix(a.Name, "-Xarch_"), a.Value())
	case a.Is("-Xopenmp-target"):
		s.addClangRule(a, "", a.Value())
	default:
		return false
	}
	return true
}

// addClangRule adds one of Clang's rules, which carry a single word.
func (s syntax) addClangRule(flag *options.Arg, name, word string) {
	s.Reader.Add(flag)
	scope := s.OpenScope(flag, name, false)
	a, _ := s.Reader.Next(argfile.WordsAt(flag.At, word))
	s.AddScoped(scope, a)
	// offdrv's own spellings mean nothing to Clang's rules.
	a.Inert = fault(scope, s.Release) != "" || !a.Known() || options.HasOwnOption(a) ||
		choose.IsOpenMPRule(scope) && slices.Contains(clangCLLevels, word)
}

// clangCLLevels are also clang-cl's options, and some of Clang's rules read them as those.
var clangCLLevels = []string{"-O1", "-O2", "-Os", "-Og"}

// fault returns the error, with %s for the flag, that one of Clang's rules
// draws once it matches. Until then Clang does not look at its word.
func fault(s *options.Scope, r *release.Profile) string {
	switch a := s.Args[0]; {
	case lacksValue(a) && choose.IsOpenMPRule(s):
		return "invalid -Xopenmp-target argument: '%s', options requiring arguments are unsupported"
	case lacksValue(a):
		return "invalid Xarch argument: '%s', options requiring arguments are unsupported"
	case choose.IsOpenMPRule(s):
	case a.In(class.NoXarch) || slices.Contains(clangCLLevels, a.Words[0]) && r.Has(release.XarchRefusesOptimization):
		return "invalid Xarch argument: '%s', not all driver options can be forwared via Xarch argument"
	}
	return ""
}

// steering are the options that decide the whole compilation but that Clang's
// table does not bar from -Xarch_.
var steering = []string{
	"-M", "-MM", "-emit-llvm", "--emit-static-lib", "--hip-link", "--offload-link", "-fgpu-rdc", "-fno-gpu-rdc",
	"--offload-arch=", "--no-offload-arch=", "-fsycl", "-fno-sycl",
	"--offload-device-only", "--offload-host-only", "--offload-host-device", "--offload-new-driver", "--no-offload-new-driver",
	"--gpu-bundle-output", "--no-gpu-bundle-output", "-foffload-via-llvm", "-Xopenmp-target", "-Xopenmp-target=",
}

func (s syntax) CheckInRule(a *options.Arg) {
	switch {
	case a.Is(steering...) || a.In(class.NoXarch) && !a.Is("-Xclang"):
		s.RefuseSteering(a)
	case a.In(class.Unsupported):
		s.checkKnown(a)
	case !a.Known():
		d := s.Log.Advisef(diag.UnknownOption, "%s does not know '%s' in %s; it is listed as written", s.Release.Title(), a, a.Quoted())
		options.AddNotes(d, s.hintOtherRelease(a.Name, ""))
	}
}

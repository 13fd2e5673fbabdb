package nvcc

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// check gives nvcc's warnings about options that defeat each other, and the
// first of its errors about codes and inputs that the phase cannot take.
func (s *session) check() {
	s.warn()
	for _, refusal := range [...]func() (message, note string){s.refuseLTO, s.refuseTile, s.refuseCodes, s.refuseInputs} {
		if message, note := refusal(); message != "" {
			if d := s.Log.Errorf("%s", message); note != "" {
				d.Notef("%s", note)
			}
			return
		}
	}
}

func (s *session) warn() {
	warn := func(when bool, message string) {
		if when {
			s.Log.Warnf("", "%s", message)
		}
	}
	debugs, levels := s.debug() != nil, "max"
	if s.Release.HasNVCC(trait.NVCCHasFastCompileLevels) {
		levels = "<min,mid,max>"
	}
	warn(debugs && s.has("-Ofc") && (s.unless("-Ofc", "0") != nil || !s.Release.HasNVCC(trait.NVCCPassesFastCompileOff)),
		"Option --Ofast-compile (-Ofc) is not compatible with '-G (without -dopt=on)', ignoring option '--Ofast-compile="+levels+"'")
	warn(debugs && s.has("-lineinfo"), "'--device-debug (-G)' overrides '--generate-line-info (-lineinfo)'")
	warn(debugs && s.has("-split-compile") && s.Release.HasNVCC(release.NVCCHasSplitCompile), "'--device-debug (-G)' overrides '-split-compile'")
	warn(debugs && s.has("-split-compile-extended"), "'--device-debug (-G)' overrides '-split-compile-extended'")
	warn(s.has("-w") && len(s.all("-Werror")) > 0 && s.Release.HasNVCC(trait.NVCCWarnsOfSilencedErrors),
		"-Werror and -w are specified at the same time. NVCC will disable all warnings and not treat the warnings as errors.")
	allocates := s.stopsAt("-link", "-dlink", "-lib") || !s.Relocatable && s.stopsAt("-c", "-cuda", "-fatbin", "-cubin")
	warn(s.has("-res-usage") && !allocates, "Resource usage is not shown as the final resource allocation is not done.")
	warn(s.has("-prune") && !s.Relocatable && !s.has("-dlink"), "Option '--prune (-prune)' has no effect without device linking (-dlink or -rdc=true).")
	if std := s.last("-std"); std != s.standard() {
		d := s.Log.Warnf("", "The -std=c++23 flag is not supported with the configured host compiler. Flag will be ignored.").Notef("it needs GCC 14 or Clang 18")
		if s.HostCompiler.Version == 0 {
			d.Notef("offdrv only assumes that the host compiler is GCC %d; name yours, as in -ccbin g++-14", assumedGCC)
		}
	}
	warn(s.set("-default-stream", "null") != nil, "'null' is a deprecated value for option '--default-stream (-default-stream)'. Use 'legacy' instead.")
	warn(slices.ContainsFunc(s.byName["-expt-relaxed-constexpr"], func(a *options.Arg) bool { return !strings.Contains(a.Spelling(), "expt") }),
		"option '--relaxed-constexpr' has been deprecated and replaced by option '--expt-relaxed-constexpr'.")
}

func compilesCUDA(c *options.Command) bool {
	return slices.ContainsFunc(c.Inputs, func(in options.Input) bool { return in.Type == options.CUDASource })
}

func (s *session) refuseLTO() (message, note string) {
	dlto := s.has("-dlto")
	makesLTO := slices.ContainsFunc(s.archs, func(a *arch) bool { return a.has(lto) })
	switch ltoArch := s.last("-arch").Value() == lto+"_"+number(s.archs[0].Target); {
	case s.debug() != nil && (dlto || makesLTO && !ltoArch && s.Release.HasNVCC(release.NVCCChecksLTOFlags)):
		return "Option --link-time-opt cannot be combined with --device-debug.", "-lineinfo works with LTO"
	case dlto && s.stopsAt("-optix-ir"):
		return "'-dlto' is not compatible with '-optix-ir'", ""
	case dlto && s.stopsAt("-cubin"):
		return "Option '-dlto' cannot generate '--cubin' intermediate at compile time", ""
	case makesLTO && s.stopsAt("-optix-ir"):
		return "'-gencode lto' is not compatible with '-optix-ir'", ""
	case ltoArch && s.stopsAt("-c") && !s.has("-dc") && s.Release.HasNVCC(trait.NVCCLTOArchNeedsDC):
		return "Cannot use '-arch=lto_<arch>' without '--device-c (-dc)'", ""
	case !makesLTO && !dlto && s.has("-ltoir"):
		return "Option '-ltoir' requires use of option '-dlto'", ""
	}
	return "", ""
}

func (s *session) refuseCodes() (message, note string) {
	const one = "it writes one file; name one arch, or write -fatbin"
	switch {
	case s.stopsAt("-ptx", "-optix-ir") && len(s.archs) > 1:
		return "Option '-" + s.Phase + " (" + s.Phase + ")' is not allowed when compiling for multiple GPU architectures", one
	case s.stopsAt("-cubin") && len(s.Gencodes) > 1:
		return "Option '--cubin' is not allowed when compiling for multiple GPU code instances", one
	case s.stopsAt("-cubin") && s.Gencodes[0].Form != machine:
		return "Option '--cubin' is not allowed when compiling for a virtual compute architecture", "a cubin is machine code; write -arch=" + s.Gencodes[0].Code.Arch
	case s.has("-split-compile") && len(s.all("-opt-info")) > 0 && !s.Release.HasNVCC(release.NVCCHasSplitCompile) && compilesCUDA(s.Command):
		return "'-split-compile' is not compatible with '-opt-info'", ""
	}
	return "", ""
}

// refuseInputs refuses GPU code as an input of a phase that cannot take it.
func (s *session) refuseInputs() (message, note string) {
	const links = "'--device-link (-dlink)', '--cubin (-cubin) --device-link (-dlink)', or '--fatbin (-fatbin) --device-link (-dlink)'"
	const packs = "'--fatbin (-fatbin)', '--device-c (-dc)', " + links
	packed := s.stopsAt("-fatbin") || s.has("-dc")
	for _, in := range s.Inputs {
		allowed, kind := "", deviceKind(in)
		switch {
		case s.stopsAt("-dlink"):
		case kind == ".ptx" && !packed && !s.stopsAt("-cubin"):
			allowed = "'--cubin (-cubin)', " + packs
		case kind == ".cubin" && !packed:
			allowed = packs
		case kind == ".fatbin":
			allowed = links
		}
		if allowed != "" {
			return kind + " input files are only allowed with " + allowed, ""
		}
	}
	return "", ""
}

// deviceKind returns the suffix of an input that is GPU code, and "" for any other.
func deviceKind(in options.Input) string {
	kind := path.Ext(in.Arg.Value())
	if in.Type.Preprocessed() == options.Nothing && (kind == ".ptx" || kind == ".cubin" || kind == ".fatbin") {
		return kind
	}
	return ""
}

package nvcc

import (
	"path"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// check gives nvcc's warnings about options that defeat each other, and the
// first of its errors about codes and inputs that the phase cannot take.
func (s *session) check() {
	s.warn()
	for _, refusal := range [...]func() (message, note string){s.refuseLTO, s.refuseCodes, s.refuseInputs} {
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
	if s.Release.HasNVCC(release.NVCCHasFastCompileLevels) {
		levels = "<min,mid,max>"
	}
	warn(debugs && s.has("-Ofc") && (s.unless("-Ofc", "0") != nil || !s.Release.HasNVCC(release.NVCCPassesFastCompileOff)),
		"Option --Ofast-compile (-Ofc) is not compatible with '-G (without -dopt=on)', ignoring option '--Ofast-compile="+levels+"'")
	warn(debugs && s.has("-lineinfo"), "'--device-debug (-G)' overrides '--generate-line-info (-lineinfo)'")
	warn(debugs && s.has("-split-compile") && s.Release.HasNVCC(release.NVCCHasSplitCompile), "'--device-debug (-G)' overrides '-split-compile'")
	warn(debugs && s.has("-split-compile-extended"), "'--device-debug (-G)' overrides '-split-compile-extended'")
	warn(s.has("-w") && len(s.all("-Werror")) > 0 && s.Release.HasNVCC(release.NVCCWarnsOfSilencedErrors),
		"-Werror and -w are specified at the same time. NVCC will disable all warnings and not treat the warnings as errors.")
	warn(s.set("-default-stream", "null") != nil, "'null' is a deprecated value for option '--default-stream (-default-stream)'. Use 'legacy' instead.")
	warn(s.has("-relaxed-constexpr"), "option '--relaxed-constexpr' has been deprecated and replaced by option '--expt-relaxed-constexpr'.")
}

func compilesCUDA(c *options.Command) bool {
	return slices.ContainsFunc(c.Inputs, func(in options.Input) bool { return in.Type == options.CUDASource })
}

func (s *session) refuseLTO() (message, note string) {
	const instead = "to control what is generated; use 'code=lto_<arch>' "
	dlto, checks := s.has("-dlto"), s.Release.HasNVCC(release.NVCCChecksLTOFlags)
	namesCodes := slices.ContainsFunc(s.Gencodes, func(g options.Gencode) bool { return g.Arg != nil && !g.Arg.Is("-arch") })
	makesLTO := slices.ContainsFunc(s.archs, func(a *arch) bool { return a.has(lto) })
	const fix = "compile with -dc -gencode arch=compute_80,code=lto_80, and link with -dlto -gencode arch=compute_80,code=sm_80"
	switch ltoArch := s.last("-arch").Value() == lto+"_"+number(s.archs[0].Target); {
	case dlto && s.debug() != nil:
		return "Option --link-time-opt cannot be combined with --device-debug.", "-lineinfo works with -dlto"
	case dlto && s.stopsAt("-optix-ir", "-ptx"):
		return "'-dlto' is not compatible with '" + s.Phase + "'", ""
	case dlto && s.stopsAt("-cubin"):
		return "Option '-dlto' cannot generate '--cubin' intermediate at compile time", ""
	case dlto && namesCodes && compilesCUDA(s.Command) && checks:
		return "'-dlto' conflicts with '-gencode' or '-code' " + instead + "instead of '-dlto' to request lto intermediate", fix
	case dlto && namesCodes && compilesCUDA(s.Command):
		return "'-dlto' conflicts with '-gencode' " + instead + "with '-gencode' instead of '-dlto' to request lto intermediate", fix
	case makesLTO && s.stopsAt("-optix-ir"):
		return "'-gencode lto' is not compatible with '-optix-ir'", ""
	case makesLTO && s.stopsAt("-ptx") && checks:
		return "Cannot use '-ptx' with '-arch=lto_<arch>'", ""
	case ltoArch && s.stopsAt("-c") && !s.has("-dc") && s.Release.HasNVCC(release.NVCCLTOArchNeedsDC):
		return "Cannot use '-arch=lto_<arch>' without '--device-c (-dc)'", ""
	case makesLTO && !ltoArch && s.stopsAt("-c") && !s.Relocatable && checks:
		return "Cannot use '-arch=lto_<arch>' unless '-rdc=true' is specified or implied", "LTO code is for a device link; write -dc"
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

// silent are the options that change no job, each with the reason.
var silent = [...]struct{ name, why string }{
	{"-t", "it only lets nvcc run the same jobs at the same time"},
	{"-v", "it only makes nvcc list its jobs"},
	{"-dryrun", "it only makes nvcc list its jobs"},
	{"-Wno-deprecated-gpu-targets", "it only silences a warning of nvcc's own"},
	{"-MT", "nvcc writes the dependency file itself, so no job shows it"},
	{"-MP", "nvcc writes the dependency file itself, so no job shows it"},
	{"-MF", "nvcc writes the dependency file itself, so no job shows it"},
	{"-m64", "64 bits is the default"},
	{"-m", "64 bits is the default"},
	{"-err-no", "it is the default"},
	{"-no-align-double", "it is for 32-bit hosts"},
	{"-skip-ptx-semantics-check", "nvcc lists the same jobs with it"},
	{"-aug-hls", "it needs --host-linker-script"},
	{"-ldir", "it only moves the toolkit's own files"},
	{"-target-dir", "it only moves the toolkit's own files"},
	{"-use-local-env", "it is for Windows"},
	{"-force-cl-env-setup", "it is for Windows"},
	{"-idp", "it is for Windows"},
	{"-ddp", "it is for Windows"},
	{"-dp", "it is for Windows"},
}

// steering are the options that the command was built from, or that only some phases ask about.
var steering = []string{
	"-###", "-optf", "-x", "-arch", "-code", "-gencode", "--offload=", "--no-offload=", "--offload-arch=", "--no-offload-arch=", "--offload-options=",
	"-M", "-MM", "-MD", "-MMD", "-E", "-optix-ir", "-ltoir", "-ptx", "-cubin", "-fatbin", "-cuda", "-c", "-dc", "-dw", "-dlink", "-lib", "-link", "-run",
	"-rdc", "-dlto", "-nodlink", "-o", "-odir", "-keep", "-keep-dir", "-objtemp", "-gen-opt-lto",
}

// linking are the options of the jobs that join objects.
var linking = []string{
	"-l", "-L", "-shared", "-cudart", "-cudadevrt", "-Xlinker", "-Xnvlink", "-Xarchive", "-arbin", "-run-args", "-time",
	"-split-compile-extended", "-reloc-ptx", "-forward-unknown-to-host-linker",
}

// reportUnmodelled warns of each option that nothing has asked about.
func (s *session) reportUnmodelled() {
	for _, a := range s.Args {
		i := slices.IndexFunc(silent[:], func(row struct{ name, why string }) bool { return row.name == a.Name })
		if counts(a) && a.Known() && !s.Used(a) && i < 0 && !a.Is(steering...) && !a.Is(linking...) {
			a.NoteOrigin(s.Log.Advisef(diag.Unmodelled, "the effect of '%s' is not modelled", a))
		}
	}
	if !s.Host.Triple.IsLinux() {
		s.Log.Advisef(diag.Unmodelled, "nvcc's jobs for the host %s are not modelled; those for Linux are listed", s.Host.Triple)
	} else if ccbin := s.last("-ccbin"); compilesCUDA(s.Command) && !isGCC(s.host.compiler) {
		s.Log.Advisef(diag.Unmodelled, "the words that nvcc adds for the host compiler in '%s' are not modelled; those for GCC are listed", ccbin)
	}
}

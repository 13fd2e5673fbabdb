package nvcc

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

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

// whySilent returns why an option changes no job, or "" if it may.
func whySilent(a *options.Arg) string {
	for _, row := range &silent {
		if row.name == a.Name {
			return row.why
		}
	}
	return ""
}

// steering are the options that the command was built from, or that only some phases ask about.
var steering = []string{
	"-###", "-optf", "-x", "-arch", "-code", "-gencode", "--offload=", "--no-offload=", "--offload-arch=", "--no-offload-arch=", "--offload-options=",
	"-M", "-MM", "-MD", "-MMD", "-E", "-optix-ir", "-ltoir", "-ptx", "-cubin", "-fatbin", "-cuda", "-c", "-dc", "-dw", "-dlink", "-lib", "-link", "-run",
	"-rdc", "-dlto", "-nodlink", "-o", "-odir", "-keep", "-keep-dir", "-objtemp", "-gen-opt-lto",
	"-tilebc", "-tilecubin", "-tilefatbin", "-Xtileiras",
}

// linking are the options of the jobs that join objects.
var linking = []string{
	"-l", "-L", "-shared", "-cudart", "-cudadevrt", "-Xlinker", "-Xnvlink", "-Xarchive", "-arbin", "-run-args", "-time",
	"-Xnvprune", "-split-compile-extended", "-reloc-ptx", "-forward-unknown-to-host-linker",
}

// reportUnmodelled warns of each option that nothing has asked about.
func (s *session) reportUnmodelled() {
	for _, a := range s.Args {
		if counts(a) && a.Known() && !s.Used(a) && whySilent(a) == "" && !a.Is(steering...) && !a.Is(linking...) {
			a.NoteOrigin(s.Unmodelled(a, s.Log))
		}
	}
	if s.has("-objtemp") && (s.has("-keep") || len(s.Inputs) > 1) {
		s.Log.Advisef(diag.Unmodelled, "the names that -objtemp gives with -keep or to several inputs are not modelled")
	}
	if isOutline(s.Command) {
		s.Log.Advisef(diag.Unmodelled, "nvcc's jobs on Windows are not modelled; they are listed as an outline").
			Notef("each job has its tool, its files and the options that reach it; the targets and images are as on Linux")
	} else if !s.Host.Triple.IsLinux() {
		s.Log.Advisef(diag.Unmodelled, "nvcc's jobs for the host %s are not modelled; those for Linux are listed", s.Host.Triple)
	} else if compilesCUDA(s.Command) && !isGCC(s.host.compiler) {
		s.Log.Advisef(diag.Unmodelled, "the words that nvcc adds for the host compiler in '%s' are not modelled; those for GCC are listed", s.host.compiler)
	}
}

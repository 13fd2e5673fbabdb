package nvcc

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/release"
)

// phases are the places to stop, each with the options that ask for it. The first that is asked for wins.
var phases = [...][]string{
	{"-V", "-h", "-code-ls", "-arch-ls"},
	{"-M", "-MM"}, {"-E"}, {"-optix-ir"}, {"-ltoir"}, {"-ptx"}, {"-cubin"}, {"-fatbin"}, {"-tilebc"}, {"-tilefatbin"}, {"-tilecubin"}, {"-cuda"},
	{"-c", "-dc", "-dw"}, {"-dlink"}, {"-lib"},
}

func (r *resolver) choosePhase() {
	has := r.Globals.Has
	r.Phase = "-link"
	if i := slices.IndexFunc(phases[:], func(names []string) bool { return has(names...) }); i >= 0 {
		r.Phase = phases[i][0]
	}
	// With -dlink these name the form of the linked code.
	if has("-dlink") && (r.stopsAt("-cubin", "-fatbin") || r.stopsAt("-ptx") && has("-dlto")) {
		r.Phase = "-dlink"
	}
	if has("-tile-only") && r.stopsAt("-cubin", "-fatbin") {
		r.Phase = "-tile" + r.Phase[len("-"):]
	}
	r.DeviceOnly = r.stopsAt("-optix-ir", "-ltoir", "-ptx", "-cubin", "-fatbin", "-tilebc", "-tilefatbin", "-tilecubin")
	rdc := r.Globals.Last("-rdc").Value()
	r.Relocatable = rdc == "true" || has("-dc", "-dlto") || has("-dlink") && rdc == "" && !has("-ewp", "-dw")
}

func (r *resolver) stopsAt(phases ...string) bool { return slices.Contains(phases, r.Phase) }

// checkFlags refuses the options that contradict each other, and numbers out of range.
func (r *resolver) checkFlags() {
	has, rdc := r.Globals.Has, r.Globals.Last("-rdc").Value()
	number := func(name string) int {
		n, _ := strconv.Atoi(r.Globals.Last(name).Value())
		return n
	}
	splits := r.Release.HasNVCC(release.NVCCHasSplitCompile)
	for _, check := range [...]struct {
		fails         bool
		message, note string
	}{
		{has("-dc") && has("-dw"), "Both '--device-c (-dc)' and '--device-w (-dw)' specified", ""},
		{has("-ewp") && rdc == "true", "'--relocatable-device-code=true' is not compatible with '--extensible-whole-program'", ""},
		{has("-ewp") && has("-dc"), "'--device-c' is not compatible with '--extensible-whole-program'", ""},
		{has("-dc") && rdc == "false", "'--device-c (-dc)' is not compatible with '--relocatable-device-code=false (-rdc=false)'", "-dc is -c with -rdc=true"},
		{has("-dw") && rdc == "true", "'--device-w (-dw)' is not compatible with '--relocatable-device-code=true (-rdc=true)'", "-dw is -c with -rdc=false"},
		{r.stopsAt("-dlink") && has("-nodlink"), noDeviceLink, ""},
		{r.stopsAt("-dlink") && r.Globals.Last("-cudart").Value() == "none", noDeviceLink, "-cudart=none implies -nodlink"},
		{r.stopsAt("-lib") && has("-link", "-run"), "More than one compilation phase specified", ""},
		{has("-MD", "-MMD") && has("-E"), "'-MD'/'-MMD' is not supported when '-E' is also specified", ""},
		{has("-MF") && !has("-M", "-MM", "-MD", "-MMD"), "Option '--dependency-file' requires one of '-M', '-MM', '-MD' or '-MMD' to be specified", "add -MD"},
		{has("-err-no") && has("-no-err-no"), "'--display-error-number' is not compatible with '--no-display-error-number'", ""},
		{has("-astoolspatch") && !has("-ptx", "-cubin", "-fatbin"), "--compile-as-tools-patch requires -ptx, -cubin or -fatbin", ""},
		{number("-O") < 0, "Argument for --optimize (-O) must be non-negative", ""},
		{number("-split-compile") < 0 && splits, "Argument for -split-compile must be non-negative", ""},
		{number("-jtd") < 0 || number("-jtd") > 101, "Argument for --jump-table-density must be between [0-101]", ""},
		{has("-ftemplate-depth") && number("-ftemplate-depth") < 1, "Argument for --ftemplate-depth must be greater than 0", ""},
	} {
		if !check.fails {
			continue
		}
		if d := r.refuse(nil, "%s", check.message); check.note != "" {
			d.Notef("%s", check.note)
		}
	}
}

const noDeviceLink = "'--device-link (-dlink)' is not compatible with '--no-device-link (-nodlink)'"

// typeOf returns what nvcc takes a file for, or Nothing.
func typeOf(name string, r *release.Profile) options.FileType {
	switch extension := path.Ext(name); extension {
	case ".cu", ".c", ".cc", ".cpp", ".cxx", ".i", ".ii", ".s", ".S":
		return options.TypeOfExtension(extension)
	case ".cup":
		return options.CUDASource
	case ".o", ".obj", ".a", ".lib", ".so", ".res", ".cubin":
		return options.Object
	case ".ptx":
		return options.Assembly
	case ".fatbin":
		return options.CUDAFatbin
	case ".ltoir":
		if lookup("ltoir", r) != nil {
			return options.LTOBitcode
		}
	}
	return options.Nothing
}

// readInputs gives each input its type. The last -x holds for all of them, wherever it stands.
func (r *resolver) readInputs() {
	forced := options.Nothing
	switch r.Globals.Last("-x").Value() {
	case "c":
		forced = options.C
	case "c++":
		forced = options.CXX
	case "cu":
		forced = options.CUDASource
	}
	for _, a := range r.Args {
		if in := (options.Input{Arg: a, Type: forced}); a.IsInput() && a.Scope == nil && !a.Inert {
			if forced == options.Nothing {
				in.Type = typeOf(a.Value(), r.Release)
			}
			r.Inputs = append(r.Inputs, in)
		}
	}
}

func (r *resolver) checkInputs() {
	switch output := r.Globals.Last("-o"); {
	case r.stopsAt("-V"):
		return
	case r.Globals.Last("-hls").Value() == "gen-lcs":
		if len(r.Inputs) > 0 {
			r.refuse(r.Inputs[0].Arg, "Input files are not allowed with 'gen-lcs' option; use option --help for more information.")
		}
	case len(r.Inputs) == 0:
		r.refuse(nil, "No input files specified; use option --help for more information").Notef("name a source file, such as a.cu; it need not exist")
	case len(r.Inputs) > 1 && output != nil && !r.stopsAt("-link", "-dlink", "-lib") && !r.Globals.Has("-dlink"):
		r.refuse(output, "A single input file is required for a non-link phase when an outputfile is specified").
			Notef("the inputs include '%s' and '%s'", r.Inputs[0].Arg, r.Inputs[1].Arg)
	}
	if i := slices.IndexFunc(r.Inputs, func(in options.Input) bool { return in.Type == options.Nothing }); i >= 0 {
		a := r.Inputs[i].Arg
		r.hintInput(a).addTo(r.refuse(a, "Don't know what to do with '%s'", a))
	}
	for _, in := range r.Inputs {
		if a := in.Arg; a.At.File != "" && strings.HasPrefix(a.Value(), argfile.ByteOrderMark) {
			r.blameMark(a)
		}
	}
}

// blameMark explains the error that a byte order mark has caused. If there is none, as
// under -x, nvcc goes on and the host compiler finds no such source.
func (r *resolver) blameMark(a *options.Arg) {
	const note = "%s starts with a byte order mark, which nvcc takes for part of a file's name; save it as UTF-8 without one"
	for _, d := range r.Excusable.All() {
		if d.Severity == diag.Error {
			d.Notef(note, a.At.File)
			return
		}
	}
	r.Excusable.Advisef(diag.Ignored, "nvcc reads the first word of %s as an input", a.At.File).Notef(note, a.At.File)
}

func isCUDA(in options.Input) bool { return in.Type == options.CUDASource }

// hasDeviceSide reports whether any job works for a GPU.
func (r *resolver) hasDeviceSide() bool {
	linksDevice := r.stopsAt("-dlink") || r.stopsAt("-link") && !r.Globals.Has("-nodlink") && r.Globals.Last("-cudart").Value() != "none"
	return !r.stopsAt("-V") && (linksDevice || slices.ContainsFunc(r.Inputs, func(in options.Input) bool {
		extension := path.Ext(in.Arg.Value())
		return isCUDA(in) || extension == ".ptx" || extension == ".cubin"
	}))
}

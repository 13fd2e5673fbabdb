package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// An adviser looks for the mistakes that nvcc accepts in silence.
type adviser struct {
	planner.Adviser
	*nvcc.Details
}

// Advise warns of the mistakes in a plan.
func (Compiler) Advise(p *planner.Plan, log *diag.Log) {
	a := adviser{planner.Adviser{Plan: p, Log: log}, nvcc.Of(p.Command)}
	a.defaultArch()
	a.noOffload()
	a.unlinked()
	for _, arg := range p.Args {
		if counts(arg) {
			a.misread(arg)
		}
	}
}

func (a adviser) defaultArch() {
	if len(a.Images) == 0 || a.Gencodes[0].Arg != nil {
		return
	}
	verb := "built"
	if !compilesCUDA(a.Command) {
		verb = "linked"
	}
	a.WarnOfDefault(a.Targets[0], verb).Notef("name each GPU that must run it, as in %s; 'offdrv gpus' lists them", gencodes(a.Plan, options.MachineCode, a.Targets[0].ID))
}

func (a adviser) noOffload() {
	if len(a.Targets) > 0 || len(a.Gencodes) == 0 || a.Gencodes[0].Arg == nil {
		return
	}
	if i := slices.IndexFunc(a.Jobs, func(j *planner.Job) bool { return j.Step == planner.Compile && j.Inputs[0].Type == options.CXX }); i >= 0 {
		asked := a.Gencodes[0].Arg
		a.Warn(diag.NoOffload, asked, "%s asks for device code, but only the host is compiled", asked.Quoted()).
			Notef("nvcc takes only .cu files for CUDA; if the source has kernels, add -x cu")
	}
}

// unlinked warns of relocatable code that the command's own link does not take.
func (a adviser) unlinked() {
	if a.NoDeviceLink != nil {
		a.Log.Advisef(diag.Dropped, "no device link takes the relocatable code, so no GPU can load it").Notef("%s; %s", a.NoDeviceLink.Why, a.NoDeviceLink.Fix)
		return
	}
	if a.Phase != "-link" && a.Phase != "-dlink" || a.Globals.Has("-dlto") || !compilesCUDA(a.Command) {
		return
	}
	for _, g := range a.Gencodes {
		if g.Form == lto {
			a.Warn(diag.Dropped, g.Arg, "no device link takes the LTO code of %s", g.Arg.Quoted()).
				Notef("compile with -dc, and link in a command of its own with -dlto %s", gencodes(a.Plan, options.MachineCode, g.Code.ID))
		}
	}
}

// misread warns of a value that does not reach its tool as it was meant.
func (a adviser) misread(arg *options.Arg) {
	split := func(what string) *diag.Diagnostic {
		return a.Warn(diag.Ignored, arg, "nvcc splits %s at its commas, so %s", arg.Quoted(), what)
	}
	switch {
	case arg.Is("-D") && len(arg.Values) > 1:
		if i := slices.IndexFunc(arg.Values, isNoMacro); i > 0 {
			whole := "-D" + strings.Join(arg.Values, `\,`)
			split("'"+arg.Values[i]+"' is taken for a macro of its own").Notef("write %s", diag.Shell(whole)).Offer(arg.Replacement(whole))
		}
	case arg.Is("-Xcompiler") && len(arg.Values) > 1:
		if i := slices.IndexFunc(arg.Values, endsInList); i >= 0 {
			split("the host compiler gets a bare " + arg.Values[i][len(arg.Values[i])-len("-Wl"):]).
				Notef(`put a backslash before each comma that belongs to the option, as in -Xcompiler '-Wl\,-z\,now'; for the linker there is also -Xlinker`)
		}
	case arg.Is("-Xlinker", "-Xcompiler") && !isOutline(a.Command) && slices.ContainsFunc(arg.Values, losesOrigin):
		a.Warn(diag.Ignored, arg, "nvcc runs its jobs through a shell, which expands the $ORIGIN in %s", arg.Quoted()).
			Notef(`quote it for that shell too, as in -Xlinker "-rpath,'\$ORIGIN'"`)
	}
}

// isNoMacro reports whether a piece of a -D cannot be a definition.
func isNoMacro(piece string) bool {
	name := piece[:strings.IndexAny(piece+"=", "=(")]
	return name == "" || '0' <= name[0] && name[0] <= '9' || strings.ContainsAny(name, ")]}>'-./: ")
}

func endsInList(piece string) bool {
	last := piece[strings.LastIndexByte(piece, ' ')+1:]
	return last == "-Wl" || last == "-Wa" || last == "-Wp"
}

func losesOrigin(value string) bool {
	before, _, found := strings.Cut(value, "$ORIGIN")
	return found && !strings.HasSuffix(before, `\`) && strings.Count(before, "'")%2 == 0
}

package advice

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// hostOnlyFlags are the options that the driver hands to a GPU's compiler, which
// then fails. They were found by compiling a kernel in every release.
var hostOnlyFlags = [...]struct {
	word     string // how the job's word starts
	harmless string // the value that does no harm, if any
}{
	{"-fcf-protection=", "none"},
	{"-mfunction-return=", ""},
	{"-mfpmath", ""},
}

func (a *adviser) hostFlags() {
	for _, t := range a.Targets {
		j := a.built[t]
		if j == nil || j.Step != planner.Compile || !t.Triple.IsGPU() {
			continue
		}
		for word := range j.Words() {
			if len(word.From) > 0 {
				a.checkHostFlag(word)
			}
		}
	}
}

func (a *adviser) checkHostFlag(word planner.Word) {
	for _, flag := range &hostOnlyFlags {
		if value, ok := strings.CutPrefix(word.Text, flag.word); ok && (flag.harmless == "" || value != flag.harmless) {
			arg := word.From[0]
			d := a.Warn(diag.HostFlag, arg, "%s is for the host, but reaches the device compile and makes it fail", arg.Quoted())
			if arg.Scope != nil {
				d.Notef("no GPU supports it; take it out of the rule")
				if len(arg.Scope.Args) == 1 {
					d.Offer(arg.Replacement())
				}
			} else {
				confined := []string{"-Xarch_host", strings.Join(arg.Render(), "")}
				d.Notef("confine it to the host: %s", diag.Shell(confined...)).Offer(arg.Replacement(confined...))
			}
			a.Fails(d)
		}
	}
}

func (a *adviser) codeObjectVersion() {
	for _, t := range a.Sides() {
		if p := t.ID.Processor; p == nil || !p.Generic || a.built[t] == nil {
			continue
		}
		version, chosen := a.Release.CodeObjectVersion, a.ArgsFor(t).Last("-mcode-object-version=")
		if chosen != nil {
			version, _ = strconv.Atoi(chosen.Value())
		}
		if version >= gpu.FirstGenericCodeObject {
			continue
		}
		d := a.Warn(diag.CodeObjectVersion, chosen, "%s needs code object version %d, so its compile will fail", t.Name(), gpu.FirstGenericCodeObject)
		flag := "-mcode-object-version=" + strconv.Itoa(gpu.FirstGenericCodeObject)
		if chosen != nil {
			d.Notef("%s asks for an older one; write %s", chosen.Quoted(), flag).Offer(chosen.Replacement(flag))
		} else {
			d.Notef("%s's default is older; add %s", a.Release.Title(), flag).Offer(diag.Fix{Add: []string{flag}})
		}
		a.Fails(d)
	}
}

package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// HandsOn knows the options whose every use reaches the tools.
func (c Compiler) HandsOn(a *options.Arg) (setting string, ok bool) {
	if a.Is("-D", "-U") && len(a.Values) == 1 {
		return c.Defaults.HandsOn(a)
	}
	return "", !a.Known() || strings.HasPrefix(a.Name, "-X") || a.Is("-D", "-U", "-I", "-isystem", "-include", "-L", "-l")
}

// Remark adds what is particular to nvcc to the effect of an option.
func (Compiler) Remark(p *planner.Plan, a *options.Arg, t options.Target, e *planner.Effect) {
	switch why := whySilent(a); {
	case e.Outcome == planner.Applied && t.Device && a.Is("-use_fast_math"):
		undoFastMath(p, e)
	case e.Outcome == planner.Applied && t.Device:
		missGPUCode(a, e)
	case e.Why != planner.NoWord:
	case why != "":
		e.Why = why
	case a.Is(linking...):
		e.Why = "no link for this target takes it"
	}
}

// undoFastMath finds the parts of --use_fast_math that an option of their own takes back.
func undoFastMath(p *planner.Plan, e *planner.Effect) {
	var kept []string
	for _, m := range &mathSwitches {
		if own := p.ArgsFor(p.Targets[0]).Last(m.option); own != nil && m.usually != m.whenFast && (own.Value() == "true") != m.whenFast {
			kept = append(kept, own.Quoted())
		}
	}
	if kept != nil {
		e.Outcome, e.Why = planner.Partly, "it gives way to "+strings.Join(kept, " and ")+", in any order"
	}
}

// forGPUs gives, for an option of the host's code, what does the like for the GPUs.
var forGPUs = [...]struct{ option, advice string }{
	{"-O", "; that is optimised anyway, unless -G is given"},
	{"-g", "; for that write -G or -lineinfo"},
}

// missGPUCode finds an option of the host compiler. A GPU's jobs have it too, but only the one that preprocesses.
func missGPUCode(a *options.Arg, e *planner.Effect) {
	forHost := !a.Known() || a.Is("-O", "-g", "-pg", "-noeh", "-Xcompiler")
	if !forHost || len(e.Uses) == 0 || slices.ContainsFunc(e.Uses, func(u planner.Use) bool { return slices.ContainsFunc(u.Words, changesSource) }) {
		return
	}
	e.Outcome, e.Why = planner.Partly, "it reaches only the preprocessor, and not the GPU's code"
	for _, row := range &forGPUs {
		if a.Is(row.option) {
			e.Why += row.advice
		}
	}
}

// changesSource reports whether a word of the host compiler defines a macro or finds a header, which is all that it is for.
func changesSource(word string) bool {
	return len(word) > 1 && word[0] == '-' && strings.ContainsRune("DUIi", rune(word[1]))
}

package runson

import (
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// ofList judges a list of archs. Each setting for the GPU's vendor is a part, and its fix is a new value.
func ofList(l *list.List, q Question) *report.Verdict {
	v := &report.Verdict{Subject: string(subject.List), Diagnostics: l.Diagnostics()}
	if diag.FirstError(v.Diagnostics) != nil {
		v.Status, v.Refused = report.Unknown, true
		for _, device := range q.GPUs {
			v.GPUs = append(v.GPUs, report.GPUVerdict{GPU: device, Outcome: report.Undecided, Reason: "the list is refused"})
		}
		return v
	}
	for _, device := range q.GPUs {
		var parts []report.Part
		for _, p := range settingsFor(l, device) {
			parts = append(parts, report.Part{File: report.File{Name: p.Name}, Answer: judgeSetting(l, p, device, q)})
		}
		add(v, device, parts, noCode{})
	}
	return v
}

// settingsFor returns the settings that are about a GPU's vendor. If there are none, the first shows why the GPU fails.
func settingsFor(l *list.List, device gpu.ID) []*list.Part {
	parts := slices.DeleteFunc(slices.Clone(l.Parts), func(p *list.Part) bool { return !p.IsFor(device.Processor.Vendor) })
	if len(parts) == 0 {
		return l.Parts[:1]
	}
	return parts
}

func judgeSetting(l *list.List, p *list.Part, device gpu.ID, q Question) *report.Answer {
	code := load.OfPlan(l.PlanToJudge(p)).Under(q.Rules)
	verdict := code.Judge(device)
	answer := describe(verdict)
	if verdict.Fault == nil && verdict.NeedsMachineCode() {
		answer.Fix = verdict.DriverFault().Fix
		if change, ok := l.AddMachineCode(p, device); ok {
			answer.Fix += ", or " + change
		}
	}
	// One new value serves all the GPUs that were asked about, so the user need not merge several.
	lacking := slices.DeleteFunc(slices.Clone(q.GPUs), func(other gpu.ID) bool {
		return other.Processor.Vendor != device.Processor.Vendor || !lacksImage(l, p, other, code.Judge(other))
	})
	if slices.Contains(lacking, device) {
		answer.Fix = l.Fix(p, device, lacking)
	}
	return answer
}

// lacksImage reports whether a GPU fails for want of machine code, and not for a reason that another arch leaves in place.
func lacksImage(l *list.List, p *list.Part, device gpu.ID, v load.Verdict) bool {
	loaded, ok := l.Toolchain.Loads(p.Request, device)
	return v.Outcome() == report.Fails && v.DriverFault() == nil && (!ok || loaded.Form != options.MachineCode || loaded.ID.Processor.SPIRV)
}

// nameCMakeVariables adds the variables of a CMake build folder to each fix, since people change those and not the flags.
func nameCMakeVariables(v *report.Verdict, b *build.Build) {
	if b == nil || b.CMake == nil {
		return
	}
	var words []string
	for _, name := range slices.Sorted(maps.Keys(b.CMake.Archs)) {
		words = append(words, "-D"+name+"="+b.CMake.Archs[name])
	}
	l, err := list.OfWords(words, b.Config)
	if l == nil || err != nil {
		return
	}
	for _, g := range v.GPUs {
		inCMake, done := cmakeFix(l, g.GPU), map[*report.Answer]bool{}
		for _, part := range g.Parts {
			if inCMake != "" && part.Fix != "" && !done[part.Answer] {
				part.Fix += "; " + inCMake
				done[part.Answer] = true
			}
		}
	}
}

func cmakeFix(l *list.List, device gpu.ID) string {
	var fixes, overridden []string
	for _, p := range l.Parts {
		switch _, served := l.Toolchain.Loads(p.Request, device); {
		case !p.IsFor(device.Processor.Vendor):
		case served:
			overridden = append(overridden, p.Name)
		default:
			fixes = append(fixes, l.Fix(p, device, []gpu.ID{device}))
		}
	}
	switch {
	case fixes != nil:
		return "in CMake, " + strings.Join(fixes, ", and ")
	case overridden != nil:
		return overridden[0] + " in CMake's cache has code for this GPU, so look for where the project overrides it"
	}
	return ""
}

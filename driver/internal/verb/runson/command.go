package runson

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/compilers"
)

// ofCommand judges whatever has one plan: a command, a saved plan or a list of archs.
func ofCommand(s *subject.Subject, q Question) (*report.Verdict, error) {
	result, err := s.Plan("runs-on")
	if err != nil {
		return nil, err
	}
	v := &report.Verdict{Subject: string(subject.Command), Diagnostics: slices.Concat(result.Diagnostics, command.Approximation(result.Plan))}
	if result.Refused() {
		v.Status, v.Refused = report.Unknown, true
		for _, device := range q.GPUs {
			v.GPUs = append(v.GPUs, report.GPUVerdict{GPU: device, Outcome: report.Undecided, Reason: "the compiler refuses the command"})
		}
		return v, nil
	}
	code := load.OfPlan(result.Plan).Under(q.Rules)
	if doubt := build.DoubtOfTyped(result); doubt != "" && s.Command != nil && len(code.Unread) == 0 {
		code = load.Code{Plan: result.Plan, Unread: []string{doubt}}
	}
	for _, device := range q.GPUs {
		none := noCode{reason: "the command compiles no code for a GPU"}
		if code.IsEmpty() {
			none.fix = fixFor(code.Judge(device))
		}
		add(v, device, sourcesAsParts(code, device), none)
	}
	if s.Command == nil || len(code.Sets) == 0 && len(code.Unread) > 0 {
		return v, nil
	}
	note := s.Command.NoteAssumption(result, func(other *compilers.Result) bool {
		otherCode := load.OfPlan(other.Plan).Under(q.Rules)
		return slices.ContainsFunc(v.GPUs, func(g report.GPUVerdict) bool { return g.Outcome != otherCode.Judge(g.GPU).Outcome() })
	})
	if note != "" {
		v.Diagnostics = append(v.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: note})
	}
	return v, nil
}

// wholeCommand names the part of a command whose code belongs to no single source.
const wholeCommand = "(the command)"

// sourcesAsParts judges each source of a command by itself.
func sourcesAsParts(code load.Code, device gpu.ID) (parts []report.Part) {
	if len(code.Sets) == 0 && !code.IsEmpty() {
		return []report.Part{{File: report.File{Name: wholeCommand}, Answer: describe(code.Judge(device))}}
	}
	for _, set := range code.Sets {
		alone := code
		alone.Sets = []load.Set{set}
		answer := describe(alone.Judge(device))
		for _, source := range set.Sources {
			parts = append(parts, report.Part{File: report.File{Name: cmp.Or(source, wholeCommand)}, Answer: answer})
		}
	}
	return parts
}

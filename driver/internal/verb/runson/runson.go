package runson

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner/compilers"
)

// An Answer is the verdicts on a subject.
type Answer struct {
	Status      report.Status
	Diagnostics []diag.Diagnostic
	Write       func(*bufio.Writer, term.Colour)
}

// Of asks each GPU about a subject.
func Of(s *subject.Subject, gpus []gpu.ID) (*Answer, error) {
	switch {
	case s.Files != nil:
		return ofFiles(s.Files, gpus)
	case s.Kind == subject.Build || len(s.Warnings) > 0:
		return ofBuild(s.Build, gpus)
	}
	result, err := s.Plan("runs-on")
	if err != nil {
		return nil, err
	}
	notes := slices.Concat(result.Diagnostics, command.Approximation(result.Plan))
	if result.Refused() {
		return &Answer{Status: report.Unknown, Diagnostics: notes, Write: func(*bufio.Writer, term.Colour) {}}, nil
	}
	code := load.OfPlan(result.Plan)
	a := judge(code, gpus)
	if a.Diagnostics = notes; s.Command == nil {
		return a, nil
	}
	note := s.Command.NoteAssumption(result, func(other *compilers.Result) bool {
		otherCode := load.OfPlan(other.Plan)
		return slices.ContainsFunc(gpus, func(d gpu.ID) bool { return code.Judge(d).Outcome() != otherCode.Judge(d).Outcome() })
	})
	if note != "" {
		a.Diagnostics = append(a.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: note})
	}
	return a, nil
}

func judge(code load.Code, gpus []gpu.ID) *Answer {
	a := &Answer{Write: func(w *bufio.Writer, colour term.Colour) {
		for _, device := range gpus {
			code.Judge(device).Write(w, colour)
		}
	}}
	for _, device := range gpus {
		switch code.Judge(device).Outcome() {
		case load.DoesNotRun, load.HostOnly:
			a.Status = max(a.Status, report.No)
		case load.Unread:
			a.Status = report.Unknown
		}
	}
	return a
}

// ofFiles reads files as the parts of one program.
func ofFiles(set *files.Set, gpus []gpu.ID) (*Answer, error) {
	contents, err := set.Read()
	if err != nil {
		return nil, err
	}
	var all []load.File
	for _, f := range contents.Files {
		if f.Err != nil {
			return nil, input.CannotRead(f.Name, f.Err)
		}
		prefix := ""
		if len(set.Names) > 1 {
			prefix = f.Name + ": "
		}
		all = append(all, f.Needed(prefix))
	}
	return judge(load.OfFiles(all...), gpus), nil
}

// ofBuild judges a whole build, or every command of one source.
func ofBuild(b *build.Build, gpus []gpu.ID) (*Answer, error) {
	r := Judge(b, b.Entries(), gpus)
	a := &Answer{Write: r.Write}
	switch {
	case b.Err() != nil:
		return nil, b.Err()
	case r.Commands == 0:
		return nil, fmt.Errorf("%s has no command that runs a compiler", b.Name)
	case !r.Complete():
		a.Status = report.Unknown
	case !r.Runs():
		a.Status = report.No
	}
	return a, nil
}

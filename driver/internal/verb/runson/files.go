package runson

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// ofFiles gives each file with GPU code a verdict of its own.
func ofFiles(set *files.Set, q Question) (*report.Verdict, error) {
	contents := set.Read()
	if all := contents.Files; len(all) == 1 && contents.Plain == 0 && all[0].Origin == files.Named && all[0].Err != nil {
		return nil, input.CannotRead(all[0].Name, all[0].Err)
	}
	v := &report.Verdict{Subject: string(subject.Files), HostFiles: contents.Plain}
	parts := make([][]report.Part, len(q.GPUs))
	for _, f := range contents.Files {
		if f.Err != nil {
			v.Diagnostics = append(v.Diagnostics, diag.Diagnostic{Severity: diag.Error, Message: input.CannotRead(f.Name, f.Err).Error()})
		}
		code := codeOf(f).Under(q.Rules)
		if code.IsEmpty() {
			if hidesKernels(f) {
				v.Diagnostics = append(v.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: f.Name + " is not judged: " + hiddenKernels})
			}
			v.HostFiles++
			continue
		}
		part := report.Part{File: report.File{Name: f.Name}, Short: f.Name, Package: f.Owner, Found: f.Origin != files.Named}
		if len(set.Names) == 1 && f.Path != "" {
			part.Short = f.Path
		}
		for i, answer := range answersOf(code, q) {
			part.Answer = answer
			parts[i] = append(parts[i], part)
		}
	}
	for i, device := range q.GPUs {
		add(v, device, parts[i], noCodeIn(v.HostFiles))
	}
	if slices.ContainsFunc(contents.Files, func(f files.File) bool { return f.Err != nil }) {
		v.Status = report.Unknown
	}
	return v, nil
}

func noCodeIn(files int) noCode {
	none := noCode{"it holds no code for a GPU", "ask about the library or object that has the kernels"}
	if files > 1 {
		none.reason = fmt.Sprintf("none of the %d files holds code for a GPU", files)
	}
	return none
}

// codeOf returns what a GPU must load of a file.
func codeOf(f files.File) load.Code {
	if f.Err != nil {
		// The image that a GPU needs may be in the damaged part, so the rest proves nothing.
		return load.Code{Unread: []string{f.Err.Error()}}
	}
	code := f.Code()
	if code.IsEmpty() && f.Origin == files.Named && hidesKernels(f) {
		code.Unread = []string{hiddenKernels}
	}
	if len(f.Missing) > 0 {
		var names []string
		for _, m := range f.Missing {
			names = append(names, m.Name)
		}
		why := fmt.Sprintf("it needs %s, which the loader would not find; set LD_LIBRARY_PATH as for a real run", label.List(names, 80))
		code.Unread = append(slices.Clip(code.Unread), why)
	}
	return code
}

const hiddenKernels = "it keeps its kernels among ordinary data, where offdrv does not look"

// hidesKernels reports whether a file that shows only the stub of nvcc's link has kernels all the same.
func hidesKernels(f files.File) bool {
	return len(f.Images) > 0 && load.IsVendorLibrary(f.Name) && strings.Contains(path.Base(f.Name), "cufft")
}

// answersOf returns each GPU's answer for the code of one file.
func answersOf(code load.Code, q Question) (answers []*report.Answer) {
	served := sync.OnceValues(code.Served)
	for _, device := range q.GPUs {
		a := describe(code.Judge(device))
		if a.Outcome.Status() == report.No && a.Choices != nil {
			a.Serves, a.ServesInPart = served()
		}
		answers = append(answers, a)
	}
	return answers
}

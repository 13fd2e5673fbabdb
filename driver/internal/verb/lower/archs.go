package lower

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// archs writes a subject's archs in another spelling.
func archs(s *subject.Subject, to string) (*report.Lowered, error) {
	spelling, err := fleet.ParseSpelling(to)
	if err != nil {
		return nil, err
	}
	toolchain, err := toolchainOf(s)
	if err != nil {
		return nil, err
	}
	found, err := archsOf(s)
	switch {
	case err != nil:
		return nil, err
	case diag.FirstError(found.diagnostics) != nil:
		return &report.Lowered{Status: report.No, Diagnostics: found.diagnostics}, nil
	case len(found.unread) > 0:
		unread := spell.Distinct(found.unread)
		return nil, report.Errorf("cannot tell all the archs of '%s'", s.Name).With(unread[:min(len(unread), 5)]...).After(found.diagnostics)
	case len(found.Archs) == 0:
		return nil, report.Errorf("'%s' has no code for a GPU of AMD or NVIDIA, so there are no archs to write", s.Name).After(found.diagnostics)
	}
	request, err := spelling.Select(found.Request)
	if err != nil {
		return nil, err
	}
	var log diag.Log
	written := spelling.Write(request, spelling.Choose(toolchain))
	found.warn(request, spelling, &log)
	fleet.Report(written.Gaps, &log)
	lowered := &report.Lowered{Diagnostics: slices.Concat(found.diagnostics, toolchain.Settings.Report(&log))}
	if log.Failed() {
		lowered.Status = report.No
	} else {
		lowered.Args, lowered.Text = written.Words, written.Value
	}
	return lowered, nil
}

// toolchainOf returns the toolkit and the releases that the user named with a subject.
func toolchainOf(s *subject.Subject) (fleet.Toolchain, error) {
	var c input.Config
	switch {
	case s.List != nil:
		return s.List.Toolchain, nil
	case s.Files != nil:
		c = s.Files.Config
	case s.Build != nil:
		c = s.Build.Config
	case s.Command != nil:
		c = input.Config{Flags: s.Command.Flags, Settings: s.Command.Settings}
	}
	return fleet.ToolchainOf(c)
}

// warn says what one list of archs does not show about a subject.
func (f *foundArchs) warn(written options.Request, to fleet.Spelling, log *diag.Log) {
	var partial []string
	for _, a := range written.Archs {
		if parts := f.parts[a.Vendor()]; f.count[a] < parts {
			partial = append(partial, fmt.Sprintf("%s is in %d of %s", a, f.count[a], label.Count(parts, f.noun)))
		}
	}
	if partial != nil {
		log.Advisef(diag.ArchList, "not every %s has the same archs; this list has them all", f.noun).Notef("%s", label.List(partial, 160))
	}
	for _, target := range spell.Distinct(f.others) {
		log.Advisef(diag.ArchList, "the code for %s is left out, since it has no arch of AMD or NVIDIA", target)
	}
	if written.Relocatable && !to.IsCompiler() {
		log.Advisef(diag.ArchList, "the code is relocatable, which a list of archs cannot say").Notef("in CMake, set CUDA_SEPARABLE_COMPILATION; elsewhere add -rdc=true or -fgpu-rdc to the flags")
	}
	if in := fleet.Toolkits(written); in.IsEmpty() && to.Name != "gcc" {
		log.Advisef(diag.Toolchain, "no one toolkit builds these archs: %s", in)
	}
}

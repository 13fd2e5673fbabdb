package playground

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// listing shows what -### prints, unless the line asks for another text.
func (r *request) listing() *Report {
	if is[call.Lower](r) {
		return (&Report{Title: "The command in the compiler's own flags"}).show(r.ask(r.call.Verb, r.command...), r.diagnostics)
	}
	format := cmp.Or(r.format(), "-###")
	flag := format
	if format[0] != '-' {
		flag = "--format=" + format
	}
	return (&Report{Title: "What " + flag + " prints"}).print(func(w *bufio.Writer) {
		render.Plan(w, &compilers.Result{Plan: r.plan, Diagnostics: r.diagnostics}, format, inColour)
	})
}

// show fills the report with a verb's answer, less the diagnostics that the page shows already.
func (r *Report) show(a *call.Answer, shown []diag.Diagnostic) *Report {
	r.Diagnostics = diagnostics(slices.DeleteFunc(a.Diagnostics, func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(shown, func(other diag.Diagnostic) bool { return other.Message == d.Message })
	}))
	var text strings.Builder
	w := bufio.NewWriter(&text)
	a.Write(w, inColour)
	w.Flush()
	return r.print(func(w *bufio.Writer) {
		if a.Verbatim {
			w.WriteString(spell.SafeLines(text.String()))
		} else {
			w.WriteString(text.String())
		}
	})
}

// compare shows what changes on the way from another release or command to this one.
func (r *request) compare(with string) *Report {
	others := slices.DeleteFunc(r.release.Family.Releases(), func(p *release.Profile) bool { return p == r.release })
	if with = strings.TrimSpace(with); with == "" && r.sides == nil {
		with = neighbour(r.release).String()
	}
	report := &Report{Subject: with, Choices: releaseChoices(others, release.Lookup(with))}
	if asked := release.Lookup(with); asked != nil && asked.Family != r.release.Family {
		report.Title = fmt.Sprintf("This command is not for %s. To compare two compilers, type the other's command.", asked.Family)
		return report
	}
	a := r.ask(&call.Diff{}, r.sidesFor(with)...)
	if a.Status == 0 {
		report.Title = "The two plans are the same."
	}
	return report.show(a, r.diagnostics)
}

// sidesFor returns the words of diff that compare another release or command with this one.
func (r *request) sidesFor(with string) []string {
	switch {
	case with == "":
		return r.sides
	case release.Lookup(with) != nil:
		return append([]string{"--emulate=" + with, "--emulate=" + r.release.String()}, r.command...)
	case len(r.command) == 1:
		return []string{with, strings.TrimSpace(r.command[0])}
	}
	return []string{with, diag.Shell(r.command...)}
}

// neighbour returns the release before one, or the second of a family for its first.
func neighbour(p *release.Profile) *release.Profile {
	all := p.Family.Releases()
	if i := slices.Index(all, p); i > 0 {
		return all[i-1]
	}
	return all[1]
}

// runsOn shows which image a GPU loads, and offers names like the one typed.
func (r *request) runsOn(name string) *Report {
	report := &Report{Subject: name}
	for _, like := range []string{"MI250X", "MI300X", "RX 7900 XTX", "A100", "H100", "RTX 4090"} {
		report.Choices = append(report.Choices, Choice{Value: like, Text: like, Chosen: like == name})
	}
	if strings.TrimSpace(name) == "" {
		report.Title = "Name a GPU as its maker, nvidia-smi, rocminfo or lspci does."
		return report
	}
	return report.show(r.ask(&call.RunsOn{}, append([]string{name}, r.command...)...), r.diagnostics)
}

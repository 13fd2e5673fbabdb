package playground

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/driver/internal/lower"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/driver/internal/verb"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// listing shows what -### prints, unless the line asks for another text.
func (r *request) listing() *Report {
	asked, ok := verb.AskedListing(r.flags["--format"], r.plan)
	switch {
	case r.verb == "lower":
		return r.lowered()
	case r.verb == "plan" && r.flags["--format"] == "json":
		result := driver.Result{Plan: r.plan, Diagnostics: r.diagnostics}
		return (&Report{Title: "What --format=json prints"}).print(func(w *bufio.Writer) { result.WriteJSON(w) })
	case !ok:
		asked = verb.Listing{Flag: "-###", Write: listing.Jobs}
	}
	return (&Report{Title: "What " + asked.Flag + " prints"}).print(func(w *bufio.Writer) { asked.Write(w, r.plan) })
}

func (r *request) lowered() *Report {
	report := &Report{Title: "The command in the compiler's own flags"}
	switch result, err := lower.Command(slices.Concat(r.settings, r.command), machine); {
	case err != nil:
		report.Diagnostics = diagnostics(failure(err))
	case result.Refused:
		report.Diagnostics = diagnostics(result.Diagnostics)
	default:
		report.print(func(w *bufio.Writer) { fmt.Fprintln(w, term.Safe(diag.Shell(result.Args...))) })
	}
	return report
}

// compare shows what changes on the way from another release or command to this one.
func (r *request) compare(with string) *Report {
	others := slices.DeleteFunc(r.release.Family.Releases(), func(p *release.Profile) bool { return p == r.release })
	if with = strings.TrimSpace(with); with == "" && r.verb != "diff" {
		with = neighbour(r.release).String()
	}
	report := &Report{Subject: with, Choices: releaseChoices(others, release.Lookup(with))}
	if asked := release.Lookup(with); asked != nil && asked.Family != r.release.Family {
		report.Title = fmt.Sprintf("This command is not for %s. To compare two compilers, type the other's command.", asked.Family)
		return report
	}
	other := r.otherSide(with)
	if other.plan == nil {
		report.Diagnostics = diagnostics(other.diagnostics)
		report.Title = "The other side is refused, so there is nothing to compare."
		return report
	}
	changes := diff.Compare(other.side("the other"), r.side("this plan"))
	if doubt := changes.Doubt(); doubt != "" {
		report.Title = clip("The plans are alike, but the commands may not be: "+doubt, maxSentence)
	} else if changes.Same {
		report.Title = "The two plans are the same."
	}
	return report.print(func(w *bufio.Writer) { changes.WriteText(w, inColour) })
}

func (r *request) side(name string) *diff.Side {
	return diff.FromPlan(name, r.plan).WithWarnings(r.diagnostics)
}

func (r *request) otherSide(with string) *request {
	command := r.other
	if release.Lookup(with) != nil {
		command = append(slices.Clone(r.command), "--emulate="+with)
	} else if with != "" {
		return read(Line{Cmd: with, Release: r.chosen})
	}
	other := &request{}
	other.plan, other.release, other.diagnostics = plan(r.settings, command)
	return other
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
	devices, err := runson.ParseGPUs(name)
	if err != nil {
		report.Diagnostics = diagnostics(failure(err))
		return report
	}
	code := runson.OfPlan(r.plan)
	return report.print(func(w *bufio.Writer) {
		for _, device := range devices {
			code.Judge(device).Write(w, inColour)
		}
	})
}

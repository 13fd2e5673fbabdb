package playground

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// showComparison shows what changes on the way from another release or command to this one.
func (r *request) showComparison(q Question, a *Answer) {
	if is[call.Diff](r) {
		a.Report = r.comparison(r.typed.Answer(r.base))
		a.Report.Subject, a.Report.Named = r.typed.Words[0], true
		return
	}
	with := cmp.Or(strings.TrimSpace(q.With), neighbour(r.release).Title())
	other := releaseNamed(with)
	if other != nil && other.Family != r.release.Family {
		a.Report = &Report{Title: fmt.Sprintf("This command is not for %s. To compare two compilers, type the other's command.", other.Family)}
	} else {
		a.Report = r.comparison((&call.Call{Verb: new(call.Diff), Words: r.sides(with, other)}).Answer(r.config))
	}
	others := slices.DeleteFunc(r.release.Family.Releases(), func(p *release.Profile) bool { return p == r.release })
	a.Report.Subject, a.Report.Choices = with, releaseChoices(others, other)
}

func (r *request) comparison(answer *call.Answer) *Report {
	shown := r.report(answer)
	if answer.Status == report.Yes {
		shown.Title = "The two plans are the same."
	}
	return shown
}

// sides returns the words of diff that compare another release or command with this one.
func (r *request) sides(with string, other *release.Profile) []string {
	if other != nil {
		with = "--emulate=" + other.String()
	} else if strings.HasPrefix(strings.ToLower(with), "rocm") {
		with = "--emulate=" + asSetting(with)
	}
	// Flags alone are added to this command. Anything else is a command of its own.
	if strings.HasPrefix(with, "-") && !slices.ContainsFunc(strings.Fields(with), options.IsSource) {
		// The command's own settings must not override those of the other side, so each side gets them first.
		settings, words := command.CutSettings(r.plan.Invocation.Words)
		own := diag.Shell(settings...)
		return slices.Concat([]string{strings.TrimSpace(own + " " + with), own}, words)
	}
	if len(r.words) == 1 {
		return []string{with, r.words[0]}
	}
	return []string{with, diag.Shell(r.words...)}
}

// releaseNamed takes a release as the page spells it too: "Clang 22", "nvcc 12.9".
func releaseNamed(text string) *release.Profile { return release.Lookup(asSetting(text)) }

func asSetting(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), "-") }

// neighbour returns the release before one, or the second of a family for its first.
func neighbour(p *release.Profile) *release.Profile {
	all := p.Family.Releases()
	if i := slices.Index(all, p); i > 0 {
		return all[i-1]
	}
	return all[1]
}

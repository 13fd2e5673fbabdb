package oracle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/compare"
	"github.com/offdrv/offdrv/planner/compilers"
)

// Crashed is the whole answer of a compiler that crashed or hung.
const Crashed = "crashed\n"

// ErrNotJudged says that a compiler crashed on a line, or complained about the machine.
var ErrNotJudged = errors.New("the compiler's answer gives nothing to go by")

// Judge returns how offdrv's answer to a line differs from that of a release, or "".
func Judge(r *release.Profile, line, answer string) (string, error) {
	f := familyOf(r)
	ours, err := f.plan(r, line)
	if err != nil {
		return "", err
	}
	refusals, warnings := messages(answer)
	// A link that was cut short may not have come to the fault that offdrv finds.
	if answer == Crashed || slices.ContainsFunc(refusals, f.aboutMachine) || ours.Refused() && strings.HasSuffix(answer, cutShort) {
		return "", ErrNotJudged
	}
	if ours.Refused() {
		if first := ours.Diagnostics[0].Text(); !slices.Contains(refusals, first) {
			return differ("errors", refusals, []string{first}), nil
		}
		return "", nil
	}
	if len(refusals) > 0 {
		return differ("errors", refusals, nil), nil
	}
	return differ("warnings", f.settle(warnings), f.settle(ownWarnings(ours))) + f.Differ(answer, ours), nil
}

// IsUnmodelled reports whether offdrv says of a line that it does not model all of it.
func IsUnmodelled(r *release.Profile, line string) bool {
	ours, err := familyOf(r).plan(r, line)
	return err == nil && slices.ContainsFunc(ours.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == diag.Unmodelled })
}

func (f *Family) plan(r *release.Profile, line string) (*compilers.Result, error) {
	args, err := cmdline.Split(line)
	if err != nil {
		return nil, err
	}
	settings := f.Settings
	settings.Emulate, settings.Files = r.String(), caseFiles()
	return compilers.Plan(args, settings)
}

func (f *Family) aboutMachine(message string) bool {
	return f.Machine != nil && f.Machine.MatchString(message)
}

// settle returns the warnings that count, in an order of their own.
func (f *Family) settle(warnings []string) []string {
	warnings = slices.DeleteFunc(warnings, f.aboutMachine)
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// ownWarnings returns those that the compiler should give too, and any
// admission that the line is not modelled.
func ownWarnings(ours *compilers.Result) (warnings []string) {
	for _, d := range ours.Diagnostics {
		if !d.IsOwn() || d.Code == diag.Unmodelled {
			warnings = append(warnings, d.Text())
		}
	}
	return warnings
}

var messageLine = regexp.MustCompile(`(?m)^(?:\S+:? )?(?:fatal )?(error|fatal|warning) *: (.*)$`)

func messages(answer string) (refusals, warnings []string) {
	for _, m := range messageLine.FindAllStringSubmatch(answer, -1) {
		if m[1] == "warning" {
			warnings = append(warnings, m[2])
		} else {
			refusals = append(refusals, m[2])
		}
	}
	return refusals, warnings
}

// differ shows two lists, without the start and the end that they share. It
// returns "" if they are equal.
func differ(what string, real, ours []string) string {
	for len(real) > 0 && len(ours) > 0 && real[0] == ours[0] {
		real, ours = real[1:], ours[1:]
	}
	for len(real) > 0 && len(ours) > 0 && real[len(real)-1] == ours[len(ours)-1] {
		real, ours = real[:len(real)-1], ours[:len(ours)-1]
	}
	if len(real)+len(ours) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString(what + ":\n")
	for _, line := range real {
		text.WriteString("  - " + line + "\n")
	}
	for _, line := range ours {
		text.WriteString("  + " + line + "\n")
	}
	return text.String()
}

// differAsDiff compares the jobs as "offdrv diff" does.
func differAsDiff(answer string, ours *compilers.Result) string {
	real, err := compare.OfDryRun("the compiler", answer)
	if err != nil {
		return err.Error() + "\n"
	}
	var text strings.Builder
	report := compare.Sides(real, compare.OfPlan("offdrv", ours.Plan))
	for _, t := range report.Targets {
		fmt.Fprintf(&text, "target %s: %s\n", t.Name(), t.Change)
	}
	for _, j := range report.Jobs {
		fmt.Fprintf(&text, "%s %s %s: %s, %s to %s\n  - %q\n  + %q\n  ~ %q\n", j.Target, j.Step, j.Source, j.Change, j.ToolA, j.ToolB, j.Removed, j.Added, j.Reordered)
	}
	if !report.Same && text.Len() == 0 {
		return "the jobs are another compiler's\n"
	}
	return text.String()
}

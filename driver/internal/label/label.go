// Package label names, groups and lists the parts of a plan for people, so that
// every view calls a thing the same.
package label

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// Command describes what a plan emulates: "Clang 23, HIP, new offload driver".
func Command(p *planner.Plan) string { return p.Compiler.Pipeline(p) }

// Target returns the name of what a job works for.
func Target(j *planner.Job) string {
	if j.Target.Device && j.Step.Gathers() {
		return planner.Devices
	}
	return j.Target.String()
}

// Hardware names a GPU's family and some of its products.
func Hardware(t options.Target) string {
	g := t.ID.Processor
	if g == nil {
		return ""
	}
	text := g.Family
	if len(g.Products) > 0 {
		text += " (" + List(g.Products, 24) + ")"
	}
	if !t.Device {
		text = t.Name() + ", " + text
	}
	return text
}

// Output returns the name of a file that a job leaves behind. The name of a
// temporary file says nothing, so for one of those it returns its contents.
func Output(f planner.File) string {
	switch {
	case f.Name == "":
		return "(nothing)"
	case f.Name == "-":
		return "(standard output)"
	case f.Temporary:
		return "(" + f.Contents() + ")"
	}
	return f.Name
}

// Number returns a release without its family: "22", "12.9".
func Number(p *release.Profile) string {
	_, number, _ := strings.Cut(p.String(), "-")
	return number
}

// Typed returns an argument as it was typed, with its rule.
func Typed(a *options.Arg) string {
	switch {
	case a.Scope == nil:
		return a.String()
	case a.Scope.IsPattern() || len(a.Scope.Args) > 1:
		return a.String() + " for " + a.Scope.Pattern
	}
	return a.Scope.Flag.String()
}

// Written is [Typed] with the file and line that hold the argument.
func Written(a *options.Arg) string {
	if a.At.File != "" {
		return Typed(a) + " (" + a.At.String() + ")"
	}
	return Typed(a)
}

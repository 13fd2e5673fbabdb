package playground

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/subject"
)

// A view is one of the tabs.
type view struct {
	name, title string
	offered     func(*request) bool
	show        func(*request, Question, *Answer)
}

// The names of the views, as the page's address has them.
const (
	commandsView = "commands"
	detailsView  = "details"
	imagesView   = "images"
	listingView  = "listing"
	optionsView  = "options"
	compareView  = "compare"
	runsOnView   = "runs-on"
	coverView    = "cover"
	outputView   = "output"
)

// views stand in the order of the tabs. The first that is offered opens, unless the line's verb has its own.
var views = [...]view{
	{commandsView, "Commands", func(r *request) bool { return r.build != nil }, (*request).showCommands},
	{detailsView, "Graph", (*request).hasJobs, (*request).showDetails},
	{imagesView, "Images", func(r *request) bool { return r.kind == subject.List }, (*request).showList},
	{listingView, "Listing", (*request).hasJobs, (*request).showListing},
	{optionsView, "Options", (*request).hasOptions, (*request).showOptions},
	{compareView, "Compare", (*request).hasOptions, (*request).showComparison},
	{runsOnView, "Runs on", (*request).canRun, (*request).showVerdict},
	{coverView, "Choose archs", func(r *request) bool { return r.canRun() || r.isEmpty() || is[call.Cover](r) }, (*request).showCover},
	{outputView, "Output", func(r *request) bool { return r.typed != nil }, (*request).showOutput},
}

func (r *request) hasJobs() bool    { return r.plan != nil }
func (r *request) hasOptions() bool { return r.plan != nil && r.kind == subject.Command }

func (r *request) canRun() bool {
	return r.plan != nil || slices.Contains([]subject.Kind{subject.Build, subject.Files, subject.List}, r.kind)
}

// show fills in the tabs, and the view that is open.
func (r *request) show(q Question, a *Answer) {
	offered := slices.DeleteFunc(slices.Clone(views[:]), func(v view) bool { return !v.offered(r) })
	named := func(name string) int { return slices.IndexFunc(offered, func(v view) bool { return v.name == name }) }
	open := named(q.View)
	if open < 0 {
		open = max(0, named(r.viewOfVerb()))
	}
	// With nothing in the box the page shows its first screen, unless a view is asked for.
	if len(offered) == 0 || r.isEmpty() && named(q.View) < 0 {
		return
	}
	for i, v := range offered {
		a.Tabs = append(a.Tabs, Choice{Value: v.name, Text: v.title, Chosen: i == open})
	}
	a.View = offered[open].name
	offered[open].show(r, q, a)
}

// viewOfVerb returns the view that shows what a line of offdrv's own asks for, or "".
func (r *request) viewOfVerb() string {
	if r.command != nil {
		return detailsView
	}
	if r.typed == nil {
		return ""
	}
	switch flags := r.typed.Verb.(type) {
	case *call.Plan:
		if flags.Format == "text" && (r.plan == nil || render.AskedListing(r.plan) == "") {
			return ""
		}
	case *call.Run:
		return ""
	case *call.Check:
		if r.build != nil && flags.Format == "text" {
			return commandsView
		}
	case *call.Explain:
		return ownView(optionsView, flags.Format == "text" && r.hasOptions())
	case *call.Diff:
		return ownView(compareView, flags.Format == "text" && r.hasOptions())
	case *call.RunsOn:
		return ownView(runsOnView, flags.Format == "text" && r.canRun())
	case *call.Cover:
		return ownView(coverView, flags.Format == "text" && flags.To == "")
	}
	return outputView
}

// ownView returns a verb's own view, or else the plain output.
func ownView(name string, fits bool) string {
	if fits {
		return name
	}
	return outputView
}

func (r *request) showDetails(q Question, a *Answer) {
	d := r.drawing()
	a.Job, a.Option = d.jobDetails(q.Job), d.optionDetails(q.Option)
	a.Images = d.images()
	if r.hasOptions() {
		a.Targets = d.stories()
	}
}

func (r *request) showOptions(q Question, a *Answer) {
	only := ""
	if flags, ok := typedFlags[call.Explain](r); ok {
		only = flags.Only
	}
	a.Table, a.Targets = r.drawing().table(q.Option, only), r.drawing().stories()
}

func (r *request) showListing(_ Question, a *Answer) {
	a.Report = (&Report{Title: "What -### prints", Copies: true}).print(func(w *bufio.Writer) { render.Jobs(w, r.plan) })
}

func (r *request) showList(_ Question, a *Answer) {
	a.Report = r.report(r.ask(&call.Plan{Format: "text"}))
}

// showOutput shows what the offdrv program prints for a line of its own.
func (r *request) showOutput(_ Question, a *Answer) {
	answer := r.typed.Answer(r.base)
	a.Report = r.report(answer)
	a.Report.Title, a.Report.Copies = fmt.Sprintf("What offdrv prints, with status %d", answer.Status), true
}

package check

import (
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A Report is the result of an audit. Its lists are in the order of the database.
type Report struct {
	Commands int // every entry: the four counts below add up to it
	Offload  int
	HostOnly int
	Refused  int
	Skipped  []*Skip

	Builds     []*Build
	Findings   []*Finding
	Unmodelled []*Finding // what offdrv could not judge, which is no fault of the build
}

// A Build counts the commands of one model that build for the same targets.
type Build struct {
	Model              options.Model
	Targets            string
	Commands, Compiles int
}

// A Skip counts the commands of a compiler that cannot be planned.
type Skip struct {
	Compiler string `json:"compiler"`
	Commands int    `json:"commands"`
}

// A Finding is one cause, with every file that it affects.
type Finding struct {
	Code    diag.Code
	Message string
	Notes   []string
	Files   []File
}

// A list holds one item for each key, in the order in which they first came.
type list[K comparable, V any] struct {
	items []*V
	byKey map[K]*V
}

// get returns the item of a key, which starts out as first.
func (l *list[K, V]) get(key K, first V) *V {
	item := l.byKey[key]
	if item == nil {
		if l.byKey == nil {
			l.byKey = map[K]*V{}
		}
		item = new(first)
		l.byKey[key], l.items = item, append(l.items, item)
	}
	return item
}

// A tally is a report under construction.
type tally struct {
	report   Report
	skips    list[string, Skip]
	builds   list[Build, Build]
	findings list[[2]string, Finding]
	groups   list[group, members]
	objects  map[string]options.Model // the objects that need a device link
	links    []*link
}

func newTally() *tally { return &tally{objects: map[string]options.Model{}} }

func (t *tally) add(o outcome) {
	t.report.Commands++
	switch {
	case o.skipped != "":
		t.skips.get(o.skipped, Skip{Compiler: o.skipped}).Commands++
	case o.refused:
		t.report.Refused++
	case o.source == nil:
		t.report.HostOnly++
	default:
		t.report.Offload++
		key := Build{Model: o.source.model, Targets: o.source.targets}
		b := t.builds.get(key, key)
		b.Commands++
		b.Compiles += o.source.compiles
	}
	for _, d := range o.problems {
		t.find(d.Code, d.Message, d.Notes, o.file)
	}
	if o.source != nil && !o.source.deviceOnly {
		t.join(o)
	}
	if o.link != nil {
		t.links = append(t.links, o.link)
	}
}

// find adds files to the finding with a message. The first notes stand for all.
func (t *tally) find(code diag.Code, message string, notes []string, files ...File) {
	f := t.findings.get([2]string{string(code), message}, Finding{Code: code, Message: message, Notes: notes})
	f.Files = append(f.Files, files...)
}

func (t *tally) finish(silenced func(diag.Code) bool, wantsImages bool) *Report {
	for _, m := range t.groups.items {
		t.compareTargets(m)
		t.compareRelocation(m)
	}
	t.checkLinks()
	if wantsImages && t.report.Offload == 0 {
		t.find(diag.NoImage, "no command that could be checked compiles code for a GPU", nil)
	}
	r := &t.report
	r.Skipped, r.Builds = t.skips.items, t.builds.items
	for _, f := range t.findings.items {
		f.Files = label.Distinct(f.Files) // a file may be built in several configurations
		switch {
		case silenced(f.Code):
		case f.Code == diag.Unmodelled:
			r.Unmodelled = append(r.Unmodelled, f)
		default:
			r.Findings = append(r.Findings, f)
		}
	}
	return r
}

package diff

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// A part is GPU code that must serve a GPU by itself: a library, or all that a command builds.
type part struct {
	name string
	key  string // what it is paired by
	code load.Code
}

// ofImages compares which images two subjects have, and which GPUs those serve.
func ofImages(subjects [2]*subject.Subject) (*report.Diff, error) {
	images := new(report.ImageDiff)
	d := &report.Diff{Images: images}
	var sides [2][]part
	found := filesOf(subjects, d)
	for i, s := range subjects {
		var err error
		if sides[i], err = partsOf(s, found[i], d); err != nil {
			return nil, err
		}
		images.Names[i] = s.Name
	}
	images.GPUs = compareGPUs(sides)
	compareParts(images, sides)
	switch {
	case len(images.NotCompared) > 0:
		d.Status = report.Unknown
	case images.Differs():
		d.Status = report.No
	case len(sides[0]) == 0:
		return nil, report.Errorf("neither side has GPU code, so there is nothing to compare").After(d.Diagnostics)
	case subjects[0].Files != nil || subjects[1].Files != nil:
		d.Diagnostics = append(d.Diagnostics, diag.Diagnostic{Severity: diag.Note, Message: "both sides have the same kinds of image for the same targets; the instructions in them are not compared"})
	}
	return d, nil
}

// partsOf returns the parts of a subject that have GPU code, and adds to the comparison what it could not read.
func partsOf(s *subject.Subject, found []files.File, d *report.Diff) (parts []part, err error) {
	if s.Files != nil {
		parts = partsOfFiles(found, d.Images)
	} else {
		parts, err = partsOfPlan(s, d)
	}
	for _, p := range parts {
		for _, why := range p.code.Unread {
			d.Images.NotCompared = append(d.Images.NotCompared, fmt.Sprintf("%s: %s", within(s.Name, p.name), why))
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return len(p.code.Sets) == 0 }), err
}

func within(side, file string) string {
	if side == file {
		return file
	}
	return side + ": " + file
}

func partsOfPlan(s *subject.Subject, d *report.Diff) ([]part, error) {
	result, err := s.Plan("diff")
	if err != nil {
		return nil, err
	}
	if d.Diagnostics = append(d.Diagnostics, result.Diagnostics...); result.Refused() {
		return nil, report.Errorf("the side '%s' is refused, so there is nothing to compare", s.Name).After(d.Diagnostics)
	}
	return []part{{s.Name, s.Name, load.OfPlan(result.Plan)}}, nil
}

func compareGPUs(sides [2][]part) (changes []report.GPUChange) {
	for _, p := range gpu.All() {
		if !p.IsHardware() {
			continue
		}
		id := gpu.ID{Processor: p}
		if before, after := serviceOf(sides[0], id), serviceOf(sides[1], id); before != after {
			changes = append(changes, report.GPUChange{GPU: id, Before: before, After: after})
		}
	}
	return changes
}

// services stand with the worst first.
var services = []report.Service{report.NotServed, report.PartlyServed, report.ServedByJIT, report.ServedByCode}

// serviceOf returns the worst service that any of the parts gives a GPU.
func serviceOf(parts []part, id gpu.ID) report.Service {
	if len(parts) == 0 {
		return report.NotServed
	}
	worst := len(services) - 1
	for _, p := range parts {
		service := report.ServedByCode
		switch verdict := p.code.Judge(id); {
		case verdict.Outcome() == report.Fails:
			service = report.NotServed
		case verdict.Outcome() == report.Partly:
			service = report.PartlyServed
		case slices.ContainsFunc(verdict.Chosen(), load.NeedsJIT):
			service = report.ServedByJIT
		}
		worst = min(worst, slices.Index(services, service))
	}
	return services[worst]
}

// An imageName is all that is compared of an image.
type imageName struct {
	kind   planner.ImageKind
	target string
}

func namesOf(parts ...part) (names []imageName) {
	for _, p := range parts {
		for _, image := range load.ImagesOf(p.code.Sets) {
			names = append(names, imageName{image.Kind, image.String()})
		}
	}
	return spell.Distinct(names)
}

// compareParts compares file with file if both sides have several, and else all with all.
func compareParts(d *report.ImageDiff, sides [2][]part) {
	var changes label.Groups[[3]string, report.ImageChange]
	add := func(change compare.Change, have, others []imageName, file ...string) {
		for _, name := range have {
			if !slices.Contains(others, name) {
				c := changes.Get([3]string{string(change), string(name.kind), name.target}, report.ImageChange{Change: change, Kind: name.kind, Target: name.target})
				c.Files = append(c.Files, file...)
			}
		}
	}
	if len(sides[0]) <= 1 || len(sides[1]) <= 1 {
		before, after := namesOf(sides[0]...), namesOf(sides[1]...)
		add(compare.Removed, before, after)
		add(compare.Added, after, before)
	} else {
		for _, pair := range pairParts(d, sides) {
			before, after := namesOf(pair[0]), namesOf(pair[1])
			add(compare.Removed, before, after, pair[1].name)
			add(compare.Added, after, before, pair[1].name)
		}
	}
	d.Images = changes.Items
	slices.SortStableFunc(d.Images, func(a, b *report.ImageChange) int { return cmp.Compare(b.Change, a.Change) }) // removed first
}

// pairParts pairs the files of two sides by their paths, and then by their paths without
// the versions and hashes that each release puts in. It notes the files that stay alone.
func pairParts(d *report.ImageDiff, sides [2][]part) (pairs [][2]part) {
	versions := regexp.MustCompile(`-[[:xdigit:]]{8}\b|[.\d]+`)
	for _, keyOf := range []func(string) string{strings.Clone, func(name string) string { return versions.ReplaceAllString(name, "") }} {
		waiting, paired := map[string][]part{}, map[string]bool{}
		for _, p := range sides[0] {
			waiting[keyOf(p.key)] = append(waiting[keyOf(p.key)], p)
		}
		var alone []part
		for _, p := range sides[1] {
			queue := waiting[keyOf(p.key)]
			if len(queue) == 0 {
				alone = append(alone, p)
				continue
			}
			pairs = append(pairs, [2]part{queue[0], p})
			waiting[keyOf(p.key)], paired[queue[0].name] = queue[1:], true
		}
		sides = [2][]part{slices.DeleteFunc(slices.Clone(sides[0]), func(p part) bool { return paired[p.name] }), alone}
	}
	for i, side := range sides {
		for _, p := range side {
			d.Only[i] = append(d.Only[i], p.name)
		}
	}
	return pairs
}

// Package gpus chooses from the GPU table.
package gpus

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// List returns the processors that a pattern names. If a release is chosen, it leaves out those that the release lacks.
func List(pattern string, c input.Config) (*report.GPUList, error) {
	settings, err := cmdline.Parse(c.Flags, c.Settings, new(diag.Log))
	if err != nil {
		return nil, err
	}
	list, note, err := named(pattern)
	if err != nil {
		return nil, err
	}
	nothing := diag.Diagnostic{Severity: diag.Error, Message: "no GPU matches '" + pattern + "'"}
	if r := settings.Release; len(list) > 0 && !settings.DefaultRelease {
		nothing.Notef("%s %s", list[0].Name, list[0].Availability(r))
		if slices.Contains(list[0].GCCMapsIn(), r) {
			nothing.Notef("-march-map=%s builds PTX for %s, which runs on it", list[0].Name, list[0].GCCBuilds(r).Name)
		}
		list = slices.DeleteFunc(list, func(p *gpu.Processor) bool { return !p.KnownTo(r) })
	}
	if len(list) == 0 {
		return &report.GPUList{Status: report.No, Diagnostics: []diag.Diagnostic{nothing}}, nil
	}
	answer := &report.GPUList{GPUs: list}
	if note != "" {
		answer.Diagnostics = []diag.Diagnostic{{Severity: diag.Note, Message: note}}
	}
	return answer, nil
}

// named returns the processors that a rule with the pattern could match, and
// those with a family, product or alias that it matches as a glob. If there are
// none, the pattern may be a GPU's full name, which may come with a note.
func named(pattern string) (list []*gpu.Processor, note string, err error) {
	list, err = matching(pattern)
	if len(list) > 0 {
		return list, "", nil
	}
	if found, note, unknown := gpu.HardwareWithNote(pattern); unknown == nil {
		return found, note, nil
	}
	return nil, "", err
}

func matching(pattern string) ([]*gpu.Processor, error) {
	pattern = strings.ToLower(cmp.Or(pattern, "*"))
	var targets []options.Target
	for _, p := range gpu.All() {
		for _, id := range (gpu.ID{Processor: p}).Modes() {
			targets = append(targets, options.DeviceFor(id))
		}
	}
	matched, ok := cmdline.Matching(pattern, targets)
	if !ok {
		return nil, fmt.Errorf("invalid pattern '%s'; write one such as gfx90a, 'gfx11*', cdna3, nvidia or '*:xnack+'", pattern)
	}
	return slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool {
		return !slices.ContainsFunc(matched, func(t options.Target) bool { return t.ID.Processor == p }) && !alsoCalled(p, pattern)
	}), nil
}

func alsoCalled(p *gpu.Processor, pattern string) bool {
	return slices.ContainsFunc(slices.Concat(p.Products, p.Aliases, []string{p.Family}), func(name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	})
}

package options

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A pattern picks targets: NAME[:feature±…].
type pattern struct {
	name     string
	settings gpu.Settings
	ids      []gpu.ID // what the name stands for, if it is a processor or a friendly name
}

const wildcards = "*?["

// parsePattern reads the pattern of a rule or of --no-offload=.
func (p *parser) parsePattern(a *Arg, text string) *pattern {
	name, features, hasFeatures := strings.Cut(text, ":")
	// Shells negate a set with "!", and path.Match with "^".
	pat := &pattern{name: strings.ReplaceAll(name, "[!", "[^")}
	_, err := path.Match(pat.name, "")
	if err == nil && hasFeatures {
		pat.settings, err = gpu.ParseSettings(features)
	}
	switch {
	case name == "":
		p.errorAt(a, "%s has no pattern", a.Quoted()).Notef("a pattern names targets, as gfx90a, 'gfx9*', amd, device or host do")
	case err != nil:
		p.errorAt(a, "invalid pattern '%s' in %s: %v", text, a.Quoted(), err)
	}
	for _, text := range append(p.friendlyIDs(name), name) {
		text, _ = realArch(text)
		if id, err := gpu.ParseID(text); err == nil {
			pat.ids = append(pat.ids, id)
		}
	}
	return pat
}

func (pat *pattern) matches(t Target) bool {
	if !t.ID.Settings.Satisfies(pat.settings) {
		return false
	}
	if !t.Device {
		return pat.name == "host"
	}
	if pat.name == "device" || pat.name == string(t.Triple.vendor()) || pat.namesTriple(t.Triple) ||
		slices.ContainsFunc(pat.ids, func(id gpu.ID) bool { return id.Processor == t.ID.Processor && t.ID.Settings.Satisfies(id.Settings) }) {
		return true
	}
	processor, _, _ := strings.Cut(t.Name(), ":")
	return pat.glob(processor) || pat.glob(t.Triple.Arch()+"-"+processor) ||
		pat.glob(string(t.Triple)+"-"+processor) || pat.name == string(t.Triple)+"--"+processor
}

func (pat *pattern) namesTriple(t Triple) bool {
	return pat.name == t.Arch() || strings.HasPrefix(pat.name, t.Arch()+"-") && Triple(pat.name).Complete().Normal() == t.Normal() && !pat.endsInID()
}

func (pat *pattern) endsInID() bool {
	_, id := splitTriple(pat.name)
	return id != "" || strings.ContainsAny(pat.name, wildcards)
}

func (pat *pattern) glob(name string) bool {
	ok, _ := path.Match(pat.name, name)
	return ok
}

// Matching returns the targets that a pattern such as "gfx9*" or "amd" picks.
// It reports false if the text is no pattern.
func Matching(text string, targets []Target) ([]Target, bool) {
	p := &parser{Command: &Command{Release: release.Newest()}, log: new(diag.Log)}
	pat := p.parsePattern(&Arg{Words: []string{text}}, text)
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !pat.matches(t) }), !p.log.Failed()
}

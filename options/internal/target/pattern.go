package target

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Pattern picks targets: NAME[:feature±…].
type Pattern struct {
	name     string
	settings gpu.Settings
	ids      []gpu.ID // what the name stands for, if it is a processor or a friendly name
}

// Wildcards are the characters that make a name a glob.
const Wildcards = "*?["

// ParsePattern reads the pattern of a rule or of --no-offload=.
func (n *Names) ParsePattern(a *options.Arg, text string, log *diag.Log) *Pattern {
	name, features, hasFeatures := strings.Cut(text, ":")
	// Shells negate a set with "!", and path.Match with "^".
	pat := &Pattern{name: strings.ReplaceAll(name, "[!", "[^")}
	_, err := path.Match(pat.name, "")
	if err == nil && hasFeatures {
		pat.settings, err = gpu.ParseSettings(features)
	}
	switch {
	case name == "":
		options.ErrorAt(log, a, "%s has no pattern", a.Quoted()).Notef("a pattern names targets, as gfx90a, 'gfx9*', amd, device or host do")
	case err != nil:
		options.ErrorAt(log, a, "invalid pattern '%s' in %s: %v", text, a.Quoted(), err)
	}
	for _, text := range append(n.Friendly(name), name) {
		text, _ = RealArch(text)
		if id, err := gpu.ParseID(text); err == nil {
			pat.ids = append(pat.ids, id)
		}
	}
	return pat
}

// Matches reports whether the pattern picks a target.
func (pat *Pattern) Matches(t options.Target) bool {
	if !t.ID.Settings.Satisfies(pat.settings) {
		return false
	}
	if !t.Device {
		return pat.name == "host"
	}
	if pat.name == "device" || pat.name == string(options.VendorOf(t.Triple)) || pat.namesTriple(t.Triple) ||
		slices.ContainsFunc(pat.ids, func(id gpu.ID) bool { return id.Processor == t.ID.Processor && t.ID.Settings.Satisfies(id.Settings) }) {
		return true
	}
	processor, _, _ := strings.Cut(t.Name(), ":")
	return pat.glob(processor) || pat.glob(t.Triple.Arch()+"-"+processor) ||
		pat.glob(string(t.Triple)+"-"+processor) || pat.name == string(t.Triple)+"--"+processor
}

func (pat *Pattern) namesTriple(t options.Triple) bool {
	return pat.name == t.Arch() || strings.HasPrefix(pat.name, t.Arch()+"-") && options.Triple(pat.name).Complete().Normal() == t.Normal() && !pat.endsInID()
}

func (pat *Pattern) endsInID() bool {
	_, id := SplitTriple(pat.name)
	return id != "" || strings.ContainsAny(pat.name, Wildcards)
}

func (pat *Pattern) glob(name string) bool {
	ok, _ := path.Match(pat.name, name)
	return ok
}

// Matching returns the targets that a pattern such as "gfx9*" or "amd" picks.
// It reports false if the text is no pattern.
func Matching(text string, targets []options.Target) ([]options.Target, bool) {
	var log diag.Log
	pat := (&Names{Release: release.Newest()}).ParsePattern(&options.Arg{Words: []string{text}}, text, &log)
	return slices.DeleteFunc(slices.Clone(targets), func(t options.Target) bool { return !pat.Matches(t) }), !log.Failed()
}

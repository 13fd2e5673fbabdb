package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/release"
)

// A listStyle is a way to say in plain Clang which triple each ID belongs to.
type listStyle uint8

const (
	plainLists     listStyle = iota // --offload-arch=, which goes to every named triple or implies one
	confinedLists                   // every triple is named, and a rule confines each ID to its own
	impliedTriples                  // the triples in --offload= are left for the IDs to imply
)

// lowerLists rewrites the arguments that add and remove targets. Each ID gets a
// flag of its own, which every release reads.
func (l line) lowerLists(style listStyle) {
	choices := map[*options.Arg][]options.Choice{}
	for _, choice := range l.Choices {
		choices[choice.Arg] = append(choices[choice.Arg], choice)
	}
	spelled := spellings{}
	lastTriples := l.lastTripleList()
	for _, a := range l.Args {
		if !a.Is("--offload-arch=", "--no-offload-arch=", "--offload=", "--no-offload=", "--offload-targets=", "-fsycl-targets=") {
			continue
		}
		var words []string
		switch {
		case a.Scope != nil:
			spelled.record(choices[a])
			continue
		case a.Is("--no-offload-arch=", "--no-offload="):
			words = l.removals(a, choices[a], spelled, style)
		case l.isOwn(a) || a.Is("--offload-arch=") && (style == confinedLists || l.mustRewrite(choices[a])):
			words = slices.Concat(l.triples(a, style, a == lastTriples), l.additions(a, choices[a], style))
		case a.Is("--offload-arch="):
			spelled.record(choices[a])
			words = a.Words
		case a.Is("--offload=") && style == impliedTriples:
		default:
			words = l.clangTriples(a, style == confinedLists && a == lastTriples)
		}
		if a.IsOwn() && l.mayFailUnused() && !l.isHIPCC() {
			words = quietly(words)
		}
		if delete(l.Edits, a); l.isOwn(a) || !slices.Equal(words, a.Words) {
			l.Edits[a] = words
		}
	}
}

// mustRewrite reports whether one of Clang's own lists of IDs cannot stay: the
// release would misread it, or a pattern relies on what its "native" stands for.
func (l line) mustRewrite(choices []options.Choice) bool {
	cutsLists := !clang.Of(l.Command).NewDriver && l.Release.Has(release.LegacyBuildsFirstOfList)
	return l.hoistsPastRemoval() || slices.ContainsFunc(choices, func(c options.Choice) bool {
		return len(c.Targets) > 0 && (c.Native && !l.AnyMachine ||
			cutsLists && c.Written != choices[0].Written ||
			c.Targets[0].Model == options.OpenMP && l.Release.Has(release.OpenMPSplitsAliases) && !c.Native && c.Written != c.Targets[0].Arch)
	})
}

// isListed reports whether t is built because a list names it, and not by default.
func (l line) isListed(t options.Target) bool { return slices.Contains(l.Targets, t) && !l.IsFilled(t) }

// additions names those of a list's targets that are still there at the end.
func (l line) additions(a *options.Arg, choices []options.Choice, style listStyle) []string {
	var words []string
	var native []options.Triple // the triples whose "native" is written
	for _, choice := range choices {
		for _, t := range choice.Targets {
			if !l.isListed(t) {
				continue
			}
			flag := "--offload-arch=" + t.Arch
			if choice.Native && l.AnyMachine {
				if slices.Contains(native, t.Triple) || len(native) > 0 && style != confinedLists {
					continue
				}
				flag, native = "--offload-arch=native", append(native, t.Triple)
			}
			if rule, ok := l.tripleRule(t); ok && style == confinedLists {
				words = append(words, l.Guard(rule, flag)...)
			} else {
				words = append(words, flag)
			}
			if t.Model == options.CUDA && a.Is("--offload=") && slices.Contains(l.EmbedPTX, t) {
				words = append(words, "--cuda-include-ptx="+t.Arch)
			}
		}
	}
	return words
}

// spellings holds how Clang's own lists, which stay as they are, wrote each target.
type spellings map[options.Target][]string

func (s spellings) record(choices []options.Choice) {
	for _, choice := range choices {
		for _, t := range choice.Targets {
			if !choice.Remove && !choice.Native && !slices.Contains(s[t], choice.Written) {
				s[t] = append(s[t], choice.Written)
			}
		}
	}
}

// removals takes away what Clang's own lists added, in the spelling that they
// used, since some releases compare the text. What offdrv's lists added and
// this one removes is never written.
func (l line) removals(a *options.Arg, choices []options.Choice, spelled spellings, style listStyle) []string {
	var ids []string
	for _, choice := range choices {
		for _, t := range choice.Targets {
			switch {
			case choice.Written == "all" && (len(spelled[t]) > 0 || l.IsGuessed(t)):
				ids = append(ids, "all")
			case l.IsGuessed(t) && (a.Is("--no-offload=") || choice.Written == "native"):
				l.RequireNative(a)
			case l.IsGuessed(t):
				ids = append(ids, choice.Written)
				fallthrough
			case !l.isListed(t):
				ids = append(ids, spelled[t]...)
			}
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	// With more triples named than the user wrote, some would refuse the other vendor's IDs.
	if a.IsOwn() || l.hoistsPastRemoval() || style == confinedLists && l.Release.Has(release.ChecksRemovedArch) {
		return prefixed("--no-offload-arch=", ids)
	}
	if l.Release.Has(release.RemovesBySpelling) {
		ids = slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(strings.Split(strings.Join(a.Values, ","), ","), id) })
		return slices.Concat(a.Words, prefixed("--no-offload-arch=", ids))
	}
	return a.Words
}

func prefixed[S ~string](prefix string, values []S) []string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = prefix + string(value)
	}
	return words
}

package compare

import (
	"slices"
	"strings"
)

// A unit is a flag with its value, or a file: the least that can differ.
type unit = string

// flagOf returns a unit without its value.
func flagOf(u unit) string { return u[:strings.IndexAny(u+" ", " =")] }

// A view turns the jobs of one side into units that are comparable with the other side's.
type view struct {
	*pipeline
	other *pipeline
	// own holds the names and triples of the targets that only this side has.
	// Words that only mention them repeat what the list of targets says.
	own           map[string]bool
	hasOwnTargets bool // on either side
}

func newView(p, other *pipeline) *view {
	v := &view{pipeline: p, other: other, own: map[string]bool{}, hasOwnTargets: len(p.targets) != len(other.targets)}
	for _, t := range p.targets {
		v.own[t.Triple] = true
	}
	for _, t := range other.targets {
		delete(v.own, t.Triple)
	}
	for _, t := range p.targets {
		v.own[t.Name()] = !other.has(t)
		v.hasOwnTargets = v.hasOwnTargets || v.own[t.Name()]
	}
	return v
}

func (v *view) units(j *job) []unit {
	words := make([]string, 0, len(j.args))
	for _, word := range j.args {
		if word, f := v.anonymous(word, j); f == nil || !v.own[f.target] {
			words = append(words, word)
		}
	}
	units := make([]unit, 0, len(words))
	for i := 0; i < len(words); i++ {
		u := words[i]
		switch {
		case i+1 == len(words) || !v.dialect.takesValue(j, u, words[i+1], i+2 == len(words)):
		case u == "-D" || u == "-U" || u == "-I":
			i++
			u += words[i]
		default:
			i++
			u += " " + words[i]
		}
		units = v.dialect.appendUnit(v, units, u, j)
	}
	if v.Real || v.other.Real {
		return v.dialect.portable(units)
	}
	return units
}

// appendEach appends a unit for each element of a list that is not about one of the side's own targets.
func (v *view) appendEach(units []unit, flag string, list []string, targetOf func(string) string) []unit {
	for _, element := range list {
		if !v.own[targetOf(element)] {
			units = append(units, flag+"="+element)
		}
	}
	return units
}

// withoutHousekeeping removes from a real driver's units the housekeeping that
// offdrv leaves out. Where offdrv does list such a unit, the user asked for it,
// so it stays as a difference unless the real job has it too.
func (v *view) withoutHousekeeping(j *job, units, others []unit) (kept, othersKept []unit) {
	found := map[unit]bool{}
	for i, u := range units {
		if kind := v.dialect.housekeeping(v.Side, j, units, i); kind == noHousekeeping {
			kept = append(kept, u)
		} else {
			found[u] = kind == isHousekeeping
		}
	}
	return kept, slices.DeleteFunc(others, func(u unit) bool { return found[u] })
}

package diff

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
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
	own map[string]bool
}

func newView(p, other *pipeline) *view {
	v := &view{p, other, map[string]bool{}}
	for _, t := range p.targets {
		v.own[t.Triple] = true
	}
	for _, t := range other.targets {
		delete(v.own, t.Triple)
	}
	for _, t := range p.targets {
		v.own[t.name()] = other.byName[t.name()] == nil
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
		case i+1 == len(words) || !j.takesValue(u, words[i+1], i+2 == len(words)):
		case u == "-D" || u == "-U" || u == "-I":
			i++
			u += words[i]
		default:
			i++
			u += " " + words[i]
		}
		units = v.appendUnit(units, u, j)
	}
	if v.Real || v.other.Real {
		return portable(units)
	}
	return units
}

// takesValue reports whether next is the value of flag.
func (j *job) takesValue(flag, next string, nextIsLast bool) bool {
	switch flag {
	case "-o", "-m", "-z", "-u", "-rpath", "-dynamic-linker", "-flavor", "-plugin", "-mllvm", "--create", "-D", "-U", "-I",
		"-target-feature", "-aux-target-feature", "-dwarf-debug-flags", "-record-command-line", "--gpu-name", "--output-file":
		return true
	}
	return j.isCompiler() && !nextIsLast && strings.HasPrefix(flag, "-") && !strings.HasPrefix(next, "-")
}

// appendUnit appends a unit in its one spelling, less what it says about targets that the other side lacks.
func (v *view) appendUnit(units []unit, u unit, j *job) []unit {
	flag, value, _ := strings.Cut(u, "=")
	switch flag {
	case "-cuid":
		// Clang drops the leading zeros of its 16 digits.
		if len(value) > 12 && strings.Trim(value, "0123456789abcdef") == "" {
			u = "-cuid=<hash>"
		}
	case "--should-extract":
		return v.appendEach(units, flag, []string{canonical(value)}, func(id string) string { return id })
	case "-targets":
		return v.appendEach(units, flag, strings.Split(value, ","), func(entry string) string { return bundleTarget(entry).name() })
	case "--offload-targets", "-fopenmp-targets":
		return v.appendEach(units, flag, strings.Split(value, ","), func(triple string) string { return triple })
	case "-D__CUDA_ARCH_LIST__":
		return v.appendEach(units, flag, strings.Split(value, ","), v.archOfNumber)
	case "--device-compiler", "--device-linker":
		if triple, _, _ := strings.Cut(value, "="); v.own[triple] {
			return units
		}
	case "--image":
		u = canonicalImage(u)
	}
	// A host compile names the first device's triple, whichever that is.
	if triple, ok := strings.CutPrefix(u, "-aux-triple "); ok && j.target == host && options.Triple(triple).IsGPU() && !v.sameTriples() {
		return units
	}
	return append(units, u)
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

// archOfNumber returns the target that 800 and its kind stand for.
func (v *view) archOfNumber(number string) string {
	for _, t := range v.targets {
		if strings.TrimRight(t.ID, "af")+"0" == "sm_"+number && v.other.byName[strings.TrimRight(t.ID, "af")] == nil {
			return t.ID
		}
	}
	return ""
}

func (v *view) sameTriples() bool {
	within := func(some, all []*Target) bool {
		return !slices.ContainsFunc(some, func(t *Target) bool {
			return !slices.ContainsFunc(all, func(u *Target) bool { return u.Triple == t.Triple })
		})
	}
	return within(v.targets, v.other.targets) && within(v.other.targets, v.targets)
}

func canonicalImage(u unit) unit {
	fields := strings.Split(u, ",")
	for i, field := range fields {
		if id, ok := strings.CutPrefix(field, "arch="); ok {
			fields[i] = "arch=" + canonical(id)
		}
	}
	return strings.Join(fields, ",")
}

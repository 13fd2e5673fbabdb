package hint

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/options/gpu"
)

// RespellID returns the target ID that text certainly means, although another
// tool or a typing mistake has spelled it, or "" if that is in doubt.
func RespellID(text string) string {
	text = strings.ToLower(strings.Trim(text, ` "'`))
	name, features := cutFeatures(text)
	p := RespellProcessor(name)
	if p == nil {
		return ""
	}
	if features == "" {
		return p.Name
	}
	if settings := respellFeatures(features); settings != "" {
		return p.Name + settings
	}
	return ""
}

// cutFeatures splits an ID where its features start, whatever mark stands there.
func cutFeatures(text string) (name, features string) {
	name = text
	for _, start := range []string{":", "xnack", "sram"} {
		name, _, _ = strings.Cut(name, start)
	}
	if name == text {
		return text, ""
	}
	name = strings.TrimRight(strings.TrimSuffix(name, "no"), "+-_")
	return name, text[len(name):]
}

// RespellProcessor knows the names that CMake (86-real), PyTorch (8.6+ptx),
// nvcc (compute_86) and haste (sm86, gfx_906, 906) give to processors.
func RespellProcessor(name string) *gpu.Processor {
	if p := gpu.Lookup(name); p != nil {
		return p
	}
	for _, suffix := range []string{"-real", "-virtual", "+ptx"} {
		name = strings.TrimSuffix(name, suffix)
	}
	prefixes := []string{"sm_", "gfx"}
	if rest, ok := strings.CutPrefix(name, "gfx"); ok {
		name, prefixes = rest, prefixes[1:]
	} else if rest, ok := strings.CutPrefix(strings.Replace(name, "compute", "sm", 1), "sm"); ok {
		name, prefixes = rest, prefixes[:1]
	}
	name = strings.NewReplacer(".", "", "_", "-").Replace(strings.TrimLeft(name, "_-"))
	for _, prefix := range prefixes {
		if p := gpu.Lookup(prefix + name); p != nil {
			return p
		}
	}
	return nil
}

// respellFeatures turns "+xnack+sram-ecc", ":-xnack" or ":xnack=on" into the
// form that Clang takes. It returns "" for anything else.
func respellFeatures(text string) string {
	text = strings.NewReplacer("sram-ecc", "sramecc", "sram_ecc", "sramecc", "=on", "+", "=1", "+", "=off", "-", "=0", "-").Replace(text)
	signFirst := !strings.HasSuffix(text, "+") && !strings.HasSuffix(text, "-")
	var settings string
	for _, f := range []gpu.Feature{gpu.SRAMECC, gpu.XNACK} {
		before, after, found := strings.Cut(text, f.String())
		switch {
		case !found:
			continue
		case signFirst && strings.HasSuffix(before, "+"), !signFirst && strings.HasPrefix(after, "+"):
			settings += ":" + f.String() + string(gpu.On)
		case signFirst && (strings.HasSuffix(before, "-") || strings.HasSuffix(before, "no")), !signFirst && strings.HasPrefix(after, "-"):
			settings += ":" + f.String() + string(gpu.Off)
		default:
			return ""
		}
	}
	if left := strings.NewReplacer("sramecc", "", "xnack", "", "no", "").Replace(text); strings.Trim(left, ":+-_") != "" {
		return ""
	}
	return settings
}

// Nearest returns the candidates that are the fewest edits from a word, if
// that is few enough to be a typing mistake.
func Nearest(word string, candidates []string) []string {
	// Two letters that changed places are the most common typing mistake, although they count as two edits.
	if i := slices.IndexFunc(candidates, func(c string) bool { return isSwapped(word, c) }); i >= 0 {
		return candidates[i : i+1 : i+1]
	}
	var found []string
	least := min(2, len(word)/3)
	for _, c := range candidates {
		if extra := len(word) - len(c); extra > least || -extra > least {
			continue
		}
		switch edits := levenshtein.ComputeDistance(word, c); {
		case edits < least:
			found, least = []string{c}, edits
		case edits == least && !slices.Contains(found, c):
			found = append(found, c)
		}
	}
	return found
}

// isSwapped reports whether two words differ only in the order of two neighbouring letters.
func isSwapped(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// either writes "a", "a or b", "a, b or c".
func either(choices []string) string {
	if last := len(choices) - 1; last > 0 {
		return strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
	return strings.Join(choices, "")
}

// ListFields splits a list as CMake, a shell or Python would print it.
func ListFields(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(",; \t\r\n[]\"'", c) })
}

package product

import (
	"slices"
	"strings"
	"unicode"
)

// A role is what a word does in a product's name.
type role uint8

const (
	model     role = iota // it tells products apart
	noise                 // it says nothing
	brand                 // people leave it out, as they do a series
	series                // it follows a brand, or names a generation
	packaging             // after the model, it and all that follows leave the chip the same
)

// listedRole returns the role of a word that is always the same, or else model.
func listedRole(word string) role {
	switch word {
	case "nvidia", "amd", "ati", "tm", "sff", "mobility":
		return noise
	case "geforce", "quadro", "tesla", "grid", "drive", "hgx", "jetson", "tegra", "radeon", "instinct", "firepro", "ryzen", "barco":
		return brand
	case "rtx", "gtx", "gts", "gt", "agx", "rx", "hd", "pro", "ai", "wx", "r5", "r7", "r9", "custom", "ada", "blackwell", "pascal":
		return series
	}
	if slices.Contains(packagingWords[:], word) {
		return packaging
	}
	return model
}

var packagingWords = [...]string{
	"laptop", "mobile", "maxq", "with", "embedded", "workstation", "server", "mac", "oem", "dual", "lite", "nx", "nano",
	"gpu", "graphics", "series", "generation", "edition", "engineering", "sample", "refresh", "processor", "converged", "nvgpu",
	"pcie", "oam", "fhhl", "dgxs", "cnx", "3e", "rev", "sku", "mig", "vf", "hf", "mxgpu", "vgpu",
}

// packagingPrefixes start the names of sockets, boards and kinds of memory.
var packagingPrefixes = [...]string{"sxm", "nvl", "hbm", "gddr", "pg5"}

// mayStartPackaging reports whether a word that was cut could have been one of packaging, or a memory size.
func mayStartPackaging(cut string) bool {
	starts := func(word string) bool { return strings.HasPrefix(word, cut) }
	return len(cut) < 3 && strings.Trim(cut, digits) == "" || slices.ContainsFunc(packagingWords[:], starts) || slices.ContainsFunc(packagingPrefixes[:], starts)
}

func roleOf(word string) role {
	// Memory sizes, the profiles of virtual GPUs, sockets, boards and kinds of memory.
	unit := strings.TrimLeft(word, digits)
	if n := len(word) - len(unit); n > 0 && (unit == "gb" || unit == "g" && n < 4 || n < 3 && slices.Contains([]string{"a", "b", "c", "q"}, unit)) ||
		slices.ContainsFunc(packagingPrefixes[:], func(prefix string) bool { return strings.HasPrefix(word, prefix) }) {
		return packaging
	}
	return listedRole(word)
}

const digits = "0123456789"

// split returns the runs of letters and digits, in lower case.
func split(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), " gb ", "gb "), "max-q", "maxq")
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// Words returns the words of a product's name that can tell its chip, or none
// if it names no model, as "Radeon Graphics" does not.
func Words(name string) []string {
	var words []string
	hasModel := false
	for _, word := range split(name) {
		switch r := roleOf(word); {
		case r == packaging && hasModel:
			return words
		case r == packaging && word != "nano" && !strings.HasPrefix(word, "pg"), r == noise:
		default:
			words, hasModel = append(words, word), hasModel || r != brand && r != series
		}
	}
	if !hasModel {
		return nil
	}
	return words
}

// Expand spells out a list such as "Radeon RX 7600/7600 XT / PRO W7600", in which
// a product borrows its first words from the one before.
func Expand(list string) []string {
	var names, previous []string
	for part := range strings.SplitSeq(list, "/") {
		words := strings.Fields(part)
		if Words(part) == nil {
			continue // "Mobile", in "Max-Q / Mobile"
		}
		switch first := roleOf(split(part)[0]); {
		case previous == nil || first == brand || first == noise:
		case first == series:
			words = slices.Concat(previous[:1], words)
		default:
			words = slices.Concat(beforeNumber(previous), words)
		}
		names, previous = append(names, strings.Join(words, " ")), words
	}
	return names
}

// beforeNumber returns the words before a model's number, or else before its last word.
func beforeNumber(words []string) []string {
	for i, word := range words {
		if strings.ContainsAny(word, digits) && roleOf(strings.ToLower(word)) == model {
			return words[:i]
		}
	}
	return words[:len(words)-1]
}

// Chip returns a chip's name without its grade: GA107 for "GA107BM / GN20",
// and "Navi 21" for "Navi 21 GL-XL".
func Chip(text string) string {
	text, _, _ = strings.Cut(text, "/")
	grades := []string{"gl", "mgl", "xl", "xt", "xtx", "xtv", "xtxa", "xga", "pro", "prx", "le", "lp", "ce", "ult", "wks", "engineering"}
	words := strings.Fields(text)
	if i := slices.IndexFunc(words, func(word string) bool {
		grade, _, _ := strings.Cut(strings.ToLower(word), "-")
		return slices.Contains(grades, grade)
	}); i > 0 {
		words = words[:i]
	}
	name := strings.Join(words, " ")
	const nvidiaLength = len("GA107")
	if len(name) > nvidiaLength && strings.Trim(name[2:nvidiaLength], digits) == "" &&
		slices.Contains([]string{"GL", "M", "GLM", "BM", "BGL"}, strings.ToUpper(name[nvidiaLength:])) {
		return name[:nvidiaLength]
	}
	return name
}

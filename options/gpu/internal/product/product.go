// Package product finds GPUs by the names that nvidia-smi, rocminfo and lspci
// print, and by their short forms.
package product

import (
	"regexp"
	"slices"
	"strings"
)

//go:generate go run ./gen

// A Product is a name under which a chip is sold. One name can have several chips.
type Product struct {
	Name        string // "" for a chip that has no product yet
	Chip        string
	Processor   string // "" if it is not known
	Unconfirmed bool   // chips.txt marks its processor with a ?

	words string // those of [Words], with spaces
	ids   string // its PCI IDs, each followed by a space
}

// Find returns what a name, or a whole line of lspci, can stand for.
func Find(text string) []Product {
	if id := pciID(text); id != "" {
		return where(func(p *Product) bool { return strings.Contains(p.ids, id+" ") })
	}
	if _, rest, ok := strings.Cut(text, "w/"); ok {
		text = rest // rocminfo names an APU's graphics after its processor
	}
	device := regexp.MustCompile(`(?i)^.*(NVIDIA Corporation|Micro Devices,? Inc\.?|\[AMD/ATI\])|\((rev|prog-if) .*`).ReplaceAllString(text, "")
	chip, list, bracketed := strings.Cut(device, "[")
	if !bracketed {
		list = chip
	}
	ofChip, named := ofChip(chip), byList(list)
	if len(ofChip) == 0 {
		return named
	} else if !bracketed && device == text {
		return append(named, ofChip...) // Vega 10 is a chip, and a product with another
	}
	// lspci names the chip, which outlasts the names of its products.
	return narrow(named, func(p Product) bool { return p.Chip == ofChip[0].Chip }, ofChip)
}

// pciID finds "10de:2684" in what lspci prints with -n, or for a device that its list lacks.
func pciID(text string) string {
	text = strings.ToLower(text)
	if id := regexp.MustCompile(`\b(10de|1002):[0-9a-f]{4}\b`).FindString(text); id != "" {
		return id
	}
	switch m := regexp.MustCompile(`\b(nvidia|amd|ati)\b.* device ([0-9a-f]{4})\b`).FindStringSubmatch(text); {
	case m == nil:
		return ""
	case m[1] == "nvidia":
		return "10de:" + m[2]
	default:
		return "1002:" + m[2]
	}
}

func where(keep func(*Product) bool) (found []Product) {
	for i := range products {
		if keep(&products[i]) {
			found = append(found, products[i])
		}
	}
	return found
}

func ofChip(text string) []Product {
	key := glue(split(Chip(text)))
	return where(func(p *Product) bool { return strings.EqualFold(strings.ReplaceAll(p.Chip, " ", ""), key) })
}

func glue(words []string) string { return strings.Join(words, "") }

func byList(list string) (found []Product) {
	if start, isCut := strings.CutSuffix(list, "..."); isCut && Words(start) != nil {
		return byStart(start)
	}
	for _, name := range Expand(list) {
		found = append(found, byName(name)...)
	}
	return found
}

// byStart returns the products whose names start in some way, since nvidia-smi's table cuts long names short.
func byStart(start string) []Product {
	all, words := split(start), Words(start)
	last := all[len(all)-1]
	if last != words[len(words)-1] && roleOf(last) != noise {
		return byName(start) // the cut is after all that tells the chip
	}
	key := glue(words)
	found := where(func(p *Product) bool { return spells(key, p.words, true) })
	if strings.HasSuffix(strings.ToLower(start), last) && mayStartPackaging(last) {
		found = append(found, byName(strings.Join(all[:len(all)-1], " "))...)
	}
	return found
}

func byName(name string) []Product {
	words := Words(name)
	found := Short(glue(words))
	// NVIDIA dropped these brands, and people and virtual GPUs go on using them.
	if len(found) == 0 && len(words) > 1 && slices.Contains([]string{"tesla", "quadro", "grid"}, words[0]) && !strings.ContainsAny(words[1][:1], digits) {
		found = Short(glue(words[1:]))
	}
	// The RX 6750 GRE has one chip with 10GB, and another with 12GB.
	if all := split(name); strings.HasSuffix(glue(all), "gb") {
		return narrow(found, func(p Product) bool { return slices.Contains(split(p.Name), all[len(all)-1]) }, found)
	}
	return found
}

// narrow returns the products that pass a test, or others if none does.
func narrow(found []Product, keep func(Product) bool, others []Product) []Product {
	if kept := slices.DeleteFunc(slices.Clone(found), func(p Product) bool { return !keep(p) }); len(kept) > 0 {
		return kept
	}
	return others
}

// Short returns the products that a name in lower case with no spaces can stand
// for. A full name, brand and all, stands for no longer one.
func Short(key string) []Product {
	found := where(func(p *Product) bool { return p.words != "" && spells(key, p.words, false) })
	return narrow(found, func(p Product) bool {
		words := strings.Fields(p.words)
		return glue(words) == key && roleOf(words[0]) == brand
	}, found)
}

// spells reports whether a key is the words run together, or their start if it
// was cut. Brands and series may be missing.
func spells(key, words string, cut bool) bool {
	if words == "" {
		return key == ""
	}
	word, rest, _ := strings.Cut(words, " ")
	if after, ok := strings.CutPrefix(key, word); ok && spells(after, rest, cut) || cut && strings.HasPrefix(word, key) {
		return true
	}
	r := listedRole(word)
	return (r == brand || r == series) && spells(key, rest, cut)
}

// String returns the product as lspci writes it.
func (p Product) String() string {
	if p.Name == "" {
		return p.Chip
	}
	return p.Chip + " [" + p.Name + "]"
}

package cli

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/offdrv/offdrv/driver/internal/call"
	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A candidate is a word that a shell may offer.
type candidate struct{ text, help string }

// complete returns the words that the last word of a line can become.
func complete(root *kong.Node, line string) []candidate {
	words := splitUnfinished(line)
	if len(words) < 2 {
		return nil
	}
	before, word := words[1:len(words)-1], words[len(words)-1]
	node, positionals := root, 0
	if i := call.Place(before); i < len(before) {
		node, positionals = verbNode(root, before[i]), countPositionals(before[i+1:])
	}
	if flag, value, ok := strings.Cut(word, "="); ok {
		return within(flag+"=", value, valuesOf(node, flag+"="))
	}
	if strings.HasPrefix(word, "-") {
		return within("", word, flagsOf(root, node))
	}
	return within("", word, positionalsOf(node, positionals))
}

// splitUnfinished splits a line whose last word may be empty or in an open quote.
func splitUnfinished(line string) []string {
	for _, end := range [...]string{`""`, `"`, `'`} {
		// The mark keeps an empty last word.
		if words, err := cmdline.Split(line + "." + end); err == nil {
			words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], ".")
			return words
		}
	}
	return nil
}

// verbNode returns a verb's grammar. With no verb, the words are plan's.
func verbNode(root *kong.Node, word string) *kong.Node {
	return root.Children[max(0, slices.IndexFunc(root.Children, func(n *kong.Node) bool { return n.Name == word }))]
}

func countPositionals(words []string) int {
	return len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.HasPrefix(word, "-") }))
}

// within returns the candidates that start like the last element of a list,
// each after what was typed before that element.
func within(prefix, list string, all []candidate) []candidate {
	cut := strings.LastIndexByte(list, ',') + 1
	prefix, element := prefix+list[:cut], list[cut:]
	if name, _, ok := strings.Cut(element, ":"); ok && slices.ContainsFunc(all, func(c candidate) bool { return c.text == name }) {
		all = featuresAfter(element)
	}
	var matches []candidate
	for _, c := range all {
		if strings.HasPrefix(c.text, element) {
			matches = append(matches, candidate{prefix + c.text, c.help})
		}
	}
	slices.SortStableFunc(matches, func(a, b candidate) int { return strings.Compare(a.text, b.text) })
	return slices.CompactFunc(matches, func(a, b candidate) bool { return a.text == b.text })
}

func positionalsOf(node *kong.Node, place int) []candidate {
	var all []candidate
	for _, child := range node.Children {
		all = append(all, candidate{child.Name, child.Help})
	}
	if place >= len(node.Positional) {
		return all
	}
	switch value := node.Positional[place]; value.Name {
	case "gpu", "gpus":
		return slices.Concat(processors(), friendlyNames())
	case "pattern":
		return slices.Concat(processors(), friendlyNames(), plain(gpu.AMD, gpu.NVIDIA))
	default:
		return plain(strings.FieldsFunc(value.Enum, func(r rune) bool { return r == ',' })...)
	}
}

// offloadWords pick, from all of Clang's options, those that concern offloading.
var offloadWords = []string{"offload", "gpu", "cuda", "hip", "rocm", "openmp", "sycl", "Xarch", "code-object"}

func flagsOf(root, node *kong.Node) []candidate {
	var all []candidate
	for _, flag := range slices.Concat(root.Flags, node.Flags) {
		if name := "--" + flag.Name; flag.IsBool() {
			all = append(all, candidate{name, flag.Help})
		} else if !flag.Hidden {
			all = append(all, candidate{name + "=", flag.Help})
		}
	}
	if !call.TakesCommand(node.Name) {
		return all
	}
	all = append(all, plain(render.ListingFlags[:]...)...)
	for a := range options.Catalog(release.Newest()) {
		if slices.ContainsFunc(offloadWords, func(word string) bool { return strings.Contains(a.Spelling(), word) }) {
			all = append(all, candidate{text: a.Spelling()})
		}
	}
	return append(all, plain(options.OwnSpellings()...)...)
}

// valuesOf returns what may follow a flag's equals sign.
func valuesOf(node *kong.Node, flag string) []candidate {
	switch flag {
	case "--emulate=":
		var all []candidate
		for _, family := range release.Families() {
			for _, p := range family.Releases() {
				all = append(all, candidate{strings.TrimPrefix(p.String(), "clang-"), family.String() + " " + p.Version})
			}
		}
		return all
	case "--native=":
		return processors()
	case "--to=":
		return plain(fleet.Spellings[:]...)
	case "--runs-on=":
		return slices.Concat(processors(), friendlyNames())
	}
	for _, f := range node.Flags {
		if "--"+f.Name+"=" == flag && f.Enum != "" {
			return plain(f.EnumSlice()...)
		}
	}
	return targetsAfter(flag)
}

// targetsAfter returns the names that an option of the compiler takes, whichever of its spellings is used.
func targetsAfter(flag string) []candidate {
	var name string
	if c, err := cmdline.ParseLenient([]string{flag}, options.Settings{}, new(diag.Log)); err == nil && len(c.Args) > 0 {
		name = c.Args[0].Name
	}
	switch name {
	case "--offload-arch=":
		return append(processors(), plain("native")...)
	case "--no-offload-arch=":
		return append(processors(), plain("all")...)
	case "--offload=":
		return slices.Concat(processors(), friendlyNames(), plain("native"))
	case "--no-offload=":
		return slices.Concat(processors(), friendlyNames(), plain("all", gpu.AMD, gpu.NVIDIA))
	case "--Xoffload=", "-offload=":
		return slices.Concat(processors(), friendlyNames(), plain("host", "device", gpu.AMD, gpu.NVIDIA))
	}
	return nil
}

func processors() []candidate {
	var all []candidate
	for _, p := range gpu.All() {
		all = append(all, candidate{p.Name, strings.TrimSpace(p.Family + " " + strings.Join(p.Products, " "))})
	}
	return all
}

func friendlyNames() []candidate {
	var all []candidate
	for _, p := range gpu.All() {
		if p.Family != "" {
			all = append(all, candidate{p.Family, "family"})
		}
		for _, product := range p.Products {
			all = append(all, candidate{product, p.Name})
		}
	}
	return all
}

// featuresAfter returns the IDs that set one more feature than those finished in text.
func featuresAfter(text string) []candidate {
	finished := text[:strings.LastIndexByte(text, ':')+1]
	name, _, _ := strings.Cut(text, ":")
	var all []candidate
	for _, p := range append(gpu.Friendly(name), gpu.Lookup(name)) {
		if p == nil {
			continue
		}
		for _, f := range p.Features {
			if !strings.Contains(finished, f.String()) {
				all = append(all, plain(finished+f.String()+"+", finished+f.String()+"-")...)
			}
		}
	}
	return all
}

func plain[S ~string](texts ...S) []candidate {
	all := make([]candidate, len(texts))
	for i, text := range texts {
		all[i].text = string(text)
	}
	return all
}

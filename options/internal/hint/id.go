// Package hint writes the notes that follow an error about a target: the cause,
// and the spelling that would work. It runs only once something has gone wrong.
package hint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A Hinter writes the hints of one command.
type Hinter struct {
	*target.Names
	given int
}

// Spent counts one more error, and reports whether it must go without hints. A
// few hints help. A million, for a list of nonsense, only take time.
func (h *Hinter) Spent() bool {
	h.given++
	return h.given > maxHints
}

// NamesGPUs reports whether a word names one GPU or more, in any spelling.
func (h *Hinter) NamesGPUs(text string) bool {
	_, id := target.SplitTriple(text)
	return !strings.HasPrefix(text, "-") && (RespellID(id) != "" || h.Friendly(text) != nil)
}

// A BadID is an element of a list of targets that was refused.
type BadID struct {
	Text    string
	List    *options.Arg // nil for an alias in an options file
	Vendor  gpu.Vendor   // whose GPU is wanted, if that is settled
	Offload options.Model
	Own     bool // the list is one of offdrv's, and takes friendly names

	diagnostic *diag.Diagnostic
}

// listWith returns the list's word with another element in place of the bad one. It
// reports false if the rest of the list is left out.
func (b BadID) listWith(element string) (word string, whole bool) {
	word = b.List.Words[0]
	flag, list, _ := strings.Cut(word, "=")
	elements := strings.Split(list, ",")
	i := slices.Index(elements, b.Text)
	if i < 0 || len(word) >= options.LongestQuote {
		return flag + "=" + element, false
	}
	elements[i] = element
	return flag + "=" + strings.Join(elements, ","), true
}

// with writes the list with another element in place of the bad one.
func (b BadID) with(element string) string {
	if b.List == nil {
		return element
	}
	word, _ := b.listWith(element)
	return diag.Shell(word)
}

// offer is [BadID.with] for an element that is surely meant. If the list would take it, it is offered as a fix too.
func (h *Hinter) offer(b BadID, element string) string {
	if b.List != nil && b.List.Scope == nil && len(b.List.Words) == 1 && h.takes(b, element) {
		if word, whole := b.listWith(element); whole {
			b.diagnostic.Offer(b.List.Replacement(word))
		}
	}
	return b.with(element)
}

// takes reports whether the release can build all that some elements of a list name.
func (h *Hinter) takes(b BadID, elements string) bool {
	if !target.IsList(b.List) || b.List.Is("--offload-targets=", "-fsycl-targets=") {
		return false
	}
	for element := range strings.SplitSeq(elements, ",") {
		ids := h.Friendly(element)
		if ids == nil || !b.Own {
			ids = []string{element}
		}
		for _, text := range ids {
			id, err := gpu.ParseID(text)
			if err != nil || !id.Processor.KnownTo(h.Release) || b.vendor() != "" && id.Processor.Vendor != b.vendor() {
				return false
			}
		}
	}
	return true
}

// vendor returns whose GPU the list can take, or "" if that is open.
func (b BadID) vendor() gpu.Vendor {
	switch {
	case b.Vendor == "" && b.Offload == options.HIP:
		return gpu.AMD
	case b.Vendor == "" && b.Offload == options.CUDA:
		return gpu.NVIDIA
	}
	return b.Vendor
}

// idHintRules explain a bad ID. The first that has anything to say wins.
var idHintRules = [...]func(*Hinter, BadID) []string{
	(*Hinter).unsetVariable,
	(*Hinter).productName,
	(*Hinter).list,
	(*Hinter).knownProcessor,
	(*Hinter).ownSpelling,
	(*Hinter).respelling,
	(*Hinter).misplaced,
	(*Hinter).nearestName,
}

// ExplainID adds the notes on a bad ID to its error, and the fix if there is no doubt about it.
func (h *Hinter) ExplainID(d *diag.Diagnostic, b BadID) {
	if h.Spent() || len(b.Text) > options.LongestQuote {
		return
	}
	b.diagnostic = d
	for _, hint := range &idHintRules {
		if notes := hint(h, b); notes != nil {
			options.AddNotes(d, notes)
			return
		}
	}
}

const maxHints = 100

// unsetValues are what build systems and GPU detectors print for nothing.
var unsetValues = []string{"", "none", "null", "nil", "undefined", "unknown", "off", "on", "false", "true", "no", "0", "gfx000"}

// LooksUnset reports whether the name of an arch is what a build writes for a
// variable that is not set, alone or after the start of a name, as in compute_none.
func LooksUnset(name string) bool {
	text := strings.ToLower(name)
	for _, start := range []string{"sm_", "compute_", "lto_"} {
		text = strings.TrimPrefix(text, start)
	}
	return slices.Contains(unsetValues, text) || strings.HasSuffix(text, "notfound") || strings.ContainsAny(text, "$@%{")
}

func (h *Hinter) unsetVariable(b BadID) []string {
	if !LooksUnset(b.Text) {
		return nil
	}
	example := release.Newest().DefaultAMDArch
	if b.Vendor == gpu.NVIDIA {
		example = "sm_80"
	}
	return []string{fmt.Sprintf("'%s' looks like an unset build variable; set it to a GPU, as in %s", b.Text, b.with(example))}
}

// productName explains a product that is written with spaces, as its maker does.
func (h *Hinter) productName(b BadID) []string {
	fields := ListFields(b.Text)
	if len(fields) < 2 || strings.ContainsAny(b.Text, ",;") || !slices.ContainsFunc(fields, func(field string) bool { return !h.NamesGPUs(strings.ToLower(field)) }) {
		return nil
	}
	found, err := gpu.Hardware(b.Text)
	if err != nil || len(found) != 1 {
		return nil
	}
	name := found[0].Name
	notes := []string{fmt.Sprintf("%s is a %s; write %s", b.Text, name, h.offer(b, name))}
	b.Text = name
	return append(notes, h.knownProcessor(b)...)
}

func (h *Hinter) list(b BadID) []string {
	fields := ListFields(b.Text)
	if len(fields) < 2 {
		return nil
	}
	for i, field := range fields {
		fields[i] = cmp.Or(RespellID(field), field)
	}
	return []string{"that is a CMake list, or a shell's; " + h.Release.Family.String() + " wants commas, so write " + h.offer(b, strings.Join(fields, ","))}
}

// knownProcessor explains an ID whose processor is spelled correctly.
func (h *Hinter) knownProcessor(b BadID) []string {
	id, err := gpu.ParseID(b.Text)
	switch g := id.Processor; {
	case g == nil:
		return nil
	case b.Vendor != "" && g.Vendor != b.Vendor:
		return otherVendor(b, g)
	case !g.KnownTo(h.Release):
		return []string{g.Name + " " + g.Availability(h.Release)}
	case err != nil:
		return h.badFeatures(b, g, err)
	case h.Release.Family.Driver() == release.Clang && !h.Release.Has(id.Releases()):
		return []string{id.String() + " " + id.Releases().Availability(h.Release)}
	}
	return nil
}

func otherVendor(b BadID, g *gpu.Processor) []string {
	is, wanted := strings.ToUpper(string(g.Vendor)), strings.ToUpper(string(b.Vendor))
	other := options.CUDA
	if g.Vendor == gpu.AMD {
		other = options.HIP
	}
	if b.Offload != options.HIP && b.Offload != options.CUDA || b.Offload == other {
		return []string{
			fmt.Sprintf("%s is an %s GPU, but it is given to a triple for %s GPUs", g.Name, is, wanted),
			"name no triple, and each GPU gets its own",
		}
	}
	return []string{
		fmt.Sprintf("%s is an %s GPU, but Clang compiles %s for %s GPUs; for %[1]s compile it as %[5]s, with -x %[6]s",
			g.Name, is, strings.ToUpper(b.Offload.String()), wanted, strings.ToUpper(other.String()), other),
		"OpenMP can build for both vendors at once: -fopenmp --offload-arch=gfx90a,sm_80",
	}
}

const featureForm = "a feature is a colon, a name in lower case and a sign"

func (h *Hinter) badFeatures(b BadID, g *gpu.Processor, err error) []string {
	if len(g.Features) == 0 {
		return []string{err.Error(), g.Name + " has no features to set; write " + h.offer(b, g.Name)}
	}
	if fixed, err := gpu.ParseID(RespellID(b.Text)); err == nil {
		return []string{featureForm + "; write " + h.offer(b, fixed.String())}
	}
	var choices []string
	for _, f := range g.Features {
		choices = append(choices, fmt.Sprintf("%s (%s:%[1]s+ or %[2]s:%[1]s-)", f, g.Name))
	}
	return []string{err.Error(), g.Name + " has " + strings.Join(choices, " and ")}
}

// ownSpelling explains, in one of Clang's lists, what only --offload= takes.
func (h *Hinter) ownSpelling(b BadID) []string {
	name := strings.ToLower(b.Text)
	ids := h.Friendly(b.Text)
	if ids != nil {
		name = b.Text
	} else if ids = h.Friendly(name); ids == nil {
		triple, arch := target.SplitTriple(name)
		arch, ptx := target.RealArch(arch)
		if _, err := gpu.ParseID(arch); err != nil || triple == "" && !ptx || b.Own {
			return nil
		}
		ids = []string{arch}
	}
	if b.Own {
		return []string{"write " + h.offer(b, name)}
	}
	flag := "--offload="
	if b.List.Is("--no-offload-arch=") {
		flag = "--no-offload="
	}
	if strings.Contains(name, "compute_") && flag == "--offload=" {
		// The plain flag alone would lose the PTX.
		ptx := "--cuda-include-ptx=" + ids[0]
		if word, whole := b.listWith(ids[0]); whole && b.List.Scope == nil && h.takes(b, ids[0]) {
			b.diagnostic.Offer(b.List.Replacement(word, ptx))
		}
		return []string{fmt.Sprintf("Clang knows only processors here; write %s%s, or in plain Clang %s %s", flag, name, b.with(ids[0]), ptx)}
	}
	return []string{fmt.Sprintf("Clang knows only processors here; write %s%s, or in plain Clang %s", flag, name, h.offer(b, strings.Join(ids, ",")))}
}

func (h *Hinter) respelling(b BadID) []string {
	fixed := RespellID(b.Text)
	if fixed == "" || fixed == b.Text {
		return nil
	}
	notes := []string{"write " + h.offer(b, fixed)}
	b.Text = fixed
	return append(notes, h.knownProcessor(b)...)
}

// misplaced explains a word that means something, but not as a target.
func (h *Hinter) misplaced(b BadID) []string {
	_, notFeatures := gpu.ParseSettings(b.Text)
	name, features := cutFeatures(strings.ToLower(b.Text))
	switch g := RespellProcessor(name); {
	case notFeatures == nil:
		return []string{"a feature follows its processor after a colon, as in gfx90a:" + b.Text}
	case g != nil && features != "":
		return h.badFeatures(b, g, errors.New(featureForm))
	case b.Text[0] == '-':
		return []string{"options for some targets go in -offload=PATTERN,OPTION, with one dash"}
	case slices.Contains([]string{"all", "all-major"}, name) || strings.ContainsAny(name, target.Wildcards):
		return []string{"name each GPU, or a family such as --offload=cdna3 or --offload=ampere; 'offdrv gpus' lists them"}
	case slices.Contains([]string{"auto", "detect", "native"}, name):
		return []string{"for the GPUs of the build machine write " + b.with("native")}
	}
	return nil
}

func (h *Hinter) nearestName(b BadID) []string {
	name, features := cutFeatures(strings.ToLower(b.Text))
	var names []string
	for _, g := range gpu.All() {
		if g.KnownTo(h.Release) && (b.Vendor == "" || b.Vendor == g.Vendor) {
			names = append(append(names, g.Name, g.Family), g.Products...)
		}
	}
	names = append(names, slices.Sorted(maps.Keys(h.Aliases))...)
	switch meant := Nearest(name, names); {
	case len(meant) == 0:
		return []string{"'offdrv gpus' lists the GPUs and their names"}
	case !b.Own && gpu.Lookup(meant[0]) == nil:
		return []string{"did you mean --offload=" + either(meant[:min(len(meant), maxNames)]) + "?"}
	case len(meant) == 1:
		return []string{"did you mean " + h.offer(b, meant[0]+features) + "?"}
	default:
		return []string{"did you mean " + either(meant[:min(len(meant), maxNames)]) + "?"}
	}
}

const maxNames = 8

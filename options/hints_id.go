package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// A badID is an element of a list of targets that was refused.
type badID struct {
	text   string
	arg    *Arg       // the list; nil for an alias in an options file
	vendor gpu.Vendor // whose GPU is wanted, if that is settled
	model  Model
	own    bool // the list is one of offdrv's, and takes friendly names
}

// with writes the list with another element in place of the bad one.
func (b badID) with(element string) string {
	if b.arg == nil {
		return element
	}
	word := b.arg.Words[0]
	flag, list, _ := strings.Cut(word, "=")
	elements := strings.Split(list, ",")
	if i := slices.Index(elements, b.text); i >= 0 && len(word) < longestQuote {
		elements[i] = element
		element = strings.Join(elements, ",")
	}
	return shellWord(flag + "=" + element)
}

// idHintRules explain a bad ID. The first that has anything to say wins.
var idHintRules = [...]func(*parser, badID) []string{
	(*parser).hintUnsetVariable,
	(*parser).hintList,
	(*parser).hintKnownProcessor,
	(*parser).hintOwnSpelling,
	(*parser).hintRespelling,
	(*parser).hintMisplaced,
	(*parser).hintNearestName,
}

func (p *parser) idHints(b badID) []string {
	// A few hints help. A million, for a list of nonsense, only take time.
	if p.hinted++; p.hinted > mostHints || len(b.text) > longestQuote {
		return nil
	}
	for _, hint := range &idHintRules {
		if notes := hint(p, b); notes != nil {
			return notes
		}
	}
	return nil
}

const mostHints = 100

// unsetValues are what build systems and GPU detectors print for nothing.
var unsetValues = []string{"", "none", "null", "nil", "undefined", "unknown", "off", "on", "false", "true", "no", "0", "gfx000"}

func (p *parser) hintUnsetVariable(b badID) []string {
	text := strings.ToLower(b.text)
	if !slices.Contains(unsetValues, text) && !strings.HasSuffix(text, "notfound") && !strings.ContainsAny(text, "$@%{") {
		return nil
	}
	example := p.Release.DefaultAMDArch
	if b.vendor == gpu.NVIDIA {
		example = "sm_80"
	}
	return []string{fmt.Sprintf("'%s' looks like an unset build variable; set it to a GPU, as in %s", b.text, b.with(example))}
}

func (p *parser) hintList(b badID) []string {
	fields := listFields(b.text)
	if len(fields) < 2 {
		return nil
	}
	for i, field := range fields {
		fields[i] = cmp.Or(respellID(field), field)
	}
	return []string{"that is a CMake list, or a shell's; Clang wants commas, so write " + b.with(strings.Join(fields, ","))}
}

// hintKnownProcessor explains an ID whose processor is spelled correctly.
func (p *parser) hintKnownProcessor(b badID) []string {
	id, err := gpu.ParseID(b.text)
	switch g := id.Processor; {
	case g == nil:
		return nil
	case b.vendor != "" && g.Vendor != b.vendor:
		return hintOtherVendor(b, g)
	case !p.Release.Has(g.Releases):
		return []string{g.Name + " " + g.Releases.Availability(p.Release)}
	case err != nil:
		return hintFeatures(b, g, err)
	case !p.Release.Has(id.Releases()):
		return []string{id.String() + " " + id.Releases().Availability(p.Release)}
	}
	return nil
}

func hintOtherVendor(b badID, g *gpu.Processor) []string {
	is, wanted := strings.ToUpper(string(g.Vendor)), strings.ToUpper(string(b.vendor))
	other := CUDA
	if g.Vendor == gpu.AMD {
		other = HIP
	}
	if b.model != HIP && b.model != CUDA || b.model == other {
		return []string{
			fmt.Sprintf("%s is an %s GPU, but it is given to a triple for %s GPUs", g.Name, is, wanted),
			"name no triple, and each GPU gets its own",
		}
	}
	return []string{
		fmt.Sprintf("%s is an %s GPU, but Clang compiles %s for %s GPUs; for %[1]s compile it as %[5]s, with -x %[6]s",
			g.Name, is, strings.ToUpper(b.model.String()), wanted, strings.ToUpper(other.String()), other),
		"OpenMP can build for both vendors at once: -fopenmp --offload-arch=gfx90a,sm_80",
	}
}

const featureForm = "a feature is a colon, a name in lower case and a sign"

func hintFeatures(b badID, g *gpu.Processor, err error) []string {
	if len(g.Features) == 0 {
		return []string{err.Error(), g.Name + " has no features to set; write " + b.with(g.Name)}
	}
	if fixed, err := gpu.ParseID(respellID(b.text)); err == nil {
		return []string{featureForm + "; write " + b.with(fixed.String())}
	}
	var choices []string
	for _, f := range g.Features {
		choices = append(choices, fmt.Sprintf("%s (%s:%[1]s+ or %[2]s:%[1]s-)", f, g.Name))
	}
	return []string{err.Error(), g.Name + " has " + strings.Join(choices, " and ")}
}

// hintOwnSpelling explains, in one of Clang's lists, what only --offload= takes.
func (p *parser) hintOwnSpelling(b badID) []string {
	name := strings.ToLower(b.text)
	ids := p.friendlyIDs(b.text)
	if ids != nil {
		name = b.text
	} else if ids = p.friendlyIDs(name); ids == nil {
		triple, arch := splitTriple(name)
		arch, ptx := realArch(arch)
		if _, err := gpu.ParseID(arch); err != nil || triple == "" && !ptx || b.own {
			return nil
		}
		ids = []string{arch}
	}
	if b.own {
		return []string{"write " + b.with(name)}
	}
	flag := "--offload="
	if b.arg.Is("--no-offload-arch=") {
		flag = "--no-offload="
	}
	return []string{fmt.Sprintf("Clang knows only processors here; write %s%s, or in plain Clang %s", flag, name, b.with(strings.Join(ids, ",")))}
}

func (p *parser) hintRespelling(b badID) []string {
	fixed := respellID(b.text)
	if fixed == "" || fixed == b.text {
		return nil
	}
	notes := []string{"write " + b.with(fixed)}
	b.text = fixed
	return append(notes, p.hintKnownProcessor(b)...)
}

// hintMisplaced explains a word that means something, but not as a target.
func (p *parser) hintMisplaced(b badID) []string {
	_, notFeatures := gpu.ParseSettings(b.text)
	name, features := cutFeatures(strings.ToLower(b.text))
	switch g := respellProcessor(name); {
	case notFeatures == nil:
		return []string{"a feature follows its processor after a colon, as in gfx90a:" + b.text}
	case g != nil && features != "":
		return hintFeatures(b, g, errors.New(featureForm))
	case b.text[0] == '-':
		return []string{"options for some targets go in -offload=PATTERN,OPTION, with one dash"}
	case slices.Contains([]string{"all", "all-major"}, name) || strings.ContainsAny(name, wildcards):
		return []string{"name each GPU, or a family such as --offload=cdna3 or --offload=ampere; 'offdrv gpus' lists them"}
	case slices.Contains([]string{"auto", "detect", "native"}, name):
		return []string{"for the GPUs of the build machine write " + b.with("native")}
	}
	return nil
}

func (p *parser) hintNearestName(b badID) []string {
	name, features := cutFeatures(strings.ToLower(b.text))
	var names []string
	for _, g := range gpu.All() {
		if p.Release.Has(g.Releases) && (b.vendor == "" || b.vendor == g.Vendor) {
			names = append(append(names, g.Name, g.Family), g.Products...)
		}
	}
	for _, alias := range p.definedAliases {
		names = append(names, alias.Name.Text)
	}
	switch meant := nearest(name, names); {
	case len(meant) == 0:
		return []string{"'offdrv gpus' lists the GPUs and their names"}
	case !b.own && gpu.Lookup(meant[0]) == nil:
		return []string{"did you mean --offload=" + either(meant[:min(len(meant), mostNames)]) + "?"}
	case len(meant) == 1:
		return []string{"did you mean " + b.with(meant[0]+features) + "?"}
	default:
		return []string{"did you mean " + either(meant[:min(len(meant), mostNames)]) + "?"}
	}
}

const mostNames = 8

// hintTriple explains a name that was taken for a triple, and is none.
func (c *chooser) hintTriple(t namedTriple) []string {
	switch {
	case t.arg.Is("--offload="):
		return c.idHints(badID{text: t.written, arg: t.arg, model: c.model, own: true})
	case c.namesGPUs(t.written):
		return []string{t.arg.Spelling() + " takes triples; for a GPU write --offload=" + t.written}
	}
	return []string{"the usual triples are " + string(amdgcn) + " and " + string(nvptx64)}
}

// hintConflict names both flags of a conflict, and the two ways out of it.
func (c *chooser) hintConflict(a, b Target) []string {
	var notes []string
	for _, t := range []Target{a, b} {
		if from := c.addedBy[t].arg; from != nil {
			notes = append(notes, strings.TrimSuffix(fmt.Sprintf("%s comes from %s at %s", t.ID, from.Quoted(), from.At), " at "))
		}
	}
	// Each feature that only one ID sets is either set the other way in the
	// second, or left out of both.
	set, unset := [2]gpu.ID{a.ID, b.ID}, [2]gpu.ID{a.ID, b.ID}
	for f := range a.ID.Settings {
		for i := range set {
			if mine, other := &set[i].Settings[f], set[1-i].Settings[f]; *mine == gpu.Any && other != gpu.Any {
				*mine, unset[1-i].Settings[f] = gpu.On, gpu.Any
				if other == gpu.On {
					*mine = gpu.Off
				}
			}
		}
	}
	list := func(ids [2]gpu.ID) string {
		return "--offload-arch=" + strings.Join(slices.Compact([]string{ids[0].String(), ids[1].String()}), ",")
	}
	return append(notes, "set the feature in both: "+list(set), "or leave it out, for code that runs either way: "+list(unset))
}

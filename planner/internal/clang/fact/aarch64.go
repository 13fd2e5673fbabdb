package fact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// An armPart is a version of the architecture, a processor or an extension.
// Several rows may have one name, and those of the release add up.
type armPart struct {
	name     string
	base     string // the version of the architecture that it builds on
	features string // separated by spaces
	releases release.Set
}

var armVersions = []armPart{
	{"armv8-a", "", "fp-armv8 neon", release.Every},
	{"armv8.1-a", "armv8-a", "crc lse rdm", release.Every},
	{"armv8.2-a", "armv8.1-a", "ras", release.Every},
	{"armv8.3-a", "armv8.2-a", "ccidx complxnum jsconv pauth rcpc", release.Every},
	{"armv8.4-a", "armv8.3-a", "dit dotprod flagm", release.Every},
	{"armv8.5-a", "armv8.4-a", "bti predres sb ssbs", release.Every},
	{"armv8.6-a", "armv8.5-a", "bf16 i8mm", release.Every},
	{"armv9-a", "armv8.5-a", "fullfp16 sve sve2", release.Every},
}

// A processor lists its features in full, since it may lack some of its base's.
var armProcessors = []armPart{
	{"generic", "armv8-a", "ete trbe", release.Every},
	{"a64fx", "armv8.2-a", "aes complxnum crc fullfp16 lse perfmon ras rdm sha2 sve", release.Every},
	{"ampere1", "armv8.6-a", "aes bf16 ccidx complxnum crc dotprod fp16fml fullfp16 i8mm jsconv lse pauth perfmon rand ras rcpc rdm sb sha2 sha3 ssbs", release.Every},
	{"carmel", "armv8.2-a", "aes crc fullfp16 lse ras rdm sha2", release.Every},
	{"cortex-a53", "armv8-a", "aes crc perfmon sha2", release.Every},
	{"cortex-a55", "armv8.2-a", "aes crc dotprod fullfp16 lse perfmon ras rcpc rdm sha2", release.Every},
	{"cortex-a57", "armv8-a", "aes crc perfmon sha2", release.Every},
	{"cortex-a72", "armv8-a", "aes crc perfmon sha2", release.Every},
	{"cortex-a76", "armv8.2-a", "aes crc dotprod fullfp16 lse perfmon ras rcpc rdm sha2 ssbs", release.Every},
	{"cortex-a78", "armv8.2-a", neoverseN1, release.Every},
	{"cortex-a78ae", "armv8.2-a", neoverseN1, release.Every},
	{"grace", "armv9-a", grace, trait.GraceHasCryptography},
	{"grace", "armv9-a", "rand", ^trait.GraceIsItsOwnProcessor},
	{"neoverse-n1", "armv8.2-a", neoverseN1, release.Every},
	{"neoverse-n2", "armv9-a", neoverseN2, release.Every},
	{"neoverse-n2", "armv9-a", "sve2-bitperm", ^trait.ArmFeaturesAreSplit},
	{"neoverse-n2", "armv9-a", "sve-bitperm", trait.ArmFeaturesAreSplit},
	{"neoverse-n2", "armv9-a", "fpac", trait.NeoverseV2HasFPAC},
	{"neoverse-v1", "armv8.4-a", neoverseN1 + " bf16 ccdp ccidx complxnum fp16fml i8mm jsconv pauth rand sha3 sm4 sve", release.Every},
	{"neoverse-v1", "armv8.4-a", "ccpp", trait.ArmFeaturesAreSplit},
	{"neoverse-v2", "armv9-a", neoverseV2, release.Every},
	{"neoverse-v2", "armv9-a", "sve2-bitperm", ^trait.ArmFeaturesAreSplit},
	{"neoverse-v2", "armv9-a", "sve-bitperm", trait.ArmFeaturesAreSplit},
	{"neoverse-v2", "armv9-a", "fpac", trait.NeoverseV2HasFPAC},
	{"thunderx2t99", "armv8.1-a", "aes crc lse rdm sha2", release.Every},
}

const (
	grace = "aes bf16 ccidx complxnum crc dotprod ete fp16fml fpac fullfp16 i8mm jsconv lse mte pauth perfmon ras rcpc rdm " +
		"sha2 sha3 sm4 spe ssbs sve sve-aes sve-bitperm sve-sha3 sve-sm4 sve2 trbe"
	neoverseN1 = "aes crc dotprod fullfp16 lse perfmon ras rcpc rdm sha2 spe ssbs"
	neoverseN2 = "bf16 ccidx complxnum crc dotprod ete fp16fml fullfp16 i8mm jsconv lse mte pauth perfmon ras rcpc rdm sb ssbs sve sve2 trbe"
	neoverseV2 = "bf16 ccidx complxnum crc dotprod ete fp16fml fullfp16 i8mm jsconv lse mte pauth perfmon rand ras rcpc rdm spe ssbs sve sve2 trbe"
)

// An extension's row with a base holds only for that version and those that build on it.
var armExtensions = []armPart{
	{"aes", "", "aes", release.Every},
	{"bf16", "", "bf16", release.Every},
	{"crc", "", "crc", release.Every},
	{"crypto", "", "aes crypto sha2", release.Every},
	{"crypto", "armv8.4-a", "sha3 sm4", release.Every},
	{"dotprod", "", "dotprod", release.Every},
	{"fp", "", "fp-armv8", release.Every},
	{"fp16", "", "fullfp16", release.Every},
	{"fp16fml", "", "fp16fml fullfp16", release.Every},
	{"i8mm", "", "i8mm", release.Every},
	{"lse", "", "lse", release.Every},
	{"rcpc", "", "rcpc", release.Every},
	{"sha2", "", "sha2", release.Every},
	{"sha3", "", "sha2 sha3", release.Every},
	{"simd", "", "neon", release.Every},
	{"sm4", "", "sm4", release.Every},
	{"sve", "", "fullfp16 sve", release.Every},
	{"sve2", "", "fullfp16 sve sve2", release.Every},
}

// An armChoice is a version of the architecture and the features that are on.
type armChoice struct {
	versions []string // the one chosen, then those that it builds on
	features []string
}

// add turns on the features of the named part, and returns its base.
func (c *armChoice) add(parts []armPart, name string, p *release.Profile) (base string, found bool) {
	for _, part := range parts {
		if part.name == name && p.Has(part.releases) && (!found || slices.Contains(c.versions, part.base) || part.base == base) {
			c.features = append(c.features, strings.Fields(part.features)...)
			base, found = part.base, true
		}
	}
	return base, found
}

func (c *armChoice) chooseVersion(name string, p *release.Profile) (found bool) {
	for name != "" {
		c.versions = append(c.versions, name)
		if name, found = c.add(armVersions, name, p); !found {
			break
		}
	}
	return found
}

// armName returns the processor that a name stands for.
func armName(name string, p *release.Profile) string {
	if name == "grace" && !p.Has(trait.GraceHasCryptography) {
		return "neoverse-v2"
	}
	return name
}

// chooseArm reads a value of -march= or -mcpu=, and reports whether it is modelled.
func chooseArm(a *options.Arg, p *release.Profile) (c armChoice, known bool) {
	names := strings.Split(strings.ToLower(a.Value()), "+")
	switch {
	case a == nil, names[0] == "native":
		known = c.chooseVersion("armv8-a", p)
	case a.Name == "-march=":
		known = c.chooseVersion(names[0], p)
	default:
		var version string
		names[0] = armName(names[0], p)
		version, known = new(armChoice).add(armProcessors, names[0], p)
		c.chooseVersion(version, p)
		c.features = []string{"fp-armv8", "neon"}
		c.add(armProcessors, names[0], p)
	}
	for _, name := range names[1:] {
		_, found := c.add(armExtensions, name, p)
		known = known && found
	}
	// From 8.4 on, half precision comes with its multiply-add, but for version 9.
	if slices.Contains(c.features, "fullfp16") && slices.Contains(c.versions, "armv8.4-a") && !slices.Contains(c.versions, "armv9-a") {
		c.features = append(c.features, "fp16fml")
	}
	slices.Sort(c.features)
	return c, known
}

func (q *Query) aarch64Features(features *planner.Words) {
	cpu := q.Last("-mcpu=")
	a := cmp.Or(q.Last("-march="), cpu)
	c, known := chooseArm(a, q.Release)
	switch {
	case a.Is("-march=") && !known && !strings.HasPrefix(a.Value(), "armv"):
		q.RefuseValue(a, a.Value())
		return
	case !known:
		q.Unmodelled(a)
		c, _ = chooseArm(nil, q.Release)
	}
	for _, named := range []*options.Arg{cpu, q.Peek("-mtune=")} {
		if _, known := chooseArm(named, q.Release); !known {
			q.Unmodelled(named)
		}
	}
	for _, name := range q.listArm(c, a) {
		features.Add(a, "+"+name)
	}
	if a := q.Last("-mgeneral-regs-only"); a != nil {
		if len(c.features) > 2 {
			q.Unmodelled(a) // It also turns off every feature that builds on these.
		}
		features.Add(a, "-fp-armv8", "-neon")
	}
	if a := q.StrictAlignment(); a != nil {
		features.Add(a, "+strict-align")
	}
}

// extensionOrder holds the features that an extension of -march= names, in the order of those names.
var extensionOrder = strings.Fields(`aes bf16 crc crypto dotprod complxnum fp-armv8 fullfp16 fp16fml i8mm jsconv lse mte pauth spe
	ras rcpc rdm rand sha2 sha3 neon sm4 ssbs sve sve2-bitperm sve2`)

// listArm returns the version and the features as the release lists them.
func (q *Query) listArm(c armChoice, a *options.Arg) []string {
	version := strings.Replace(strings.TrimPrefix(c.versions[0], "arm"), "-", "", 1)
	if q.Trait(trait.ArmFeaturesAreComplete) {
		return append([]string{version}, c.features...)
	}
	if q.Trait(trait.ArmVersionsListFeatures) {
		return append([]string{version}, slices.DeleteFunc(slices.Clone(extensionOrder), func(name string) bool {
			return !slices.Contains(c.features, name) || name == "ssbs" && !a.Is("-mcpu=")
		})...)
	}
	list := []string{"neon", version}
	if a.Is("-mcpu=") {
		return append(list, slices.DeleteFunc(slices.Clone(c.features), func(name string) bool {
			return !slices.Contains(extensionOrder, name) || slices.Contains([]string{"neon", "complxnum", "jsconv", "pauth"}, name)
		})...)
	}
	if version == "v9a" {
		list = append(list, "sve", "sve2")
	}
	if _, extensions, _ := strings.Cut(a.Value(), "+"); extensions == "fp16" && version == "v8.2a" {
		list = append(list, "fullfp16")
	} else if extensions != "" {
		q.Unmodelled(a)
	}
	return list
}

// StrictAlignment returns the option that forbids unaligned accesses, or nil.
func (q *Query) StrictAlignment() *options.Arg {
	if a := q.Last("-mstrict-align", "-mno-strict-align", "-mno-unaligned-access", "-munaligned-access"); a.Is("-mstrict-align", "-mno-unaligned-access") {
		return a
	}
	return nil
}

package gpu

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

func TestEachNameMeansOneThing(t *testing.T) {
	seen := map[string]bool{}
	for _, p := range All() {
		for _, name := range slices.Concat([]string{p.Name}, p.Aliases, p.Products) {
			if seen[name] || name != strings.ToLower(name) {
				t.Errorf("%s: the name %q is used twice or is not in lower case", p.Name, name)
			}
			seen[name] = true
		}
	}
	for _, p := range All() {
		if seen[p.Family] {
			t.Errorf("%s: the family %q is also another name", p.Name, p.Family)
		}
	}
}

func TestAMDRows(t *testing.T) {
	machines := map[int]bool{}
	for _, p := range All() {
		if p.Vendor != AMD || p.SPIRV {
			continue
		}
		if p.ELFMach == 0 || machines[p.ELFMach] || len(p.WaveSizes) == 0 {
			t.Errorf("%s needs wave sizes and an ELF machine code of its own", p.Name)
		}
		machines[p.ELFMach] = true
		if p.Generic != strings.HasSuffix(p.Name, "-generic") || p.Generic && p.Family != "" {
			t.Errorf("%s: a generic target is named so, and has no family", p.Name)
		}
		if g := Lookup(p.CoveredBy); p.CoveredBy != "" && (g == nil || !g.Generic || !slices.Equal(g.WaveSizes, p.WaveSizes)) {
			t.Errorf("%s cannot be covered by %s", p.Name, p.CoveredBy)
		}
	}
}

func TestNVIDIARows(t *testing.T) {
	suffixes := map[Variant]string{FamilyVariant: "f", ExactVariant: "a"}
	for _, p := range All() {
		if p.Vendor != NVIDIA {
			continue
		}
		if want := "sm_" + strconv.Itoa(p.Capability) + suffixes[p.Variant]; p.Name != want {
			t.Errorf("%s has the capability and variant of %s", p.Name, want)
		}
		if p.firstCUDA == 0 || p.lastCUDA != 0 && p.lastCUDA < p.firstCUDA {
			t.Errorf("%s: no toolkit lies between %d and %d", p.Name, p.firstCUDA, p.lastCUDA)
		}
	}
}

// The counts are those of the lists that each real driver prints.
func TestProcessorsPerRelease(t *testing.T) {
	for name, want := range map[string][2]int{"19": {51, 21}, "20": {54, 27}, "21": {53, 27}, "22": {54, 34}, "23": {62, 40}} {
		count := map[Vendor]int{}
		for _, p := range All() {
			if release.Lookup(name).Has(p.Releases) {
				count[p.Vendor]++
			}
		}
		if got := [2]int{count[AMD], count[NVIDIA]}; got != want {
			t.Errorf("Clang %s has %v AMD and NVIDIA processors, want %v", name, got, want)
		}
	}
}

func TestFriendly(t *testing.T) {
	for name, want := range map[string]string{
		"h100": "sm_90", "hopper": "sm_90", "cdna2": "gfx90a", "mi300x": "gfx942",
		"rdna3": "gfx1100 gfx1101 gfx1102 gfx1103", "gfx906": "", "": "",
		"rx6650xt": "gfx1032", "gt730": "", "4090": "",
	} {
		var names []string
		for _, p := range Friendly(name) {
			names = append(names, p.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("Friendly(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestFactsThatDependOnTheRelease(t *testing.T) {
	older, newer := release.Lookup("21"), release.Lookup("23")
	if id, err := ParseID("gfx1250:sramecc+"); err != nil || older.Has(id.Releases()) || !newer.Has(id.Releases()) {
		t.Errorf("gfx1250:sramecc+ should be new in Clang 23 (error: %v)", err)
	}
	_, before := Lookup("sm_101").CUDARange(older)
	_, after := Lookup("sm_101").CUDARange(newer)
	if before != 0 || after != 1209 {
		t.Errorf("the last toolkit of sm_101 is %d, then %d; want 0, then 1209", before, after)
	}
}

func BenchmarkLookup(b *testing.B) {
	for b.Loop() {
		Lookup("gfx1201")
	}
}

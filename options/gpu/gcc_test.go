package gpu

import (
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

func nameOf(p *Processor) string {
	if p == nil {
		return ""
	}
	return p.Name
}

func TestGCCBuilds(t *testing.T) {
	for _, c := range []struct{ asked, release, want string }{
		{"sm_50", "gcc-14", "sm_35"},
		{"sm_50", "gcc-15", "sm_37"},
		{"sm_50", "gcc-16", "sm_50"},
		{"sm_89", "gcc-13", ""},
		{"sm_90a", "gcc-14", "sm_80"},
		{"sm_121f", "gcc-16", "sm_89"},
		{"sm_110", "gcc-16", ""},
		{"gfx942", "gcc-15", ""},
		{"gfx942", "gcc-16", "gfx942"},
	} {
		if got := nameOf(Lookup(c.asked).GCCBuilds(release.Lookup(c.release))); got != c.want {
			t.Errorf("%s builds %q for %s, want %q", c.release, got, c.asked, c.want)
		}
	}
}

func TestCommon(t *testing.T) {
	for names, want := range map[string]string{
		"gfx1100 gfx1103":       "gfx11-generic",
		"gfx11-generic gfx1151": "gfx11-generic",
		"gfx908 gfx908":         "gfx908",
		"gfx908 gfx90a":         "",
		"gfx900 gfx906 gfx942":  "",
		"sm_80 sm_70 sm_90":     "sm_70",
		"sm_80 gfx90a":          "",
	} {
		var all []*Processor
		for name := range strings.FieldsSeq(names) {
			all = append(all, Lookup(name))
		}
		if got := nameOf(Common(all...)); got != want {
			t.Errorf("%s: %q, want %q", names, got, want)
		}
	}
}

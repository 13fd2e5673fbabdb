package gpu

import (
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

func TestAvailability(t *testing.T) {
	for _, c := range []struct{ processor, release, want string }{
		{"sm_90a", "nvcc-12.0", ""},
		{"sm_120", "nvcc-12.6", "needs nvcc 12.8 or later"},
		{"sm_101", "nvcc-12.4", "needs nvcc 12.8 to 12.9"},
		{"sm_101f", "nvcc-12.8", "needs nvcc 12.9"},
		{"sm_70", "nvcc-13.2", "was removed in nvcc 13.0"},
		{"gfx90a", "nvcc-13.2", "is in no release of nvcc that offdrv knows"},
		{"gfx90a", "gcc-12", "needs GCC 13 or later"},
		{"fiji", "gcc-16", "was removed in GCC 15"},
		{"gfx950", "19", "needs Clang 20 or later"},
		{"gfx940", "23", "was removed in Clang 21"},
	} {
		p, r := Lookup(c.processor), release.Lookup(c.release)
		if got := p.Availability(r); got != c.want || p.KnownTo(r) != (got == "") {
			t.Errorf("%s in %s: %q, known: %v; want %q", c.processor, r, got, p.KnownTo(r), c.want)
		}
	}
}

package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		release, word, spelling, name string
		kind                          Kind
	}{
		{"23", "-c", "-c", "-c", Flag},
		{"23", "-O", "-O", "-O", Flag},
		{"23", "-O2", "-O", "-O", Joined},
		{"23", "-O0", "-O0", "-O0", Flag},
		{"23", "-O00", "-O", "-O", Joined},
		{"23", "-offload=x", "-o", "-o", JoinedOrSeparate},
		{"23", "-Wl,a,b", "-Wl,", "-Wl,", CommaJoined},
		{"23", "-Xarch_device", "-Xarch_device", "-Xarch_device", Separate},
		{"23", "-Xarch_gfx906", "-Xarch_", "-Xarch_", JoinedAndSeparate},
		{"23", "-sectalign", "-sectalign", "-sectalign", MultiArg},
		{"23", "--", "--", "--", Remaining},
		{"23", "-mllvm=x", "-mllvm=", "-mllvm", Joined},
		{"19", "-target", "-target", "--target=", Separate},
		{"19", "-nocudalib", "-nocudalib", "--no-offloadlib", Flag},
		{"19", "-fopenmp-targets=a", "-fopenmp-targets=", "--offload-targets=", CommaJoined},
	} {
		o := Match(c.word, release.Lookup(c.release))
		if o == nil || o.Spelling != c.spelling || o.Name != c.name || o.Kind != c.kind {
			t.Errorf("Match(%q, %s) = %+v", c.word, c.release, o)
		}
	}
	for _, word := range []string{"", "-", "a.c", "/tmp/a.c", "-cx", "--nonsense", "-triple"} {
		if o := Match(word, release.Newest()); o != nil {
			t.Errorf("Match(%q) = %+v, want nil", word, o)
		}
	}
}

func TestMatchFindsTheLongestSpelling(t *testing.T) {
	for _, r := range []*release.Profile{release.Newest(), release.Flang.Newest()} {
		t.Run(r.String(), func(t *testing.T) { testLongestSpelling(t, r) })
	}
}

func testLongestSpelling(t *testing.T, r *release.Profile) {
	options := Of(r)
	if !slices.IsSortedFunc(options, func(a, b Option) int { return strings.Compare(a.Spelling, b.Spelling) }) {
		t.Fatal("the table is not sorted")
	}
	for i := 0; i < len(options); i += 5 {
		for _, word := range []string{options[i].Spelling, options[i].Spelling + "x"} {
			var want *Option
			for j := range options {
				if o := &options[j]; r.Has(o.Releases) && (o.Spelling == word || o.Kind.joins() && strings.HasPrefix(word, o.Spelling)) {
					want = o
				}
			}
			if got := Match(word, r); got != want {
				t.Errorf("Match(%q) = %+v, want %+v", word, got, want)
			}
		}
	}
}

func TestSuggestions(t *testing.T) {
	r := release.Newest()
	for word, want := range map[string]string{
		"--ofload-arch=gfx906": "--offload-arch=gfx906",
		"-fgpu-rcd":            "",
		"-fgpu-rd":             "-fgpu-rdc",
		"-fgpu-rdc":            "-fgpu-rdc",
		"--offload-arch":       "",
	} {
		if got := Nearest(word, r); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
	if !FrontendOnly("-fcuda-is-device", r) || FrontendOnly("-fgpu-rdc", r) {
		t.Error("FrontendOnly confuses the driver's options with those of -cc1")
	}
	if got := Releases("--offload-jobs=2").Availability(release.Lookup("19")); got != "needs Clang 21 or later" {
		t.Errorf("--offload-jobs= %s", got)
	}
}

func BenchmarkMatch(b *testing.B) {
	r := release.Newest()
	for b.Loop() {
		for _, word := range []string{"-DNDEBUG", "-Wall", "--offload-arch=gfx906", "-I/usr/include"} {
			Match(word, r)
		}
	}
}

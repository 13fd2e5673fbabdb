package gpu

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// randomID returns an ID of p and one of its many spellings.
func randomID(r *rand.Rand, p *Processor) (ID, string) {
	id := ID{Processor: p}
	names := append([]string{p.Name}, p.Aliases...)
	text := names[r.IntN(len(names))]
	for _, i := range r.Perm(len(p.Features)) {
		f := p.Features[i]
		if id.Settings[f] = []Setting{Any, On, Off}[r.IntN(3)]; id.Settings[f] != Any {
			text += ":" + f.String() + string(id.Settings[f])
		}
	}
	return id, text
}

func TestEverySpellingGivesTheCanonicalID(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, p := range All() {
		for range 20 {
			want, text := randomID(r, p)
			for _, spelling := range []string{text, want.String()} {
				if got, err := ParseID(spelling); err != nil || got != want {
					t.Fatalf("ParseID(%q) = %v, %v; want %v", spelling, got, err, want)
				}
			}
		}
	}
}

// The conflict rule exists so that no device can load two images of one processor.
func TestIDsThatDoNotConflictNeverShareADevice(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		a, _ := randomID(r, Lookup("gfx90a"))
		b, _ := randomID(r, Lookup("gfx90a"))
		device := Settings{[]Setting{On, Off}[r.IntN(2)], []Setting{On, Off}[r.IntN(2)]}
		if a.Conflicts(b) != b.Conflicts(a) {
			t.Fatalf("%v and %v conflict in one order only", a, b)
		}
		if a != b && !a.Conflicts(b) && device.Satisfies(a.Settings) && device.Satisfies(b.Settings) {
			t.Fatalf("a device with %v loads both %v and %v", device, a, b)
		}
	}
}

func TestBadIDs(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "unknown processor",
		"GFX906":               "unknown processor",
		"gfx1100:xnack+":       "gfx1100 has no xnack",
		"gfx906:xnack":         "ends in one sign",
		"gfx906:xnack+-":       "ends in one sign",
		"gfx906:xnack+:xnack-": "set twice",
		"gfx906:cumode+":       "is not a feature",
	} {
		if _, err := ParseID(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseID(%q) gives the error %v, want %q", text, err, want)
		}
	}
}

func FuzzParseID(f *testing.F) {
	for _, seed := range []string{"gfx908:xnack+:sramecc-", "fiji", "sm_90a", "gfx11-generic", "gfx906::", ":+"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		id, err := ParseID(text)
		if err != nil {
			return
		}
		if again, err := ParseID(id.String()); err != nil || again != id {
			t.Errorf("%q reads as %v, which reads as %v, %v", text, id, again, err)
		}
	})
}

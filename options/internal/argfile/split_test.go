package argfile

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSplitAgreesWithShlex(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", " ", " ", "\t", "\n", "\r\n", `"`, `"`, "'", `\`, "#", "$"}
	for range 3000 {
		text := ""
		for range r.IntN(12) {
			text += pieces[r.IntN(len(pieces))]
		}
		got, err := Split(text)
		if want, wantErr := splitByShlex(text); err != wantErr || !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, %v; want %q, %v", text, got, err, want, wantErr)
		}
	}
}

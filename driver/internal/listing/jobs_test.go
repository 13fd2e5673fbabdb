package listing

import "testing"

func TestNeedsEscapesSeesEveryByteInEveryPlace(t *testing.T) {
	for place := range 11 {
		for c := range 256 {
			word := []byte("%~[]-a/z.0=")
			word[place] = byte(c)
			if got, want := needsEscapes(string(word)), c < '%' || c > '~' || c == '\\'; got != want {
				t.Errorf("%q: got %t, want %t", word, got, want)
			}
		}
	}
}

package shell

import (
	"slices"
	"testing"

	"github.com/offdrv/offdrv/options/internal/argfile"
)

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"-O3", "a b", `#"'\`, ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, word string) {
		words, err := argfile.Split(QuoteForSplit(word))
		if err == nil && !slices.Equal(words, []string{word}) {
			t.Errorf("%q comes back as %q", word, words)
		}
	})
}

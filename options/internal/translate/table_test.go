package translate

import (
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/internal/nvcc"
)

func TestEveryOptionHasOneRow(t *testing.T) {
	all := append(nvcc.OptionNames(), "-###")
	count := map[string]int{}
	for _, r := range rows() {
		for name := range strings.FieldsSeq(r.names) {
			if count[name]++; !slices.Contains(all, name) {
				t.Errorf("no release of nvcc has %s", name)
			}
		}
	}
	for _, name := range all {
		if count[name] != 1 {
			t.Errorf("%s has %d rows", name, count[name])
		}
	}
}

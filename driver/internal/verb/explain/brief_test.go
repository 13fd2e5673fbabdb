package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/planner"
)

// A brief account says the same as a full one, and keeps no more for many inputs than for two.
func TestBriefAccountsDoNotGrowWithTheInputs(t *testing.T) {
	line := strings.Fields("--offload-arch=gfx906,gfx90a -DX -O2 -g -Xarch_gfx906 -O3 -Xarch_device -DY -mllvm -stats")
	countUses := func(inputs int) (uses int) {
		var names []string
		for i := range inputs {
			names = append(names, fmt.Sprintf("k%d.hip", i))
		}
		p := plan(t, line, names).Plan
		account := planner.AccountOf(p).Brief()
		for _, full := range slices.Collect(explain.Options(p, "", false))[1:] {
			brief := explain.Explain(p, account, full.Arg)
			if !slices.Equal(brief.Becomes, full.Becomes) || !slices.Equal(brief.Notes, full.Notes) {
				t.Errorf("%s: the brief account says %q %q, and the full one %q %q", full.Text, brief.Becomes, brief.Notes, full.Becomes, full.Notes)
			}
			for i, e := range brief.Effects {
				if uses += len(e.Uses); e.Outcome != full.Effects[i].Outcome {
					t.Errorf("%s is %q in the brief account, and %q in the full one", full.Text, e.Outcome, full.Effects[i].Outcome)
				}
			}
		}
		return uses
	}
	if few, many := countUses(2), countUses(20); few == 0 || many != few {
		t.Errorf("%d uses are kept for 2 inputs, and %d for 20", few, many)
	}
}

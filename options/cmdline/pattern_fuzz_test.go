package cmdline

import (
	"slices"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

func FuzzPattern(f *testing.F) {
	command, err := Parse([]string{"-fopenmp", "--offload=gfx906,gfx90a:xnack+,gfx11-generic,sm_90a", "a.c"}, options.Settings{}, new(diag.Log))
	if err != nil || len(command.Targets) != 4 {
		f.Fatalf("the targets are %v, %v", command, err)
	}
	targets := append(slices.Clone(command.Targets), command.Host)
	for _, seed := range []string{"gfx9*", "*:xnack+", "amdgcn-amd-amdhsa--gfx90a", "sm_[!8]0?", "host", "cdna2:sramecc-", `[\`, "*a*a*a*a*a*a*b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		matched, ok := Matching(text, targets)
		if ok && slices.Contains(matched, command.Host) && text != "host" {
			t.Errorf("%q matches the host", text)
		}
		for _, target := range targets {
			if alone, _ := Matching(text, []options.Target{target}); (len(alone) == 1) != slices.Contains(matched, target) {
				t.Errorf("whether %q matches %v depends on the other targets", text, target)
			}
		}
	})
}

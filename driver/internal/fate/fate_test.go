package fate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/fate"
	"github.com/offdrv/offdrv/options"
)

func describe(f fate.Fate) string {
	switch {
	case f.Outcome == fate.Elsewhere:
		return "elsewhere"
	case f.Outcome == fate.Overridden:
		return fmt.Sprint("overridden by ", f.By)
	case f.Outcome == fate.Dropped:
		return string(f.Why)
	case f.Misses != nil:
		return "misses " + f.Misses.Tool()
	}
	var tools []string
	for _, u := range f.Uses {
		tools = append(tools, u.Job.Tool())
	}
	return fmt.Sprint("applied in ", tools)
}

// Each case asks about the first option after the bar, for the first device.
func TestOf(t *testing.T) {
	const hip, openMP = "--offload-arch=gfx906,gfx90a -c a.hip", "-fopenmp --offload-arch=gfx906 a.c"
	for line, want := range map[string]string{
		hip + " | -Xarch_gfx90a -DX":                               "elsewhere",
		hip + " | -Xarch_gfx906 -DX -DY":                           "applied in [clang]",
		hip + " | -Xarch_gfx906 -DX -DX":                           "applied in [clang]",
		hip + " | -Xarch_gfx906 -DX -UX":                           "overridden by -UX",
		hip + " | -Xarch_gfx906 -O3 -O1":                           "overridden by -O1",
		hip + " | -Wshadow -Wno-shadow":                            "overridden by -Wno-shadow",
		hip + " | -Ia -Ib":                                         "applied in [clang]",
		hip + " | -Xarch_gfx906 -O3":                               "misses clang-linker-wrapper",
		hip + " | -Xarch_device -O3":                               "applied in [clang clang-linker-wrapper]",
		hip + " --emulate=22 | -Xarch_gfx906 -O3":                  "applied in [clang lld]",
		hip + " -ffunction-sections | -fno-function-sections":      "applied in []",
		hip + " --offload-host-only | -Xarch_gfx906 -DX":           string(fate.NoJob),
		hip + " | -Xarch_gfx906 -fno-such-option":                  string(fate.Ignored),
		openMP + " | -mavx2":                                       string(fate.HostMachine),
		openMP + " | -lfoo":                                        string(fate.NoLink),
		openMP + " | -Xoffload-linker -s":                          "applied in [clang-linker-wrapper]",
		openMP + " | -Xoffload-linker-nvptx64-nvidia-cuda --strip": string(fate.NoLink),
	} {
		before, after, _ := strings.Cut(line, "|")
		result, err := driver.Plan(strings.Fields(before+after), options.Settings{})
		if err != nil || result.Refused() {
			t.Fatalf("%s: %v %v", line, err, result)
		}
		for _, a := range result.Args {
			if a.Words[0] != strings.Fields(after)[0] {
				continue
			}
			if a.Carries != nil {
				a = a.Carries.Args[0]
			}
			if got := describe(fate.New(result.Plan).Of(a, result.Targets[0])); got != want {
				t.Errorf("%s: got %q, want %q", line, got, want)
			}
			break
		}
	}
}

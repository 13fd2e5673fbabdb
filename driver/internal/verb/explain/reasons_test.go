package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/verb/explain"
)

// Each case asks about the last option before the bar, for the first device.
func TestReasons(t *testing.T) {
	const (
		hip    = "--offload-arch=gfx906,gfx90a -c a.hip "
		cuda   = "--emulate=19 --offload-arch=sm_70,sm_80 -c a.cu "
		openMP = "-fopenmp --offload-arch=gfx906 a.c "
	)
	for line, want := range map[string]string{
		hip + "-Xarch_gfx90a -DX |":                                        "-",
		hip + "-Xarch_gfx906 -DX | -DX":                                    "applied in clang",
		hip + "-Xarch_gfx906 -DX | -UX":                                    "overridden by -UX",
		hip + "-Xarch_gfx906 -O3 | -O1":                                    "overridden by -O1",
		hip + "-Wshadow | -Wno-shadow":                                     "overridden by -Wno-shadow",
		hip + "-g0 |":                                                      "no effect: there is nothing here for it to turn off",
		hip + "-m64 |":                                                     "no effect: it asks for what holds by default",
		hip + "-save-stats |":                                              "applied in clang: its effect is not modelled",
		hip + "-fno-common | -fcommon":                                     "overridden by -fcommon",
		hip + "-fconstexpr-depth=1 | -fconstexpr-depth=2":                  "overridden by -fconstexpr-depth=2",
		hip + "-Xarch_gfx906 -ffp-contract=off | -ffast-math":              "overridden by -ffast-math",
		hip + "-ffast-math -fno-signed-zeros |":                            "no effect: it repeats what '-ffast-math' has set",
		hip + "-fno-signed-zeros | -ffast-math":                            "no effect: the later '-ffast-math' sets the same",
		hip + "-std=c++20 -std=c++20 |":                                    "no effect: it repeats what '-std=c++20' has set",
		hip + "-fno-function-sections |":                                   "no effect: it asks for what holds by default",
		hip + "-ffunction-sections -fno-function-sections |":               "applied",
		hip + "-Xarch_gfx906 -O3 |":                                        "partly in clang: the compile stops at bitcode",
		hip + "-Xarch_device -O3 |":                                        "applied in clang clang-linker-wrapper",
		hip + "--emulate=22 -Xarch_gfx906 -O3 |":                           "applied in clang lld",
		hip + "--offload-host-only -Xarch_gfx906 -DX |":                    "dropped: no job",
		hip + "-Xarch_gfx906 -fno-such-option |":                           "dropped: Clang 23 does not know",
		hip + "-fsanitize=address |":                                       "dropped: Clang ignores it",
		cuda + "--no-cuda-include-ptx=sm_70 | --no-cuda-include-ptx=sm_80": "applied",
		"--offload-arch=gfx906 a.hip -c |":                                 "no effect: it adds no word",
		"--offload-arch=gfx906 a.hip -fgpu-rdc -c |":                       "applied",
		openMP + "-c |":                                                    "applied",
		cuda + "--no-cuda-include-ptx=sm_80 |":                             "no effect: it adds no word",
		openMP + "-mno-red-zone |":                                         "dropped: OpenMP keeps",
		openMP + "-lfoo |":                                                 "no effect: no link",
		openMP + "-Xoffload-linker -s |":                                   "applied in clang-linker-wrapper",
		openMP + "-Xoffload-linker-nvptx64-nvidia-cuda --strip |":          "no effect: no link",
	} {
		before, after, _ := strings.Cut(line, "|")
		row := len(explain.Listed(plan(t, strings.Fields(before)).Plan)) - 1
		e := slices.Collect(explain.Options(plan(t, strings.Fields(before+after)).Plan, "", false))[row].Effects[1]
		text := string(e.Outcome)
		if e.Acts() && len(e.Uses) > 0 {
			text += " in"
			for _, u := range e.Uses {
				text += " " + u.Job.Tool()
			}
		}
		if e.Why != "" {
			text += ": " + e.Why
		} else if e.By != nil {
			text += fmt.Sprint(" by ", e.By)
		}
		if text != want && (e.Why == "" || !strings.HasPrefix(text, want) || !strings.Contains(want, ":")) {
			t.Errorf("%s: got %q, want %q", line, text, want)
		}
	}
}

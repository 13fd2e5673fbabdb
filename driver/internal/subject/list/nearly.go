package list

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/diag"
)

// nearlyList returns an error if a line that is no list was meant as one, so that it is not planned as a link.
func nearlyList(line string) error {
	if line = strings.TrimSpace(line); line == "[]" {
		return report.Errorf("the list of archs is empty").
			With("torch.cuda.get_arch_list() returns that where PyTorch is built for the CPU, or finds no GPU; ask about its libraries with 'offdrv images'")
	}
	if strings.Contains(line, "\n") || len(line) > maxValue {
		return nil
	}
	for _, a := range scan(line, mayNameArchs) {
		items := archlist.Items(a.value)
		isMacro := a.define && !strings.Contains(line, "cmake ")
		if len(items) == 0 || !isArchName(items[0]) && !isArchNumber(items[0]) || isMacro || holdsCompile(line) {
			continue
		}
		return report.Errorf("%s is no setting that offdrv knows; the nearest is %s", a.name, nearest(a).Name).
			With("a project decides what its own variables mean; give the setting that it passes the value to, or ask about the build folder")
	}
	return nil
}

func mayNameArchs(name string) bool {
	name = strings.ToUpper(name)
	return name != "ARCH" && (strings.Contains(name, "ARCH") || strings.Contains(name, "TARGET") || strings.Contains(name, "COMPUTE_CAP")) &&
		(strings.Contains(name, "_") || strings.HasPrefix(name, "CUDA"))
}

// nearest returns the setting with the most similar name, of those that take the value if any does.
func nearest(a assignment) archlist.Setting {
	refuses := func(s archlist.Setting) int {
		var log diag.Log
		if r := s.Read(a.value, archlist.Toolchain{}, &log); log.Failed() || r.Unknown != "" {
			return 1
		}
		return 0
	}
	distance := func(s archlist.Setting) int {
		return levenshtein.ComputeDistance(strings.ToUpper(a.name), strings.ToUpper(s.Name))
	}
	named := slices.DeleteFunc(slices.Clone(archlist.Settings()), func(s archlist.Setting) bool { return s.Name == archlist.Bare })
	return slices.MinFunc(named, func(x, y archlist.Setting) int { return cmp.Or(refuses(x)-refuses(y), distance(x)-distance(y)) })
}

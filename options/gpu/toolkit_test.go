package gpu

import "testing"

// The check of host compilers relies on this order where a toolkit's own limit is not known.
func TestToolkitsOnlyGrow(t *testing.T) {
	var before Toolkit
	for _, row := range Toolkits() {
		if row.Version <= before.Version || row.Driver <= before.Driver || row.PTX < before.PTX ||
			row.GCC < before.GCC || row.Clang < before.Clang || row.MSVC != 0 && row.MSVC < before.MSVC {
			t.Errorf("%+v follows %+v", row, before)
		}
		row.MSVC = max(row.MSVC, before.MSVC)
		before = row
	}
}

func TestDriverVersions(t *testing.T) {
	for _, c := range []struct {
		driver  string
		toolkit CUDAVersion
		starts  bool
	}{
		{"450.51.06", 1108, false}, {"450.80.02", 1108, true}, {"450", 1108, true}, {"452.39", 1108, true},
		{"520.61", 1200, false}, {"525.60.13", 1209, true}, {"576.02", 1300, false}, {"580.65.06", 1303, true},
	} {
		d, err := ParseDriverVersion(c.driver)
		if got := d.AtLeast(c.toolkit.MinDriver()); err != nil || got != c.starts {
			t.Errorf("CUDA %s on %s: %v, %v", c.toolkit, c.driver, got, err)
		}
	}
	for _, text := range []string{"", "12.8", "570.", "570.x", "-570", "5700"} {
		if d, err := ParseDriverVersion(text); err == nil {
			t.Errorf("%q is read as %s", text, d)
		}
	}
}

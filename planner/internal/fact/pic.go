package fact

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// PIC is the outcome of the options about position-independent code.
type PIC struct {
	Level      int  // 0 for code at a fixed address, 1 for -fpic, 2 for -fPIC
	Executable bool // no symbol can be interposed, as with -fPIE
	From       *options.Arg
}

// Model returns the name of the relocation model.
func (p PIC) Model() string {
	if p.Level == 0 {
		return "static"
	}
	return "pic"
}

// PIC returns how position-independent the target's code is.
func (q *Query) PIC() PIC {
	a := q.Last("-fPIC", "-fno-PIC", "-fpic", "-fno-pic", "-fPIE", "-fno-PIE", "-fpie", "-fno-pie")
	t, image := q.Target.Triple, q.DeviceOf(options.OpenMP)
	switch {
	case t.IsMSVC() && a.Is("-fPIC", "-fpic", "-fPIE", "-fpie"):
		q.RefuseForTarget(a.Name)
		return PIC{}
	case t.IsMSVC(), (t.IsAMDGPU() || t.IsAMDSPIRV()) && !q.Generic(), image && !t.IsGPU():
		return PIC{Level: 2}
	case image && t.IsNVPTX() && q.Trait(release.OpenMPOnNVPTXIgnoresPIC):
		a = q.Args.Last("-fPIE", "-fno-PIE", "-fpie", "-fno-pie")
	}
	switch {
	case a == nil && image && t.IsNVPTX():
		return PIC{Level: 2}
	case a == nil && t.IsLinux():
		return PIC{Level: 2, Executable: true}
	case a.Is("-fPIC", "-fPIE"):
		return PIC{2, a.Name == "-fPIE", a}
	case a.Is("-fpic", "-fpie"):
		return PIC{1, a.Name == "-fpie", a}
	}
	return PIC{From: a}
}

// Generic reports whether the target is a GPU that Clang treats like any
// unknown machine, because its triple names no system that Clang knows.
func (q *Query) Generic() bool {
	t := string(q.Target.Triple)
	switch {
	case q.Target.Device:
		return false
	case q.Target.Triple.IsNVPTX():
		return !strings.Contains(t, "-cuda")
	case q.Target.Triple.IsAMDGPU() && !q.Trait(release.BareAMDGPUTripleIsAGPU):
		return !strings.Contains(t, "-amdhsa") && !strings.Contains(t, "-amdpal") && !strings.Contains(t, "-mesa3d")
	}
	return false
}

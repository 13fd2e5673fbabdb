package fact

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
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
	case t.IsMSVC(), IsAMD(t) && !q.Generic(), image && !t.IsGPU():
		q.Note(a, planner.Effect{Outcome: planner.NoEffect, Repeats: a.Is("-fPIC"), Why: "this target's code is always position-independent"})
		return PIC{Level: 2}
	case image && t.IsNVPTX() && q.Trait(trait.OpenMPOnNVPTXIgnoresPIC):
		a = q.Peek("-fPIE", "-fno-PIE", "-fpie", "-fno-pie")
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

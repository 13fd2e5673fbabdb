package fact

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// An LTOMode is a kind of link-time optimisation, as -flto= spells it.
type LTOMode string

// The modes.
const (
	NoLTO   LTOMode = ""
	FullLTO LTOMode = "full"
	ThinLTO LTOMode = "thin"
)

// An LTOChoice says whether code generation waits until the link.
type LTOChoice struct {
	Mode LTOMode
	From *options.Arg // nil if the target's default holds
}

// On reports whether there is link-time optimisation of any kind.
func (l LTOChoice) On() bool { return l.Mode != NoLTO }

// Requested reports whether it is on because an option says so.
func (l LTOChoice) Requested() bool { return l.On() && l.From != nil }

// LTO resolves -flto for the host, or -foffload-lto for a device, whose
// arguments are args. A default that is on holds for the target's link; whether
// a compile follows it shows in the type of that job's output.
func LTO(s *job.Session, t options.Target, args options.Args) LTOChoice {
	if !s.Release.Has(trait.LTOPerTarget) || !t.Device {
		args = s.Globals
	}
	if !t.Device {
		lto := readLTO(s, args, "-flto=", "-fno-lto")
		if lto.From == nil && t.Triple.IsAMDSPIRV() && s.Release.Has(trait.DeviceLTOByDefault) {
			lto.Mode = FullLTO
		}
		return lto
	}
	lto := readLTO(s, args, "-foffload-lto=", "-fno-offload-lto")
	if jit := args.Last("-fopenmp-target-jit", "-fno-openmp-target-jit"); jit.Is("-fopenmp-target-jit") {
		if lto.From != nil && lto.Mode != FullLTO {
			s.Log.Errorf("the combination of '%s' and '-fopenmp-target-jit' is incompatible", lto.From.Spelling())
		}
		s.Use(jit)
		if !s.Release.Has(trait.DeviceLTOByDefault) || !t.Triple.IsAMDGPU() {
			return LTOChoice{FullLTO, jit}
		}
	}
	if lto.From == nil && s.Release.Has(trait.DeviceLTOByDefault) && defaultsToLTO(s, t) {
		lto.Mode = FullLTO
	}
	return lto
}

func defaultsToLTO(s *job.Session, t options.Target) bool {
	// The result of a device-only compile is finished code, unless a link is to follow.
	finishedCode := s.DeviceOnly && !s.Relocatable && !t.Triple.IsSPIRV()
	return !finishedCode && (IsAMD(t.Triple) || t.Model == options.HIP && t.Triple.IsSPIRV() && s.NewDriver)
}

func readLTO(s *job.Session, args options.Args, on, off string) LTOChoice {
	var last *options.Arg
	for last = range args.All(on, off) {
		s.Use(last)
	}
	mode := LTOMode(last.Value())
	if last.Is(on) && mode != FullLTO && mode != ThinLTO {
		s.Log.Errorf("unsupported argument '%s' to option '%s'", mode, last.Spelling())
		mode = FullLTO
	}
	return LTOChoice{mode, last}
}

package clang

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
)

// lastCounts lists the groups of steering options in which the last one wins.
var lastCounts = [][]string{
	{"--driver-mode="}, {"--target="}, {"-o"}, {"-fsycl", "-fno-sycl"}, {"--offload-new-driver", "--no-offload-new-driver"},
	{"--offload-host-only", "--offload-device-only", "--offload-host-device"},
}

// useSteering uses the options that have done their work before any job is
// made: those that chose the view, the host, the targets or the driver.
func useSteering(s *job.Session) {
	s.Take("-###", "-ccc-print-phases", "-ccc-print-bindings", "--", "-x", "--hip-link", "-Qunused-arguments", "--offload-options=",
		"--offload-targets=", "--offload=", "-fsycl-targets=", "--no-offload=",
		"--config=", "--config-user-dir=", "--config-system-dir=", "--no-default-config", "--rsp-quoting=")
	for _, names := range lastCounts {
		s.Last(s.Globals, options.Target{}, names...)
	}
	s.Settle("-fdriver-only")
	offloads := s.Host.Model != 0 || fact.UsesOpenMP(s.Globals)
	links := s.LastPhase == job.Link
	// Linkers run after the compiler's jobs, which must not take their options for unknown.
	runsLinker := links || s.LastPhase == job.Assemble && s.Host.Model&options.HIP != 0 && !s.NewDriver
	for _, a := range s.Args {
		switch {
		case a.Inert,
			a.Carries != nil && a.Carries.IsPattern(),
			a.Is("-Xopenmp-target", "-Xopenmp-target=") && a.Carries != nil && len(a.Carries.Targets) > 0,
			a.Is("--offload-arch=", "--no-offload-arch=") && offloads,
			a.Is("-fgpu-rdc", "-fno-gpu-rdc") && s.Host.Model&(options.CUDA|options.HIP) != 0 && links,
			runsLinker && tool.Owns(a):
			s.Use(a)
		}
	}
	for _, choice := range s.Choices {
		s.Use(choice.Arg)
	}
	if !links && slices.ContainsFunc(s.Inputs, func(in options.Input) bool { return in.Type.Model() == options.HIP }) {
		s.LeaveUnread("--hip-link")
	}
}

package planner

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/job"
	"github.com/offdrv/offdrv/planner/internal/tool"
)

// claimSteering claims the options that have done their work before any job is
// made: those that chose the view, the host, the targets or the driver.
func claimSteering(s *job.Session) {
	s.Take("-###", "-ccc-print-phases", "-ccc-print-bindings", "--", "--driver-mode=", "--target=", "-x", "-o",
		"--offload-new-driver", "--no-offload-new-driver", "--hip-link", "-Qunused-arguments", "--offload-options=",
		"--offload-targets=", "--offload=", "-fsycl-targets=", "--no-offload=", "-fsycl", "-fno-sycl",
		"--config=", "--config-user-dir=", "--config-system-dir=", "--no-default-config", "--rsp-quoting=")
	for _, a := range s.Args {
		choosesTargets := a.Is("--offload-arch=", "--no-offload-arch=") && (s.Host.Model != 0 || s.Globals.Has("-fopenmp", "-fopenmp="))
		if choosesTargets || a.Carries != nil && (a.Carries.IsPattern() || len(a.Carries.Targets) > 0) {
			s.Claim(a)
		}
	}
	for _, a := range s.Args {
		// These are read after the compiler's jobs, which must not take them for unknown.
		if tool.Owns(a) && (s.LastPhase == job.Link || s.LastPhase == job.Assemble && s.Host.Model&options.HIP != 0 && !s.NewDriver) {
			s.Claim(a)
		}
	}
	for _, choice := range s.Choices {
		s.Claim(choice.Arg)
	}
	for _, a := range s.Args {
		if a.Inert || a.Is("-fgpu-rdc", "-fno-gpu-rdc") && s.Host.Model&(options.CUDA|options.HIP) != 0 && s.LastPhase == job.Link {
			s.Claim(a)
		}
	}
}

package driver

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// noteHIPCCDefault corrects the warning of the default arch: hipcc asks the machine first.
func noteHIPCCDefault(r *Result) {
	for i := range r.Diagnostics {
		if d := &r.Diagnostics[i]; d.Code == diag.DefaultArch && r.Invocation.Kind == options.HIPCC && !r.Globals.Has("--no-offload-arch=", "--no-offload=") {
			d.Message = "no target is named, so hipcc builds for whatever GPUs the build machine has"
			d.Notes = append(slices.Clip(d.Notes), "the plan is for a machine with none; --native=ID says which it has")
		}
	}
}

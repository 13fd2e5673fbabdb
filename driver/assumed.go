package driver

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// mostArgsToRetry keeps a huge line from being planned once for each release.
const mostArgsToRetry = 2000

// noteAssumedRelease says so if a refusal rests on a release that nothing chose.
func noteAssumedRelease(r *Result, args []string, settings options.Settings) {
	fromFile := func(a *options.Arg) bool { return a.At.File != "" } // which may be a pipe, and read only once
	if !r.Invocation.Assumed || len(r.Args) == 0 || len(r.Args) > mostArgsToRetry || slices.ContainsFunc(r.Args, fromFile) {
		return
	}
	refusal := &r.Diagnostics[0]
	for _, other := range slices.Backward(r.Release.Family.Releases()) {
		if other != r.Release && accepts(other, args, settings) {
			refusal.Notes = append(slices.Clip(refusal.Notes), r.Release.Title()+" is only assumed, and "+other.Title()+
				" accepts the command; name your release, as in --emulate="+other.String())
			return
		}
	}
}

func accepts(p *release.Profile, args []string, settings options.Settings) bool {
	settings.Emulate = p.String()
	r, err := plan(args, settings)
	return err == nil && !r.Refused()
}

// noteHIPCCDefault corrects the warning of the default arch: hipcc asks the machine first.
func noteHIPCCDefault(r *Result) {
	for i := range r.Diagnostics {
		if d := &r.Diagnostics[i]; d.Code == diag.DefaultArch && r.Invocation.Kind == options.HIPCC && !r.Globals.Has("--no-offload-arch=", "--no-offload=") {
			d.Message = "no target is named, so hipcc builds for whatever GPUs the build machine has"
			d.Notes = append(slices.Clip(d.Notes), "the plan is for a machine with none; --native=ID says which it has")
		}
	}
}

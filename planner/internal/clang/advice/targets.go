package advice

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

func (a *adviser) defaultArch() {
	for _, c := range a.Choices {
		if c.Arg != nil || len(c.Targets) == 0 {
			continue
		}
		t := c.Targets[0]
		if t.ID.Processor == nil || t.ID.Processor.SPIRV || a.built[t] == nil {
			continue
		}
		d := a.WarnOfDefault(t, "built")
		if empty := a.Globals.Last("--offload-arch="); empty != nil && empty.Value() == "" {
			d.Notef("%s is empty; is a variable of the build not set?", empty.Quoted())
		}
		d.Notef("name each GPU that must run it, as in --offload-arch=%s; 'offdrv gpus' lists them", t)
		if a.LastRemoval() == nil && a.Host.Model != options.OpenMP {
			d.Offer(diag.Fix{Add: []string{"--offload-arch=" + t.String()}})
		}
		if a.Invocation.Kind == options.HIPCC && !a.Globals.Has("--no-offload-arch=", "--no-offload=") {
			d.Message = "no target is named, so hipcc builds for whatever GPUs the build machine has"
			d.Notef("the plan is for a machine with none; --native=ID says which it has")
		}
	}
}

// noOffload warns if a source is compiled for the host alone
// although the command asks for devices.
func (a *adviser) noOffload() {
	asked := a.Globals.Last("--offload-arch=", "--offload=", "--offload-targets=", "-fsycl-targets=")
	if asked == nil && a.Globals.Enabled("-fsycl", "-fno-sycl", false) {
		asked = a.Globals.Last("-fsycl")
	}
	if asked == nil || asked.FromConfig || !a.Runs(planner.Compile) || slices.ContainsFunc(a.Jobs, func(j *planner.Job) bool { return j.Target.Device }) {
		return
	}
	source := slices.IndexFunc(a.Inputs, func(in options.Input) bool { return canOffload(in.Type) })
	if source < 0 || a.wantsHostOnly() {
		return
	}
	d := a.Warn(diag.NoOffload, asked, "%s asks for device code, but only the host is compiled", asked.Quoted())
	a.explainNoOffload(d, asked, a.Inputs[source].Type)
}

func canOffload(t options.FileType) bool {
	return slices.Contains([]options.FileType{options.C, options.CXX, options.CUDASource, options.HIPSource, options.OpenCL, options.OpenCLCXX}, t) || t.IsFortran()
}

// wantsHostOnly reports whether a host-only compile is what the command is for:
// it says so, or it links device code from objects with a host source.
func (a *adviser) wantsHostOnly() bool {
	return a.HostOnly || a.Globals.Has("--hip-link", "--offload-link") && a.Jobs[len(a.Jobs)-1].Step == planner.Link &&
		slices.ContainsFunc(a.Inputs, func(in options.Input) bool { return in.Type == options.Object && in.Arg.IsInput() })
}

func (a *adviser) explainNoOffload(d *diag.Diagnostic, asked *options.Arg, source options.FileType) {
	openMP := a.Globals.Last(fact.OpenMPSwitches...)
	sycl := a.Globals.Enabled("-fsycl", "-fno-sycl", false)
	switch removal := a.LastRemoval(); {
	case a.Host.Triple.IsGPU() || source == options.OpenCL || source == options.OpenCLCXX:
		d.Notef("this compiles for one processor and does not offload; write --target=amdgcn-amd-amdhsa -mcpu=ID, or --target=nvptx64-nvidia-cuda -march=ID")
	case a.Host.Model&(options.OpenMP|options.SYCL) != 0 && !a.NewDriver:
		d.Notef("Clang %d offloads OpenMP and SYCL only with the new driver; remove --no-offload-new-driver", a.Release.Number)
	case sycl && !a.Release.Has(release.OffloadsSYCL):
		d.Notef("compiling SYCL for a device %s", release.OffloadsSYCL.Availability(a.Release))
	case removal != nil && len(a.Targets) == 0:
		d.Notef("no target is left after %s; remove it, or add an --offload-arch= after it", removal.Quoted())
	case asked.Is("-fsycl-targets=") && !sycl:
		d.Notef("SYCL is off; add -fsycl").Offer(diag.Fix{Add: []string{"-fsycl"}})
	case openMP.Is("-fno-openmp"):
		d.Notef("-fno-openmp turns OpenMP off; add -fopenmp after it").Offer(diag.Fix{Add: []string{"-fopenmp"}})
	case openMP == nil && (a.namesOpenMPTriples() || source.IsFortran()):
		d.Notef("OpenMP is off; add -fopenmp").Offer(diag.Fix{Add: []string{"-fopenmp"}})
	case len(asked.Values) == 0 || asked.Values[0] == "":
		d.Notef("it names no target; write --offload-arch=ID")
	case a.Host.Model == options.HIP:
		d.Notef("the source is plain %s, and --hip-link does not change that; put -x hip before it", source)
	default:
		d.Notef("the source is plain %s; put -x %s before it, or add -fopenmp", source, languageFor(asked))
	}
}

func (a *adviser) namesOpenMPTriples() bool {
	triples := a.Globals.Last("--offload-targets=")
	return triples != nil && triples.Spelling() == "-fopenmp-targets="
}

// languageFor returns the language that suits the GPU that an argument names first.
func languageFor(asked *options.Arg) options.FileType {
	processors := append(gpu.Friendly(asked.Value()), gpu.Lookup(asked.Value()))
	if p := processors[0]; p != nil && p.Vendor == gpu.NVIDIA {
		return options.CUDASource
	}
	return options.HIPSource
}

// emptyArchive warns that the new driver builds device code for a static
// library, and then leaves it out.
func (a *adviser) emptyArchive() {
	if !a.NewDriver || !a.Globals.Has("--emit-static-lib") {
		return
	}
	for _, j := range a.Jobs {
		if !j.Target.Device && j.Target.Model == 0 && len(j.Inputs) > 1 && j.Inputs[1].Target.Device {
			a.Warn(diag.ClangBug, a.Globals.Last("--emit-static-lib"), "Clang %d leaves the device code out of the library that --emit-static-lib makes", a.Release.Number).
				Notef("compile with -c, and pack the objects with llvm-ar")
			return
		}
	}
}

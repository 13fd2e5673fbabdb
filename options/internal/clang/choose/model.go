package choose

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/release"
)

// chooseModels returns the offload models that a command uses.
func chooseModels(c *options.Command, lists target.Lists, lenient bool, log *diag.Log) options.Model {
	namesArchs := c.Globals.Has("--offload-arch=") || slices.ContainsFunc(lists.Entries, func(e target.Entry) bool { return e.Own })
	namesTriples := c.Globals.Has("--offload-targets=") || c.Release.Has(release.TriplesServeEveryModel) &&
		slices.ContainsFunc(lists.Triples, func(t target.NamedTriple) bool { return t.Arg.Is("--offload-targets=", "--offload=") })
	var models options.Model
	for _, in := range c.Inputs {
		models |= in.Type.Model()
	}
	// A lenient reading keeps hipcc's words as they are, without the -x hip that it adds, even for a .cu.
	if lenient && c.Invocation.Kind == options.HIPCC && !c.Globals.Has("--offload-targets=") {
		models = options.HIP
	}
	if c.Globals.Has("--hip-link", "--hipstdpar") {
		models |= options.HIP
	}
	openMP := c.Globals.Last("-fopenmp", "-fopenmp=", "-fno-openmp")
	usesOpenMP := openMP.Is("-fopenmp", "-fopenmp=")
	if c.Globals.Enabled("-foffload-via-llvm", "-fno-offload-via-llvm", false) {
		// The OpenMP runtime stands in for CUDA's or HIP's.
		usesOpenMP = usesOpenMP || models != 0 || c.Release.Has(trait.ViaLLVMTakesAnyLanguage)
		models = 0
	}
	if usesOpenMP && (namesTriples || namesArchs && models == 0) {
		models |= options.OpenMP
		checkOpenMPRuntime(openMP, log)
	}
	if c.Globals.Enabled("-fsycl", "-fno-sycl", false) && c.Release.Has(release.OffloadsSYCL) {
		models |= options.SYCL
	}
	checkOneModel(c, models, usesOpenMP, log)
	if a := c.Globals.Last("-foffload-via-llvm", "-fno-offload-via-llvm"); a.Is("-fno-offload-via-llvm") && models&(options.CUDA|options.HIP) != 0 {
		log.Advisef(diag.Unmodelled, "'%s' makes some releases build no device code, which is not modelled", a)
	}
	return models
}

const needsOpenMP = "'-fopenmp-targets' must be used in conjunction with a '-fopenmp' option compatible with offloading; " +
	"e.g., '-fopenmp=libomp' or '-fopenmp=libiomp5'"

func checkOpenMPRuntime(a *options.Arg, log *diag.Log) {
	if a.Is("-fopenmp=") && a.Value() != "libomp" && a.Value() != "libiomp5" {
		options.ErrorAt(log, a, needsOpenMP).Notef("%s selects a runtime that cannot offload; write -fopenmp", a.Quoted())
	}
}

// checkOneModel refuses to compile for two models at once.
func checkOneModel(c *options.Command, models options.Model, usesOpenMP bool, log *diag.Log) {
	triples := c.Globals.Last("--offload-targets=")
	switch {
	case c.Release.Has(release.TriplesServeEveryModel):
		if bits.OnesCount8(uint8(models)) > 1 {
			refuseMixed(log, models, "offloading compilation")
		}
	case models&(options.CUDA|options.HIP) == options.CUDA|options.HIP:
		refuseMixed(log, models, "compilation")
	case triples != nil && models&options.HIP != 0:
		options.ErrorAt(log, triples, "unsupported option '%s' for language mode 'HIP'", options.OptionOf(triples).Rendered).
			Notef("choose HIP's targets with --offload-arch")
	case triples != nil && !usesOpenMP:
		options.ErrorAt(log, triples, needsOpenMP).Notef("add -fopenmp").Offer(diag.Fix{Add: []string{"-fopenmp"}})
	case bits.OnesCount8(uint8(models)) > 1:
		log.Advisef(diag.Unmodelled, "offloading one source to several models at once is not modelled")
	}
}

func refuseMixed(log *diag.Log, models options.Model, what string) {
	names := strings.Split(strings.ToUpper(models.String()), "-")
	log.Errorf("mixed %s and %s %s is not supported", names[0], names[1], what).
		Notef("one command compiles for one offload model; compile each with -c and link the objects")
}

// usesNewDriver reports whether the new offload driver is used, and not the legacy one.
func usesNewDriver(c *options.Command) bool {
	models := c.Host.Model
	byDefault := models&(options.OpenMP|options.SYCL) != 0 ||
		models&options.CUDA != 0 && c.Release.Has(trait.CUDAUsesLinkerWrapper) ||
		models&options.HIP != 0 && c.Release.Has(trait.HIPUsesLinkerWrapper)
	forced := models&(options.OpenMP|options.SYCL) != 0 || c.Globals.Enabled("-foffload-via-llvm", "-fno-offload-via-llvm", false)
	return forced && c.Release.Has(trait.OpenMPForcesNewDriver) ||
		c.Globals.Enabled("--offload-new-driver", "--no-offload-new-driver", byDefault)
}

// CompilesDevice reports whether any source is compiled for the devices.
func CompilesDevice(c *options.Command) bool {
	return !c.HostOnly && slices.ContainsFunc(c.Inputs, func(in options.Input) bool { return in.Type.Preprocessed() != options.Nothing })
}

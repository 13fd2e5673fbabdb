package options

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// chooseModel settles which offload model the command uses, and which driver.
func (p *parser) chooseModel(namesArchs, namesTriples bool) {
	var models Model
	for _, in := range p.Inputs {
		models |= in.Type.Model()
	}
	if p.Globals.Has("--hip-link", "--hipstdpar") {
		models |= HIP
	}
	openMP := p.Globals.Last("-fopenmp", "-fopenmp=", "-fno-openmp")
	usesOpenMP := openMP.Is("-fopenmp", "-fopenmp=")
	if p.Globals.Enabled("-foffload-via-llvm", "-fno-offload-via-llvm", false) {
		// The OpenMP runtime stands in for CUDA's or HIP's.
		usesOpenMP = usesOpenMP || models != 0 || p.Release.Has(release.ViaLLVMTakesAnyLanguage)
		models = 0
	}
	if usesOpenMP && (namesTriples || namesArchs && models == 0) {
		models |= OpenMP
		p.checkOpenMPRuntime(openMP)
	}
	if p.Globals.Enabled("-fsycl", "-fno-sycl", false) && p.Release.Has(release.OffloadsSYCL) {
		models |= SYCL
	}
	p.Host.Model = models
	p.checkOneModel(usesOpenMP)
	if a := p.Globals.Last("-foffload-via-llvm", "-fno-offload-via-llvm"); a.Is("-fno-offload-via-llvm") && models&(CUDA|HIP) != 0 {
		p.log.Advisef(diag.Unmodelled, "'%s' makes some releases build no device code, which is not modelled", a)
	}
}

const needsOpenMP = "'-fopenmp-targets' must be used in conjunction with a '-fopenmp' option compatible with offloading; " +
	"e.g., '-fopenmp=libomp' or '-fopenmp=libiomp5'"

func (p *parser) checkOpenMPRuntime(a *Arg) {
	if a.Is("-fopenmp=") && a.Value() != "libomp" && a.Value() != "libiomp5" {
		p.errorAt(a, needsOpenMP).Notef("%s selects a runtime that cannot offload; write -fopenmp", a.Quoted())
	}
}

// checkOneModel refuses to compile for two models at once.
func (p *parser) checkOneModel(usesOpenMP bool) {
	models, triples := p.Host.Model, p.Globals.Last("--offload-targets=")
	switch {
	case p.Release.Has(release.TriplesServeEveryModel):
		if bits.OnesCount8(uint8(models)) > 1 {
			p.refuseMixed(models, "offloading compilation")
		}
	case models&(CUDA|HIP) == CUDA|HIP:
		p.refuseMixed(models, "compilation")
	case triples != nil && models&HIP != 0:
		p.errorAt(triples, "unsupported option '%s' for language mode 'HIP'", triples.option.Rendered).
			Notef("choose HIP's targets with --offload-arch")
	case triples != nil && !usesOpenMP:
		p.errorAt(triples, needsOpenMP).Notef("add -fopenmp")
	case bits.OnesCount8(uint8(models)) > 1:
		p.log.Advisef(diag.Unmodelled, "offloading one source to several models at once is not modelled")
	}
}

func (p *parser) refuseMixed(models Model, what string) {
	names := strings.Split(strings.ToUpper(models.String()), "-")
	p.log.Errorf("mixed %s and %s %s is not supported", names[0], names[1], what).
		Notef("one command compiles for one offload model; compile each with -c and link the objects")
}

// chooseDriver settles whether the new offload driver or the legacy one is used.
func (p *parser) chooseDriver() {
	models := p.Host.Model
	byDefault := models&(OpenMP|SYCL) != 0 ||
		models&CUDA != 0 && p.Release.Has(release.CUDAUsesLinkerWrapper) ||
		models&HIP != 0 && p.Release.Has(release.HIPUsesLinkerWrapper)
	forced := models&(OpenMP|SYCL) != 0 || p.Globals.Enabled("-foffload-via-llvm", "-fno-offload-via-llvm", false)
	p.NewDriver = forced && p.Release.Has(release.OpenMPForcesNewDriver) ||
		p.Globals.Enabled("--offload-new-driver", "--no-offload-new-driver", byDefault)
}

// each returns the single models in m.
func (m Model) each() []Model {
	return slices.DeleteFunc([]Model{CUDA, HIP, OpenMP, SYCL}, func(one Model) bool { return m&one == 0 })
}

// compilesDevice reports whether any source is compiled for the devices.
func (p *parser) compilesDevice() bool {
	return !p.HostOnly && slices.ContainsFunc(p.Inputs, func(in Input) bool { return in.Type.Preprocessed() != Nothing })
}

package flang

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
)

const doConcurrent = "-fdo-concurrent-to-openmp="

// Advise warns of the mistakes that flang's driver accepts in silence.
func (c Compiler) Advise(p *planner.Plan, log *diag.Log) {
	c.Compiler.Advise(p, log)
	a := planner.Adviser{Plan: p, Log: log}
	for _, f := range frontEndFaults(p) {
		a.Warn(diag.Toolchain, f.arg, "%s, so the compile will fail", f.what).Notef("%s", f.fix)
	}
	if !p.Runs(planner.Compile) {
		return
	}
	loopsStayOnHost(a)
	if acc := p.Globals.Last("-fopenacc"); acc != nil && len(p.Targets) == 0 {
		a.Warn(diag.NoOffload, acc, "'-fopenacc' builds no device code in flang").
			Notef("flang offloads only OpenMP, with -fopenmp --offload-arch=ID; gfortran offloads OpenACC")
	}
}

// loopsStayOnHost warns if do concurrent loops are to become OpenMP's, and cannot.
func loopsStayOnHost(a planner.Adviser) {
	switch asked := a.Globals.Last(doConcurrent); {
	case asked.Value() != "device" && asked.Value() != "host":
	case !fact.UsesOpenMP(a.Globals):
		a.Warn(diag.NoOffload, asked, "%s leaves do concurrent loops serial, since OpenMP is off", asked.Quoted()).
			Notef("add -fopenmp").Offer(diag.Fix{Add: []string{"-fopenmp"}})
	case asked.Value() == "device" && len(a.Targets) == 0:
		a.Warn(diag.NoOffload, asked, "%s asks for device code, but only the host is compiled", asked.Quoted()).
			Notef("name each GPU, as in --offload-arch=gfx90a; or write %shost", doConcurrent)
	}
}

// A fault is a job that the driver lists, and that the program then refuses to run.
type fault struct {
	arg       *options.Arg
	what, fix string
}

// frontEndTried holds the releases whose front end was run to find the faults,
// and those between them. Of a later one only the driver is known.
const frontEndTried = release.Before23

func frontEndFaults(p *planner.Plan) (faults []fault) {
	if !p.Release.Has(frontEndTried) {
		return nil
	}
	add := func(a *options.Arg, fix, format string, args ...any) {
		faults = append(faults, fault{a, p.Release.Title() + fmt.Sprintf(format, args...), fix})
	}
	if runs(p, "-cc1") {
		add(nil, "compile it with clang, and give flang the object", " cannot compile C or its relatives")
	}
	if runs(p, "-cc1as") {
		add(p.Globals.Last("-save-temps="), "add -fno-integrated-as", " has no assembler of its own")
	}
	if !runs(p, "-fc1") {
		return faults
	}
	if a := p.Globals.LastIn(class.Optimization); a.Is("-O") && strings.Trim(a.Value(), "0123456789") != "" {
		add(a, "write one of -O0 to -O3", "'s front end refuses %s", a.Quoted())
	}
	if a := p.Globals.Last("-std="); a != nil && a.Value() != "f2018" {
		add(a, "write -std=f2018, or leave it out", "'s front end refuses %s", a.Quoted())
	}
	if a := p.Globals.Last(doConcurrent); a != nil && !slices.Contains([]string{"none", "host", "device"}, a.Value()) {
		add(a, "write none, host or device", "'s front end refuses %s", a.Quoted())
	}
	return faults
}

// runs reports whether some job starts with a word, which names one of the driver's own tools.
func runs(p *planner.Plan, tool string) bool {
	return slices.ContainsFunc(p.Jobs, func(j *planner.Job) bool {
		for first := range j.Words() {
			return first.Text == tool
		}
		return false
	})
}

// noteIdleMacros records that the front end is handed -D and -U and then ignores them,
// as it does for a lower-case suffix other than .fpp.
func noteIdleMacros(b *planner.Builder) {
	definesMacros := func(in options.Input) bool {
		suffix := path.Ext(in.Arg.Value())
		return in.Type != options.Object && !slices.Contains([]string{".f", ".for", ".f90", ".f95", ".f03", ".f08"}, suffix)
	}
	why := "the front end ignores it in a source whose suffix is lower case, unless -cpp is given"
	switch choice := b.Globals.Last("-cpp", "-nocpp"); {
	case choice.Is("-nocpp"):
		why = "the front end ignores it under -nocpp"
	case choice != nil, b.Globals.Has("-E"), slices.ContainsFunc(b.Inputs, definesMacros), !b.HasSource():
		return
	}
	for a := range b.Globals.All("-D", "-U") {
		b.Note(a, options.Target{}, planner.Effect{Outcome: planner.Partly, Why: why})
	}
}

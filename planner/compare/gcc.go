package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// gcc is the dialect of offdrv's plans for GCC. A device's tools lie in accel/TRIPLE.
type gcc struct{}

func (gcc) recognizes(argv []string) bool {
	return strings.HasPrefix(argv[0], "accel/") || slices.Contains([]string{"cc1", "cc1plus", "f951", "collect2"}, argv[0])
}

func (gcc) describe(p *pipeline, j *job) {
	j.step, j.origin = gccStep(j), p.inputOrigin(j)
	switch folder, onDevice := strings.CutPrefix(j.program, "accel/"); {
	case j.tool == "lto1":
		id := cmp.Or(last(j.joined("-misa=")), last(j.joined("-march=")))
		j.target = p.addTarget(Target{Model: gccModel(j).String(), Triple: path.Dir(folder), ID: id})
	case !onDevice:
		j.target = host
	}
	if j.source == "" && j.target == host && !j.joinsSources() {
		j.source = j.inputBeforeOutput()
	}
	p.addOutput(j, j.value("-o"))
}

func gccStep(j *job) planner.Step {
	switch {
	case j.tool == "lto1":
		return planner.Generate
	case j.tool == "as":
		return planner.Assemble
	case j.tool == "mkoffload":
		return "embed"
	case j.tool == "ld" || j.tool == "collect2":
		return planner.Link
	case j.has("-E") || j.has("-M") || j.has("-MM") || slices.Contains([]string{".S", ".sx"}, path.Ext(j.inputBeforeOutput())):
		return planner.Preprocess
	case j.has("-fsyntax-only"):
		return planner.Check
	}
	return planner.Compile
}

func gccModel(j *job) (model options.Model) {
	if j.has("-fopenmp") {
		model |= options.OpenMP
	}
	if j.has("-fopenacc") {
		model |= options.OpenACC
	}
	return model
}

func (gcc) isTemporary(name string) bool {
	return strings.HasPrefix(name, "/tmp/cc-") || strings.HasPrefix(name, "/tmp/cc.x")
}

func (gcc) takesValue(_ *job, flag, _ string, _ bool) bool {
	return slices.Contains([]string{
		"-o", "-D", "-U", "-I", "-J", "-include", "-imacros", "-isystem", "-iquote", "-idirafter", "-MF", "-MT", "-MQ", "--param", "-Xlinker", "-z", "-u",
	}, flag)
}

func (gcc) appendUnit(v *view, units []unit, u unit, _ *job) []unit {
	// The host's compile stores the options of the devices.
	if rule, ok := strings.CutPrefix(u, "-foffload-options="); ok {
		triple, option, _ := strings.Cut(rule, "=")
		choosesArch := strings.HasPrefix(option, "-march") && !strings.Contains(option, " ")
		if v.own[triple] || choosesArch && v.hasOwnTargets {
			return units
		}
	}
	return append(units, u)
}

// GCC's own listing is never a side, so no machine shows in these jobs.

func (gcc) portable(units []unit) []unit { return units }

func (gcc) housekeeping(*Side, *job, []unit, int) housekeeping { return noHousekeeping }

func (gcc) endsInTemporary() bool { return false }

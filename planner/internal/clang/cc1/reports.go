package cc1

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

var diagnosticRules = rules{
	everyIn(class.Remark),
	everyIn(class.Warning),
	step(warningEffects),
	changes{"-pedantic", "-no-pedantic"},
	lastOfEach{"-pedantic-errors", "-w"},
}

// warningEffects serves the warning flags that do more than control a warning.
func warningEffects(b *builder) {
	if !isCXX(b) {
		b.addOn(b.Switch("-Wwrite-strings", "-Wno-write-strings", false), "-fconst-strings")
	}
	a := b.Last("-Wframe-larger-than=")
	if size, err := strconv.ParseUint(a.Value(), 10, 32); err == nil {
		b.add(a, "-fwarn-stack-size="+strconv.FormatUint(size, 10))
	} else if a != nil {
		b.Log.Errorf("invalid argument '%s' to -Wframe-larger-than=", a.Value())
	}
}

func colour(b *builder) {
	a := b.Last("-fcolor-diagnostics", "-fno-color-diagnostics", "-fdiagnostics-color=")
	switch {
	case a == nil, a.Value() == "auto":
	case a.Name == "-fcolor-diagnostics", a.Value() == "always":
		b.add(a, "-fcolor-diagnostics")
	case a.Name == "-fdiagnostics-color=" && a.Value() != "never":
		b.Log.Errorf("invalid argument '%s' to -%s", a.Value(), a.Name[1:])
	case b.Trait(trait.NoColourIsPassedOn):
		b.add(a, "-fno-color-diagnostics")
	}
}

// deviceSuffix tells a device job's report from the host's.
func (b *builder) deviceSuffix() string {
	if t := b.Target; t.Device {
		return "-" + t.Model.String() + "-" + string(t.Triple.Normal()) + "-" + t.Arch
	}
	return ""
}

// namedOutput returns the -o that names the compiler's own output, or nil.
func (b *builder) namedOutput() *options.Arg {
	if b.Sees("-c", "-S") {
		return b.Peek("-o")
	}
	return nil
}

func optimizationRecord(b *builder) {
	from := b.OptimizationRecord()
	if from == nil {
		return
	}
	format := cmp.Or(b.Peek("-fsave-optimization-record=").Value(), "yaml")
	suffix := b.deviceSuffix() + ".opt." + format
	switch file, output := b.Peek("-foptimization-record-file="), b.namedOutput(); {
	case file != nil:
		b.add(file, "-opt-record-file", file.Value())
	case output != nil:
		b.add(from, "-opt-record-file", planner.WithExtension(output.Value(), ".opt."+format))
	default:
		b.perFile(func(r *job.Request, w *planner.Words) { w.Add(from, "-opt-record-file", planner.Stem(r.Source)+suffix) })
	}
	valueAfter{"-foptimization-record-passes=", "-opt-record-passes"}.apply(b)
	b.add(from, "-opt-record-format", format)
}

func timeTrace(b *builder) {
	a := b.Last("-ftime-trace", "-ftime-trace=")
	b.Has("-ftime-trace-granularity=", "-ftime-trace-verbose")
	final := !b.Target.Device && !(b.hostOf(options.OpenMP) && b.phase == job.Compile)
	if a == nil || !final && !b.Trait(trait.DeviceJobsAreTraced) {
		return
	}
	prefix, common := b.DumpDir()
	kept := b.Host.Model != 0 && b.Sees("-save-temps=") // and so named after their side
	if strings.HasSuffix(a.Value(), "/") || (kept || common && b.Host.Model != 0) && !b.Trait(trait.DeviceJobsAreTraced) {
		b.Unmodelled(a)
	}
	suffix, device, output := b.deviceSuffix(), b.Target.Device, b.Peek("-o").Value()
	if b.Target.Arch == "" {
		suffix = strings.TrimSuffix(suffix, "-")
	}
	if common && !device && kept {
		suffix = "-host-" + string(b.Target.Triple)
	}
	suffix += ".json"
	b.perFile(func(r *job.Request, w *planner.Words) {
		name := planner.WithExtension(r.Output().Name, suffix)
		if common {
			name = prefix + planner.Stem(r.Source) + suffix
		} else if device {
			name = path.Join(path.Dir(output), planner.Stem(r.Source)+suffix)
		}
		w.Add(a, "-ftime-trace="+cmp.Or(a.Value(), name))
	})
	lastOfEach{"-ftime-trace-granularity=", "-ftime-trace-verbose"}.apply(b)
}

func stackUsage(b *builder) {
	switch a, output := b.Last("-fstack-usage"), b.Peek("-o"); {
	case a == nil:
	case output != nil:
		b.add(a, "-stack-usage-file", planner.WithExtension(output.Value(), ".su"))
	default:
		b.perFile(func(r *job.Request, w *planner.Words) { w.Add(a, "-stack-usage-file", planner.Stem(r.Source)+".su") })
	}
}

func isProfiled(b *builder) bool {
	return !isNVPTX(b) && (!isAMDGPU(b) || b.Trait(trait.AMDGPUIsProfiled))
}

var profileRules = rules{step(instrumentation), step(coverage)}

func instrumentation(b *builder) {
	ir := b.Last("-fprofile-generate", "-fprofile-generate=", "-fno-profile-generate")
	source := b.Last("-fprofile-instr-generate", "-fprofile-instr-generate=", "-fno-profile-instr-generate")
	byIR, bySource := ir != nil && !strings.HasPrefix(ir.Name, "-fno-"), source != nil && !strings.HasPrefix(source.Name, "-fno-")
	if byIR && bySource {
		b.RefuseTogether(ir.Spelling(), source.Spelling())
	}
	if source.Is("-fprofile-instr-generate=") {
		b.add(source, "-fprofile-instrument-path="+source.Value())
	}
	if bySource {
		b.add(source, "-fprofile-instrument=clang")
	}
	if byIR {
		b.add(ir, "-fprofile-instrument=llvm")
	}
	if ir.Is("-fprofile-generate=") {
		b.add(ir, "-fprofile-instrument-path="+fact.RawProfile(ir))
	}
	mapping := b.Switch("-fcoverage-mapping", "-fno-coverage-mapping", false)
	if mapping.On && !bySource {
		b.RefuseWithout("-fcoverage-mapping", "-fprofile-instr-generate")
	}
	b.addOn(mapping, "-fcoverage-mapping")
	mcdc := b.Switch("-fcoverage-mcdc", "-fno-coverage-mcdc", false)
	if mcdc.On && !mapping.On {
		b.RefuseWithout("-fcoverage-mcdc", "-fcoverage-mapping")
	}
	b.addOn(mcdc, "-fcoverage-mcdc")
	if byIR || bySource {
		b.doubt("-fprofile-use", "-fprofile-instr-use", "-fcs-profile-generate", "-fprofile-continuous", "-fprofile-sample-use", "-ftemporal-profile")
	}
}

// coverage accepts gcov's options. Their only words are absolute paths, which describe the machine.
func coverage(b *builder) {
	b.Has("-coverage", "-ftest-coverage", "-fno-test-coverage", "-fprofile-arcs", "-fno-profile-arcs")
	if a := b.OneOf("-fprofile-update=", "atomic", "prefer-atomic", "single"); a.Value() != "single" {
		b.addIf(a, "-fprofile-update=atomic")
	}
	if b.Sees("-coverage", "-fprofile-arcs") {
		b.doubt("-fprofile-exclude-files=", "-fprofile-filter-files=")
	}
}

func callCounting(b *builder) {
	if a := b.Last("-pg"); isCPU(b) || b.Generic() {
		b.pass(a)
	}
}

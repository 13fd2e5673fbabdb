package cc1

import (
	"cmp"
	"strconv"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

var debugRules = rules{
	step(debugInformation),
	step(compressedDebugSections),
	prefixMap("-fdebug-prefix-map="),
	step(splitDebugFiles),
}

// supported reports whether the target can follow a debug option, and warns if
// not: PTX has room for little more than plain DWARF 2. A nil option is not.
func (b *builder) supported(a *options.Arg) bool {
	switch {
	case a == nil:
		return false
	case !isNVPTX(b) || b.Generic(), a.In(class.DebugLevel) && a.Name != "-gmodules":
		return true
	case a.Is("-g", "-ggdb", "-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-gcolumn-info"):
		return true
	}
	b.Log.Warnf("unsupported-target-opt", "debug information option '%s' is not supported for target '%s'", fact.Echo(a), b.Target.Triple)
	return false
}

// debugSwitch resolves a pair whose first option the target may not support.
func (b *builder) debugSwitch(on, off string, fallback bool) fact.Switch {
	s := b.Switch(on, off, fallback)
	if s.On && s.From != nil {
		s.On = b.supported(s.From)
	}
	return s
}

// debugFormat is the format of a job's debug information.
type debugFormat struct {
	fact.Debug
	debugger   *options.Arg // -glldb and its kind, if supported
	codeView   fact.Switch
	asked      int // the version of DWARF asked for, or 0 if there is no DWARF
	version    int // the version that the target emits
	versionArg *options.Arg
	fission    *options.Arg // the option that splits it off, if that takes effect
}

func (b *builder) debugFormat() debugFormat {
	d := debugFormat{Debug: b.Debug()}
	b.supported(d.From)
	if a := b.Debugger(); d.From != nil && b.supported(a) {
		d.debugger = a
	}
	d.asked, d.versionArg = b.DWARFVersion()
	dwarf := b.supported(d.versionArg)
	d.codeView.From = b.Last("-gcodeview")
	d.codeView.On = b.supported(d.codeView.From)
	if !dwarf && !d.codeView.On && d.Asked != fact.NoDebug {
		dwarf, d.codeView.On = !isMSVC(b), isMSVC(b)
	}
	if !dwarf {
		d.asked = 0
	}
	if d.version = d.asked; isNVPTX(b) && !b.Generic() {
		d.version = min(d.asked, 2)
	}
	if d.Level == fact.LineDirectives && !dwarf {
		d.Level = fact.NoDebug
	}
	d.fission = b.fission(d.Debug)
	return d
}

// fission returns the option that splits debug information off, if there is enough of it to split.
func (b *builder) fission(d fact.Debug) *options.Arg {
	mode, a := b.Fission()
	inlining := b.Enabled("-fsplit-dwarf-inlining", "-fno-split-dwarf-inlining", false)
	switch {
	case mode == fact.NoFission, d.From == nil && !b.in.IsIR(), !b.supported(a):
		return nil
	case d.From != nil && (d.Asked <= fact.LineDirectives || d.Asked == fact.LineTables && inlining):
		return nil
	}
	return a
}

// splitRefused reports whether the target turned down a request to split debug information.
func (b *builder) splitRefused() bool {
	mode, a := b.Fission()
	return mode != fact.NoFission && (b.Debug().From != nil || b.in.IsIR()) && !b.supported(a)
}

func debugInformation(b *builder) {
	d := b.debugFormat()
	b.addOn(b.debugSwitch("-fdebug-info-for-profiling", "-fno-debug-info-for-profiling", false), "-fdebug-info-for-profiling")
	strict := b.Switch("-gstrict-dwarf", "-gno-strict-dwarf", d.debugger.Is("-gdbx"))
	b.supported(b.Peek("-gstrict-dwarf"))
	b.addOn(strict, "-gstrict-dwarf")
	b.addOff(b.Switch("-gcolumn-info", "-gno-column-info", !d.codeView.On && !d.debugger.Is("-gsce", "-gdbx")), "-gno-column-info")
	if modules := b.debugSwitch("-gmodules", "-gno-modules", false); modules.On && d.Asked != fact.LineTables && d.Asked != fact.LineDirectives {
		b.add(modules.From, "-dwarf-ext-refs", "-fmodule-format=obj")
		d.Level = fact.FullDebug
	}
	b.only(!b.splitRefused(), changes{"-fsplit-dwarf-inlining", "-fno-split-dwarf-inlining"})
	embeddedSource(b, d)
	b.addOn(d.codeView, "-gcodeview")
	changes{"-gno-inline-line-tables", "-ginline-line-tables"}.apply(b)
	debugKind(b, d)
	b.addOn(b.debugSwitch("-fdebug-macro", "-fno-debug-macro", false), "-debug-info-macro")
	publicNames(b, d)
	b.addOn(b.debugSwitch("-gdwarf-aranges", "", d.debugger.Is("-gsce") && b.Trait(trait.SCEWantsAddressRanges)), "-mllvm", "-generate-arange-section")
	typeUnits(b)
	debugTemplates(b, d)
	dwarfWidth(b, d)
	b.Has("-grecord-command-line", "-gno-record-command-line")
	if d.Asked != fact.NoDebug {
		b.doubt("-gomit-", "-gno-structor-", "-gno-call-site-", "-gcodeview-", "-gno-codeview-")
	}
}

func debugKind(b *builder, d debugFormat) {
	if a := b.OptimizationRecord(); a != nil && d.Asked <= fact.LineDirectives {
		if d.From, d.Level = a, fact.LineTables; isNVPTX(b) && !b.Generic() && (d.Asked == fact.NoDebug || b.optimization.Enabled()) {
			d.Level = fact.LineDirectives
		}
	}
	standalone := b.Switch("-fstandalone-debug", "-fno-standalone-debug", d.debugger.Is("-glldb"))
	b.supported(b.Peek("-fstandalone-debug"))
	unused := b.Switch("-fno-eliminate-unused-debug-types", "-feliminate-unused-debug-types", false)
	switch {
	case d.Level == fact.NoDebug, isPortableHIP(b):
	case d.Level == fact.LineDirectives:
		b.add(d.From, "-debug-info-kind=line-directives-only")
	case d.Level == fact.LineTables:
		b.add(d.From, "-debug-info-kind=line-tables-only")
	case unused.On:
		b.words.AddFrom(present(d.From, unused.From), "-debug-info-kind=unused-types")
	case standalone.On:
		b.words.AddFrom(present(d.From, standalone.From), "-debug-info-kind=standalone")
	default:
		b.add(d.From, "-debug-info-kind=constructor")
	}
	if d.version > 0 {
		b.add(cmp.Or(d.versionArg, d.From), "-dwarf-version="+strconv.Itoa(d.version))
	}
}

func embeddedSource(b *builder, d debugFormat) {
	switch s := b.Switch("-gembed-source", "-gno-embed-source", false); {
	case !s.On:
	case d.asked < 5, d.version < 5 && d.versionArg == nil:
		b.RefuseWithout("-gembed-source", "-gdwarf-5")
	case d.version < 5:
		b.Log.Warnf("unsupported-target-opt", "debug information option '%s' is not supported; requires DWARF-5 but target '%s' only provides DWARF-%d", "-gembed-source", b.Target.Triple, d.version)
	default:
		b.pass(s.From)
	}
}

func publicNames(b *builder, d debugFormat) {
	a := b.Last("-ggnu-pubnames", "-gno-gnu-pubnames", "-gpubnames", "-gno-pubnames")
	switch {
	case d.fission == nil && !b.supported(a), a.Is("-gno-gnu-pubnames", "-gno-pubnames"):
	case a != nil:
		b.pass(a)
	case !d.debugger.Is("-glldb"):
		b.add(d.fission, "-ggnu-pubnames")
	}
}

func typeUnits(b *builder) {
	s := b.debugSwitch("-fdebug-types-section", "-fno-debug-types-section", false)
	if s.On && !isELF(b) {
		b.RefuseForTarget(s.From.Name)
	}
	b.addOn(s, "-mllvm", "-generate-type-units")
}

func debugTemplates(b *builder, d debugFormat) {
	sony := d.debugger.Is("-gsce")
	simple := b.debugSwitch("-gsimple-template-names", "-gno-simple-template-names", false)
	b.addOn(simple, "-gsimple-template-names=simple")
	b.supported(b.Peek("-gtemplate-alias", "-gno-template-alias"))
	b.addOn(b.debugSwitch("-gtemplate-alias", "-gno-template-alias", sony && d.asked >= 4 && b.Trait(trait.SCEWantsTemplateAliases)), "-gtemplate-alias")
	b.addOn(either(simple, fact.Switch{On: sony, From: d.debugger}), "-debug-forward-template-params")
	if sony {
		b.add(d.debugger, "-dwarf-explicit-import")
	}
}

func dwarfWidth(b *builder, d debugFormat) {
	a := b.Last("-gdwarf64", "-gdwarf32")
	switch {
	case !a.Is("-gdwarf64"):
	case d.version < 3:
		b.RefuseWithout("-gdwarf64", "DWARFv3 or greater")
	case !isELF(b):
		b.RefuseWithout("-gdwarf64", "ELF platforms")
	}
	b.pass(a)
}

func compressedDebugSections(b *builder) {
	if a := b.Last("-gz="); b.supported(a) {
		b.addIf(b.DebugCompression(), "--compress-debug-sections="+a.Value())
	}
}

func splitDebugFiles(b *builder) {
	a := b.fission(b.Debug())
	if a == nil || b.phase < job.Compile || isSPIRV(b) {
		return
	}
	name, single := b.splitDebugName(), a.Value() == string(fact.SingleFile)
	b.perFile(func(r *job.Request, w *planner.Words) {
		if single {
			w.Add(a, "-split-dwarf-file", r.Output().Name)
			return
		}
		file := name(r)
		w.Add(a, "-split-dwarf-file", file, "-split-dwarf-output", file)
	})
}

// splitDebugName returns a function that names a job's .dwo file.
func (b *builder) splitDebugName() func(*job.Request) string {
	suffix := ".dwo"
	if isHIPDevice(b) {
		suffix = "_" + b.Target.Arch + suffix
	}
	prefix, common := b.DumpDir()
	if output := b.Peek("-o"); !common && output != nil && b.Sees("-c") {
		if b.Trait(trait.SplitDWARFFollowsJobOutput) {
			return func(r *job.Request) string { return planner.WithExtension(r.Output().Name, suffix) }
		}
		return func(*job.Request) string { return planner.WithExtension(output.Value(), suffix) }
	}
	return func(r *job.Request) string { return prefix + planner.Stem(r.Source) + suffix }
}

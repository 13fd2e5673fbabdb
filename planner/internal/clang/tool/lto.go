package tool

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

const pluginOpt = "-plugin-opt="

func ltoOf(q *fact.Query) fact.LTOChoice { return fact.LTO(q.Session, q.Target, q.Args) }

// ltoOptions tells a linker how to generate code for the bitcode among its
// inputs. The order is Clang's.
func (b *builder) ltoOptions(linker string) {
	lto := ltoOf(b.Query)
	b.ltoPlugin(linker, lto.From)
	b.run.AddIf(b.Peek("-gdwarf-aranges"), pluginOpt+"-generate-arange-section")
	b.vectorLibrary()
	b.ltoLevel()
	b.run.AddIf(b.Peek("-gsplit-dwarf"), pluginOpt+"dwo_dir="+b.besideOutput("_", "dwo"))
	if lto.Mode == fact.ThinLTO {
		b.run.Add(lto.From, pluginOpt+"thinlto")
	}
	b.ltoMatrices(lto)
	b.ltoJobs()
	b.ltoSwitches(passSwitches[:])
	if a := b.Debugger(); a != nil {
		b.run.Add(a, pluginOpt+"-debugger-tune="+debugger(a))
	}
	b.ltoSwitches(sectionSwitches[:])
	b.ltoProfiles()
	b.ltoSwitches(threadSwitches[:])
	b.tlsDescriptors()
	b.ltoSwitches(metadataSwitches[:])
	b.ltoStatistics()
	b.addValue(pluginOpt+"-crash-diagnostics-dir=", b.Peek("-fcrash-diagnostics-dir="))
	b.branchAlignment()
	b.passRemarks(pluginOpt)
	b.remarksFile()
	b.outlining()
	b.compactRelocations()
	if b.Trait(trait.LTOTimesPasses) {
		b.run.AddIf(b.Peek("-ftime-report"), pluginOpt+"-time-passes")
	}
	if a := b.Last("-fthinlto-distributor="); a != nil {
		b.addValue("--thinlto-distributor=", a)
		b.handOnValues("--thinlto-distributor-arg=", "-Xthinlto-distributor=")
	}
}

// ltoPlugin loads LLVM into any linker but lld, which has options of its own instead.
func (b *builder) ltoPlugin(linker string, from *options.Arg) {
	flavour := b.Peek("-fuse-ld=").Value() == "lld" && b.Trait(trait.LLDFlavourNeedsNoPlugin)
	if !flavour && path.Base(linker) != "ld.lld" && planner.Stem(linker) != "ld.lld" {
		b.run.Add(from, "-plugin", "<clang>/bin/../lib/LLVMgold.so")
		return
	}
	if b.Trait(trait.HasFatLTO) {
		b.run.AddIf(winner(b.Query, "-ffat-lto-objects", "-fno-fat-lto-objects"), "--fat-lto-objects")
	}
	if a := b.Last("-flto-partitions="); a != nil {
		if n, err := strconv.Atoi(a.Value()); err != nil || n < 1 {
			b.RefuseInteger(a)
		}
		b.addValue("--lto-partitions=", a)
	} else if hasDefaultPartitions(b.Query) {
		b.add("--lto-partitions=" + defaultPartitions)
	}
}

func (b *builder) ltoLevel() {
	if cpu, from := b.linkCPU(); cpu != "" {
		b.run.Add(from, pluginOpt+"mcpu="+cpu)
	}
	o := b.Optimization()
	level := b.checkedLevel(o)
	b.run.AddIf(o.From, pluginOpt+"O"+level)
	if b.Target.Triple.IsAMDGPU() {
		b.run.AddIf(o.From, "--lto-CGO"+level)
	}
}

// checkedLevel returns the level that LTO is given.
func (b *builder) checkedLevel(o fact.Optimization) string {
	switch n, _ := strconv.Atoi(o.Level); {
	case n <= 3 || !b.Trait(trait.LTOChecksLevel):
		return linkLevel(o)
	case o.From.Is("-O4"):
		others := slices.DeleteFunc(slices.Clone(b.Args), func(a *options.Arg) bool { return a.Is("-O4") })
		return strconv.Itoa(fact.For(b.Session, b.Target, others).Optimization().Speed())
	}
	b.Log.Warnf("invalid-command-line-argument", "optimization level '%s' is not supported; using '-O3' instead", o.From)
	return "3"
}

// linkCPU returns the processor that a link is for, or "" if it is left open.
func (b *builder) linkCPU() (string, *options.Arg) {
	cpu, from := b.CPU()
	if cpu == "generic" && b.Target.Triple.IsNVPTX() {
		return "", nil
	}
	return cpu, from
}

// linkLevel returns the level for a linker, which knows only numbers.
func linkLevel(o fact.Optimization) string {
	if slices.Contains([]string{"4", "fast", "g", "s", "z"}, o.Level) {
		return strconv.Itoa(o.Speed())
	}
	return o.Level
}

// ltoMatrices has the link lower matrix types, where the compiler left that undone.
func (b *builder) ltoMatrices(lto fact.LTOChoice) {
	fat, unified := winner(b.Query, "-ffat-lto-objects", "-fno-fat-lto-objects"), winner(b.Query, "-funified-lto", "-fno-unified-lto")
	if lto.Mode == fact.ThinLTO || fat != nil || unified != nil {
		b.run.AddIf(b.Peek("-fenable-matrix"), pluginOpt+"-enable-matrix")
	}
}

func (b *builder) ltoJobs() {
	a := b.Last("-flto-jobs=")
	if a.Value() == "" {
		return
	}
	if _, err := strconv.ParseUint(a.Value(), 10, 32); err != nil && a.Value() != "all" {
		b.RefuseInteger(a)
	}
	b.addValue(pluginOpt+"jobs=", a)
}

// debugger returns the debugger that an option tunes for, or "".
func debugger(a *options.Arg) string {
	if strings.HasPrefix(a.Name, "-ggdb") {
		return "gdb"
	}
	if a.Is("-glldb", "-gsce", "-gdbx") {
		return strings.TrimPrefix(a.Name, "-g")
	}
	return ""
}

func (b *builder) sampleProfile() *options.Arg {
	if b.Peek("-fprofile-sample-use=", "-fprofile-sample-use", "-fno-profile-sample-use").Is("-fno-profile-sample-use") {
		return nil
	}
	return b.Peek("-fprofile-sample-use=")
}

// ltoProfiles names the profiles that LTO reads, or the one that its code writes.
func (b *builder) ltoProfiles() {
	b.addValue(pluginOpt+"sample-profile=", b.sampleProfile())
	generate := b.Peek("-fcs-profile-generate", "-fcs-profile-generate=", "-fno-profile-generate")
	use := b.Peek("-fprofile-use=", "-fprofile-instr-use", "-fprofile-instr-use=", "-fno-profile-instr-use")
	switch {
	case generate != nil && !generate.Is("-fno-profile-generate"):
		b.run.Add(generate, pluginOpt+"cs-profile-generate", pluginOpt+"cs-profile-path="+fact.RawProfile(generate))
	case use != nil && !use.Is("-fno-profile-instr-use"):
		b.run.Add(use, pluginOpt+"cs-profile-path="+cmp.Or(use.Value(), "default.profdata"))
	}
}

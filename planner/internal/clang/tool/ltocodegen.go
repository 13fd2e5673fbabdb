package tool

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// An ltoSwitch is a pair such as -ffoo and -fno-foo, and what LTO is told when
// either wins.
type ltoSwitch struct {
	name     string // without "-f"
	on, off  string // "" if it is told nothing
	releases release.Set
}

// The switches, in the groups in which they stand among the other words.
var (
	passSwitches = [...]ltoSwitch{
		{"slp-vectorize", "-vectorize-slp=1", "-vectorize-slp=0", trait.LTOTakesSLPVectorize},
		{"global-isel", "-global-isel=1", "-global-isel=0", release.Every},
	}
	sectionSwitches = [...]ltoSwitch{
		{"function-sections", "-function-sections=1", "-function-sections=0", release.Every},
		{"data-sections", "-data-sections=1", "-data-sections=0", release.Every},
		{"split-machine-functions", "-split-machine-functions", "", release.Every},
		{"partition-static-data-sections", "-partition-static-data-sections", "", release.Every},
	}
	threadSwitches = [...]ltoSwitch{
		{"jmc", "-enable-jmc-instrument", "", release.Every},
		{"emulated-tls", "-emulated-tls", "", release.Every},
	}
	metadataSwitches = [...]ltoSwitch{
		{"stack-size-section", "-stack-size-section", "", release.Every},
		{"experimental-call-graph-section", "-call-graph-section", "", release.Every},
	}
)

func (b *builder) ltoSwitches(switches []ltoSwitch) {
	for _, s := range switches {
		a, word := b.Peek("-f"+s.name, "-fno-"+s.name), s.off
		if a.Is("-f" + s.name) {
			word = s.on
		}
		if word != "" && b.Trait(s.releases) {
			b.run.AddIf(a, pluginOpt+word)
		}
	}
}

// vectorLibraries gives LLVM's name for each value of -fveclib=.
var vectorLibraries = [...]struct {
	option, llvm string
	releases     release.Set
}{
	{"Accelerate", "Accelerate", release.Every},
	{"AMDLIBM", "AMDLIBM", trait.LTONamesLibmvecPlainly},
	{"ArmPL", "ArmPL", trait.LTOTakesArmPL},
	{"Darwin_libsystem_m", "Darwin_libsystem_m", release.Every},
	{"libmvec", "LIBMVEC", trait.LTONamesLibmvecPlainly},
	{"LIBMVEC", "LIBMVEC-X86", ^trait.LTONamesLibmvecPlainly},
	{"MASSV", "MASSV", release.Every},
	{"none", "none", release.Every},
	{"SLEEF", "sleefgnuabi", release.Every},
	{"SVML", "SVML", release.Every},
}

func (b *builder) vectorLibrary() {
	a := b.Peek("-fveclib=")
	for _, lib := range vectorLibraries {
		if lib.option == a.Value() && b.Trait(lib.releases) {
			b.run.Add(a, pluginOpt+"-vector-library="+lib.llvm)
		}
	}
}

func (b *builder) tlsDescriptors() {
	dialect := b.Peek("-mtls-dialect=")
	switch t := b.Target.Triple; {
	case dialect != nil && !t.IsX86():
		b.RefuseForTarget(dialect.Spelling())
	case dialect.Value() == "gnu2":
		b.run.Add(dialect, pluginOpt+"-enable-tlsdesc")
	case t.IsAArch64() && b.Trait(trait.LTOEnablesAArch64TLSDescriptors):
		b.add(pluginOpt + "-enable-tlsdesc")
	}
}

func (b *builder) branchAlignment() {
	b.run.AddIf(b.Peek("-mbranches-within-32B-boundaries"), pluginOpt+"-x86-branches-within-32B-boundaries")
	if a := b.Peek("-malign-branch-boundary="); a != nil {
		if n, _ := strconv.Atoi(a.Value()); n < 16 || n&(n-1) != 0 {
			b.Log.Errorf("invalid argument '%s' to -malign-branch-boundary=", a.Value()).Notef("it takes a power of two, 16 or more")
		}
		b.addValue(pluginOpt+"-x86-align-branch-boundary=", a)
	}
	if a := b.Peek("-malign-branch="); a != nil {
		b.run.Add(a, pluginOpt+"-x86-align-branch="+strings.Join(a.Values, "+"))
	}
	b.addValue(pluginOpt+"-x86-pad-max-prefix-size=", b.Peek("-mpad-max-prefix-size="))
}

func (b *builder) outlining() {
	switch a, t := b.Peek("-moutline", "-mno-outline"), b.Target.Triple; {
	case !a.Is("-moutline"):
		b.run.AddIf(a, pluginOpt+"-enable-machine-outliner=never")
	case t.IsAArch64(), t.IsX86() && b.Trait(trait.LTOOutlinesOnX86):
		b.run.Add(a, pluginOpt+"-enable-machine-outliner")
	default:
		b.Log.Warnf("option-ignored", "'%s' does not support '-moutline'; flag ignored", t.Arch())
	}
	generate, use := b.Peek("-fcodegen-data-generate="), b.Peek("-fcodegen-data-use=")
	if generate != nil && use != nil {
		b.RefuseTogether(fact.Echo(generate), fact.Echo(use))
	}
	b.run.AddIf(generate, pluginOpt+"-codegen-data-generate")
	b.addValue(pluginOpt+"-codegen-data-use-path=", use)
}

func (b *builder) compactRelocations() {
	var last *options.Arg
	for a := range b.Args.All("-Wa,", "-Xassembler") {
		for _, value := range a.Values {
			switch value {
			case "--crel":
				last = a
			case "--no-crel":
				last = nil
			}
		}
	}
	b.run.AddIf(last, pluginOpt+"-crel")
}

package cc1

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

func staticDefine(b *builder) {
	// An OpenMP image is always a shared object.
	shared := b.DeviceOf(options.OpenMP) && (isCPU(b) || isAMDOpenMP(b) && b.Trait(trait.OpenMPActsAsHIPOnAMD))
	b.only(!shared, becomes{"-static", "", "-static-define"})
}

func relocationModel(b *builder) {
	pic := b.PIC()
	b.add(pic.From, "-mrelocation-model", pic.Model())
	if pic.Level > 0 {
		b.add(pic.From, "-pic-level", strconv.Itoa(pic.Level))
	}
	if pic.Executable {
		b.add(pic.From, "-pic-is-pie")
	}
	if s := b.Switch("-fsemantic-interposition", "-fno-semantic-interposition", false); pic.Level > 0 && !pic.Executable && isELF(b) {
		b.addOn(s, "-fsemantic-interposition")
	}
}

func framePointer(b *builder) {
	profiled := b.Peek("-pg")
	keep := b.Switch("-fno-omit-frame-pointer", "-fomit-frame-pointer", keepsFramePointer(b))
	if keep.From == nil && !keep.On {
		keep.From = b.optimization.From
	}
	if profiled != nil && !b.Sees("-mfentry") && !keep.On {
		b.RefuseTogether("-fomit-frame-pointer", "-pg")
	}
	switch leaf := b.Switch("-momit-leaf-frame-pointer", "-mno-omit-leaf-frame-pointer", isAArch64(b)); {
	case !keep.On:
		b.add(keep.From, "-mframe-pointer=none")
	case !leaf.On:
		b.words.AddFrom(present(keep.From, leaf.From), "-mframe-pointer=all")
	case b.Trait(trait.LeafFunctionsMayUseFrameRegister):
		b.words.AddFrom(present(keep.From, leaf.From), "-mframe-pointer=non-leaf-no-reserve")
	default:
		b.words.AddFrom(present(keep.From, leaf.From), "-mframe-pointer=non-leaf")
	}
}

func keepsFramePointer(b *builder) bool {
	// The default follows the triple that the job is listed under, even for amdgcnspirv.
	switch {
	case b.Sees("-pg") && !b.Sees("-mfentry"), isAArch64(b), isNVPTX(b), b.kind.target.Triple.IsSPIRV():
		return true
	case isMSVC(b):
		return false
	}
	return !b.optimization.Enabled()
}

func aliasing(b *builder) {
	s := b.Switch("-fstrict-aliasing", "-fno-strict-aliasing", !(b.followsMSVC() && b.Trait(trait.MSVCRelaxesAliasing)))
	if o := b.optimization; o.Fast() && (s.From == nil || s.From.Index < o.From.Index) {
		return
	}
	b.addOff(s, "-relaxed-aliasing")
}

// integratedAssembler reports whether Clang assembles for the target itself.
func integratedAssembler(b *builder) fact.Switch {
	s := b.Switch("-fintegrated-as", "-fno-integrated-as", true)
	switch {
	case isNVPTX(b) && (!b.Generic() || s.From == nil), b.DeviceOf(options.CUDA):
		return fact.Switch{}
	case isSPIRV(b) && !fact.IsAMD(b.Target.Triple):
		return fact.Switch{On: true}
	}
	return s
}

func assemblyStyle(b *builder) {
	b.addOff(b.Switch("-fverbose-asm", "-fno-verbose-asm", !isNVPTX(b) || !b.Generic()), "-fno-verbose-asm")
	b.addOff(integratedAssembler(b), "-no-integrated-as")
	b.only(isMSVC(b) && b.Trait(trait.MSVCVolatileByDefault), always{"-fms-volatile"})
}

func procedureLinkage(b *builder) {
	b.only(isX86(b) || isAArch64(b) || b.Trait(trait.NoPLTReachesEveryTarget), changes{"-fno-plt", "-fplt"})
}

func (b *builder) freestanding() fact.Switch { return b.Switch("-ffreestanding", "-fhosted", false) }

func freestanding(b *builder) {
	if b.Sees("-ffreestanding") && b.Args.Enabled("-fsycl", "-fno-sycl", false) && b.Trait(trait.SYCLHasHostSide) {
		b.RefuseTogether("-ffreestanding", "-fsycl")
	}
	b.addOn(b.freestanding(), "-ffreestanding")
}

func unwindTables(b *builder) {
	byDefault := isCPU(b) || isAMDGPU(b) && b.Trait(trait.AMDGPUHasUnwindTables)
	byDefault = (byDefault || b.sanitizers.WalksStack) && !b.freestanding().On
	async := b.Switch("-fasynchronous-unwind-tables", "-fno-asynchronous-unwind-tables", byDefault)
	sync := b.Switch("-funwind-tables", "-fno-unwind-tables", false)
	if async.On {
		b.add(async.From, "-funwind-tables=2")
	} else {
		b.addOn(sync, "-funwind-tables=1")
	}
}

func convergence(b *builder) {
	if b.Trait(trait.ConvergenceCanBeTurnedOff) {
		b.pass(b.Last("-fconvergent-functions", "-fno-convergent-functions"))
	} else {
		changes{"-fconvergent-functions", "-fno-convergent-functions"}.apply(b)
	}
}

func visibility(b *builder) {
	switch a := b.Last("-fvisibility=", "-fvisibility-ms-compat"); {
	case a.Is("-fvisibility-ms-compat"):
		b.add(a, "-fvisibility=hidden", "-ftype-visibility=default")
	case a != nil:
		b.pass(a)
	case b.DeviceOf(options.OpenMP):
		b.add(nil, "-fvisibility=protected")
	}
}

var hardeningRules = rules{
	last{"-fstrict-flex-arrays="},
	when{hasStack, step(stackProtector)},
	when{probesStack, changes{"-fstack-clash-protection", "-fno-stack-clash-protection"}},
	step(automaticVariables),
}

func hasStack(b *builder) bool { return !isNVPTX(b) }

func probesStack(b *builder) bool {
	return isCPU(b) && b.Target.Triple.IsLinux() && (!isAArch64(b) || b.Trait(trait.AArch64GuardsItsStacks))
}

// stackProtectors stand in the order of their levels.
var stackProtectors = []string{"-fno-stack-protector", "-fstack-protector", "-fstack-protector-strong", "-fstack-protector-all"}

func stackProtector(b *builder) {
	a := b.Last(stackProtectors...)
	level := slices.IndexFunc(stackProtectors, func(name string) bool { return a.Is(name) })
	if level > 0 {
		b.add(a, "-stack-protector", strconv.Itoa(level))
	}
	const bufferSize = "ssp-buffer-size="
	for a := range b.Where(func(a *options.Arg) bool { return a.Name == "--param" && strings.HasPrefix(a.Value(), bufferSize) }) {
		if level > 0 {
			b.add(a, "-stack-protector-buffer-size", a.Value()[len(bufferSize):])
		}
	}
}

func automaticVariables(b *builder) {
	if a := b.OneOf("-ftrivial-auto-var-init=", "uninitialized", "zero", "pattern"); a != nil {
		b.pass(a)
		b.doubt("-ftrivial-auto-var-init-")
	}
}

func blockSections(b *builder) {
	switch a := b.Peek("-fbasic-block-sections="); {
	case a.Value() != "all" && a.Value() != "none":
	case isX86(b):
		b.pass(b.Last(a.Name))
	case isNVPTX(b), a.Value() == "none":
		b.Has(a.Name)
	case !isAArch64(b):
		b.RefuseForTarget(b.Last(a.Name).String())
	}
}

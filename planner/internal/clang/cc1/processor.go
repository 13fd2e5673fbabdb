package cc1

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// processorRules describe the machine that code is generated for.
var processorRules = rules{
	step(codeModel),
	when{isAArch64, within{trait.AArch64UsesTLSDescriptors, always{"-enable-tlsdesc"}}},
	step(threadLocalDialect),
	step(processor),
	when{isX86, rules{
		becomes{"-mno-red-zone", "-mred-zone", "-disable-red-zone"},
		step(assemblySyntax),
		step(tuning),
	}},
	when{isAArch64, rules{step(alignmentWarning), always{"-target-abi", "aapcs"}, step(branchProtection), step(tuning)}},
	when{isPPC, rules{step(tuning), always{"-mfloat-abi", "hard", "-target-abi", "elfv2"}}},
}

func processor(b *builder) {
	b.overlook("-march=", "-mcpu=")
	if cpu, from := b.CPU(); cpu != "" {
		b.addOn(fact.Switch{On: b.HandsOnWholeID(), From: from}, "-target-cpu", b.Target.ID.String())
		b.add(from, "-target-cpu", cpu)
	}
	for _, f := range b.Features() {
		b.words.AddFrom(f.From, "-target-feature", f.Text)
	}
}

func tuning(b *builder) {
	if cpu, from := b.Tuning(); from != nil {
		b.add(from, "-tune-cpu", cpu)
	}
}

func assemblySyntax(b *builder) {
	a := b.OneOf("-masm=", "intel", "att")
	b.addIf(a, "-mllvm", "-x86-asm-syntax="+a.Value(), "-inline-asm="+a.Value())
}

func threadLocalDialect(b *builder) {
	switch a := b.Last("-mtls-dialect="); {
	case a == nil:
	case !isX86(b):
		b.RefuseForTarget(a.Name)
	case a.Value() == "gnu2":
		b.add(a, "-enable-tlsdesc")
	case a.Value() != "gnu":
		b.Log.Errorf("unsupported argument '%s' to option '%s' for target '%s'", a.Value(), a.Name, b.Target.Triple)
	}
}

func codeModel(b *builder) {
	a := b.Last("-mcmodel=")
	if a == nil {
		return
	}
	model := a.Value()
	known := []string{"small", "medium", "large"}
	switch {
	case isX86(b) && !b.Trait(trait.X86RefusesTinyModel):
		known = append(known, "kernel", "tiny")
	case isX86(b):
		known = append(known, "kernel")
	case isAArch64(b):
		known = []string{"tiny", "small", "large"}
	}
	if isCPU(b) && !slices.Contains(known, model) {
		b.Log.Errorf("unsupported argument '%s' to option '-mcmodel=' for target '%s'", model, b.Target.Triple)
	}
	if isAArch64(b) && model == "large" && b.PIC().Level > 0 {
		b.RefuseWithout(a.String(), "-fno-pic")
	}
	b.pass(a)
	if isX86(b) && (model == "medium" || model == "large") && b.Trait(trait.HasLargeDataThreshold) {
		threshold, fallback := b.Last("-mlarge-data-threshold="), "65536"
		if model == "large" {
			fallback = "0"
		}
		b.add(cmp.Or(threshold, a), "-mlarge-data-threshold="+cmp.Or(threshold.Value(), fallback))
	}
}

func alignmentWarning(b *builder) { b.addIf(b.StrictAlignment(), "-Wunaligned-access") }

func branchProtection(b *builder) {
	switch a := b.Peek("-mbranch-protection="); a.Value() {
	case "standard":
		b.Has(a.Name)
		b.add(a, "-msign-return-address=non-leaf", "-msign-return-address-key=a_key", "-mbranch-target-enforce")
		b.addOn(fact.Switch{On: b.Trait(trait.AArch64GuardsItsStacks), From: a}, "-mguarded-control-stack")
	case "none":
		b.Has(a.Name)
		b.add(a, "-msign-return-address=none")
	}
}

// aarch64Runtime says which helpers of the compiler's runtime library code may call.
func aarch64Runtime(b *builder) {
	if !isAArch64(b) && b.Host.Triple.IsAArch64() {
		if a := b.Last("-moutline-atomics", "-mno-outline-atomics"); a != nil {
			b.Ignore(a, "'%s' does not support '%s'; flag ignored", b.Target.Triple.Arch(), a)
		}
	}
	if !isAArch64(b) {
		return // the long tail knows what other targets say to these options
	}
	library := b.Last("-rtlib=")
	own := strings.HasPrefix(library.Value(), "compiler-rt")
	switch s := b.Switch("-moutline-atomics", "-mno-outline-atomics", own); {
	case s.On:
		b.add(cmp.Or(s.From, library), "-target-feature", "+outline-atomics")
	case s.From != nil:
		b.add(s.From, "-target-feature", "-outline-atomics")
	}
	if a := b.Last("-mno-fmv"); a != nil || !own {
		b.add(a, "-target-feature", "-fmv")
	}
}

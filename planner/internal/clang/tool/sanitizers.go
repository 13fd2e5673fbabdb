package tool

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// sanitizerRuntimes adds what the sanitizers' runtimes need from the link. The
// archives themselves lie inside Clang's installation, and are left out.
func (b *builder) sanitizerRuntimes() {
	s := b.Sanitizers()
	if b.Target.Triple.IsGPU() {
		s.On = s.Named & (fact.Address | fact.UndefinedChecks) // linked even if the processor cannot make the checks
	}
	exports, stats := b.exportingRuntime(s), winner(b.Query, "-fsanitize-stats", "-fno-sanitize-stats")
	linked := b.Enabled("-fsanitize-link-runtime", "-fno-sanitize-link-runtime", true)
	if !linked || b.Sees("-r") && b.Trait(trait.PartialLinkOmitsSanitizers) {
		return
	}
	if b.Sees("-shared") { // the program that loads a library brings the runtimes
		b.run.AddIf(stats, "--export-dynamic")
		return
	}
	if s.On.Has(fact.Fuzzer) {
		b.cxxLibrary()
	}
	if s.On.Has(fact.SafeStack) {
		b.run.AddFrom(s.From, "-u", "__safestack_init")
	}
	b.run.AddIf(stats, "-u", "__sanitizer_stats_register")
	b.run.AddIf(cmp.Or(exports, stats, winner(b.Query, "-fsanitize-cfi-cross-dso", "-fno-sanitize-cfi-cross-dso")), "--export-dynamic")
}

// exportingRuntime returns the option, or nil, whose runtime is linked statically
// and has no list of its symbols, so that the program must export all of them.
func (b *builder) exportingRuntime(s fact.Sanitizers) *options.Arg {
	shared := b.Enabled("-shared-libsan", "-static-libsan", false) && !s.On.Has(fact.Memory|fact.DataFlow)
	switch {
	case s.On.Has(fact.SafeStack), s.On.Has(fact.Leak) && !s.On.Has(fact.Address|fact.HWAddress):
		return s.From.Last("-fsanitize=")
	case shared, b.Target.Triple.IsX86() && b.Trait(trait.SanitizersHaveSymbolLists):
		return nil
	case s.On&^s.Trap != 0:
		return s.From.Last("-fsanitize=")
	}
	return cmp.Or(b.Peek("-fsanitize-coverage="), winner(b.Query, "-fmemory-profile", "-fno-memory-profile"), b.Peek("-fmemory-profile="))
}

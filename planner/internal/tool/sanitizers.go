package tool

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/fact"
)

// sanitizerRuntimes adds what the sanitizers' runtimes need from the link. The
// archives themselves lie inside Clang's installation, and are left out.
func (b *builder) sanitizerRuntimes() {
	s := b.Sanitizers()
	var last *options.Arg
	if len(s.From) > 0 {
		last = s.From[len(s.From)-1]
	}
	sharedRuntime := b.Switch("-shared-libsan", "-static-libsan", false).On
	if !b.Enabled("-fsanitize-link-runtime", "-fno-sanitize-link-runtime", true) || b.Args.Has("-shared") {
		return
	}
	var exports *options.Arg // the option whose runtime must export its symbols
	switch needed := s.On &^ s.Trap; {
	case s.On.Has(fact.SafeStack):
		b.run.Add(last, "-u", "__safestack_init")
		exports = last
	case s.On.Has(fact.Leak) && !s.On.Has(fact.Address|fact.HWAddress):
		exports = last
	case sharedRuntime, b.Target.Triple.IsX86() && b.Trait(release.SanitizersHaveSymbolLists):
	case needed != 0:
		exports = last
	default:
		exports = cmp.Or(b.Args.Last("-fsanitize-coverage="), winner(b.Args, "-fmemory-profile", "-fno-memory-profile"), b.Args.Last("-fmemory-profile="))
	}
	if stats := winner(b.Args, "-fsanitize-stats", "-fno-sanitize-stats"); stats != nil {
		b.run.Add(stats, "-u", "__sanitizer_stats_register")
		exports = stats
	}
	if s.On.Has(fact.Fuzzer) && !b.Args.Has("-nostdlib++") {
		b.cxxLibrary()
	}
	b.addIf(cmp.Or(exports, winner(b.Args, "-fsanitize-cfi-cross-dso", "-fno-sanitize-cfi-cross-dso")), "--export-dynamic")
}

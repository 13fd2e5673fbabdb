package cc1

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// sanitizerWords lists what the sanitizers imply, after the lists of checks.
// A row looks at those that were named unless it says otherwise, as Clang does
// even for one that was turned off again.
var sanitizerWords = [...]struct {
	named, unnamed, on fact.SanitizerSet
	words              []string
	off                string // the option that undoes the row's one word, if any
}{
	{named: fact.Memory, words: []string{"-fsanitize-memory-use-after-dtor"}},
	{unnamed: fact.Memory, words: []string{"-fno-sanitize-memory-param-retval"}},
	{named: fact.Address, words: []string{"-fsanitize-address-use-after-scope"}, off: "-fno-sanitize-address-use-after-scope"},
	{named: fact.Address, words: []string{"-fsanitize-address-globals-dead-stripping"}, off: "-fno-sanitize-address-globals-dead-stripping"},
	{unnamed: fact.Address, words: []string{"-fno-sanitize-address-use-odr-indicator"}},
	{on: fact.PointerCompare, words: []string{"-mllvm", "-asan-detect-invalid-pointer-cmp"}},
	{on: fact.PointerSubtract, words: []string{"-mllvm", "-asan-detect-invalid-pointer-sub"}},
	{named: fact.HWAddress, words: []string{"-default-function-attr", "hwasan-abi=interceptor"}},
	{on: fact.HWAddress, words: []string{"-target-feature", "+tagged-globals"}},
	{on: fact.Address | fact.Memory, words: []string{"-fno-assume-sane-operator-new"}},
	{on: fact.FuzzerNoLink, words: []string{
		"-fno-builtin-bcmp", "-fno-builtin-memcmp", "-fno-builtin-strncmp", "-fno-builtin-strcmp", "-fno-builtin-strncasecmp",
		"-fno-builtin-strcasecmp", "-fno-builtin-strstr", "-fno-builtin-strcasestr", "-fno-builtin-memmem",
	}},
}

func sanitizers(b *builder) {
	s := b.sanitizers
	b.only(!isNVPTX(b), step(sanitizerCoverage))
	b.only(s.On != 0, step(sanitizerChecks))
	if len(s.From) > 0 {
		b.Has("-fsanitize-link-c++-runtime", "-fno-sanitize-link-c++-runtime") // these choose among words that are left out
		b.doubt("-fsanitize-", "-fno-sanitize-")
	}
}

func sanitizerChecks(b *builder) {
	s := b.sanitizers
	list := func(flag string, set fact.SanitizerSet) {
		if set != 0 {
			b.words.AddFrom(s.From, flag+set.String())
		}
	}
	list("-fsanitize=", s.On)
	list("-fsanitize-recover=", s.Recover)
	list("-fsanitize-trap=", s.Trap)
	list("-fsanitize-merge=", s.Merge)
	for _, row := range sanitizerWords {
		wanted := row.off == "" || b.Enabled(row.words[0], row.off, true)
		if wanted && (s.Named.Has(row.named) || s.On.Has(row.on) || (^s.Named).Has(row.unnamed)) {
			b.words.AddFrom(s.From, row.words...)
		}
	}
	b.only(s.Named.Has(fact.Address), last{"-fsanitize-address-use-after-return="})
	b.only(s.Named.Has(fact.Memory), step(originTracking))
}

func originTracking(b *builder) {
	if a := b.Last("-fsanitize-memory-track-origins=", "-fno-sanitize-memory-track-origins"); a.Value() != "" && a.Value() != "0" {
		b.pass(a)
	}
}

// coverageKinds lists the values of -fsanitize-coverage=, in the order of their words.
var coverageKinds = [...]struct {
	name, word string
	implies    string // the granularity that it needs if none is named
}{
	{"func", "type=1", ""},
	{"bb", "type=2", ""},
	{"edge", "type=3", ""},
	{"indirect-calls", "indirect-calls", ""},
	{"trace-cmp", "trace-cmp", ""},
	{"trace-div", "trace-div", ""},
	{"trace-gep", "trace-gep", ""},
	{"trace-pc", "trace-pc", "edge"},
	{"trace-pc-guard", "trace-pc-guard", "edge"},
	{"inline-8bit-counters", "inline-8bit-counters", "edge"},
	{"inline-bool-flag", "inline-bool-flag", "edge"},
	{"pc-table", "pc-table", ""},
	{"no-prune", "no-prune", ""},
	{"stack-depth", "stack-depth", "func"},
}

// coverageNames returns what the options and the fuzzer ask for, and the arguments that do.
func coverageNames(b *builder) (names []string, from options.Args) {
	if b.sanitizers.On.Has(fact.FuzzerNoLink) {
		names, from = []string{"indirect-calls", "trace-cmp", "inline-8bit-counters", "pc-table"}, slices.Clone(b.sanitizers.From)
		if b.Target.Triple.IsLinux() {
			names = append(names, "stack-depth")
		}
	}
	sifted := b.Target.Device && b.Trait(trait.AMDGPUSiftsSanitizers) || b.Trait(trait.AMDGPUHasUndefinedChecks)
	for a := range b.All("-fsanitize-coverage=") {
		names, from = append(names, a.Values...), append(from, a)
		if fact.IsAMD(b.Target.Triple) && sifted {
			b.IgnoreForTarget(a)
		}
	}
	return names, from
}

func sanitizerCoverage(b *builder) {
	names, from := coverageNames(b)
	if len(names) == 0 {
		return
	}
	granular := slices.ContainsFunc(names, func(name string) bool { return name == "func" || name == "bb" || name == "edge" })
	var known, implied []string
	for _, kind := range coverageKinds {
		if known = append(known, kind.name); kind.implies != "" && slices.Contains(names, kind.name) {
			implied = append(implied, kind.implies)
		}
	}
	// Clang has warnings for a granularity that nothing records.
	if len(implied) == 0 || slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		b.Unmodelled(from[len(from)-1])
	}
	for _, kind := range coverageKinds {
		if slices.Contains(names, kind.name) || !granular && slices.Contains(implied, kind.name) {
			b.words.AddFrom(from, "-fsanitize-coverage-"+kind.word)
		}
	}
	b.doubt("-fno-sanitize-coverage=", "-fsanitize-coverage-")
}

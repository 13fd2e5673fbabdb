package cc1

import "github.com/offdrv/offdrv/planner/internal/fact"

// sanitizerWords lists what the sanitizers imply, after the lists of checks.
// A row looks at those that were named unless it says otherwise, as Clang does
// even for one that was turned off again.
var sanitizerWords = [...]struct {
	named, unnamed, on fact.SanitizerSet
	words              []string
}{
	{named: fact.Memory, words: []string{"-fsanitize-memory-use-after-dtor"}},
	{unnamed: fact.Memory, words: []string{"-fno-sanitize-memory-param-retval"}},
	{named: fact.Address, words: []string{"-fsanitize-address-use-after-scope", "-fsanitize-address-globals-dead-stripping"}},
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
	if len(s.From) > 0 {
		b.doubt("-fsanitize-", "-fno-sanitize-")
	}
	if s.On.Has(fact.FuzzerNoLink) {
		b.words.AddFrom(s.From, "-fsanitize-coverage-type=1", "-fsanitize-coverage-type=3", "-fsanitize-coverage-indirect-calls",
			"-fsanitize-coverage-trace-cmp", "-fsanitize-coverage-inline-8bit-counters", "-fsanitize-coverage-pc-table")
		if b.Target.Triple.IsLinux() {
			b.words.AddFrom(s.From, "-fsanitize-coverage-stack-depth")
		}
	}
	if s.On == 0 {
		return
	}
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
		if s.Named.Has(row.named) || s.On.Has(row.on) || (^s.Named).Has(row.unnamed) {
			b.words.AddFrom(s.From, row.words...)
		}
	}
}

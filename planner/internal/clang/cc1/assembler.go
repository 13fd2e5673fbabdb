package cc1

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// assemblerRules is a -cc1as line from left to right.
var assemblerRules = rules{
	always{"-cc1as"},
	step(codeObjectVersion),
	step(assemblerTarget),
	step(processor),
	everyIn(class.Include),
	when{isHandWritten, prefixMap("-fdebug-prefix-map=")},
	step(assemblerDebugInformation),
	step(compressedDebugSections),
	step(assemblerRelocationModel),
	step(assemblerOptions),
	every{"-mllvm"},
	step(func(b *builder) { b.overlook("-MD", "-MMD", "-MF", "-MT", "-MQ") }),
	step(assemblerLongTail),
	step(assemblerFiles),
}

// isHandWritten reports whether the assembly is the source. What the compiler
// wrote holds its debug information already.
func isHandWritten(b *builder) bool {
	return b.source == options.Assembly || b.source == options.AssemblyWithCPP
}

func assemblerTarget(b *builder) {
	b.add(b.tripleArg(), "-triple", string(fact.Versioned(b.Target.Triple, b.Release)))
	b.add(nil, "-filetype", "obj")
}

func assemblerDebugInformation(b *builder) {
	if d := b.Debug(); d.Asked != fact.NoDebug && isHandWritten(b) && !b.Has("-gcodeview") {
		b.add(d.From, "-debug-info-kind=constructor")
	}
	version, from := b.DWARFVersion()
	b.add(from, "-dwarf-version="+strconv.Itoa(version))
	dwarfWidth(b, debugFormat{version: version})
}

func assemblerRelocationModel(b *builder) {
	pic := b.PIC()
	b.add(pic.From, "-mrelocation-model", pic.Model())
}

func assemblerFiles(b *builder) {
	mode, split := b.Fission()
	name := b.splitDebugName()
	b.perFile(func(r *job.Request, w *planner.Words) {
		w.Add(r.Output().Arg, "-o", r.Output().Name)
		if mode == fact.SplitFile {
			w.Add(split, "-split-dwarf-output", name(r))
		}
		w.Add(r.Inputs[0].Arg, r.Inputs[0].Name)
	})
}

// assemblerOptionsInCompiler serves a compiler job that also assembles.
func assemblerOptionsInCompiler(b *builder) {
	b.only(b.out == options.Object, step(assemblerOptions))
	if b.out == options.LTOBitcode {
		b.Has("-Wa,", "-Xassembler")
	}
}

// assemblerWords says what the GNU assembler's options become.
var assemblerWords = [...]struct{ written, becomes string }{
	{"--noexecstack", "-mnoexecstack"},
	{"--fatal-warnings", "-massembler-fatal-warnings"},
	{"--no-warn", "-massembler-no-warn"},
	{"-W", "-massembler-no-warn"},
	{"-mrelax-relocations=no", "-mrelax-relocations=no"},
	{"-L", "-msave-temp-labels"},
	{"--compress-debug-sections", "--compress-debug-sections"},
	{"--compress-debug-sections=zlib", "--compress-debug-sections=zlib"},
	{"--compress-debug-sections=zstd", "--compress-debug-sections=zstd"},
	{"--compress-debug-sections=none", "--compress-debug-sections=none"},
}

func assemblerOptions(b *builder) {
	if b.followsMSVC() && b.Trait(trait.MSVCObjectsLinkIncrementally) {
		b.add(nil, "-mincremental-linker-compatible")
	}
	for a := range b.All("-Wa,", "-Xassembler") {
		for i, value := range a.Values {
			if strings.HasPrefix(value, "-I") || i > 0 && a.Values[i-1] == "-I" {
				b.add(a, value)
			} else {
				assemblerOption(b, a, value)
			}
		}
	}
}

func assemblerOption(b *builder, a *options.Arg, value string) {
	for _, row := range assemblerWords {
		if row.written == value {
			b.add(a, row.becomes)
			return
		}
	}
	b.Unmodelled(a)
	b.add(a, value)
}

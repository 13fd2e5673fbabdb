package cc1

import (
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// action says what the job is to produce.
func action(b *builder) {
	switch b.out {
	case options.Dependencies:
		b.add(b.Peek("-M", "-MM"), "-Eonly")
	case options.Nothing:
		b.add(b.Peek("-fsyntax-only"), "-fsyntax-only")
	case options.PrecompiledHeader:
		b.add(nil, "-emit-pch")
	case options.IR, options.LTOIR:
		b.add(b.Peek("-emit-llvm"), "-emit-llvm")
	case options.Bitcode, options.LTOBitcode:
		// OpenMP's AMD bitcode is text when the user asks to read it, whatever the file's name.
		if a := b.Peek("-emit-llvm"); a != nil && b.Sees("-S") && b.DeviceOf(options.OpenMP) && isAMDGPU(b) {
			b.add(a, "-emit-llvm")
		} else {
			b.add(a, "-emit-llvm-bc")
		}
	case options.Object:
		b.add(nil, "-emit-obj")
	default:
		if b.phase == job.Preprocess {
			b.add(b.Peek("-E"), "-E")
		} else {
			b.add(b.Peek("-S"), "-S")
		}
	}
}

// withoutPasses keeps bitcode pristine if another job will optimise it.
func withoutPasses(b *builder) {
	saved := b.Globals.Last("-save-temps=")
	if b.phase == job.Compile && (saved != nil || b.hostOf(options.OpenMP)) {
		b.add(saved, "-disable-llvm-passes")
	}
}

func outputAndInput(b *builder) {
	writes := b.out != options.Nothing && b.out != options.Dependencies
	language := b.in.String()
	b.perFile(func(r *job.Request, w *planner.Words) {
		if out := r.Output(); writes {
			w.Add(out.Arg, "-o", out.Name)
		}
		w.Add(r.Inputs[0].Arg, "-x", language, r.Inputs[0].Name)
	})
}

func optimizationLevel(b *builder) {
	o := b.optimization
	switch {
	case o.From.Is("-O4"):
		b.Log.Warnf("deprecated", "-O4 is equivalent to -O3")
		b.add(o.From, "-O3")
	case o.From != nil:
		b.pass(o.From)
	}
	switch {
	case b.Trait(trait.OfastWarnsWhenOverridden) && b.Sees("-Ofast"):
		b.Log.Warnf("deprecated-ofast", "argument '%s' is deprecated; use '-O3' to enable only conforming optimizations, or consult the documentation for the same behavior", "-Ofast")
	case o.Fast() && b.Trait(trait.OfastIsDeprecated):
		b.Log.Warnf("deprecated-ofast", "argument '%s' is deprecated; use '-O3 -ffast-math' for the same behavior, or '-O3' to enable only conforming optimizations", "-Ofast")
	}
}

func vectorizers(b *builder) {
	o := b.optimization
	n, _ := strconv.Atoi(o.Level)
	loops := n > 1 || o.Level == "s" || o.Fast()
	vectorizer(b, "-fvectorize", "-fno-vectorize", loops, "-vectorize-loops")
	vectorizer(b, "-fslp-vectorize", "-fno-slp-vectorize", loops || o.Level == "z", "-vectorize-slp")
	b.pass(b.Last("-mprefer-vector-width="))
	if a := b.Last("-fextend-variable-liveness="); a != nil {
		b.pass(a)
	} else if o.Level == "g" && b.Trait(trait.OgExtendsLiveness) {
		b.add(o.From, "-fextend-variable-liveness=all")
	}
}

// vectorizer turns on a pass that the level implies or an option asks for.
func vectorizer(b *builder, on, off string, implied bool, word string) {
	s, level := b.Switch(on, off, implied), b.optimization.From
	if implied && (s.From == nil || s.From.Index < level.Index && b.Trait(trait.LevelOverridesNoVectorize)) {
		s = fact.Switch{On: true, From: level}
	}
	b.addOn(s, word)
}

func plugins(b *builder) {
	for a := range b.All("-fplugin=") {
		b.add(a, "-load", a.Value())
	}
	for a := range b.All("-fplugin-arg-") {
		switch name, value, _ := strings.Cut(a.Value(), "-"); {
		case name == "":
			b.Unmodelled(a)
		case value == "":
			b.Log.Warnf("invalid-command-line-argument", "missing plugin argument for plugin %s in %s", name, a)
		default:
			b.add(a, "-plugin-arg-"+name, value)
		}
	}
	every{"-fpass-plugin="}.apply(b)
}

func passThrough(b *builder) {
	for a := range b.All("-Xclang") {
		b.add(a, a.Value())
	}
	for a := range b.All("-mllvm") {
		if a.Value() == "-disable-llvm-optzns" {
			b.add(a, a.Value())
		} else {
			b.pass(a)
		}
	}
}

package tool

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// linker returns the program that --ld-path or -fuse-ld chooses. A path is taken
// on trust, and so is any release of lld, as no machine is consulted.
func (b *builder) linker(fallback string) string {
	flavour := b.Session.Take("-fuse-ld=")
	if a := b.Session.Take("--ld-path="); a != nil {
		return a.Value()
	}
	switch name := flavour.Value(); {
	case name == "", name == "ld":
		return fallback
	case path.IsAbs(name):
		return name
	case slices.Contains([]string{"bfd", "gold", "lld", "mold"}, name), strings.TrimRight(name, "0123456789") == "lld-":
		return "ld." + name
	}
	b.Log.Errorf("invalid linker name in argument '%s'", fact.Echo(flavour)).
		Notef("the linkers are bfd, gold, lld and mold; --ld-path= names any other program")
	return fallback
}

// linkerInputs adds the files and the options such as -l that stand among them.
// Those that -Xarch_ confines come first and lose their flag, as in Clang.
func (b *builder) linkerInputs() {
	for a := range b.Where(isScopedLinkerInput) {
		if b.Trait(trait.XarchReachesHostLink) {
			b.run.Add(a, a.LinkerWords()...)
		} else if !b.Target.Device {
			b.LeaveRuleUnread(a)
		}
	}
	b.run = slices.Grow(b.run, len(b.job.Inputs))
	for _, in := range b.job.Inputs {
		switch a := in.Arg; {
		case in.Name != "":
			b.run.Add(a, in.Name)
		case a.Is("-l") && a.Value() == "stdc++" && !b.Sees("-nostdlib", "-nodefaultlibs", "-nostdlib++") && b.usesLibCXX():
			b.Use(a)
			b.addLibCXX(a)
		case a != nil:
			b.Use(a)
			for _, word := range a.RenderAsInput() {
				if word != noDemangle || !a.Is("-Wl,", "-Xlinker") {
					b.run.Add(a, word)
				}
			}
		}
	}
}

func isScopedLinkerInput(a *options.Arg) bool { return a.LinkerWords() != nil }

// noDemangle is the one linker option that the driver takes out of its place.
const noDemangle = "--no-demangle"

func (b *builder) hoistNoDemangle() {
	for _, in := range b.job.Inputs {
		if in.Arg.Is("-Wl,", "-Xlinker") && slices.Contains(in.Arg.Values, noDemangle) {
			b.run.Add(in.Arg, noDemangle)
			return
		}
	}
}

func (b *builder) refuseBitcodeInputs() {
	if slices.ContainsFunc(b.job.Inputs, func(in planner.File) bool { return in.Type.IsIR() }) {
		b.Log.Errorf("'%s': unable to pass LLVM bit-code files to linker", b.Target.Triple)
	}
}

// staticLibrary archives the objects. Options for a linker have no effect.
func (b *builder) staticLibrary() {
	b.start("llvm-ar")
	b.addOutput("rcsD")
	b.run.AddFiles("", b.job.Inputs...)
	for _, in := range b.job.Inputs {
		b.Use(in.Arg)
	}
}

package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// msvcLinker returns the program that links for Windows.
func (b *builder) msvcLinker() string {
	switch name := b.Last("-fuse-ld=").Value(); strings.ToLower(name) {
	case "", "link":
		return "link.exe"
	case "lld":
		return "lld-link"
	default:
		return name
	}
}

// msvcLinkerWords adds the words of a link for Windows, without the default
// libraries and their folders.
func (b *builder) msvcLinkerWords() {
	out := b.job.Output()
	b.run.AddFiles("-out:", out)
	b.Has("-nostdlib", "-nostartfiles") // these only remove words that are left out
	if b.linksSYCLRuntime() {
		b.add("/IGNORE:4078")
	}
	b.handOnValues("-libpath:", "-L")
	b.run.AddIf(b.Args.LastIn(class.Debug), "-debug")
	b.run.AddIf(b.Peek("-fms-hotpatch"), "-functionpadmin")
	b.run.AddIf(winner(b.Query, "-mno-incremental-linker-compatible", "-mincremental-linker-compatible"), "-Brepro")
	b.run.AddIf(b.Last("-shared"), "-dll", "-implib:"+planner.WithExtension(out.Name, ".lib"))
	sanitizers := b.Sanitizers()
	if sanitizers.On.Has(fact.Address) {
		b.run.AddFrom(sanitizers.From, "-debug", "-incremental:no")
	}
	if openMP := b.OpenMP(); openMP != nil {
		b.OpenMPRuntime() // it is among the default libraries, but a wrong name is refused
		b.run.Add(openMP, "-nodefaultlib:vcomp.lib", "-nodefaultlib:vcompd.lib")
	}
	if ltoOf(b.Query).On() {
		b.msvcLTO()
	}
	b.msvcInputs()
	if b.linksHIPRuntime() && (!b.Sees("-nostdlib") || b.Trait(trait.MSVCLinksHIPWithoutStdlib)) {
		root := b.HIPPath()
		b.run.Add(root.From, "-libpath:"+root.Join("lib"), "amdhip64.lib")
	}
	if sanitizers.On.Has(fact.Address) && b.msvcLinker() == "link.exe" {
		b.run.AddFrom(sanitizers.From, "/INFERASANLIBS:NO")
	}
}

func (b *builder) msvcLTO() {
	if !strings.HasPrefix(b.msvcLinker(), "lld") {
		b.Log.Errorf("LTO requires -fuse-ld=lld").Notef("link.exe cannot read LLVM's bitcode")
	}
	if b.Trait(trait.MSVCLinkTakesSampleProfile) {
		b.addValue("-lto-sample-profile:", b.sampleProfile())
	}
	b.run.AddIf(b.Peek("-gsplit-dwarf"), "/dwodir:"+b.job.Output().Name+"_dwo")
}

func (b *builder) msvcInputs() {
	for _, in := range b.job.Inputs {
		b.Use(in.Arg)
		switch a := in.Arg; {
		case in.Name != "":
			b.run.Add(a, in.Name)
		case a.Is("-l"):
			b.run.Add(a, strings.TrimSuffix(a.Value(), ".lib")+".lib")
		case a != nil:
			b.run.Add(a, a.RenderAsInput()...)
		}
	}
}

package tool

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
)

// gnuAssembler runs the system's assembler, under -fno-integrated-as.
func (b *builder) gnuAssembler() {
	b.start("as")
	b.compressDebugSections()
	b.assemblerMachine()
	for a := range b.All("-fdebug-prefix-map=", "-ffile-prefix-map=") {
		b.run.Add(a, "--debug-prefix-map", a.Value())
	}
	b.handOn("-I")
	b.handOnValues("", "-Wa,", "-Xassembler")
	b.addOutput("-o")
	b.run.AddFiles("", b.job.Inputs...)
	b.shared("as debug", b.assemblerDebugInfo)
	if split := b.Last("-gsplit-dwarf"); split != nil && b.Target.Triple.IsLinux() {
		b.splitDebugInfo(split)
	}
}

func (b *builder) assemblerMachine() {
	switch t := b.Target.Triple; {
	case t.IsX86():
		b.add("--64")
	case t.IsAArch64():
		b.add("-EL")
		for _, name := range [...]string{"-march=", "-mcpu="} {
			b.addValue(name, b.Last(name))
		}
	case t.IsPPC():
		b.add("-a64", "-mppc64", "-mlittle-endian")
		cpu, from := b.CPU()
		b.run.Add(from, powerAssemblerMode(cpu))
	}
}

func powerAssemblerMode(cpu string) string {
	switch cpu {
	case "ppc64le":
		return "-mpower8"
	case "pwr7", "pwr8", "pwr9", "pwr10", "pwr11":
		return "-mpower" + strings.TrimPrefix(cpu, "pwr")
	}
	return "-many"
}

func asksForDebugInfo(a *options.Arg) bool {
	return a.In(class.DebugLevel) || a.Is("-g", "-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5")
}

func (b *builder) assemblerDebugInfo() {
	var last *options.Arg
	for a := range b.Where(asksForDebugInfo) {
		last = a
	}
	if last == nil || last.Is("-g0") {
		return
	}
	b.run.AddIf(b.Last("-g"), "-g")
	version, from := b.DWARFVersion()
	b.run.Add(cmp.Or(from, last), "-gdwarf-"+strconv.Itoa(version))
}

// splitDebugInfo moves an object's debug information into a file of its own.
func (b *builder) splitDebugInfo(from *options.Arg) {
	object := b.job.Output().Name
	dwo := planner.Stem(b.job.Source)
	if dir, ok := b.DumpDir(); ok {
		dwo = dir + dwo
	} else if o := b.Peek("-o"); o != nil && b.Sees("-c") {
		dwo = planner.WithExtension(o.Value(), "")
	}
	b.start("objcopy")
	b.run.Add(from, "--extract-dwo", object, dwo+".dwo")
	b.start("objcopy")
	b.run.Add(from, "--strip-dwo", object)
}

func (b *builder) compressDebugSections() {
	b.addValue("--compress-debug-sections=", b.DebugCompression())
}

package tool

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

const bundlerProgram = "clang-offload-bundler"

// bundler joins the files of several targets into one, or takes one apart.
func (b *builder) bundler() {
	b.start(bundlerProgram)
	if len(b.job.Outputs) > 1 {
		b.unbundle()
		return
	}
	b.add("-type="+b.job.Output().Type.Suffix(), b.bundleEntries(b.job.Inputs))
	b.run.AddFiles("-output=", b.job.Output())
	b.run.AddFiles("-input=", b.job.Inputs...)
	b.shared("compression", b.compression)
}

func (b *builder) unbundle() {
	in := b.job.Inputs[0]
	b.add("-type="+in.Type.Suffix(), b.bundleEntries(b.job.Outputs))
	b.run.AddFiles("-input=", in)
	b.run.AddFiles("-output=", b.job.Outputs...)
	b.add("-unbundle", "-allow-missing-bundles")
	b.run.AddIf(b.Last("-v"), "-verbose")
}

// bundleEntries returns the word that names the target of each file.
func (b *builder) bundleEntries(files []planner.File) string {
	entries := make([]string, len(files))
	for i, f := range files {
		triple := string(f.Target.Triple)
		if b.Trait(trait.BundleEntriesHaveFourFields) {
			triple = fourFields(f.Target.Triple, "unknown")
		}
		switch t := f.Target; {
		case !t.Device:
			entries[i] = "host-" + triple
		case t.Arch == "":
			entries[i] = t.Model.String() + "-" + triple
		default:
			entries[i] = t.Model.String() + "-" + triple + "-" + t.Arch
		}
	}
	return "-targets=" + strings.Join(entries, ",")
}

// fourFields fills a triple up to architecture, vendor, system and environment.
func fourFields(t options.Triple, blank string) string {
	return string(t) + strings.Repeat("-"+blank, max(0, 3-strings.Count(string(t), "-")))
}

// hipFatBinary bundles the job's code objects in the form that the HIP runtime
// loads. The format wants a host entry, which is empty and the same on any host.
func (b *builder) hipFatBinary(out planner.File) {
	entries := []string{"-targets=host-x86_64-unknown-linux"}
	if b.Trait(trait.FatBinaryHostEntryNamesEnvironment) {
		entries[0] += "-gnu"
	}
	kind := "hip-"
	if version, _ := b.CodeObjectVersion(); b.Target.Triple.IsAMDGPU() && version >= 4 {
		kind = "hipv4-"
	}
	for _, in := range b.job.Inputs {
		triple := in.Target.Triple
		if fact.IsAMDSPIRV(in.Target) {
			triple = fact.AMDSPIRV
		}
		entries = append(entries, kind+fourFields(triple, "")+"-"+in.Target.Arch)
	}
	b.start(bundlerProgram)
	b.add("-type=o", "-bundle-align=4096", strings.Join(entries, ","), "-input=/dev/null")
	b.run.AddFiles("-input=", b.job.Inputs...)
	b.run.AddFiles("-output=", out)
	b.shared("compression", b.compression)
}

// compression adds the options that the bundler and the linker wrapper share.
func (b *builder) compression() {
	dashes := "-"
	if b.Trait(trait.CompressionFlagsHaveTwoDashes) {
		dashes = "--"
	}
	if compress := b.Switch("--offload-compress", "--no-offload-compress", false); compress.On {
		b.run.Add(compress.From, dashes+"compress")
	}
	b.run.AddIf(b.Last("-v"), dashes+"verbose")
	b.addValue(dashes+"compression-level=", b.Last("--offload-compression-level="))
}

package tool

import (
	"cmp"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// packager packs device images into the one file that a host object embeds.
func (b *builder) packager() {
	b.start(b.Release.Packager)
	b.addOutput("-o")
	for _, in := range b.job.Inputs {
		keys := b.SharedRun("image keys", in.Target, func() planner.Words { return imageKeys(b.on(in.Target)) })[0]
		b.run.AddFrom(keys.From, "--image=file="+in.Name+keys.Text)
	}
}

// imageKeys returns, as one word, what the packager is told about an image
// besides its file.
func imageKeys(q *fact.Query) planner.Words {
	t := q.Target
	arch := cmp.Or(t.Arch, t.ID.String())
	if p := t.ID.Processor; p != nil && !q.Trait(trait.PackagerNamesWholeID) {
		arch = p.Name
	}
	if arch == "" && (t.Model != options.SYCL || q.Trait(trait.SYCLImageTakesHostArch)) {
		arch = q.Peek("-march=").Value()
	}
	if arch == "" && q.Trait(trait.PackagerNamesGenericArch) {
		arch = "generic"
	}
	keys := planner.Word{Text: ",triple=" + string(t.Triple) + ",arch=" + arch + ",kind=" + t.Model.String()}
	for _, f := range imageFeatures(q) {
		keys.Text += ",feature=" + f.Text
		keys.From = append(keys.From, f.From...)
	}
	return planner.Words{keys}
}

// imageFeatures returns the features that code generation at link time needs.
func imageFeatures(q *fact.Query) planner.Words {
	repeats := q.Target.Triple.IsAMDGPU() && q.Trait(trait.PackagerRepeatsIDFeatures)
	if !repeats && !ltoOf(q).On() {
		return nil
	}
	features := q.Features()
	for f, setting := range q.Target.ID.Settings {
		if repeats && setting != gpu.Any {
			features.Add(nil, string(setting)+gpu.Feature(f).String())
		}
	}
	return features
}

package tool

import (
	"cmp"
	"path"
	"slices"

	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// ltoNamesFiles reports whether LTO's options name files after those of the job.
func (b *builder) ltoNamesFiles() bool {
	return b.Sees("-gsplit-dwarf", "-save-stats=") || b.OptimizationRecord() != nil
}

// besideOutput names a file that LTO writes besides the job's output.
func (b *builder) besideOutput(separator, name string) string {
	if dir, ok := b.DumpDir(); ok && b.Trait(trait.LTOFilesFollowDumpDir) {
		return dir + name
	}
	return b.job.Output().Name + separator + name
}

func (b *builder) ltoStatistics() {
	a := b.Peek("-save-stats=")
	first := slices.IndexFunc(b.job.Inputs, func(in planner.File) bool { return in.Name != "" })
	if a == nil || first < 0 {
		return
	}
	file := planner.Stem(cmp.Or(b.job.Source, b.job.Inputs[first].Name)) + ".stats"
	switch a.Value() {
	case "cwd":
	case "obj":
		dir, _ := path.Split(b.job.Output().Name)
		file = dir + file
	default:
		b.RefuseInvalid(a)
	}
	b.run.Add(a, pluginOpt+"stats-file="+file)
}

// passRemarks hands on the patterns of -Rpass= and its kind.
func (b *builder) passRemarks(prefix string) {
	for _, kind := range [...]string{"=", "-missed=", "-analysis="} {
		b.addValue(prefix+"-pass-remarks"+kind, b.Peek("-Rpass"+kind))
	}
}

// remarksFile says where optimisation remarks are saved, and which.
func (b *builder) remarksFile() {
	if a := b.OptimizationRecord(); a != nil {
		format := cmp.Or(b.Peek("-fsave-optimization-record=").Value(), "yaml")
		file := b.besideOutput(".", "opt.ld."+format)
		if named := b.Peek("-foptimization-record-file="); named != nil {
			file = named.Value() + ".opt.ld." + format
		}
		b.run.Add(a, pluginOpt+"opt-remarks-filename="+file)
		b.addValue(pluginOpt+"opt-remarks-passes=", b.Peek("-foptimization-record-passes="))
		b.run.Add(a, pluginOpt+"opt-remarks-format="+format)
	}
	b.run.AddIf(winner(b.Query, "-fdiagnostics-show-hotness", "-fno-diagnostics-show-hotness"), pluginOpt+"opt-remarks-with-hotness")
	b.addValue(pluginOpt+"opt-remarks-hotness-threshold=", b.Peek("-fdiagnostics-hotness-threshold="))
}

package options

// The planner reaches the model's methods through this package's aliases, and Go
// lets it inline only those that this package inlines too. Without these calls a
// plan allocates a third more, which the test of allocations would show.
var _ = func(args Args, a *Arg, t Target, f FileType) []any {
	for range args.All() {
	}
	return []any{
		args.Last(), args.Has(), args.LastIn(0), a.Is(), a.In(0), a.IsInput(), a.Known(), a.Value(), a.Spelling(), a.Render(),
		t.IsWholeTriple(), t.WholeTriple(), t.Triple.IsAMDGPU(), t.Triple.IsNVPTX(), t.Triple.IsSPIRV(), t.Triple.IsAMDSPIRV(),
		t.Triple.IsLinux(), t.Triple.IsMSVC(), f.Preprocessed(), f.IsCXX(), f.IsIR(), f.Model(),
	}
}

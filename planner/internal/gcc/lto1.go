package gcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// canonical returns the option as one word.
func (o option) canonical() string {
	if !o.read {
		return o.words[0]
	}
	return o.arg.Name + strings.Join(o.arg.Values, ",")
}

// lto1Order lists the starts of the options that lto1 is handed, in the order of its line.
var lto1Order = []string{"-m", "-g", "-O", "-W", "-w", "-p", "-std=", "-ansi", "-fdiagnostics-color=", "-f", "--param="}

// rank returns an option's place in that order, or -1 if it is for another tool.
func (o option) rank() int {
	word := o.canonical()
	if o.read && (o.arg.Is("-Wa,", "-Wp,") || o.arg.In(class.Link|class.LinkerInput)) || len(word) > 2 && (word[1] == 'w' || word[1] == 'p') {
		return -1
	}
	return slices.IndexFunc(lto1Order, func(start string) bool { return strings.HasPrefix(word, start) })
}

// lto1Words returns the options of a device's compiler, given all that its driver gets.
func (b *builder) lto1Words(t options.Target, given []option) (words planner.Words) {
	all := []option{implied(nil, "-m64")}
	if t.Model&options.OpenMP != 0 {
		all = append(all, implied(b.Globals.Last("-fopenmp"), "-mgomp"))
	}
	if b.Release.HasGCC(trait.GCCHandsOnHostABI) {
		all = append(all, implied(nil, "-mfake-exceptions"))
	}
	for _, o := range given {
		if o = o.resolved(b.Release); o.rank() >= 0 {
			all = append(all, b.asISA(o, t))
		}
	}
	all = b.prune(append(all, b.machineDefaults(t, all)...), t)
	slices.SortStableFunc(all, func(x, y option) int { return cmp.Compare(x.rank(), y.rank()) })
	for _, o := range all {
		words.Add(o.arg, o.canonical())
	}
	return words
}

// asISA turns nvptx's -march= and -march-map= into the -misa= that they stand for.
func (b *builder) asISA(o option, t options.Target) option {
	name, value, _ := strings.Cut(o.canonical(), "=")
	if t.Triple.IsNVPTX() && (name == "-march" || name == "-march-map") {
		return implied(o.arg, "-misa="+gpu.Lookup(value).GCCBuilds(b.Release).Name)
	}
	return o
}

func (b *builder) machineDefaults(t options.Target, given []option) (defaults []option) {
	p := t.ID.Processor
	switch {
	case has(given, "-march=", "-misa="):
	case t.Triple.IsAMDGPU():
		defaults = append(defaults, implied(nil, "-march="+p.GCCName()))
	case b.Release.HasGCC(trait.GCCNamesDefaultISA):
		defaults = append(defaults, implied(nil, "-misa="+p.Name))
	}
	// Any -march= counts for this, not only the last.
	lacksSRAMECC := func(o option) bool {
		name, ok := strings.CutPrefix(o.canonical(), "-march=")
		return ok && !setsSRAMECC(gpu.Lookup(name), b.Release)
	}
	if b.Release.HasGCC(trait.GCCTurnsSRAMECCOff) && !has(given, "-msram-ecc=") && slices.ContainsFunc(slices.Concat(given, defaults), lacksSRAMECC) {
		defaults = append(defaults, implied(nil, "-msram-ecc=off"))
	}
	return defaults
}

// prune leaves out each option that a later one cancels, as a driver does before it runs a tool.
func (b *builder) prune(all []option, t options.Target) (kept []option) {
	winners := map[string]option{}
	for _, o := range slices.Backward(all) {
		key := b.switchOf(o.canonical())
		if winner, lost := winners[key]; lost && key != "" {
			if winner.arg != nil {
				b.Override(o.arg, winner.arg, t)
			}
			continue
		}
		winners[key], kept = o, append(kept, o)
	}
	slices.Reverse(kept)
	return kept
}

// switchOf is equal for the options that cancel each other, and "" for one that is always handed on.
func (b *builder) switchOf(word string) string {
	switch name := nameOf(word); {
	case name == "-march=" && b.Release.HasGCC(trait.GCCKeepsLastAMDArch),
		(name == "-misa=" || name == "-mptx=") && b.Release.HasGCC(trait.GCCKeepsLastISA),
		name == "-fdiagnostics-color=":
		return name
	case slices.Contains(picOptions, name):
		return picOptions[0]
	case !strings.HasSuffix(name, "=") && strings.ContainsAny(name[1:2], "fmW"):
		return name
	}
	return ""
}

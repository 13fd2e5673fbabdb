package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// The host's options that reach lto1, by their positive names.
var (
	picOptions    = []string{"-fpic", "-fPIC", "-fpie", "-fPIE"}
	unwindOptions = []string{"-funwind-tables", "-fasynchronous-unwind-tables"}
	codeOptions   = []string{"-O", "-fopenmp", "-fopenacc", "-fcf-protection=", "-fcommon", "-fgnu-tm", "-ffuse-ops-with-volatile-access", "-Wa,"}
	// These are taken from the link's line, so no object need store them.
	reportOptions = []string{
		"-fdiagnostics-color=", "-fdiagnostics-format=", "-fdiagnostics-show-caret", "-fdiagnostics-show-event-links",
		"-fdiagnostics-show-highlight-colors", "-fdiagnostics-show-labels", "-fdiagnostics-show-line-numbers",
		"-fdiagnostics-show-location=", "-fdiagnostics-show-nesting", "-fdiagnostics-show-option", "-fshow-column",
	}
)

// plainOutput is what -fdiagnostics-plain-output stands for, as far as lto1 is told.
var plainOutput = [...]struct {
	word     string
	releases release.GCCSet
}{
	{"-fdiagnostics-color=never", release.EveryGCC},
	{"-fno-diagnostics-show-caret", release.EveryGCC},
	{"-fno-diagnostics-show-line-numbers", release.EveryGCC},
	{"-fno-diagnostics-show-event-links", release.FromGCC15},
	{"-fno-diagnostics-show-nesting", release.FromGCC16},
}

// nameOf returns the positive name of the option that a word starts with: up to its "=", if it has one.
func nameOf(word string) string {
	if i := strings.IndexByte(word, '='); i >= 0 {
		word = word[:i+1]
	}
	return spell.Positive(word)
}

// isStored reports whether an object keeps one of the host's options for the devices, in some form.
func isStored(a *options.Arg, r *release.Profile) bool {
	_, isLevel := debugLevel(a)
	return isLevel || a.Is("-fhardened") || isCopied(a, r)
}

// isCopied reports whether one of the host's options goes through an object to the devices as it is.
func isCopied(a *options.Arg, r *release.Profile) bool {
	name := nameOf(a.Name)
	return slices.Contains(codeOptions, name) || slices.Contains(picOptions, name) || name == "-fopenacc-dim=" ||
		slices.Contains(unwindOptions, name) && r.HasGCC(trait.GCCHandsOnUnwindTables)
}

// debugLevel reports whether an option turns debug information on or off, and which.
func debugLevel(a *options.Arg) (on, ok bool) {
	if level := strings.TrimRight(a.Name, "0123"); level == "-g" || level == "-ggdb" {
		return a.Name != level+"0", true
	}
	ok = a.Name == "-gdwarf" || strings.HasPrefix(a.Name, "-gdwarf-")
	return ok, ok
}

// fromHost returns what a device gets of the host's options. An object that the
// command does not compile is taken to store the model and the defaults alone.
func (b *builder) fromHost(t options.Target) []option {
	var copied []option
	var debug *options.Arg
	compiles, models, debugOn := compilesDeviceCode(b.Command), modelFlags(b.Command), false
	for _, a := range b.Globals {
		on, isLevel := debugLevel(a)
		switch {
		case slices.Contains(reportOptions, nameOf(a.Name)), slices.Contains(models, a):
			copied = append(copied, written(a))
		case a.Is("-fdiagnostics-plain-output"):
			for _, row := range &plainOutput {
				if b.Release.HasGCC(row.releases) {
					copied = append(copied, implied(a, row.word))
				}
			}
		case !isStored(a, b.Release):
		case !compiles:
			b.Note(a, t, planner.Effect{Outcome: planner.Dropped, Why: "the devices take it from the objects, and not from the link's line", Fixes: []string{"give it to the compile"}})
		case isLevel:
			b.Override(debug, a, t)
			debug, debugOn = a, on
		case isCopied(a, b.Release):
			copied = append(copied, written(a))
		}
	}
	stored := b.unsaid(copied, compiles)
	if debugOn {
		stored = append(stored, implied(debug, "-g"))
	}
	stored = append(stored, implied(nil, "-foffload-abi=lp64"))
	if b.Release.HasGCC(trait.GCCHandsOnHostABI) {
		stored = append(stored, implied(nil, "-foffload-abi-host-opts=-m64"))
	}
	stored = append(stored, copied...)
	// Debian's specs ask for unwind tables in C and C++.
	onlyFortran := compiles && !slices.ContainsFunc(b.Inputs, func(in options.Input) bool { return holdsDeviceCode(in.Type) && in.Type != options.Fortran })
	if b.Release.HasGCC(trait.GCCHandsOnUnwindTables) && !onlyFortran && !has(copied, "-fasynchronous-unwind-tables") {
		stored = append(stored, implied(nil, "-fasynchronous-unwind-tables"))
	}
	return stored
}

// unsaid returns the settings that an object spells out where its command did not.
func (b *builder) unsaid(said []option, compiles bool) (defaults []option) {
	pic, protection := implied(nil, "-fPIC"), implied(nil, "-fcf-protection=none")
	if b.Release.HasGCC(trait.GCCStoresPIE) {
		pic = implied(nil, "-fPIE")
	}
	hardened := b.Globals.Last("-fhardened")
	if hardened != nil && compiles {
		protection = implied(hardened, "-fcf-protection=full")
	}
	for _, row := range [...]struct {
		names []string
		option
	}{
		{[]string{"-fopenmp"}, implied(nil, "-fno-openmp")},
		{[]string{"-fopenacc"}, implied(nil, "-fno-openacc")},
		{picOptions, pic},
		{[]string{"-fcf-protection="}, protection},
	} {
		if !has(said, row.names...) && (row.arg == nil || b.Release.HasGCC(release.GCCStoresHardening)) {
			defaults = append(defaults, row.option)
		}
	}
	return defaults
}

// has reports whether any of the options has one of the positive names.
func has(all []option, names ...string) bool { return last(all, names...) != nil }

func last(all []option, names ...string) *option {
	for i := range slices.Backward(all) {
		if slices.Contains(names, nameOf(all[i].canonical())) {
			return &all[i]
		}
	}
	return nil
}

// hostLibraries returns the libraries of the host's link that the devices get too:
// those on the line, and then those that the driver adds.
func (b *builder) hostLibraries() (words planner.Words) {
	add := func(from *options.Arg, library string) {
		if library == "stdc++" && b.Release.HasGCC(trait.GCCHandsOnLibstdcxx) || (library == "m" || library == "gfortran") && b.Release.HasGCC(trait.GCCHandsOnLibm) {
			words.Add(from, "-l"+library)
		}
	}
	for a := range b.Globals.All("-l") {
		add(a, a.Value())
	}
	if runtime := b.languageRuntime(); runtime != "" {
		add(nil, runtime)
		add(nil, "m")
	}
	return words
}

// languageRuntime returns the library that g++ or gfortran adds to a link, or "".
func (b *builder) languageRuntime() string {
	switch {
	case b.CXXMode:
		return "stdc++"
	case strings.HasSuffix(b.Invocation.Name, "fortran"):
		return "gfortran"
	}
	return ""
}

package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// lowerRules turns each of offdrv's rules into Clang's.
func (l line) lowerRules() {
	// A pattern may be idle in some commands of a build, which must not trip -Werror.
	idle := l.mayFailUnused() || l.HostOnly || l.isDeviceOnly() || !l.HasSource()
	quiet := false
	for _, a := range l.Args {
		switch s := a.Carries; {
		case a.Scope != nil:
		case a.Is(startQuiet, endQuiet):
			quiet = a.Is(startQuiet)
		case s == nil:
		case !s.IsPattern():
			l.keepClangRule(s)
		case idle && !quiet && !a.FromConfig && len(l.Targets) > 0:
			l.Edits[a] = quietly(l.rule(s))
		default:
			l.Edits[a] = l.rule(s)
		}
	}
}

func (l line) keepClangRule(s *options.Scope) {
	if a := s.Args[0]; a.IsOwn() {
		l.ErrorAt(a, "Clang's rule %s cannot carry offdrv's '%s'", a.Quoted(), a).Notef("write it outside the rule")
	}
}

func (l line) rule(s *options.Scope) []string {
	if strings.Contains(s.Pattern, ":") && slices.ContainsFunc(l.Targets, l.IsGuessed) {
		l.RequireNative(s.Flag) // the machine's GPUs come with features
	}
	if len(s.Targets) == 0 {
		return nil
	}
	if l.Opaque && len(l.Choices) > 0 && l.Choices[0].Arg == nil && s.Pattern != "host" && s.Pattern != "device" {
		l.Log.Advisef(diag.Unmodelled, "%s is matched against the default target %s, but the compiler may choose others", s.Flag.Quoted(), l.Targets[0]).
			Notef("name the targets with --offload=")
	}
	onDevice := s.Targets[0].Device
	if onDevice && l.HostOnly && !l.Links() {
		return nil
	}
	var words []string
	flags := l.ruleFlags(s)
	for _, a := range s.Args {
		switch {
		case a.Inert:
		case onDevice && l.Assumed != "" && a.LinkerWords() != nil:
			// No other flag reaches the link of device code that the command does not announce.
			words = append(words, l.pairs(prefixed("-Xoffload-linker-", s.Triples), a.LinkerWords())...)
		case onDevice && l.Assumed != "" && !l.Opaque:
			l.LeftOut[a] = "Clang gives this link's devices only linker options; add -fopenmp or --hip-link"
		case !onDevice && (len(l.Targets) == 0 || a.In(class.LinkerInput)),
			a.Is("-Xcuda-ptxas", "-Xcuda-fatbinary") && l.matchesAll(s, options.Triple.IsNVPTX):
			// No other target would see it.
			words = append(words, a.Words...)
		case onDevice && a.LinkerWords() != nil:
			words = append(words, l.linkerOption(a, flags)...)
		default:
			words = append(words, l.confine(a, flags)...)
		}
	}
	return words
}

// ruleFlags returns Clang's flags that together reach what a pattern matches,
// each as wide as can be, since only the wide ones reach a device link.
func (l line) ruleFlags(s *options.Scope) []string {
	switch {
	case !s.Targets[0].Device:
		return []string{"-Xarch_host"}
	case len(s.Targets) == len(l.Targets):
		return []string{"-Xarch_device"}
	}
	var flags []string
	for _, t := range s.Targets {
		flag, ok := l.tripleRule(t)
		switch {
		case ok && slices.Contains(s.Triples, t.Triple):
		case l.IsGuessed(t):
			l.RequireNative(s.Flag)
		case t.Arch == "":
			l.ErrorAt(s.Flag, "Clang %d has no way to confine %s to %s", l.Release.Number, s.Flag.Quoted(), t)
		default:
			flag = "-Xarch_" + t.Arch
		}
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	return flags
}

// matchesAll reports whether a rule matches every target with a kind of triple.
func (l line) matchesAll(s *options.Scope, kind func(options.Triple) bool) bool {
	return !slices.ContainsFunc(l.Targets, func(t options.Target) bool { return kind(t.Triple) && !slices.Contains(s.Targets, t) })
}

// confine puts an option after each of Clang's flags.
func (l line) confine(a *options.Arg, flags []string) []string {
	word, ok := l.oneWord(a)
	if !ok {
		l.refuseOption(a)
		return nil
	}
	var words []string
	for _, flag := range flags {
		misread := l.Release.Has(release.XarchRefusesOptimization) || strings.HasPrefix(flag, "-Xopenmp-target")
		if misread && a.Is("-O") && !strings.HasPrefix(word, "--") && a.Value() != "3" {
			words = append(words, l.Guard(flag, "--optimize="+a.Value())...)
		} else {
			words = append(words, l.Guard(flag, word)...)
		}
	}
	return words
}

// commaForms are the one-word forms of the options that hand a word to a tool.
var commaForms = [...]struct{ name, prefix string }{{"-Xassembler", "-Wa,"}, {"-Xpreprocessor", "-Wp,"}}

func (l line) oneWord(a *options.Arg) (string, bool) {
	for _, form := range &commaForms {
		if a.Is(form.name) && fitsCommaList(a.Value()) {
			return form.prefix + a.Value(), true
		}
	}
	word, ok := a.OneWord(l.Release)
	return word, ok && !a.Is("-Xclang")
}

func fitsCommaList(word string) bool { return word != "" && !strings.Contains(word, ",") }

func (l line) refuseOption(a *options.Arg) {
	d := l.ErrorAt(a, "Clang %d cannot confine '%s' in %s to some targets", l.Release.Number, a, a.Quoted())
	if a.Is("-Xclang") {
		d.Notef("-Xarch_ refuses -Xclang in every spelling")
	} else {
		d.Notef("-Xarch_ carries one word, and '%s' cannot be written as one", a)
	}
	d.Notef("write it outside the rule, or compile each target with a command of its own")
}

// linkerOption hands an option to the links of the triples that its rule covers.
func (l line) linkerOption(a *options.Arg, flags []string) []string {
	toLinker := a.LinkerWords()
	viaOpenMP := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "-Xopenmp-target") })
	switch {
	case !clang.Of(l.Command).NewDriver || l.isDeviceOnly() && l.Host.Model == options.HIP:
		// The driver itself links AMD code, and pays no heed to a triple in the flag.
		if !l.matchesAll(a.Scope, options.Triple.IsAMDGPU) {
			l.ErrorAt(a, "Clang %d cannot keep '%s' in %s from the links of the other targets", l.Release.Number, a, a.Quoted())
		}
		return l.pairs([]string{"-Xoffload-linker"}, toLinker)
	case viaOpenMP || !l.Release.Has(release.WrapperForwardsPerTriple):
		return l.pairs(prefixed("-Xoffload-linker-", a.Scope.Triples), toLinker)
	case slices.ContainsFunc(toLinker, func(word string) bool { return !fitsCommaList(word) }):
		return l.pairs(flags, prefixed("--for-linker=", toLinker))
	}
	// -Xarch_ passes only an option's values, "m" for -lm, so the words go in a list.
	return l.pairs(flags, []string{"-Wl," + strings.Join(toLinker, ",")})
}

// pairs puts each value after each flag.
func (l line) pairs(flags, values []string) []string {
	var words []string
	for _, flag := range flags {
		for _, value := range values {
			words = append(words, l.Guard(flag, value)...)
		}
	}
	return words
}

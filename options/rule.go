package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

const (
	space      = " \t\r\n"
	separators = "@|;%^~/" // each can stand in for the comma of -offload=
)

// openRule adds the arguments inside a, and reports whether a is a rule.
func (p *parser) openRule(a *Arg) bool {
	switch a.Name {
	case "-Xarch_":
		if strings.ContainsAny(a.Values[0], wildcards) {
			p.addRule(a, a.Values[0], a.Values[1:])
		} else {
			p.addClangRule(a, byArch, a.Values[0], a.Values[1])
		}
	case "-Xarch_host":
		p.addClangRule(a, bySide, "host", a.Value())
	case "-Xarch_device":
		p.addClangRule(a, bySide, "device", a.Value())
	case "-Xopenmp-target":
		p.addClangRule(a, byOpenMPTriple, "", a.Value())
	case "-Xopenmp-target=":
		p.addClangRule(a, byOpenMPTriple, a.Values[0], a.Values[1])
	case "--Xoffload=":
		p.addSpacedRule(a, strings.Join(a.Values, " "))
	case "-offload=":
		p.addSeparatedRule(a, a.Value())
	default:
		return false
	}
	return true
}

// addSpacedRule reads "PATTERN OPTION…", with the options quoted as for a shell.
func (p *parser) addSpacedRule(flag *Arg, text string) {
	text = strings.TrimLeft(text, space)
	end := strings.IndexAny(text+" ", space)
	words, err := Split(text[end:])
	if err != nil {
		p.errorAt(flag, "cannot split the options in %s: %v", flag.Quoted(), err)
		return
	}
	p.addRule(flag, text[:end], words)
}

// addSeparatedRule reads "PATTERN,OPTION,…" and its variants.
func (p *parser) addSeparatedRule(flag *Arg, text string) {
	separator := ","
	if text != "" && strings.ContainsAny(text[:1], separators) {
		separator, text = text[:1], text[1:]
	}
	fields := strings.Split(text, separator)
	if strings.ContainsAny(fields[0], space) {
		p.addSpacedRule(flag, text)
		return
	}
	if i := slices.IndexFunc(fields, func(f string) bool { return f == "-Wl" || f == "-Wa" || f == "-Wp" }); i > 0 && separator == "," {
		p.errorAt(flag, "the commas of '%s,' in %s also separate the rule's options", fields[i], flag.Quoted()).
			Notef("choose another separator by putting it first: -offload=@%s@%s", strings.Join(fields[:i], "@"), strings.Join(fields[i:], ","))
		return
	}
	p.addRule(flag, fields[0], slices.DeleteFunc(fields[1:], func(word string) bool { return word == "" }))
}

// addRule adds one of offdrv's own rules: any options, for a pattern.
func (p *parser) addRule(flag *Arg, text string, texts []string) {
	words := make([]argfile.Word, len(texts))
	for i, text := range texts {
		words[i] = argfile.Word{Text: text, At: flag.At}
	}
	p.addRuleWords(flag, text, words)
}

func (p *parser) addRuleWords(flag *Arg, text string, words []argfile.Word) {
	scope := p.newScope(flag, byPattern, text)
	scope.pattern = p.parsePattern(flag, text)
	if len(words) == 0 {
		addNotes(p.errorAt(flag, "%s gives no options for its pattern", flag.Quoted()), p.hintRuleAsList(flag, text))
	}
	for len(words) > 0 {
		a, missing := p.nextArg(words)
		words = words[len(a.Words):]
		if !p.takeSilencer(a.Words[0]) {
			p.addScoped(scope, a)
			p.checkInRule(a, missing)
		}
	}
}

// steering are the options that shape the whole compilation but that Clang's
// table does not bar from -Xarch_.
var steering = []string{
	"-M", "-MM", "-emit-llvm", "--emit-static-lib", "--hip-link", "--offload-link", "-fgpu-rdc", "-fno-gpu-rdc",
	"--offload-arch=", "--no-offload-arch=", "--offload=", "--no-offload=", "-fsycl-targets=", "-fsycl", "-fno-sycl",
	"--offload-device-only", "--offload-host-only", "--offload-host-device", "--offload-new-driver", "--no-offload-new-driver",
	"--gpu-bundle-output", "--no-gpu-bundle-output", "-foffload-via-llvm",
	"--Xoffload=", "-offload=", "--offload-options=", "-Xopenmp-target", "-Xopenmp-target=",
}

func (p *parser) checkInRule(a *Arg, missing int) {
	switch {
	case a.IsInput():
		d := p.errorAt(a, "'%s' in %s is not an option; a rule cannot add inputs or targets", a, a.Quoted())
		addNotes(d, p.hintRuleAsList(a.Scope.Flag, a.Value()))
	case a.Is(steering...) || a.In(table.NoXarch) && !a.Is("-Xclang"):
		p.errorAt(a, "'%s' in %s steers the whole compilation, so a rule cannot confine it", a, a.Quoted()).
			Notef("write it outside the rule")
	case missing > 0:
		p.errorAt(a, "argument to '%s' is missing in %s", a.Words[0], a.Quoted())
	case a.In(table.Unsupported):
		p.checkKnown(a)
	case !a.Known():
		d := p.log.Advisef(diag.UnknownOption, "Clang %d does not know '%s' in %s; it is listed as written", p.Release.Number, a, a.Quoted())
		addNotes(d, p.hintOtherRelease(a.Name, ""))
	}
}

// addClangRule adds one of Clang's rules, which carry a single word. Clang
// checks that word only once the rule matches, so a fault is kept for later.
func (p *parser) addClangRule(flag *Arg, kind scopeKind, name, word string) {
	scope := p.newScope(flag, kind, name)
	a, missing := p.nextArg([]argfile.Word{{Text: word, At: flag.At}})
	p.addScoped(scope, a)
	what := "Xarch"
	if kind == byOpenMPTriple {
		what = "-Xopenmp-target"
	}
	switch misread := slices.Contains(clangCLLevels, word); {
	case missing > 0:
		scope.fault = "invalid " + what + " argument: '%s', options requiring arguments are unsupported"
	case kind == byOpenMPTriple:
		a.Inert = misread
	case a.In(table.NoXarch) || misread && p.Release.Has(release.XarchRefusesOptimization):
		scope.fault = "invalid Xarch argument: '%s', not all driver options can be forwared via Xarch argument"
	}
	if scope.fault != "" || a.IsInput() || !a.Known() || a.option.Releases == 0 {
		// offdrv's own spellings mean nothing to Clang's rules.
		a.Inert = true
	}
}

// clangCLLevels are also clang-cl's options, and some of Clang's rules read them as those.
var clangCLLevels = []string{"-O1", "-O2", "-Os", "-Og"}

func (p *parser) addScoped(scope *Scope, a *Arg) {
	a.Scope = scope
	scope.Args = append(scope.Args, a)
	p.add(a)
}

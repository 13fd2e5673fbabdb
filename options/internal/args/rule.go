package args

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// Separators are the characters that can stand in for the comma of -offload=.
const Separators = "@|;%^~/"

// addSpacedRule reads "PATTERN OPTION…", with the options quoted as for a shell.
func (r *Reader) addSpacedRule(flag *options.Arg, text string) {
	text = strings.TrimLeft(text, shell.Space)
	end := strings.IndexAny(text+" ", shell.Space)
	words, err := argfile.Split(text[end:])
	if err != nil {
		r.ErrorAt(flag, "cannot split the options in %s: %v", flag.Quoted(), err)
		return
	}
	r.AddRule(flag, text[:end], argfile.WordsAt(flag.At, words...))
}

// addSeparatedRule reads "PATTERN,OPTION,…" and its variants.
func (r *Reader) addSeparatedRule(flag *options.Arg, text string) {
	separator := ","
	if text != "" && strings.ContainsAny(text[:1], Separators) {
		separator, text = text[:1], text[1:]
	}
	fields := strings.Split(text, separator)
	if strings.ContainsAny(fields[0], shell.Space) {
		r.addSpacedRule(flag, text)
		return
	}
	if i := slices.IndexFunc(fields, func(f string) bool { return f == "-Wl" || f == "-Wa" || f == "-Wp" }); i > 0 && separator == "," {
		r.ErrorAt(flag, "the commas of '%s,' in %s also separate the rule's options", fields[i], flag.Quoted()).
			Notef("choose another separator by putting it first: -offload=@%s@%s", strings.Join(fields[:i], "@"), strings.Join(fields[i:], ","))
		return
	}
	r.AddRule(flag, fields[0], argfile.WordsAt(flag.At, slices.DeleteFunc(fields[1:], func(word string) bool { return word == "" })...))
}

// AddRule opens one of offdrv's own rules, whose flag has been added: any options, for a pattern.
func (r *Reader) AddRule(flag *options.Arg, text string, words []argfile.Word) {
	scope := r.OpenScope(flag, text, true)
	r.Rule = scope
	defer func() { r.Rule = nil }()
	if len(words) == 0 {
		options.AddNotes(r.ErrorAt(flag, "%s gives no options for its pattern", flag.Quoted()), r.hintRuleAsList(flag, text))
	}
	for len(words) > 0 {
		a, missing := r.Next(words)
		words = words[len(a.Words):]
		if !options.Silence(r.Command, a.Words[0]) {
			r.AddScoped(scope, a)
			r.checkInRule(a, missing)
		}
	}
}

// OpenScope makes an argument that has been added the flag of a rule: offdrv's own, or the compiler's.
func (r *Reader) OpenScope(flag *options.Arg, pattern string, own bool) *options.Scope {
	r.Scopes = append(r.Scopes, options.NewScope(flag, pattern, own))
	return flag.Carries
}

// AddScoped appends an argument inside a rule.
func (r *Reader) AddScoped(scope *options.Scope, a *options.Arg) {
	a.Scope = scope
	scope.Args = append(scope.Args, a)
	r.Add(a)
}

func (r *Reader) checkInRule(a *options.Arg, missing int) {
	switch {
	case a.IsInput():
		d := r.ErrorAt(a, "'%s' in %s is not an option; a rule cannot add inputs or targets", a, a.Quoted())
		options.AddNotes(d, r.hintRuleAsList(a.Scope.Flag, a.Value()))
	case options.HasOwnOption(a) || a.Is(listJobs.Name):
		r.RefuseSteering(a)
	case missing > 0:
		r.ErrorAt(a, "argument to '%s' is missing in %s", a.Words[0], a.Quoted())
	default:
		r.Syntax.CheckInRule(a)
	}
}

// RefuseSteering refuses, inside a rule, an option that decides the whole compilation.
func (r *Reader) RefuseSteering(a *options.Arg) {
	r.ErrorAt(a, "'%s' in %s steers the whole compilation, so a rule cannot confine it", a, a.Quoted()).
		Notef("write it outside the rule")
}

// hintRuleAsList explains -offload=gfx906,gfx908, where a word that should be
// an option names a target.
func (r *Reader) hintRuleAsList(flag *options.Arg, word string) []string {
	switch {
	case !r.Hints.NamesGPUs(word):
		return nil
	case flag.Is("-offload=") && len(flag.Value()) < options.LongestQuote:
		list := slices.DeleteFunc(hint.ListFields(flag.Value()), func(text string) bool { return !r.Hints.NamesGPUs(text) })
		return []string{"targets are chosen with --offload=, with two dashes; write --offload=" + strings.Join(list, ",")}
	}
	return []string{"targets are chosen with --offload=; a rule has one pattern, and then options"}
}

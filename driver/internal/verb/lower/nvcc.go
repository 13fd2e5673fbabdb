package lower

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/options"
)

// nvcc's options files lose the quotes inside a word, so no long line can travel in one.
func nvccFamily() family {
	return family{ways: []func(*line){func(l *line) { l.writeGencodes(); l.openRules(); l.openFiles() }}, knowsNative: true}
}

// writeGencodes turns each list of archs into -gencode flags. If a removal takes
// a code from one of nvcc's own flags, those are written anew as well.
func (l *line) writeGencodes() {
	lastRemoval := map[options.Target]int{} // by its place among the choices
	for i, c := range l.Choices {
		for _, t := range c.Targets {
			if c.Remove {
				lastRemoval[t] = i
			}
		}
	}
	written := map[options.Gencode]bool{}
	for i, c := range l.Choices {
		var codes []options.Gencode
		for _, g := range c.Codes {
			switch g.Arg = nil; {
			case c.Arg == nil:
			case lastRemoval[g.Built()] > i && (!c.Arg.IsOwn() || c.Native):
				l.writeAllGencodes(l.Choices[lastRemoval[g.Built()]].Arg)
				return
			case lastRemoval[g.Built()] <= i && !written[g] && !(c.Native && l.anyMachine):
				codes, written[g] = append(codes, g), true
			}
		}
		switch {
		case c.Arg == nil || !c.Arg.IsOwn():
		case c.Native && (l.anyMachine || c.Filled):
			l.writeNative(c.Arg)
		default:
			l.edits[c.Arg] = append(l.edits[c.Arg], gencodeFlags(codes)...)
		}
	}
}

// writeNative leaves a list's "native" to nvcc, which has only -arch for that.
func (l *line) writeNative(list *options.Arg) {
	if l.anyMachine && !l.Globals.Has("-arch") && len(list.Values) == 1 {
		l.edits[list] = []string{"-arch=native"}
	} else {
		l.needMachine(list)
	}
}

func (l *line) writeAllGencodes(removal *options.Arg) {
	if len(l.native) > 0 {
		l.needMachine(removal)
	}
	for _, a := range l.Globals {
		if a.Is("-arch", "-code", "-gencode") || isOwnList(a) {
			l.edits[a] = nil
		}
	}
	if l.Gencodes[0].Arg != nil { // otherwise nothing is left but the default
		l.edits[removal] = gencodeFlags(l.Gencodes)
	}
}

// needMachine says that an argument can be lowered only if --native names the machine's GPUs.
func (l *line) needMachine(a *options.Arg) {
	if l.anyMachine {
		l.requireNative(a)
	} else if slices.ContainsFunc(l.Choices, func(c options.Choice) bool { return c.Native && c.Filled }) {
		l.errorAt(a, "what %s means to nvcc depends on the GPUs that 'native' stands for", a.Quoted()).
			Notef("say which GPUs the build machine has, as in --native=sm_86")
	}
}

// gencodeFlags returns a flag for each virtual arch of some codes.
func gencodeFlags(all []options.Gencode) []string {
	name := func(form string, t options.Target) string { return form + strings.TrimPrefix(t.Arch, "sm") }
	var flags, codes []string
	for i, g := range all {
		if codes = append(codes, name(g.Form, g.Code)); i+1 < len(all) && all[i+1].Arch == g.Arch {
			continue
		}
		list := strings.Join(codes, ",")
		if len(codes) > 1 {
			list = "[" + list + "]"
		}
		flags, codes = append(flags, "-gencode", "arch="+name("compute", g.Arch)+",code="+list), nil
	}
	return flags
}

// openRules puts the options of each rule that matches in its place. The model has
// refused any that nvcc would not keep to the rule's side.
func (l *line) openRules() {
	escape := strings.NewReplacer(`\`, `\\`, `,`, `\,`, `"`, `\"`, `[`, `\[`, `]`, `\]`)
	for _, s := range l.Scopes {
		if len(s.Targets) == 0 {
			continue
		}
		for _, a := range s.Args {
			words := a.Words
			if a.Spelling() == "" { // it is the host compiler's, and not yet in nvcc's flag for that
				words = []string{a.Name, escape.Replace(strings.Join(a.Values, " "))}
			}
			if len(words) == 2 && ccache.PartsForNVCC(a.Name, words[1]) {
				words = l.guard(words...)
			}
			l.edits[s.Flag] = append(l.edits[s.Flag], words...)
		}
	}
}

// openFiles leaves out each --options-file whose words are written in its place, since one of them changes.
func (l *line) openFiles() {
	changed := map[int]bool{}
	for a := range l.edits {
		changed[a.Span.Last] = true
	}
	for a := range l.Globals.All("-optf") {
		if changed[a.Span.Last] {
			l.edits[a] = nil
		}
	}
}

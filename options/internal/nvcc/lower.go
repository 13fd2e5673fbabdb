package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/lowering"
	"github.com/offdrv/offdrv/options/nvcc"
)

// A lowerer rewrites offdrv's spellings in nvcc's flags.
type lowerer struct{ *lowering.Line }

// Lowering returns nvcc's way to spell offdrv's arguments. It has no response flag,
// since nvcc's options files lose the quotes inside a word.
func Lowering(*options.Command) lowering.Family {
	return lowering.Family{Ways: []func(*lowering.Line){lower}, KnowsNative: true}
}

func lower(line *lowering.Line) {
	l := lowerer{line}
	l.checkRefusedArchs()
	l.writeGencodes()
	l.openRules()
	l.openFiles()
}

// checkRefusedArchs stops a removal from leaving behind an arch that was refused before the removal was read.
func (l lowerer) checkRefusedArchs() {
	for _, a := range l.Args {
		if a.Inert && a.Is("-arch", "-code") && l.Removes() {
			l.ErrorAt(a, "%s does not take %s", l.Release.Title(), a.Quoted()).Notef("to take an old arch away, write --no-offload= on the command line, and not in a file")
		}
	}
}

// writeGencodes turns each list of archs into -gencode flags. If a removal takes
// a code from one of nvcc's own flags, those are written anew as well.
func (l lowerer) writeGencodes() {
	lastRemoval := map[options.Target]int{} // by its place among the choices
	for i, c := range l.Choices {
		for _, t := range c.Targets {
			if c.Remove {
				lastRemoval[t] = i
			}
		}
	}
	written := map[nvcc.Gencode]bool{}
	for i, c := range l.Choices {
		var codes []nvcc.Gencode
		for _, g := range nvcc.Of(l.Command).Asked[i] {
			switch g.Arg = nil; {
			case c.Arg == nil:
			case lastRemoval[g.Built()] > i && (!c.Arg.IsOwn() || c.Native):
				l.writeAllGencodes(l.Choices[lastRemoval[g.Built()]].Arg)
				return
			case lastRemoval[g.Built()] <= i && !written[g] && !(c.Native && l.AnyMachine):
				codes, written[g] = append(codes, g), true
			}
		}
		switch {
		case c.Arg == nil || !c.Arg.IsOwn():
		case c.Native && (l.AnyMachine || c.Filled):
			l.writeNative(c.Arg)
		default:
			l.Edits[c.Arg] = append(l.Edits[c.Arg], rewritten(codes)...)
		}
	}
}

// writeNative leaves a list's "native" to nvcc, which has only -arch for that.
func (l lowerer) writeNative(list *options.Arg) {
	if l.AnyMachine && !l.Globals.Has("-arch") && len(list.Values) == 1 {
		l.Edits[list] = []string{"-arch=native"}
	} else {
		l.needMachine(list)
	}
}

func (l lowerer) writeAllGencodes(removal *options.Arg) {
	if l.UsesNative() {
		l.needMachine(removal)
	}
	for _, a := range l.Globals {
		if a.Is("-arch", "-code", "-gencode") || lowering.IsOwnList(a) {
			l.Edits[a] = nil
		}
	}
	if codes := nvcc.Of(l.Command).Gencodes; codes[0].Arg != nil { // otherwise nothing is left but the default
		l.Edits[removal] = rewritten(codes)
	}
}

// needMachine says that an argument can be lowered only if --native names the machine's GPUs.
func (l lowerer) needMachine(a *options.Arg) {
	if l.AnyMachine {
		l.RequireNative(a)
	} else if slices.ContainsFunc(l.Choices, func(c options.Choice) bool { return c.Native && c.Filled }) {
		l.ErrorAt(a, "what %s means to nvcc depends on the GPUs that 'native' stands for", a.Quoted()).
			Notef("say which GPUs the build machine has, as in --native=sm_86")
	}
}

// rewritten returns the flags that ask for some codes by the names that they were given.
func rewritten(codes []nvcc.Gencode) []string {
	archs := make([]options.Arch, len(codes))
	for i, g := range codes {
		archs[i] = g.AsWritten()
	}
	return gencodeFlags(archs, true)
}

// openRules puts the options of each rule that matches in its place. The model has
// refused any that nvcc would not keep to the rule's side.
func (l lowerer) openRules() {
	for _, s := range l.Scopes {
		if len(s.Targets) == 0 {
			continue
		}
		for _, a := range s.Args {
			words := a.Words
			if a.Spelling() == "" { // it is the host compiler's, and not yet in nvcc's flag for that
				words = []string{a.Name, wrap(a)}
			}
			if len(words) == 2 {
				words = l.Guard(words[0], words[1])
			}
			l.Edits[s.Flag] = append(l.Edits[s.Flag], words...)
		}
	}
}

// wrap returns the value of the -Xcompiler or -Xlinker that carries an option. nvcc
// writes an -Xlinker before each element of its list, so those stand apart.
func wrap(a *options.Arg) string {
	escape := strings.NewReplacer(`\`, `\\`, `,`, `\,`, `"`, `\"`, `[`, `\[`, `]`, `\]`)
	values := make([]string, len(a.Values))
	for i, value := range a.Values {
		values[i] = escape.Replace(value)
	}
	if a.Is("-Xlinker") {
		return strings.Join(values, ",")
	}
	return strings.Join(values, " ")
}

// openFiles leaves out each --options-file whose words are written in its place, since one of them changes.
func (l lowerer) openFiles() {
	changed := map[int]bool{}
	for a := range l.Edits {
		changed[a.Span.Last] = true
	}
	for a := range l.Globals.All("-optf") {
		if changed[a.Span.Last] {
			l.Edits[a] = nil
		}
	}
}

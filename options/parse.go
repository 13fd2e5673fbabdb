package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/table"
)

// ownOptions are the spellings that offdrv adds to Clang's. They are tried
// first, because Clang would read -offload= as -o.
var ownOptions = [...]table.Option{
	{Spelling: "--amdgpu-target=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--target-subarchs=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--no-target-subarchs=", Name: "--no-offload-arch=", Kind: table.CommaJoined},
	{Spelling: "-fsycl-targets=", Name: "-fsycl-targets=", Kind: table.CommaJoined},
	{Spelling: "--offload=", Name: "--offload=", Kind: table.CommaJoined},
	{Spelling: "--no-offload=", Name: "--no-offload=", Kind: table.CommaJoined},
	{Spelling: "--Xoffload=", Name: "--Xoffload=", Kind: table.Joined},
	{Spelling: "-Xoffload=", Name: "--Xoffload=", Kind: table.Joined},
	{Spelling: "-offload=", Name: "-offload=", Kind: table.Joined},
	{Spelling: "--offload-options=", Name: "--offload-options=", Kind: table.Joined},
}

func (p *parser) match(word string) *table.Option {
	for i := range ownOptions {
		if strings.HasPrefix(word, ownOptions[i].Spelling) {
			return &ownOptions[i]
		}
	}
	return table.Match(word, p.Release)
}

// readArgs reads words that stand outside any rule.
func (p *parser) readArgs(words []argfile.Word) {
	for len(words) > 0 {
		a, missing := p.nextArg(words)
		words = words[len(a.Words):]
		switch {
		case p.lenient && !a.IsOwn() && (missing > 0 || a.In(table.Unsupported) || !a.Known() && !a.IsInput()),
			p.passUnknown && !a.Known() && !a.IsInput():
			a.Inert = true
			p.add(a)
		case missing > 0:
			p.refuseMissingValue(a, missing)
			p.add(a)
		case a.Is("--"):
			p.addInputsAfter(a)
		case len(a.Words) == 1 && a.Words[0] == "":
			// Clang passes over an empty word, as an unset variable leaves one.
		case !a.Known() && !a.IsInput():
			p.refuseUnknown(a, words)
			p.addGlobal(a)
		case a.Is("--offload-options="):
			p.addGlobal(a)
			p.readOptionsFile(a)
			for _, fromFile := range p.Args[a.Index:] {
				fromFile.Span = a.Span
			}
		default:
			p.checkKnown(a)
			p.addGlobal(a)
		}
	}
}

// nextArg reads the argument that starts the words. If they end too soon,
// missing is the number of separate values that the option takes.
func (p *parser) nextArg(words []argfile.Word) (a *Arg, missing int) {
	word := words[0].Text
	a = &Arg{Words: []string{word}, At: words[0].At, Span: Span{words[0].Typed, words[0].Typed}}
	if !strings.HasPrefix(word, "-") || word == "-" {
		a.Values = a.Words
		return a, 0
	}
	if a.option = p.match(word); a.option == nil {
		a.Name = word
		return a, 0
	}
	a.Name = a.option.Name
	joined := word[len(a.option.Spelling):]
	separate := separateValues(a.option, joined, len(words)-1)
	for _, w := range words[1:min(1+separate, len(words))] {
		a.Words, a.Span.Last = append(a.Words, w.Text), w.Typed
	}
	if len(a.Words) <= separate {
		return a, separate
	}
	a.Values = valuesOf(a.option, joined, a.Words[1:])
	return a, 0
}

// separateValues returns how many of the following words belong to an option.
func separateValues(o *table.Option, joined string, available int) int {
	switch {
	case o.Kind == table.Separate || o.Kind == table.JoinedAndSeparate,
		o.Kind == table.JoinedOrSeparate && joined == "",
		o.Name == "--Xoffload=" && !strings.ContainsAny(strings.TrimSpace(joined), space):
		return 1
	case o.Kind == table.MultiArg:
		return int(o.Count)
	case o.Kind == table.Remaining:
		return available
	}
	return 0
}

func valuesOf(o *table.Option, joined string, separate []string) []string {
	switch {
	case o.Implied != "":
		return strings.Split(o.Implied, "\x00")
	case o.Kind == table.CommaJoined:
		return strings.FieldsFunc(joined, func(r rune) bool { return r == ',' })
	case o.Kind == table.Joined || o.Kind == table.JoinedAndSeparate || joined != "":
		return append([]string{joined}, separate...)
	}
	return separate
}

func (p *parser) add(a *Arg) {
	a.Index = len(p.Args)
	p.Args = append(p.Args, a)
}

func (p *parser) addGlobal(a *Arg) {
	p.add(a)
	if !a.IsInput() && !p.openRule(a) {
		p.Globals = append(p.Globals, a)
	}
}

// addInputsAfter adds "--", and each word after it as an input.
func (p *parser) addInputsAfter(dashes *Arg) {
	inputs := dashes.Values
	dashes.Words, dashes.Values = dashes.Words[:1], nil
	p.addGlobal(dashes)
	for input := range slices.Chunk(inputs, 1) {
		p.add(&Arg{Words: input, Values: input, At: dashes.At, Span: dashes.Span})
	}
}

// errorAt records an error about an argument, and says where that stands if it
// came from a file.
func (p *parser) errorAt(a *Arg, format string, args ...any) *diag.Diagnostic {
	return a.NoteOrigin(p.log.Errorf(format, args...))
}

func (p *parser) refuseMissingValue(a *Arg, count int) {
	noun := "values"
	if count == 1 {
		noun = "value"
	}
	p.errorAt(a, "argument to '%s' is missing (expected %d %s)", a.Words[0], count, noun)
}

// checkKnown refuses an option that the release has but does not support.
func (p *parser) checkKnown(a *Arg) {
	switch {
	case a.IsInput():
	case a.In(table.Unsupported):
		p.errorAt(a, "unsupported option '%s'", a)
	case a.Is("-o") && len(a.Words) == 1 && a.Spelling() == "-o":
		// A long option that lost a dash is a valid -o, and so a silent mistake.
		if long := "-" + a.Words[0]; table.Nearest(long, p.Release) == long {
			p.log.Warnf("unknown-argument", "joined argument treated as '-o %s'; did you mean '%s'?", a.Value(), long)
		}
	}
}

// refuseUnknown refuses an option that the release does not have. The words
// after it help to tell what was meant.
func (p *parser) refuseUnknown(a *Arg, after []argfile.Word) {
	// The search for a suggestion takes too long to repeat for a whole file of nonsense.
	if p.hinted++; p.hinted > mostHints {
		p.errorAt(a, "unknown argument: '%s'", a)
		return
	}
	next := ""
	if len(after) > 0 {
		next = after[0].Text
	}
	notes := p.hintUnknown(a.Name, next)
	nearest := table.Nearest(a.Name, p.Release)
	if nearest == "" && table.FrontendOnly(a.Name, p.Release) {
		nearest = "-Xclang " + a.Name
	}
	if nearest == "" {
		addNotes(p.errorAt(a, "unknown argument: '%s'", a), notes)
		return
	}
	addNotes(p.errorAt(a, "unknown argument '%s'; did you mean '%s'?", a, nearest), notes)
}

// An answer is what [parser.given] found for an option.
type answer struct {
	name string
	last *Arg
}

// given returns the last global option of a name, or nil. It remembers, so that
// asking once for each input or entry stays linear.
func (p *parser) given(name string) *Arg {
	i := slices.IndexFunc(p.answers, func(a answer) bool { return a.name == name })
	if i < 0 {
		i, p.answers = len(p.answers), append(p.answers, answer{name, p.Globals.Last(name)})
	}
	return p.answers[i].last
}

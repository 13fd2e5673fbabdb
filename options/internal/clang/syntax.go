package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/spell"
)

// A syntax reads words by Clang's option table.
type syntax struct {
	*args.Reader
	mode *Mode
}

func (s syntax) Next(words []argfile.Word) (a *options.Arg, missing int) {
	if !options.IsOptionWord(words[0].Text) {
		return options.ReadArg(nil, words)
	}
	return options.ReadArg(table.Match(words[0].Text, s.Release), words)
}

func (s syntax) Add(a *options.Arg, missing int, after []argfile.Word) {
	unknown := !a.Known() && !a.IsInput()
	switch {
	case s.Lenient && (unknown || missing > 0 || a.In(class.Unsupported)), unknown && s.passes(a):
		a.Inert = true
		s.Reader.Add(a)
	case missing > 0:
		s.RefuseMissingValue(a, missing)
	case a.Is("--"):
		s.addInputsAfter(a)
	case len(a.Words) == 1 && a.Words[0] == "":
		// Clang ignores an empty word, as an unset variable leaves one.
	case unknown:
		s.refuseUnknown(a, after)
		s.AddGlobal(a)
	case !s.addRule(a):
		s.checkKnown(a)
		s.checkMisread(a)
		s.AddGlobal(a)
	}
}

// forkOptions start the options that AMD's Clang has and upstream refuses.
var forkOptions = []string{
	"-parallel-jobs=", "--opaque-offload-linker", "-famd-opt", "-fno-amd-opt", "-fopenmp-gpu-threads-per-team=", "-fopenmp-target-", "-fno-openmp-target-",
}

// passes reports whether the plan goes on past an option that the release does not know.
func (s syntax) passes(a *options.Arg) bool {
	if (s.Invocation.Fork != "" || s.PassUnknown) && spell.HasPrefix(a.Name, forkOptions...) {
		s.Log.Advisef(diag.Unmodelled, "'%s' is an option of AMD's Clang, and its effect is not modelled", a)
		return true
	}
	if s.Invocation.Newer {
		s.Tolerate(a, a.String()).Notef("the plan leaves it out")
		return true
	}
	return s.PassUnknown
}

// addInputsAfter adds "--", and each word after it as an input.
func (s syntax) addInputsAfter(dashes *options.Arg) {
	inputs := dashes.Values
	dashes.Words, dashes.Values = dashes.Words[:1], nil
	s.AddGlobal(dashes)
	for input := range slices.Chunk(inputs, 1) {
		s.Reader.Add(&options.Arg{Words: input, Values: input, At: dashes.At, Span: dashes.Span})
	}
}

// checkKnown refuses an option that the release has but does not support.
func (s syntax) checkKnown(a *options.Arg) {
	switch {
	case a.IsInput():
	case a.In(class.Unsupported):
		s.ErrorAt(a, "unsupported option '%s'", a)
	case a.Is("-o") && len(a.Words) == 1 && a.Spelling() == "-o":
		// A long option that lost a dash is a valid -o, and so a silent mistake.
		if long := "-" + a.Words[0]; table.Nearest(long, s.Release) == long {
			s.Log.Warnf("unknown-argument", "joined argument treated as '-o %s'; did you mean '%s'?", a.Value(), long).Offer(a.Replacement(long))
		}
	}
}

// checkMisread warns of a flag of nvcc whose first letter is an option of Clang's.
func (s syntax) checkMisread(a *options.Arg) {
	if a.Is("-u", "-l", "-d", "-e", "-o", "-X") && len(a.Words) == 1 && isNVCCFlag(a) {
		a.NoteOrigin(s.Log.Advisef(diag.Ignored, "Clang reads '%s' as '%s %s'", a, a.Spelling(), a.Value()))
	}
}

func nextText(words []argfile.Word) string {
	if len(words) == 0 {
		return ""
	}
	return words[0].Text
}

// refuseUnknown refuses an option that the release does not have. The words
// after it help to tell what was meant.
func (s syntax) refuseUnknown(a *options.Arg, after []argfile.Word) {
	plain, hinted := "unknown argument: '%s'", "unknown argument '%s'; did you mean '%s'?"
	if strings.HasPrefix(a.Name, "--") && s.Release.Has(trait.UnknownLongOptionIsUnsupported) {
		plain, hinted = "unsupported option '%s'", "unsupported option '%s'; did you mean '%s'?"
	}
	// The search for a suggestion takes too long to repeat for a whole file of nonsense.
	if s.Hints.Spent() {
		s.ErrorAt(a, plain, a)
		return
	}
	nearest := table.Nearest(a.Name, s.Release)
	if nearest == "" && table.FrontendOnly(a.Name, s.Release) {
		nearest = s.mode.FrontendFlag(s.Release) + " " + a.Name
	}
	if nearest == "" {
		s.explainUnknown(s.ErrorAt(a, plain, a), a.Name, nextText(after))
		return
	}
	s.explainUnknown(s.ErrorAt(a, hinted, a, nearest), a.Name, nextText(after))
}

// explainUnknown gives another mode only those of Clang's hints that name no option of Clang's.
func (s syntax) explainUnknown(d *diag.Diagnostic, word, next string) {
	switch {
	case s.mode.Explain == nil:
		options.AddNotes(d, s.hintUnknown(word, next))
	case !s.mode.Explain(s.Command, d, word, next):
		notes := s.hintMissingEquals(word, next)
		if notes == nil {
			notes = s.hintOwnOption(word, next)
		}
		options.AddNotes(d, notes)
	}
}

// Package args turns words into arguments, for every compiler. It reads offdrv's
// own spellings, rules and options files, and leaves all other words to the
// compiler's [Syntax].
package args

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// A Syntax is one compiler's way to read words.
type Syntax interface {
	// Next reads the argument that starts the words, as [options.ReadArg] does.
	Next(words []argfile.Word) (a *options.Arg, missing int)
	// Add checks an argument that stands outside any rule, and hands it to
	// [Reader.AddGlobal] or [Reader.Add]. The words after it help to tell what was meant.
	Add(a *options.Arg, missing int, after []argfile.Word)
	// CheckInRule checks a whole option inside one of offdrv's rules.
	CheckInRule(a *options.Arg)
}

// A Reader adds the arguments of one command to it.
type Reader struct {
	Reading
	Syntax Syntax
	Files  *argfile.Reader

	// Owns reports whether a word that starts as one of offdrv's spellings is the compiler's. It may be nil.
	Owns func(word string) bool

	PassUnknown bool // see [options.Settings]

	Rule *options.Scope // the one of offdrv's rules whose words are being read, or nil

	aliases     []argfile.Alias
	filesFailed bool // an options file was refused, so no more are read
}

// listJobs is the one flag of Clang's that offdrv takes for every compiler.
var listJobs = table.Option{Spelling: "-###", Name: "-###", Rendered: "-###", Class: class.NoUnusedWarning | class.NoXarch}

// Next reads the argument that starts the words, be it offdrv's or the compiler's.
func (r *Reader) Next(words []argfile.Word) (a *options.Arg, missing int) {
	if o := options.OwnOption(words[0].Text); o != nil && (r.Owns == nil || !r.Owns(words[0].Text)) {
		return options.ReadArg(o, words)
	}
	if words[0].Text == listJobs.Spelling && r.Release.Family.Driver() != release.Clang {
		return options.ReadArg(&listJobs, words)
	}
	return r.Syntax.Next(words)
}

// Read reads words that stand outside any rule.
func (r *Reader) Read(words []argfile.Word) {
	for len(words) > 0 {
		a, missing := r.Next(words)
		words = words[len(a.Words):]
		switch {
		case options.OptionOf(a) == &listJobs:
			r.AddGlobal(a)
		case !options.HasOwnOption(a):
			r.Syntax.Add(a, missing, words)
		case missing > 0:
			r.RefuseMissingValue(a, missing)
		default:
			r.addOwn(a)
		}
	}
}

func (r *Reader) addOwn(a *options.Arg) {
	switch a.Name {
	case "--Xoffload=":
		r.Add(a)
		r.addSpacedRule(a, strings.Join(a.Values, " "))
	case "-offload=":
		r.Add(a)
		r.addSeparatedRule(a, a.Value())
	case "--offload-options=":
		r.AddGlobal(a)
		r.readOptionsFile(a)
		for _, fromFile := range r.Args[a.Index:] {
			fromFile.Span = a.Span
		}
	default:
		r.AddGlobal(a)
	}
}

// Add appends an argument that is no global option: the flag of a rule, or one that no job sees.
func (r *Reader) Add(a *options.Arg) {
	a.Index = len(r.Args)
	r.Args = append(r.Args, a)
}

// AddGlobal appends an input, or an option that holds for every target.
func (r *Reader) AddGlobal(a *options.Arg) {
	if r.Add(a); !a.IsInput() {
		r.Globals = append(r.Globals, a)
	}
}

// Finish reads the aliases and patterns. It runs once every argument is read,
// so an alias works before the flag that names its file.
func (r *Reader) Finish() {
	r.defineAliases()
	for _, s := range r.Scopes {
		if s.IsPattern() {
			options.SetPattern(s, r.Hints.ParsePattern(s.Flag, s.Pattern, r.Log).Matches)
		}
	}
}

// RefuseMissingValue adds an option that lacks some of its values, and refuses it in Clang's words.
func (r *Reader) RefuseMissingValue(a *options.Arg, count int) {
	noun := "values"
	if count == 1 {
		noun = "value"
	}
	r.ErrorAt(a, "argument to '%s' is missing (expected %d %s)", a.Words[0], count, noun)
	r.Add(a)
}

// readOptionsFile adds the rules of an --offload-options file where its flag stands.
func (r *Reader) readOptionsFile(flag *options.Arg) {
	if r.filesFailed {
		return
	}
	file, err := r.Files.Options(argfile.Word{Text: flag.Value(), At: flag.At})
	if r.filesFailed = argfile.Refuse(err, r.Log); r.filesFailed {
		return
	}
	for _, doubt := range file.Doubts {
		r.Log.Advisef(diag.Ignored, "%s", doubt.Message).Notes = doubt.Notes
	}
	r.aliases = append(r.aliases, file.Aliases...)
	for _, rule := range file.Rules {
		if rule.Pattern.Text == "" {
			r.Read(rule.Words)
			continue
		}
		// The rule gets the flag that would say the same on the command line.
		text := []string{rule.Pattern.Text}
		for _, w := range rule.Words {
			text = append(text, shell.QuoteForSplit(w.Text))
		}
		a, _ := r.Next([]argfile.Word{{Text: "--Xoffload=" + strings.Join(text, " "), At: rule.Pattern.At}})
		r.Add(a)
		r.AddRule(a, rule.Pattern.Text, rule.Words)
	}
}

package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/table"
)

// An Arg is one option with its values, or one input, and where it came from.
type Arg struct {
	// Name is the option in one spelling for all its aliases and releases:
	// "--offload-arch=", "-O", "-mllvm". It is "" for an input, and the word
	// itself for an option that the release does not know.
	Name   string
	Values []string
	Words  []string      // as written
	Index  int           // its place in Command.Args
	At     diag.Position // the file and line that hold it, if any
	Span   Span          // where it stands on the command line, unless it is inside a rule

	Triples []Triple // the triples that its list names

	Scope   *Scope // the rule that confines it to some targets, or nil
	Carries *Scope // the rule that it is the flag of, or nil
	Inert   bool   // it stands in a rule, but no job sees it

	// FromConfig says that a --config file holds it. Such a file serves many
	// commands, so Clang never reports its arguments as unused.
	FromConfig bool

	option *table.Option // nil for inputs and unknown options
}

// Is reports whether a is one of the named options. A nil Arg is none.
func (a *Arg) Is(names ...string) bool { return a != nil && slices.Contains(names, a.Name) }

// In reports whether a's option is in any of the classes.
func (a *Arg) In(c class.Set) bool { return a != nil && a.option != nil && a.option.Class&c != 0 }

// IsInput reports whether a names an input file.
func (a *Arg) IsInput() bool { return a.Name == "" }

// Known reports whether a is an option of the emulated release.
func (a *Arg) Known() bool { return a.option != nil }

// Value returns the first value, or "" if there is none or a is nil.
func (a *Arg) Value() string {
	if a == nil || len(a.Values) == 0 {
		return ""
	}
	return a.Values[0]
}

// Spelling returns the option as it was written, without its values.
func (a *Arg) Spelling() string {
	if a.option == nil {
		return a.Name
	}
	return a.option.Spelling
}

// String returns the argument as it was written, without its scope.
func (a *Arg) String() string { return strings.Join(a.Words, " ") }

// Quoted returns the argument as it was written, with the rule around it.
func (a *Arg) Quoted() string {
	if a.Scope != nil {
		a = a.Scope.Flag
	}
	// A rule is quoted in a message about each of its options, so a long one is cut.
	var text []byte
	for _, word := range a.Words {
		if text = append(append(text, ' '), word[:min(len(word), LongestQuote)]...); len(text) > LongestQuote {
			return "'" + strings.ToValidUTF8(string(text[1:LongestQuote]), "") + "...'"
		}
	}
	return "'" + strings.TrimPrefix(string(text), " ") + "'"
}

// LongestQuote bounds the text of an argument in a message.
const LongestQuote = 400

// NoteOrigin says that d is about a, and returns d. It adds a note of the file
// and line that hold a, if there are any. A nil Arg changes nothing.
func (a *Arg) NoteOrigin(d *diag.Diagnostic) *diag.Diagnostic {
	if a != nil && d.Arg == nil {
		d.Arg = a.Words
	}
	if a != nil && a.At.File != "" {
		d.Notef("%s: %s is written here", a.At, a.Quoted())
	}
	return d
}

// Render returns the words that Clang writes when it hands the argument on:
// aliases are resolved, and "-DX" becomes "-D", "X".
func (a *Arg) Render() []string { return a.AppendRendered(nil) }

// AppendRendered appends the words of [Arg.Render] to words.
func (a *Arg) AppendRendered(words []string) []string {
	if a.option == nil || a.option.Rendered == "" && a.option.Releases == 0 && !HasOwnOption(a) {
		return append(words, a.Words...)
	}
	spelling := a.option.Rendered
	switch style := a.option.Style; {
	case style == table.RenderValues:
		return append(words, a.Values...)
	case style == table.RenderCommas:
		return append(words, spelling+strings.Join(a.Values, ","))
	case style == table.RenderJoined && len(a.Values) > 0:
		return append(append(words, spelling+a.Values[0]), a.Values[1:]...)
	}
	return append(append(words, spelling), a.Values...)
}

// RenderAsInput returns the words that a linker input becomes: "-Wl,a,b" gives
// "a", "b", while "-lm" stays as it is.
func (a *Arg) RenderAsInput() []string {
	if a.In(class.RenderAsInput) {
		return a.Values
	}
	return a.Render()
}

// LinkerWords returns what a linker option inside a rule hands to the linker of
// the rule's targets, and nil for any other argument.
func (a *Arg) LinkerWords() []string {
	switch {
	case a.Scope == nil || IsHostLinkerInput(a):
	case a.Scope.IsPattern() && a.Is("-Xoffload-linker") && a.Value() == "":
		return a.Values[1:]
	case a.Scope.IsPattern() && a.In(class.LinkerInput):
		return a.RenderAsInput()
	case a.In(class.LinkerInput):
		// Clang's own rules lose the flag, so -lm arrives as m.
		return a.Values
	}
	return nil
}

// IsHostLinkerInput reports whether a pattern gives a to the host's linker,
// where it stands among the inputs as it would outside the rule.
func IsHostLinkerInput(a *Arg) bool {
	return a.Scope.IsPattern() && a.Scope.Pattern == "host" && a.In(class.LinkerInput)
}

// Replacement returns the fix that puts other words in the place of a, and of any rule around it.
func (a *Arg) Replacement(words ...string) diag.Fix {
	if a.Scope != nil {
		a = a.Scope.Flag
	}
	return diag.Fix{Remove: a.Words, Add: words}
}

// ErrorAt records an error about an argument, and says where that stands if it
// came from a file.
func ErrorAt(log *diag.Log, a *Arg, format string, args ...any) *diag.Diagnostic {
	return a.NoteOrigin(log.Errorf(format, args...))
}

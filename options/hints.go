package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/table"
)

// The hints files hold the notes that follow an error: the cause, and the
// spelling that would work. They run only once something has gone wrong.

func addNotes(d *diag.Diagnostic, notes []string) *diag.Diagnostic {
	for _, note := range notes {
		d.Notef("%s", note)
	}
	return d
}

// shellWord quotes a word for a note if a shell would not take it as it is.
func shellWord(word string) string {
	if strings.ContainsAny(word, space+wildcards+`;|&<>()$'"\#`+"`") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// unknownOptionHints explain an option that the release does not have. The
// first that has anything to say wins. The next word may be meant as its value.
var unknownOptionHints = [...]func(p *parser, word, next string) []string{
	(*parser).hintValueLeftOutOfRule,
	func(_ *parser, word, next string) []string { return nvccHint(word, next) },
	(*parser).hintMissingEquals,
	(*parser).hintOtherRelease,
	(*parser).hintOwnOption,
}

func (p *parser) hintUnknown(word, next string) []string {
	for _, hint := range &unknownOptionHints {
		if notes := hint(p, word, next); notes != nil {
			return notes
		}
	}
	return nil
}

// hintValueLeftOutOfRule explains the last word of "-Xarch_device -mllvm -foo".
func (p *parser) hintValueLeftOutOfRule(word, _ string) []string {
	if len(p.Args) == 0 {
		return nil
	}
	last := p.Args[len(p.Args)-1]
	if last.Scope == nil || !last.lacksValue() {
		return nil
	}
	return []string{last.Scope.Flag.Words[0] + " carries one word; write " + ownRule(last.Scope, last.Words[0], word)}
}

// hintMissingEquals explains "--offload-arch gfx900" and "--offload-arch:gfx900".
func (p *parser) hintMissingEquals(word, next string) []string {
	if flag, value, ok := strings.Cut(word, ":"); ok {
		word, next = flag, value
	}
	if o := p.match(word + "="); o == nil || o.Spelling != word+"=" {
		return nil
	}
	if next == "" || next[0] == '-' {
		next = "VALUE"
	}
	return []string{"the value follows an equals sign; write " + shellWord(word+"="+next)}
}

func (p *parser) hintOtherRelease(word, _ string) []string {
	why := table.Releases(word).Availability(p.Release)
	if why == "" {
		return nil
	}
	flag, _, _ := strings.Cut(word, "=")
	return []string{flag + " " + why}
}

// hintOwnOption finds slips in offdrv's own flags, which Clang would not suggest.
func (p *parser) hintOwnOption(word, _ string) []string {
	flag, _, _ := strings.Cut(word, "=")
	if flag == "--format" {
		return []string{"plan, diff, check and gpus take --format, right after the verb: offdrv plan " + shellWord(word) + " ARGS"}
	}
	if table.Nearest(word, p.Release) != "" {
		return nil
	}
	flags := []string{"--emulate", "--cuda-version", "--native", "--offload-arch"}
	for i := range ownOptions {
		flags = append(flags, strings.TrimSuffix(ownOptions[i].Spelling, "="))
	}
	if meant := nearest(strings.ToLower(flag), flags); meant != nil {
		return []string{"did you mean " + shellWord(meant[0]+word[len(flag):]) + "?"}
	}
	return nil
}

// lacksValue reports whether an option in one of Clang's rules needs the next word.
func (a *Arg) lacksValue() bool {
	return a.Known() && len(a.Words) == 1 && separateValues(a.option, a.Words[0][len(a.Spelling()):], 0) > 0
}

// hintRefusedRule respells one of Clang's rules whose word Clang refuses.
func (p *parser) hintRefusedRule(s *Scope) []string {
	a := s.Args[0]
	switch {
	case a.lacksValue():
		return []string{s.Flag.Words[0] + " cannot carry an option with a separate value; write " + ownRule(s, a.Words[0], p.valueAfter(a))}
	case slices.Contains(clangCLLevels, a.Words[0]):
		return []string{"this release takes " + s.Flag.Words[0] + " --optimize=" + a.Value() + " instead"}
	}
	return []string{a.Words[0] + " steers the whole compilation; write it without " + s.Flag.Words[0]}
}

// valueAfter returns the word that was meant as the value of a scoped option:
// the next one, or the one that the next rule carries.
func (p *parser) valueAfter(a *Arg) string {
	if a.Index+1 == len(p.Args) {
		return "VALUE"
	}
	next := p.Args[a.Index+1]
	if next.Carries != nil && next.Words[0] == a.Scope.Flag.Words[0] {
		return next.Words[1]
	}
	return next.Words[0]
}

// ownRule writes an -offload= rule that gives words to the targets of one of Clang's.
func ownRule(s *Scope, words ...string) string {
	words = slices.Insert(words, 0, cmp.Or(s.Pattern, "device"))
	for _, separator := range "," + separators {
		if separator := string(separator); !strings.Contains(strings.Join(words, ""), separator) {
			return shellWord("-offload=" + strings.TrimPrefix(separator, ",") + strings.Join(words, separator))
		}
	}
	return "--Xoffload=PATTERN and the options"
}

// hintRuleAsList explains -offload=gfx906,gfx908, where a word that should be
// an option names a target.
func (p *parser) hintRuleAsList(flag *Arg, word string) []string {
	switch {
	case !p.namesGPUs(word):
		return nil
	case flag.Is("-offload=") && len(flag.Value()) < longestQuote:
		list := slices.DeleteFunc(listFields(flag.Value()), func(text string) bool { return !p.namesGPUs(text) })
		return []string{"targets are chosen with --offload=, with two dashes; write --offload=" + strings.Join(list, ",")}
	}
	return []string{"targets are chosen with --offload=; a rule has one pattern, and then options"}
}

func (p *parser) namesGPUs(text string) bool {
	_, id := splitTriple(text)
	return !strings.HasPrefix(text, "-") && (respellID(id) != "" || p.friendlyIDs(text) != nil)
}

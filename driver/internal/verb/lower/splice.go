package lower

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// A splice puts a line's edits among the words as they were typed. A word that
// names a file is replaced by the file's arguments only if one of those changes.
type splice struct {
	*line
	replaced     map[int]bool // by the place of the typed word
	rewrites     bool         // some word is replaced by others
	opensConfigs bool
	guarded      map[*options.Arg]bool
	dashes       *options.Arg // a "--" that must go, since options of a configuration file follow it
}

func (l *line) splice() *splice {
	s := &splice{line: l, replaced: map[int]bool{}, guarded: l.needGuards()}
	for _, place := range l.Layout.Settings {
		s.replaced[place] = true
	}
	for a := range l.edits.Words {
		s.replace(a.Span)
	}
	for a := range s.guarded {
		if !a.FromConfig { // ccache does not open those
			s.replace(a.Span)
		}
	}
	for place, word := range l.args {
		// The compiler would find a pipe empty.
		if len(l.files.drained) > 0 && strings.HasPrefix(word, "@") {
			s.replaced[place] = true
		}
	}
	// Configuration files come before all else, in order, so they are opened together.
	s.opensConfigs = s.replaced[options.InConfig]
	for a := range l.Globals.All("--config=") {
		if s.isOpened(a) {
			s.replace(a.Span)
		}
	}
	if dashes := l.Args.Last("--"); dashes != nil && s.opensConfigs && l.Args[len(l.Args)-1].FromConfig {
		s.dashes = dashes
		s.replace(dashes.Span)
	}
	s.spread(slices.All(l.Args))
	s.spread(slices.Backward(l.Args))
	return s
}

func (s *splice) replace(span options.Span) {
	s.rewrites = true
	for place := span.First; place <= span.Last; place++ {
		s.replaced[place] = true
	}
}

// spread replaces the whole of an argument that lies partly in a replaced word,
// as when a response file ends with -o.
func (s *splice) spread(args iter.Seq2[int, *options.Arg]) {
	done := options.Span{First: nowhere} // the inputs after a "--" share one span
	for _, a := range args {
		if a.Scope == nil && a.Span != done && (s.replaced[a.Span.First] || s.replaced[a.Span.Last]) {
			s.replace(a.Span)
			done = a.Span
		}
	}
}

func (s *splice) isOpened(a *options.Arg) bool {
	return s.opensConfigs && a.Is("--config=") && slices.Contains(s.Layout.Configs, a.Value())
}

// words returns the launchers with the compiler, and then its arguments.
func (s *splice) words() (command, args []string) {
	inv := s.Invocation
	head, body, tail := s.replacements()
	args = make([]string, 0, len(s.typed))
	for place, word := range s.typed {
		switch {
		case place == inv.Place && s.replaced[place]: // a response file holds the whole command
			command, args = slices.Concat(args, inv.Launchers, []string{inv.Compiler}), body[place]
		case place == inv.Place:
			command, args = append(args, word), nil
		case s.replaced[place]:
			args = append(args, body[place]...)
		default:
			args = append(args, word)
		}
	}
	return command, s.lowering.Join(head, args, tail)
}

// replacements returns the words for each replaced place, and those of the
// configuration files that go before and after the command line.
func (s *splice) replacements() (head []string, body map[int][]string, tail []string) {
	body = map[int][]string{}
	pastHead := false
	for _, a := range s.Args {
		pastHead = pastHead || !a.FromConfig
		if a.Scope != nil || !s.replaced[a.Span.First] || s.isOpened(a) {
			continue
		}
		words, edited := s.edits.Words[a]
		switch {
		case edited:
		case a == s.dashes:
		case s.dashes != nil && a.Span == s.dashes.Span && a.Index > s.dashes.Index && len(a.Value()) > 1 && a.Value()[0] == '-':
			words = []string{"./" + a.Value()}
		case s.guarded[a]:
			words = s.guard(a.Words...)
		default:
			words = a.Words
		}
		switch {
		case !a.FromConfig:
			body[a.Span.First] = append(body[a.Span.First], words...)
		case !pastHead:
			head = append(head, words...)
		case s.lowering.Links && !a.Inert:
			tail = append(tail, words...)
		}
	}
	return head, body, tail
}

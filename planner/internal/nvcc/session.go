package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// A session is the plan of one command, under construction. Asking it for an
// option records that the option is modelled.
type session struct {
	*planner.Builder
	*nvcc.Details
	byName    map[string]options.Args
	forwarded options.Args // the options that nvcc does not know
	archs     []*arch
	tile      tileMode

	host   hostWords
	device deviceWords
}

func newSession(b *planner.Builder) *session {
	details := nvcc.Of(b.Command)
	s := &session{Builder: b, Details: details, byName: make(map[string]options.Args, 16), archs: archsOf(details.Gencodes)}
	for _, a := range b.Args {
		switch {
		case !counts(a):
		case a.Known():
			s.byName[a.Name] = append(s.byName[a.Name], a)
		default:
			s.forwarded = append(s.forwarded, a)
		}
	}
	s.tile = s.tileMode()
	return s
}

// counts reports whether an argument is an option that nvcc gets. A rule holds
// only what nvcc itself keeps to that side, so it needs no more than to match.
func counts(a *options.Arg) bool {
	return !a.IsInput() && !a.Inert && a.Carries == nil && (a.Scope == nil || len(a.Scope.Targets) > 0)
}

// all returns every use of an option whose values add up.
func (s *session) all(name string) options.Args {
	args := s.byName[name]
	s.Use(args...)
	return args
}

// last returns the use of an option that counts, or nil.
func (s *session) last(name string) *options.Arg {
	args := s.byName[name]
	if len(args) == 0 {
		return nil
	} else if s.Used(args[0]) {
		return args[len(args)-1]
	}
	return s.Last(args, options.Target{}, name)
}

func (s *session) has(name string) bool { return s.last(name) != nil }

// set returns an option if it has a value, and otherwise nil.
func (s *session) set(name, value string) *options.Arg {
	if a := s.last(name); a.Value() == value {
		return a
	}
	return nil
}

// unless returns an option, or nil if it has the value that turns it off.
func (s *session) unless(name, off string) *options.Arg {
	if a := s.last(name); a.Value() != off {
		return a
	}
	return nil
}

// werror returns the -Werror that names a kind of warning, or nil.
func (s *session) werror(kind string) *options.Arg {
	args := s.all("-Werror")
	if i := slices.IndexFunc(args, func(a *options.Arg) bool { return slices.Contains(a.Values, kind) }); i >= 0 {
		return args[i]
	}
	return nil
}

func (s *session) stopsAt(phases ...string) bool { return slices.Contains(phases, s.Phase) }

// A line is a run of words that options are written into.
type line struct {
	*session
	words planner.Words
}

func (s *session) line() *line { return &line{session: s} }

// add writes words that no option asked for.
func (l *line) add(words ...string) { l.words.Add(nil, words...) }

// when writes words if an argument is there. In each, $ stands for its value.
func (l *line) when(a *options.Arg, words ...string) {
	if a == nil {
		return
	}
	for _, word := range words {
		l.words.Add(a, fill(word, a.Value()))
	}
}

// option writes words if the named option is given.
func (l *line) option(name string, words ...string) { l.when(l.last(name), words...) }

// each writes words for every value of an option.
func (l *line) each(name string, words ...string) {
	for _, a := range l.all(name) {
		l.values(a, words...)
	}
}

// values writes words for every value of an argument. In each, $ stands for the value.
func (l *line) values(a *options.Arg, words ...string) {
	l.Use(a)
	from := l.Args[a.Index : a.Index+1 : a.Index+1]
	for _, value := range a.Values {
		for _, word := range words {
			l.words.AddFrom(from, fill(word, value))
		}
	}
}

// fill puts a value in the place of a word's $, if it has one.
func fill(word, value string) string {
	if before, after, found := strings.Cut(word, "$"); found {
		return before + value + after
	}
	return word
}

// joined writes words once for all the values of an option. In each, $ stands for the values with a separator between.
func (l *line) joined(name, separator string, words ...string) {
	var values []string
	for _, a := range l.all(name) {
		values = append(values, a.Values...)
	}
	if len(values) == 0 {
		return
	}
	for _, word := range words {
		l.words.AddFrom(l.all(name), fill(word, strings.Join(values, separator)))
	}
}

// raw writes the values of an option that nvcc hands on unquoted, each after a prefix.
func (l *line) raw(name, prefix string) {
	for _, a := range l.all(name) {
		l.shell(a, prefix, a.Values)
	}
}

// shell writes what the shell that runs a job makes of unquoted values.
func (l *line) shell(a *options.Arg, prefix string, values []string) {
	if len(values) == 0 {
		return
	}
	text := prefix + strings.Join(values, " "+prefix)
	words, err := cmdline.Split(text)
	if isOutline(l.Command) {
		words = values // no POSIX shell reads them
	} else if err != nil {
		l.Log.Advisef(diag.Unmodelled, "the shell that runs nvcc's jobs gets unbalanced quotes from %s, which is not modelled", a.Quoted())
		words = strings.Fields(text)
	}
	l.words.Add(a, words...)
}

// forward writes the unknown options, if the named option or -forward-unknown-opts asks for that.
func (l *line) forward(name, prefix string) {
	if asked, both := l.has(name), l.has("-forward-unknown-opts"); asked || both {
		for _, a := range l.forwarded {
			l.Use(a)
			l.shell(a, prefix, a.Words)
		}
	}
}

// files returns the words that name a job's input and, unless that is standard output, its output.
func files(in, out planner.File) planner.Words {
	var w planner.Words
	if w.AddFiles("", in); out.Name != "-" || out.Arg != nil {
		w.Add(out.Arg, "-o", out.Name)
	}
	return w
}

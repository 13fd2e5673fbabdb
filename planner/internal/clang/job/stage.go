package job

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// stops lists the options that end a compilation early, the earliest phase first.
var stops = [...]struct {
	phase Phase
	names []string
}{
	{Preprocess, []string{"-E", "-M", "-MM"}},
	{Compile, []string{"-fsyntax-only"}},
	{Backend, []string{"-S"}},
	{Assemble, []string{"-c"}},
}

func (s *Session) findLastPhase() {
	s.LastPhase = Link
	var earliest *options.Arg
	for _, stop := range &stops {
		if earliest == nil {
			if earliest = s.Settle(stop.names...); earliest != nil {
				s.LastPhase = stop.phase
			}
			continue
		}
		s.Override(s.Globals.Last(stop.names...), earliest, options.Target{})
		if stop.phase == Assemble && s.Release.Has(trait.ReportsOverruledCompileFlag) {
			s.LeaveUnread(stop.names...)
		}
	}
}

// Take uses the named options outside any rule and returns the last, or nil.
func (s *Session) Take(names ...string) (last *options.Arg) {
	for last = range s.Named(s.Globals, names...).All(names...) {
		s.Use(last)
	}
	return last
}

// Settle is [Session.Take] for options whose only effect is on the graph.
func (s *Session) Settle(names ...string) *options.Arg {
	for a := range s.Globals.All(names...) {
		s.Notice(a, Settled)
	}
	return s.Take(names...)
}

// LeaveUnread records that Clang never looks at the named options in this command.
func (s *Session) LeaveUnread(names ...string) {
	for a := range s.Globals.All(names...) {
		s.Notice(a, Idle)
	}
}

// LeaveRuleUnread records that Clang drops an option which -Xarch_ carries, and reports that flag as unused.
func (s *Session) LeaveRuleUnread(a *options.Arg) {
	s.Note(a, options.Target{}, planner.Effect{Outcome: planner.Dropped, Why: s.Release.Title() + " reads this option only where it is given to all targets"})
	if !a.Scope.IsPattern() {
		s.Notice(a.Scope.Flag, Idle)
	}
}

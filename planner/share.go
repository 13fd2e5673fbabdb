package planner

import (
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// A sharedRun is one run of words in the like jobs of many inputs.
type sharedRun struct {
	first  *Word
	length int
	tool   string
	step   Step
	target options.Target
}

type runSet map[sharedRun]bool

// add reports whether a job's run is new to the set. To the nil set, every run is.
func (s runSet) add(j *Job, run Words) bool {
	if s == nil || len(run) == 0 {
		return true
	}
	key := sharedRun{&run[0], len(run), j.Tool(), j.Step, j.Target}
	isNew := !s[key]
	s[key] = true
	return isNew
}

// wordsFor yields the words that act on a target, each job's program first.
// It passes over the runs that are not new to seen.
func wordsFor(p *Plan, t options.Target, seen runSet) iter.Seq2[*Job, *Word] {
	return func(yield func(*Job, *Word) bool) {
		for _, j := range p.Jobs {
			actsOn := j.line.ActsOn
			switch {
			case actsOn != nil:
			case !Serves(j, t):
				continue
			case t.Device && j.Target != t:
				actsOn = j.sparesOthersFiles
			}
			if Serves(j, t) && !yield(j, &Word{Text: j.Tool()}) {
				return
			}
			for _, run := range j.line.Runs {
				if !seen.add(j, run) {
					continue
				}
				for i, word := range run {
					if (actsOn == nil || actsOn(word, t)) && !yield(j, &run[i]) {
						return
					}
				}
			}
		}
	}
}

// sparesOthersFiles keeps a word of a shared job to the device whose file it names, if any.
func (j *Job) sparesOthersFiles(w Word, t options.Target) bool {
	i := slices.IndexFunc(j.Inputs, func(f File) bool { return f.Name != "" && strings.Contains(w.Text, f.Name) })
	return i < 0 || j.Inputs[i].Target.IsWholeTriple() || j.Inputs[i].Target == t
}

// A share is one target's part of a plan. Each index is made when first needed.
type share struct {
	account *Account
	target  options.Target

	// Ordinary planning asks only about the few options inside rules.
	scopedUses, globalUses map[*options.Arg][]Use
	settings               map[string]*options.Arg // the last option that sets each
	switches               map[string]options.Args // the last two of each
	anyWords               *bool
}

func (c *Account) shareOf(t options.Target) *share {
	if c.shares[t] == nil {
		c.shares[t] = &share{account: c, target: t}
	}
	return c.shares[t]
}

func (s *share) hasWords() bool {
	if s.anyWords == nil {
		s.anyWords = new(false)
		for range wordsFor(s.account.plan, s.target, nil) {
			*s.anyWords = true
			break
		}
	}
	return *s.anyWords
}

// usesOf returns the words that an option became.
func (s *share) usesOf(a *options.Arg) []Use {
	gathered := &s.globalUses
	if a.Scope != nil {
		gathered = &s.scopedUses
	}
	if *gathered == nil {
		*gathered = s.gatherUses(a.Scope != nil)
	}
	return (*gathered)[a]
}

func (s *share) gatherUses(scoped bool) map[*options.Arg][]Use {
	all := map[*options.Arg][]Use{}
	var seen runSet
	if s.account.brief {
		seen = runSet{}
	}
	for j, word := range wordsFor(s.account.plan, s.target, seen) {
		for _, a := range word.From {
			if scoped != (a.Scope != nil) {
				continue
			}
			uses := all[a]
			if len(uses) == 0 || uses[len(uses)-1].Job != j {
				uses = append(uses, Use{Job: j})
				all[a] = uses
			}
			last := &uses[len(uses)-1]
			last.Words = append(last.Words, word.Text)
		}
	}
	return all
}

// keptByTool returns the later option that a tool would keep in the place of a, or nil.
func (s *share) keptByTool(a *options.Arg) *options.Arg {
	setting, _ := s.account.plan.Compiler.HandsOn(a)
	if setting == "" || a.Inert || a.Scope != nil && !a.Scope.Reaches(s.target) {
		return nil
	}
	if s.settings == nil {
		s.settings = map[string]*options.Arg{}
		for _, b := range s.account.plan.ArgsFor(s.target) {
			if setting, _ := s.account.plan.Compiler.HandsOn(b); setting != "" {
				s.settings[setting] = b
			}
		}
	}
	if last := s.settings[setting]; last != nil && last != a && !saysTheSame(a, last) && len(s.usesOf(last)) > 0 {
		return last
	}
	return nil
}

// sameSwitch returns the last repeat or negation of a that follows it, and
// another option that says the same as a and is not negated. Either may be nil.
func (s *share) sameSwitch(a *options.Arg) (later, twin *options.Arg) {
	if s.switches == nil {
		s.switches = map[string]options.Args{}
		for _, b := range s.account.plan.ArgsFor(s.target) {
			before := s.switches[switchOf(b)]
			s.switches[switchOf(b)] = append(before[max(0, len(before)-1):], b)
		}
	}
	switch last := s.switches[switchOf(a)]; {
	case len(last) < 2 || last[1].Index < a.Index:
		return nil, nil
	case last[1] != a:
		return last[1], last[1]
	case last[0].Name == a.Name:
		return nil, last[0]
	}
	return nil, nil
}

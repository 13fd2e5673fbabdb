package planner

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// A sharedRun identifies one run of words in the like jobs of many inputs.
type sharedRun struct {
	first  *Word
	length int
	tool   string
	step   Step
	target options.Target
}

// filterFor returns which of a job's words act on a target. It returns nil if the job is not for that target.
func (j *Job) filterFor(t options.Target) func(Word, options.Target) bool {
	switch {
	case j.line.ActsOn != nil:
		return j.line.ActsOn
	case !Serves(j, t):
		return nil
	case t.Device && j.Target != t:
		return j.sparesOthersFiles
	}
	return func(Word, options.Target) bool { return true }
}

// wordsFor yields the words that act on a target, each job's program first.
func wordsFor(p *Plan, t options.Target) iter.Seq2[*Job, *Word] {
	return func(yield func(*Job, *Word) bool) {
		for _, j := range p.Jobs {
			actsOn := j.filterFor(t)
			if actsOn == nil {
				continue
			}
			if Serves(j, t) && !yield(j, &Word{Text: j.Tool()}) {
				return
			}
			for _, run := range j.line.Runs {
				for i, word := range run {
					if actsOn(word, t) && !yield(j, &run[i]) {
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
	scopedUses, globalUses useIndex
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
		for range wordsFor(s.account.plan, s.target) {
			*s.anyWords = true
			break
		}
	}
	return *s.anyWords
}

// A useIndex holds the words that each option became. A run that many jobs share is
// indexed once, or the memory would grow as the options times the inputs.
type useIndex map[*options.Arg][]runUse

// A runUse is an option's words in one run, and the places where that run stands.
type runUse struct {
	words  []string
	places *[]runPlace
}

type runPlace struct {
	job *Job
	run int
}

func (s *share) runsOf(a *options.Arg) []runUse {
	index := &s.globalUses
	if a.Scope != nil {
		index = &s.scopedUses
	}
	if *index == nil {
		*index = s.indexUses(a.Scope != nil)
	}
	return (*index)[a]
}

// isUsed reports whether an option became any word.
func (s *share) isUsed(a *options.Arg) bool { return len(s.runsOf(a)) > 0 }

// usesOf returns the words that an option became, job by job.
func (s *share) usesOf(a *options.Arg) (uses []Use) {
	type placed struct {
		runPlace
		words []string
	}
	var all []placed
	for _, u := range s.runsOf(a) {
		for _, place := range *u.places {
			all = append(all, placed{place, u.words})
		}
	}
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(a.job.ID-b.job.ID, a.run-b.run) })
	for _, p := range all {
		if len(uses) == 0 || uses[len(uses)-1].Job != p.job {
			uses = append(uses, Use{Job: p.job})
		}
		last := &uses[len(uses)-1]
		last.Words = append(last.Words, p.words...)
	}
	return uses
}

func (s *share) indexUses(scoped bool) useIndex {
	index, seen := useIndex{}, map[sharedRun]*[]runPlace{}
	for _, j := range s.account.plan.Jobs {
		actsOn := j.filterFor(s.target)
		for i, run := range j.line.Runs {
			if actsOn == nil || len(run) == 0 {
				continue
			}
			key := sharedRun{&run[0], len(run), j.Tool(), j.Step, j.Target}
			if places := seen[key]; places != nil {
				if !s.account.brief {
					*places = append(*places, runPlace{j, i})
				}
				continue
			}
			seen[key] = &[]runPlace{{j, i}}
			for _, word := range run {
				if len(word.From) > 0 && actsOn(word, s.target) {
					index.add(word, scoped, seen[key])
				}
			}
		}
	}
	return index
}

func (index useIndex) add(word Word, scoped bool, places *[]runPlace) {
	for _, a := range word.From {
		if scoped != (a.Scope != nil) {
			continue
		}
		if uses := index[a]; len(uses) == 0 || uses[len(uses)-1].places != places {
			index[a] = append(uses, runUse{places: places})
		}
		last := &index[a][len(index[a])-1]
		last.words = append(last.words, word.Text)
	}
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
	if last := s.settings[setting]; last != nil && last != a && !saysTheSame(a, last) && s.isUsed(last) {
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

package compare

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/planner"
)

// A Report is what differs between two sides. As JSON it is described by
// docs/diff.schema.json, and may only ever gain fields.
type Report struct {
	Version int       `json:"version"`
	Same    bool      `json:"same"`
	A       *Side     `json:"a"`
	B       *Side     `json:"b"`
	Targets []*Target `json:"targets"` // those that only one side has
	Jobs    []*Job    `json:"jobs"`    // those that differ, but for the jobs of Targets
	// Program is what differs for the program, between nvcc and Clang or two releases of nvcc.
	Program []FactChange `json:"program,omitempty"`
	// Doubts say why sides whose jobs are alike cannot be called the same.
	Doubts []string `json:"doubts,omitempty"`

	// AcrossFamilies says that the compilers differ, so only targets and tools are compared.
	AcrossFamilies bool `json:"-"`
}

// A Change says how something differs.
type Change string

// The changes.
const (
	Removed Change = "removed" // only A has it
	Added   Change = "added"   // only B has it
	Changed Change = "changed"
)

// A Target is a device of one side.
type Target struct {
	Change Change `json:"change"`
	Model  string `json:"model"`
	Triple string `json:"triple"`
	ID     string `json:"id"`
	Jobs   int    `json:"jobs"` // how many work for it alone

	// A virtual arch whose code goes into no result is only a step towards a real one.
	towards  *Target
	Embedded bool `json:"-"` // its code goes into a result
}

// Name returns the target's ID, or else its triple.
func (t Target) Name() string { return cmp.Or(t.ID, t.Triple) }

// A Job is a job that one side lacks, or a pair that differs.
type Job struct {
	Change Change       `json:"change"`
	Source string       `json:"source"`
	Target string       `json:"target"`
	Step   planner.Step `json:"step"`
	ToolA  string       `json:"tool_a"`
	ToolB  string       `json:"tool_b"`
	Words
}

// Words is how the arguments of two jobs differ.
type Words struct {
	Removed   []unit  `json:"removed"`
	Added     []unit  `json:"added"`
	Reordered []Order `json:"reordered"`
}

// Empty reports whether the arguments are the same.
func (w Words) Empty() bool { return len(w.Removed)+len(w.Added)+len(w.Reordered) == 0 }

// An Order is the same arguments in two orders that may mean different things.
type Order struct {
	A []unit `json:"a"`
	B []unit `json:"b"`
}

// Sides pairs the jobs of two sides and reports what differs.
func Sides(sideA, sideB *Side) *Report {
	pa, pb := identify(sideA, sideB), identify(sideB, sideA)
	if pa.dialect != pb.dialect {
		pa.foldVirtualArchs()
		pb.foldVirtualArchs()
	}
	a, b := newView(pa, pb), newView(pb, pa)
	r := &Report{Version: 1, A: sideA, B: sideB, Targets: []*Target{}, Jobs: []*Job{}, AcrossFamilies: pa.dialect != pb.dialect}
	jobsA, jobsB := r.takeOwnTargets(a, Removed), r.takeOwnTargets(b, Added)
	partner := pair(jobsA, jobsB)
	for _, j := range jobsA {
		if partner[j] == nil {
			r.addJob(Removed, j, j.tool, "", Words{})
		}
	}
	for _, j := range jobsB {
		if old := partner[j]; old == nil {
			r.addJob(Added, j, "", j.tool, Words{})
		} else if words := compareJobs(a, b, old, j); !words.Empty() || old.tool != j.tool {
			r.addJob(Changed, j, old.tool, j.tool, words)
		}
	}
	r.Same = len(r.Targets)+len(r.Jobs) == 0 && !r.AcrossFamilies
	if r.Same {
		r.Doubts = doubts(sideA, sideB)
		r.Same = len(r.Doubts) == 0
	}
	return r
}

// takeOwnTargets reports the targets that only one side has, and returns the jobs of the others.
func (r *Report) takeOwnTargets(v *view, change Change) []*job {
	for _, t := range v.targets {
		switch {
		case !v.own[t.Name()]:
		case t.towards != nil && !t.Embedded && v.own[t.towards.Name()]:
			t.towards.Jobs += t.Jobs
		default:
			t.Change, r.Targets = change, append(r.Targets, t)
		}
	}
	return slices.DeleteFunc(slices.Clone(v.jobs), func(j *job) bool { return v.own[j.target] })
}

func (r *Report) addJob(change Change, j *job, toolA, toolB string, w Words) {
	w = Words{append([]unit{}, w.Removed...), append([]unit{}, w.Added...), append([]Order{}, w.Reordered...)}
	r.Jobs = append(r.Jobs, &Job{change, j.source, j.target, j.step, toolA, toolB, w})
}

type pairKey struct {
	origin
	step planner.Step
	tool string
}

// pairKeys are what two jobs must share to be a pair, the strictest first.
var pairKeys = [...]func(*job) pairKey{
	func(j *job) pairKey { return pairKey{j.origin, j.step, j.tool} },
	func(j *job) pairKey { return pairKey{j.origin, j.step, ""} },
	func(j *job) pairKey {
		if j.joinsSources() {
			return pairKey{origin{target: j.target}, j.step, ""}
		}
		return pairKey{j.origin, j.step, ""}
	},
}

// pair returns each job's partner on the other side. Jobs with one key pair in order.
func pair(a, b []*job) map[*job]*job {
	partner := make(map[*job]*job, len(a)+len(b))
	for pass, keyOf := range &pairKeys {
		waiting := map[pairKey][]*job{}
		for _, j := range a {
			if partner[j] == nil {
				waiting[keyOf(j)] = append(waiting[keyOf(j)], j)
			}
		}
		for _, j := range b {
			queue := waiting[keyOf(j)]
			if partner[j] != nil || len(queue) == 0 {
				continue
			}
			if old := queue[0]; pass < len(pairKeys)-1 || old.source == "" || j.source == "" || j.target == host {
				partner[j], partner[old], waiting[keyOf(j)] = old, j, queue[1:]
			}
		}
	}
	return partner
}

func compareJobs(a, b *view, ja, jb *job) Words {
	if ja.gathers() != jb.gathers() || a.dialect != b.dialect {
		return Words{} // the two tools have no language in common
	}
	if ja.source != jb.source {
		// Both must name each file's source for their inputs to be comparable.
		ja, jb = ja.ofSeveralSources(), jb.ofSeveralSources()
	}
	unitsA, unitsB := a.units(ja), b.units(jb)
	if a.Real {
		unitsA, unitsB = a.withoutHousekeeping(ja, unitsA, unitsB)
	}
	if b.Real {
		unitsB, unitsA = b.withoutHousekeeping(jb, unitsB, unitsA)
	}
	if slices.Equal(unitsA, unitsB) {
		return Words{}
	}
	return compareUnits(ja.families(unitsA), jb.families(unitsB))
}

func (j job) ofSeveralSources() *job {
	j.source = ""
	return &j
}

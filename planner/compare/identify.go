package compare

import (
	"cmp"

	"github.com/offdrv/offdrv/options/spell"
)

const host = "host"

// An origin says what a job or a file is for.
type origin struct {
	source string // the user's file that it descends from, or "" if there are several
	target string // host, planner.Devices, or the name of one device
}

// A pipeline is the jobs of one side, identified.
type pipeline struct {
	*Side
	dialect dialect
	jobs    []*job
	targets []*Target
	byName  map[string]*Target
	files   map[string]*file
	tempDir string // with its slash

	// A result may hold a target that has no job of its own, as when a link takes it from objects.
	jobless  map[string]bool
	linksAny bool // every target that the objects hold
}

// identify reads the jobs of a side. If they could be any compiler's, they are taken to be the other side's.
func identify(s, other *Side) *pipeline {
	p := &pipeline{Side: s, byName: map[string]*Target{}, files: map[string]*file{}, jobless: map[string]bool{}, tempDir: "/tmp/"}
	p.dialect = cmp.Or[dialect](dialectOf(s), dialectOf(other), clang{})
	for _, t := range s.forLink {
		if other.planned { // no word of a listing names them
			p.addTarget(Target{Model: t.Model.String(), Triple: string(t.Triple), ID: t.Name()})
		}
	}
	for _, argv := range s.jobs {
		j := &job{program: argv[0], tool: toolName(spell.Safe(argv[0])), args: make([]string, len(argv)-1)}
		for i, word := range argv[1:] {
			j.args[i] = spell.Safe(word) // as offdrv's own listing has it
		}
		p.dialect.describe(p, j)
		if t := p.byName[j.target]; t != nil {
			t.Jobs++
		}
		p.jobs = append(p.jobs, j)
	}
	return p
}

func (p *pipeline) has(t *Target) bool {
	return p.byName[t.Name()] != nil || p.jobless[t.ID] || p.linksAny
}

// inputOrigin returns what the files that a job takes from other jobs have in common.
func (p *pipeline) inputOrigin(j *job) origin {
	var inputs []origin
	for i, word := range j.args {
		if _, f := p.fileIn(word); f != nil && (i == 0 || j.args[i-1] != "-o") {
			inputs = append(inputs, f.origin)
		}
	}
	return common(inputs)
}

// common returns what all the origins agree on.
func common(origins []origin) (shared origin) {
	for i, o := range origins {
		if i == 0 {
			shared = o
		}
		if o.source != shared.source {
			shared.source = ""
		}
		if o.target != shared.target {
			shared.target = ""
		}
	}
	return shared
}

func (p *pipeline) addTarget(t Target) (name string) {
	name = t.Name()
	if p.byName[name] == nil {
		p.byName[name] = &t
		p.targets = append(p.targets, &t)
	}
	return name
}

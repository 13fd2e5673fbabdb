package diff

import (
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

const (
	host    = "host"
	bundler = "clang-offload-bundler"
)

// An origin says what a job or a file is for.
type origin struct {
	source string // the user's file that it descends from, or "" if there are several
	target string // host, label.Devices, or the name of one device
}

// A pipeline is the jobs of one side, identified.
type pipeline struct {
	*Side
	jobs    []*job
	targets []*Target
	byName  map[string]*Target
	files   map[string]*file
	tempDir string // with its slash
}

func identify(s *Side) *pipeline {
	p := &pipeline{Side: s, byName: map[string]*Target{}, files: map[string]*file{}, tempDir: "/tmp/"}
	for _, argv := range s.jobs {
		j := &job{tool: toolName(term.Safe(argv[0])), args: make([]string, len(argv)-1)}
		for i, word := range argv[1:] {
			j.args[i] = term.Safe(word) // as offdrv's own listing has it
		}
		j.step = j.readStep()
		j.origin = p.readOrigin(j)
		p.addOutputs(j)
		if t := p.byName[j.target]; t != nil {
			t.Jobs++
		}
		p.jobs = append(p.jobs, j)
	}
	return p
}

func (p *pipeline) readOrigin(j *job) origin {
	var inputs []origin
	for i, word := range j.args {
		if _, f := p.fileIn(word); f != nil && (i == 0 || j.args[i-1] != "-o") {
			inputs = append(inputs, f.origin)
		}
	}
	if j.isCompiler() {
		return p.compilerOrigin(j)
	}
	o := common(inputs)
	switch {
	case j.step == planner.Unbundle:
		name := strings.Join(j.joined("-input="), ",")
		if p.files[name] == nil {
			o.source = name
		}
		o.target = label.Devices
	case label.Gathers(j.step):
		o.target = label.Devices
	case j.tool == label.Wrapper || o.target == "" || o.target == label.Devices:
		o.target = host
	}
	return o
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

func (p *pipeline) compilerOrigin(j *job) origin {
	input := j.args[len(j.args)-1]
	if f := p.files[input]; f != nil {
		return f.origin
	}
	o := origin{path.Clean(input), host}
	if model := j.deviceModel(); model != 0 {
		o.target = p.addTarget(Target{Model: model.String(), Triple: j.value("-triple"), ID: j.targetID()})
	}
	return o
}

func (p *pipeline) addTarget(t Target) (name string) {
	name = t.name()
	if p.byName[name] == nil {
		p.byName[name] = &t
		p.targets = append(p.targets, &t)
	}
	return name
}

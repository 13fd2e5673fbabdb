// Package picture draws the job graph for Graphviz and for Mermaid. Jobs are
// boxes, grouped by target, and the files between them are the edges.
package picture

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/planner"
)

// A graph is what both languages draw. Its texts are not yet escaped.
type graph struct {
	title  string
	files  []node // the user's inputs and the command's results
	groups label.Groups[groupKey, group]
	edges  []edge
}

type node struct {
	id    string
	lines []string
}

type group struct {
	name   string
	device bool
	jobs   []node
}

type edge struct{ from, to, text string }

// The colours, which keep dark text readable on a light or a dark page.
const (
	hostFill   = "#dbeafe"
	deviceFill = "#dcfce7"
	fileFill   = "#fef9c3"
	ink        = "#334155"
)

func (g *group) fill() string {
	if g.device {
		return deviceFill
	}
	return hostFill
}

// An output is a file that a job has made.
type output struct {
	edge
	read bool
}

// A groupKey parts a target's jobs into those before the device compiles and the
// rest. In one box they would need edges that run backwards.
type groupKey struct {
	name  string
	early bool
}

type builder struct {
	graph
	inputID map[string]string
	made    map[string]*output
}

func build(p *planner.Plan) *graph {
	b := &builder{graph{title: label.Command(p)}, map[string]string{}, map[string]*output{}}
	feedsDevice := make([]bool, len(p.Jobs))
	for _, j := range slices.Backward(p.Jobs) {
		for _, id := range j.Needs {
			feedsDevice[id] = feedsDevice[id] || (j.Target.Device || feedsDevice[j.ID]) && !p.Jobs[id].Target.Device
		}
	}
	var results []*output
	for _, j := range p.Jobs {
		id := fmt.Sprint("job", j.ID)
		key := groupKey{label.Target(j), feedsDevice[j.ID] || j.Step == planner.Unbundle}
		g := b.groups.Get(key, group{name: key.name, device: j.Target.Device})
		g.jobs = append(g.jobs, node{id, []string{fmt.Sprintf("#%d %s", j.ID, j.Step), j.Tool()}})
		for _, f := range j.Inputs {
			b.read(f, id)
		}
		for _, f := range j.Outputs {
			b.made[f.Name] = &output{edge: edge{from: id, text: label.Output(f)}}
			if f.Temporary {
				b.made[f.Name].text = f.Contents()
			} else if f.Name != "" {
				results = append(results, b.made[f.Name])
			}
		}
	}
	for _, result := range results {
		if !result.read {
			b.edges = append(b.edges, edge{from: result.from, to: b.addFile(result.text)})
		}
	}
	return &b.graph
}

// read draws the edge that brings a file to a job.
func (b *builder) read(f planner.File, job string) {
	made := b.made[f.Name]
	switch {
	case f.Name == "":
	case made != nil && !f.IsUsers():
		made.read = true
		b.edges = append(b.edges, edge{made.from, job, made.text})
	default:
		if b.inputID[f.Name] == "" {
			b.inputID[f.Name] = b.addFile(f.Name)
		}
		b.edges = append(b.edges, edge{from: b.inputID[f.Name], to: job})
	}
}

func (b *builder) addFile(name string) (id string) {
	id = fmt.Sprint("file", len(b.files))
	b.files = append(b.files, node{id, []string{name}})
	return id
}

// text returns a node's lines, each escaped, with a line break between them.
func (n node) text(escape func(string) string, lineBreak string) string {
	text := escape(n.lines[0])
	for _, line := range n.lines[1:] {
		text += lineBreak + escape(line)
	}
	return text
}

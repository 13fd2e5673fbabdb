package playground

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// A Graph is the jobs on a grid. A lane has one or more rows, its tracks, and
// each column is a rank.
type Graph struct {
	Title   string   `json:"title"`
	Count   string   `json:"count"`
	Lanes   []Lane   `json:"lanes"`
	Jobs    []Job    `json:"jobs,omitempty"` // in the order of their IDs
	Options []Choice `json:"options,omitempty"`
}

// A Lane holds the jobs of one target.
type Lane struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Detail string `json:"detail,omitempty"`
	Tracks int    `json:"tracks"`
}

// The kinds of lane, from the top. Work flows down through them.
const (
	deviceLane = "device"
	gatherLane = "devices"
	hostLane   = "host"
)

// A Job is a box of the graph.
type Job struct {
	ID     int    `json:"id"`
	Key    string `json:"key"`
	Lane   int    `json:"lane"`
	Track  int    `json:"track"`
	Rank   int    `json:"rank"` // past that of every job that it needs
	Step   string `json:"step"`
	Tool   string `json:"tool"`
	Reads  string `json:"reads,omitempty"` // the user's files
	Writes string `json:"writes"`
	Kept   bool   `json:"kept,omitempty"` // what it writes outlasts the command
	Needs  []int  `json:"needs,omitempty"`
}

func (s *drawing) graph(chosen string) *Graph {
	g := &Graph{Title: clip(label.Command(s.Plan), maxName), Count: label.Count(len(s.Jobs), "job"), Lanes: s.lanes()}
	if len(s.drawn) < len(s.Jobs) {
		g.Count = fmt.Sprintf("the first %d of %s", len(s.drawn), g.Count)
	}
	for _, j := range s.drawn {
		box := Job{ID: j.ID, Key: s.jobKeys[j.ID], Step: string(j.Step), Tool: clip(path.Base(j.Tool()), maxName), Reads: reads(j), Needs: j.Needs}
		box.Lane = slices.IndexFunc(g.Lanes, func(l Lane) bool { return l.Name == laneName(j) })
		box.Writes, box.Kept = writes(j)
		for _, id := range j.Needs {
			box.Rank = max(box.Rank, g.Jobs[id].Rank+1)
		}
		g.Jobs = append(g.Jobs, box)
	}
	g.layTracks()
	for _, o := range s.options {
		g.Options = append(g.Options, o.choice(chosen))
	}
	return g
}

func laneName(j *planner.Job) string { return clip(label.Target(j), maxName) }

// lanes lists a lane for each target, with or without a job, and for whatever else a job works for.
func (s *drawing) lanes() []Lane {
	var lanes []Lane
	add := func(l Lane) {
		if !slices.ContainsFunc(lanes, func(other Lane) bool { return other.Name == l.Name }) {
			lanes = append(lanes, l)
		}
	}
	targets, _ := first(s.Targets, maxLanes)
	for _, t := range targets {
		add(targetLane(t))
	}
	for _, j := range s.drawn {
		if laneName(j) == planner.Devices {
			add(Lane{Name: planner.Devices, Kind: gatherLane, Detail: "all together", Tracks: 1})
		} else {
			add(targetLane(j.Target))
		}
	}
	add(targetLane(s.Host))
	order := []string{deviceLane, gatherLane, hostLane}
	slices.SortStableFunc(lanes, func(a, b Lane) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return lanes
}

func targetLane(t options.Target) Lane {
	l := Lane{Name: clip(t.String(), maxName), Kind: hostLane, Tracks: 1}
	if t.Device {
		l.Kind = deviceLane
	}
	l.Detail = clip(cmp.Or(label.Hardware(t), t.Triple.Arch()), maxName)
	return l
}

// layTracks puts each job on a track of its lane. A job goes on with the track of
// one that it needs, if it can. Otherwise it takes one that is clear, for a job's
// lines run along its track as far as the last job that needs it.
func (g *Graph) layTracks() {
	reach := make([]int, len(g.Jobs))
	for _, j := range g.Jobs {
		reach[j.ID] = j.Rank
		for _, id := range j.Needs {
			reach[id] = max(reach[id], j.Rank-1)
		}
	}
	type track struct{ last, reach int } // its last job, and the last rank that is taken
	tracks := make([][]track, len(g.Lanes))
	for i := range g.Jobs {
		j := &g.Jobs[i]
		lane := tracks[j.Lane]
		j.Track = slices.IndexFunc(lane, func(t track) bool { return slices.Contains(j.Needs, t.last) })
		if j.Track < 0 {
			j.Track = slices.IndexFunc(lane, func(t track) bool { return t.reach < j.Rank })
		}
		if j.Track < 0 {
			j.Track, lane = len(lane), append(lane, track{})
		}
		lane[j.Track] = track{j.ID, max(lane[j.Track].reach, reach[j.ID])}
		tracks[j.Lane], g.Lanes[j.Lane].Tracks = lane, len(lane)
	}
}

// boxWidth is the room for a list of files in a job's box.
const boxWidth = 24

func reads(j *planner.Job) string {
	var names []string
	for _, f := range j.Inputs {
		if f.IsUsers() {
			names = append(names, path.Base(f.Name))
		}
	}
	return clip(label.List(names, boxWidth), maxName)
}

func writes(j *planner.Job) (text string, kept bool) {
	var names []string
	for i, f := range j.Outputs {
		switch {
		case i > 0 && f.Type == options.Nothing: // a tool's own scratch file
		case f.Temporary:
			names = append(names, f.Contents())
		default:
			names, kept = append(names, path.Base(label.Output(f))), true
		}
	}
	return clip(label.List(spell.Distinct(names), boxWidth), maxName), kept
}

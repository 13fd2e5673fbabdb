// Package saved is the stored form of a plan, which docs/plan.schema.json
// describes. Its types stand apart from the planner's because they may only
// ever gain fields.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compare"
)

// Version is the version of the format.
const Version = 1

// A Document is one plan.
type Document struct {
	Version      int                `json:"version"`
	Release      string             `json:"release"`
	Approximates string             `json:"approximates,omitempty"`
	Toolchain    *compare.Toolchain `json:"toolchain,omitzero"`
	Driver       string             `json:"driver"`
	Host         string             `json:"host"`
	Targets      []Target           `json:"targets"`
	Jobs         []Job              `json:"jobs"`
	Images       []Image            `json:"images"`
	Diagnostics  []Diagnostic       `json:"diagnostics"`
	Caveats      Caveats            `json:"caveats,omitzero"`
}

// A Target is one device.
type Target struct {
	Model  string `json:"model"`
	Triple string `json:"triple"`
	ID     string `json:"id"`
}

// A Job is one run of one program.
type Job struct {
	ID      int      `json:"id"`
	Step    string   `json:"step"`
	Tool    string   `json:"tool"`
	Side    string   `json:"side"`
	Triple  string   `json:"triple"`
	Target  string   `json:"target"`
	Source  string   `json:"source"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs"`
	Needs   []int    `json:"needs"`
	Argv    []string `json:"argv"`
}

// An Image is the code for one GPU target.
type Image struct {
	Kind         planner.ImageKind `json:"kind"`
	Target       string            `json:"target"`
	Source       string            `json:"source"`
	NeedsLink    bool              `json:"needsLink"`
	DefaultXNACK bool              `json:"defaultXnack,omitempty"`
}

// A Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity diag.Severity `json:"severity"`
	Code     diag.Code     `json:"code"`
	Group    string        `json:"group"`
	Message  string        `json:"message"`
	Notes    []string      `json:"notes"`
	Arg      []string      `json:"argument,omitempty"`
	Fixes    []Fix         `json:"fixes,omitempty"`
}

// A Fix is a change to the command line.
type Fix struct {
	Remove []string `json:"remove,omitempty"`
	Add    []string `json:"add,omitempty"`
	Last   bool     `json:"last,omitempty"`
}

// New returns the document for a plan. No list in it is nil.
func New(p *planner.Plan, diagnostics []diag.Diagnostic) *Document {
	d := &Document{
		Version: Version, Release: p.Release.String(), Approximates: p.Invocation.Fork, Driver: "legacy", Host: string(p.Host.Triple),
		Targets: []Target{}, Jobs: make([]Job, len(p.Jobs)), Images: make([]Image, len(p.Images)),
		Diagnostics: Diagnostics(diagnostics),
	}
	d.Toolchain = new(compare.ToolchainOf(p))
	if clang.Of(p.Command).NewDriver {
		d.Driver = "new"
	}
	if d.Refusal() != "" {
		return d // the targets of a refused command are only those found before the error
	}
	for _, t := range p.Targets {
		d.Targets = append(d.Targets, Target{t.Model.String(), string(t.Triple), t.Name()})
	}
	for i, j := range p.Jobs {
		d.Jobs[i] = newJob(j)
	}
	for i, image := range p.Images {
		d.Images[i] = Image{image.Kind, image.String(), image.Source, image.NeedsLink, image.DefaultXNACK}
	}
	d.Caveats = caveatsOf(p, diagnostics)
	return d
}

// Diagnostics returns the stored form of diagnostics, which is never nil.
func Diagnostics(list []diag.Diagnostic) []Diagnostic {
	stored := make([]Diagnostic, len(list))
	for i, x := range list {
		stored[i] = Diagnostic{x.Severity, x.Code, x.Group, x.Message, append([]string{}, x.Notes...), x.Arg, nil}
		for _, fix := range x.Fixes {
			stored[i].Fixes = append(stored[i].Fixes, Fix(fix))
		}
	}
	return stored
}

func newJob(j *planner.Job) Job {
	side := "host"
	if j.Target.Device {
		side = "device"
	}
	return Job{
		ID: j.ID, Step: string(j.Step), Tool: j.Tool(), Side: side, Triple: string(j.Target.Triple), Target: j.Target.Name(),
		Source: j.Source, Inputs: names(j.Inputs), Outputs: names(j.Outputs), Needs: append([]int{}, j.Needs...), Argv: j.Argv(),
	}
}

func names(files []planner.File) []string {
	list := []string{}
	for _, f := range files {
		if f.Name != "" {
			list = append(list, f.Name)
		}
	}
	return list
}

// Refusal returns the first error of a refused command, or "".
func (d *Document) Refusal() string {
	for _, x := range d.Diagnostics {
		if x.Severity == diag.Error {
			return x.Message
		}
	}
	return ""
}

// Read parses a stored plan. Its errors start with the file's name.
func Read(name string, data []byte) (*Document, error) {
	// The version comes first, since a newer format may give a field another type.
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(name, data, err)
	}
	if head.Version > Version {
		return nil, fmt.Errorf("%s: the plan has format version %d, and this offdrv reads version %d; upgrade offdrv", name, head.Version, Version)
	}
	d := new(Document)
	if err := json.Unmarshal(data, d); err != nil {
		return nil, damaged(name, data, err)
	}
	if d.Version < 1 || d.Jobs == nil {
		return nil, fmt.Errorf(`%s: not a saved plan: it lacks a "version" or "jobs"`, name)
	}
	for i, j := range d.Jobs {
		if len(j.Argv) == 0 {
			return nil, fmt.Errorf(`%s: damaged plan: job %d has no "argv"`, name, i)
		}
	}
	return d, nil
}

func damaged(name string, data []byte, err error) error {
	offset := int64(len(data))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mismatch.Offset, fmt.Errorf("unexpected %s in %q", mismatch.Value, mismatch.Field)
	}
	return fmt.Errorf("%s:%d: damaged plan: %w", name, 1+bytes.Count(data[:offset], []byte("\n")), err)
}

package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// A File is the source of one entry, as the database names it.
type File struct{ Directory, Name string }

// An outcome is all that the report needs of one entry, so that its plan can go.
type outcome struct {
	file     File
	output   string // the last file that it writes, if it compiles device code
	problems []diag.Diagnostic
	refused  bool
	skipped  string  // the compiler, if it cannot be planned
	source   *source // nil unless device code is compiled
	link     *link   // nil unless objects are linked with no device link
}

func (o *outcome) add(code diag.Code, message string, notes ...string) {
	o.problems = append(o.problems, diag.Diagnostic{Code: code, Message: message, Notes: notes})
	o.refused = o.refused || code == diag.Refused
}

// examine checks an entry, unless one of its shape has been checked.
func (a Audit) examine(e *compdb.Entry, byShape map[string]outcome) outcome {
	o := outcome{file: File{e.Directory, cmp.Or(e.File, "entry "+strconv.Itoa(e.Number))}}
	call, err := e.Call()
	if err != nil {
		o.add(diag.Refused, err.Error())
		return o
	}
	s := shapeOf(call, e.Directory)
	if like, ok := byShape[s.key]; ok {
		like.file, like.output = o.file, s.output
		return like
	}
	switch call.Kind {
	case compdb.Clang, compdb.HIPCC:
		a.plan(&o, call)
	case compdb.GCC:
		a.checkGCC(&o, call)
		fallthrough
	default:
		o.skipped = spell.Program(call.Compiler)
	}
	if s.holdsForAll(o) {
		byShape[s.key] = o
	}
	return o
}

func (a Audit) plan(o *outcome, call compdb.Call) {
	settings := a.Settings
	settings.Dir, settings.PassUnknown = o.file.Directory, true
	result, err := driver.Plan(slices.Concat(call.Settings, a.Flags, call.Clang()), settings)
	if err != nil {
		o.add(diag.Refused, err.Error())
		return
	}
	checkUnknown(o, call, result.Command)
	a.checkSpellings(o, call, result.Command)
	for _, d := range result.Diagnostics {
		switch {
		case d.Severity == diag.Error:
			o.add(diag.Refused, d.Text(), d.Notes...)
		case d.Code == diag.DefaultArch && call.Kind == compdb.HIPCC:
			o.add(d.Code, "no target is named, so hipcc builds for whatever GPUs the build machine has", d.Notes...)
		case d.Code != "":
			o.add(d.Code, d.Message, d.Notes...)
		}
	}
	if !result.Refused() {
		if o.source, o.link = sourceOf(result.Plan), linkOf(result.Plan, o.file); o.source != nil {
			o.output = result.Jobs[len(result.Jobs)-1].Outputs[0].Name
		}
		a.checkImages(o, result.Plan)
	}
	o.problems = slices.DeleteFunc(o.problems, func(d diag.Diagnostic) bool { return result.Silences(d.Code) })
}

func (a Audit) checkImages(o *outcome, p *planner.Plan) {
	if len(a.RunsOn) == 0 {
		return
	}
	images := runson.Images(p)
	for _, device := range a.RunsOn {
		if verdict := runson.Judge(images, device); len(images) > 0 && !verdict.Runs() {
			o.add(diag.NoImage, verdict.Complaint(), verdict.Fix(p))
		}
	}
}

// A source is an entry that compiles device code.
type source struct {
	model       options.Model
	targets     string // joined by ", ", in alphabetical order
	compiles    int
	relocatable bool
	deviceOnly  bool // no host object comes of it, so it is linked with nothing
	linkedLater bool // its object needs a device link
}

func sourceOf(p *planner.Plan) *source {
	s := &source{relocatable: p.Relocatable, deviceOnly: true}
	var targets []string
	for _, j := range p.Jobs {
		switch {
		case j.Step != planner.Compile:
		case j.Target.Device:
			s.compiles++
			s.model = j.Target.Model
			targets = append(targets, j.Target.String())
		default:
			s.deviceOnly = false
		}
	}
	if s.compiles == 0 {
		return nil
	}
	slices.Sort(targets)
	s.targets = strings.Join(slices.Compact(targets), ", ")
	// The legacy driver leaves CUDA's device link to NVIDIA's tools.
	s.linkedLater = s.relocatable && (p.NewDriver || s.model == options.HIP) || s.model&(options.OpenMP|options.SYCL) != 0
	return s
}

// A link is an entry that links objects and plans no device link.
type link struct {
	file    File
	objects []string
}

func linkOf(p *planner.Plan, f File) *link {
	if len(p.Jobs) == 0 || p.Jobs[len(p.Jobs)-1].Step != planner.Link || p.Globals.Has("-r") {
		return nil
	}
	for _, j := range p.Jobs {
		// Without -fgpu-rdc, a device link serves the sources of this command alone.
		if j.Step == planner.Link && (j.Target.Device && p.Relocatable || !j.Target.Device && j.Tool() == label.Wrapper) {
			return nil
		}
	}
	l := &link{file: f}
	for _, in := range p.Inputs {
		if in.Type == options.Object && in.Arg.IsInput() {
			l.objects = append(l.objects, compdb.Path(f.Directory, in.Arg.Value()))
		}
	}
	return l
}

package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/runson"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// A File is the source of one entry, as the database names it.
type File struct{ Directory, Name string }

// An outcome is all that the report needs of one entry, so that its plan can go.
type outcome struct {
	file     File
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

func (a *auditor) examine(e *compdb.Entry) outcome {
	o := outcome{file: File{e.Directory, cmp.Or(e.File, "entry "+strconv.Itoa(e.Number))}}
	switch call, err := e.Call(); {
	case err != nil:
		o.add(diag.Refused, err.Error())
	case call.Kind == compdb.Clang || call.Kind == compdb.HIPCC:
		a.plan(&o, call)
	default:
		o.skipped = compdb.ProgramName(call.Compiler)
		if call.Kind == compdb.GCC {
			a.checkGCC(&o, call)
		}
	}
	return o
}

func (a *auditor) plan(o *outcome, call compdb.Call) {
	settings := a.Settings
	settings.Dir, settings.PassUnknown = o.file.Directory, true
	result, err := driver.Plan(slices.Concat(call.Settings, a.Flags, call.Clang()), settings)
	if err != nil {
		o.add(diag.Refused, err.Error())
		return
	}
	a.checkUnknown(o, call, result.Command)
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
		o.source, o.link = sourceOf(result.Plan, o.file), linkOf(result.Plan, o.file)
		a.checkImages(o, result.Plan)
	}
	o.problems = slices.DeleteFunc(o.problems, func(d diag.Diagnostic) bool { return result.Silences(d.Code) })
}

func (a *auditor) checkImages(o *outcome, p *planner.Plan) {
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
	group       group
	targets     string // joined by ", ", in alphabetical order
	compiles    int
	relocatable bool
	deviceOnly  bool   // no host object comes of it, so it is linked with nothing
	object      string // its output, if that needs a device link
}

// A group is the sources that end up in one program or library, as far as a
// database tells.
type group struct {
	model  options.Model
	target string // the CMake target, or ""
}

func sourceOf(p *planner.Plan, f File) *source {
	s := &source{relocatable: p.Relocatable, deviceOnly: true}
	var targets []string
	for _, j := range p.Jobs {
		switch {
		case j.Step != planner.Compile:
		case j.Target.Device:
			s.compiles++
			s.group.model = j.Target.Model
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
	output := compdb.Path(f.Directory, p.Jobs[len(p.Jobs)-1].Outputs[0].Name)
	s.group.target = cmakeTarget(output)
	// The legacy driver leaves CUDA's device link to NVIDIA's tools.
	if s.relocatable && (p.NewDriver || s.group.model == options.HIP) || s.group.model&(options.OpenMP|options.SYCL) != 0 {
		s.object = output
	}
	return s
}

// cmakeTarget returns the NAME of the last NAME.dir in an object's path, or "".
func cmakeTarget(object string) string {
	end := strings.LastIndex(object, ".dir/")
	if end < 0 {
		return ""
	}
	return object[strings.LastIndexByte(object[:end], '/')+1 : end]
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
		if j.Step == planner.Link && (j.Target.Device && p.Relocatable || !j.Target.Device && j.Tool() == "clang-linker-wrapper") {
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

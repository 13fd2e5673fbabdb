package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// addJobs binds the actions from first to last to a tool, and adds its jobs to the plan.
func (b *binder) addJobs(last, first *action.Action, inputs, outputs []planner.File) {
	target, args := last.Target, b.argsFor(last.Target)
	if !target.Device {
		target.Arch = ""
	}
	request := &job.Request{
		Session: b.Session, Target: target, Args: args, Inputs: inputs, Outputs: outputs,
		Phase: kinds[last.Kind].phase, Source: last.Source.Value(), CUID: b.names.unitID(last),
	}
	chosen := b.toolFor(last, first)
	shown := target.Triple
	if b.Release.Has(trait.BindingsShowMSVCVersion) {
		shown = fact.Versioned(shown, b.Release)
	}
	b.Bindings = append(b.Bindings, &action.Binding{Triple: shown, Tool: chosen.Name(b.Release), Inputs: b.names.asBound(inputs), Outputs: b.names.asBound(outputs)})

	b.names.extras = b.names.extras[:0]
	lines := b.linesFor(chosen, request)
	whole := planner.Job{Step: stepOf(last, first), Target: target, Inputs: inputs, Outputs: outputs}
	whole.LinksDevices = chosen == tool.LinkerWrapper
	if len(lines) == 1 {
		b.Add(whole, lines[0])
	} else {
		b.addSeveral(whole, lines)
	}
}

// argsFor returns the options of an action's job. A host action that only a
// device needs is bound to that device's arch, which counts in some releases.
func (b *binder) argsFor(t options.Target) options.Args {
	if !t.Device && !b.Release.Has(trait.HostBitcodeTakesDeviceArch) {
		t.Arch = ""
	}
	return b.ArgsFor(t)
}

func (b *binder) linesFor(t tool.Tool, r *job.Request) []planner.Line {
	if t != compiler && t != integratedAssembler {
		return t.Lines(r)
	}
	line := b.frontEndLine(t, r)
	if b.Mode != nil {
		line.Program = b.Mode.Program(b.Session)
	}
	return []planner.Line{line}
}

func (b *binder) frontEndLine(t tool.Tool, r *job.Request) planner.Line {
	if t == integratedAssembler {
		return b.compiler.Assemble(r)
	}
	if b.Mode != nil {
		if line, ok := b.Mode.Compile(r); ok {
			return line
		}
	}
	return b.compiler.Compile(r)
}

// addSeveral adds the jobs of a tool that runs more than one program. The first
// job that names one of the tool's own files makes it, and the others read it.
func (b *binder) addSeveral(whole planner.Job, lines []planner.Line) {
	inputs, unmade := slices.Clone(whole.Inputs), slices.Clone(whole.Outputs)
	for _, name := range b.names.extras {
		unmade = append(unmade, planner.File{Name: name, Target: whole.Target, Temporary: !b.names.saveTemps})
	}
	for _, line := range lines {
		j, named := whole, namedFiles(line)
		isOther := func(f planner.File) bool { return !named[f.Name] }
		j.Inputs, j.Outputs = slices.DeleteFunc(slices.Clone(inputs), isOther), slices.DeleteFunc(slices.Clone(unmade), isOther)
		if len(j.Inputs) == 0 && len(inputs) > 0 {
			j.Inputs = slices.Clone(inputs[len(inputs)-1:]) // through a stub that the driver writes, which includes the newest file
		}
		if len(j.Outputs) == 0 { // it rewrites the tool's result in place
			j.Outputs = slices.DeleteFunc(slices.Clone(whole.Outputs), isOther)
		}
		inputs, unmade = append(inputs, j.Outputs...), slices.DeleteFunc(unmade, func(f planner.File) bool { return named[f.Name] })
		b.Add(j, line)
	}
}

// namedFiles returns the words of a line, and the values of those like -input=FILE.
func namedFiles(line planner.Line) map[string]bool {
	named := map[string]bool{}
	for word := range line.Words() {
		_, value, _ := strings.Cut(word.Text, "=")
		named[word.Text], named[value] = true, true
	}
	delete(named, "")
	return named
}

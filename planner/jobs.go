package planner

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/clang/tool"
)

// addJobs binds the actions from first to last to a tool, adds its jobs to the
// plan, and returns the outputs.
func (b *binder) addJobs(last, first *Action, inputs []product, outputs []File) []product {
	target, args := last.Target, b.argsFor(last.Target)
	if !target.Device {
		target.Arch = ""
	}
	request := &job.Request{
		Session: b.Session, Target: target, Args: args, Inputs: files(inputs), Outputs: outputs,
		Phase: phases[last.Kind], Source: last.Source.Value(), CUID: b.names.unitID(last),
	}
	chosen := b.toolFor(last, first)
	shown := target.Triple
	if b.Release.Has(release.BindingsShowMSVCVersion) {
		shown = fact.Versioned(shown)
	}
	b.plan.Bindings = append(b.plan.Bindings, &Binding{shown, chosen.Name(b.Release), request.Inputs, outputs})

	b.names.extras = b.names.extras[:0]
	lines := b.linesFor(chosen, request)
	whole := Job{Step: stepOf(last, first), Target: target, Source: b.commonSource(inputs), Inputs: request.Inputs, Outputs: outputs}
	if len(lines) == 1 {
		whole.line = lines[0]
		b.addJob(&whole, inputs)
	} else {
		b.addSeveral(whole, lines, inputs)
	}
	made := make([]product, len(outputs))
	for i, output := range outputs {
		made[i] = product{output, len(b.plan.Jobs) - 1}
	}
	return made
}

// argsFor returns the options of an action's job. A host action that only a
// device needs is bound to that device's arch, which counts in some releases.
func (b *binder) argsFor(t options.Target) options.Args {
	if !t.Device && !b.Release.Has(release.HostBitcodeTakesDeviceArch) {
		t.Arch = ""
	}
	return b.ArgsFor(t)
}

func (b *binder) linesFor(t tool.Tool, r *job.Request) []job.Line {
	switch t {
	case compiler:
		return []job.Line{b.compiler.Compile(r)}
	case integratedAssembler:
		return []job.Line{b.compiler.Assemble(r)}
	}
	return t.Lines(r)
}

func (b *binder) addJob(j *Job, inputs []product) {
	j.ID = len(b.plan.Jobs)
	for _, input := range inputs {
		if input.maker >= 0 {
			j.Needs = append(j.Needs, input.maker)
		}
	}
	slices.Sort(j.Needs)
	j.Needs = slices.Compact(j.Needs)
	b.plan.Jobs = append(b.plan.Jobs, j)
}

// addSeveral adds the jobs of a tool that runs more than one program. The first
// job that names one of the tool's own files makes it, and the others read it.
func (b *binder) addSeveral(whole Job, lines []job.Line, inputs []product) {
	unmade := slices.Clone(whole.Outputs)
	for _, name := range b.names.extras {
		unmade = append(unmade, File{Name: name, Target: whole.Target})
	}
	for _, line := range lines {
		j, named := whole, namedFiles(line)
		read := slices.DeleteFunc(slices.Clone(inputs), func(p product) bool { return !named[p.Name] })
		if len(read) == 0 && len(inputs) > 0 {
			read = inputs[len(inputs)-1:] // through a stub that the driver writes, which includes the newest file
		}
		j.line, j.Inputs, j.Outputs = line, files(read), nil
		unmade = slices.DeleteFunc(unmade, func(f File) bool {
			if named[f.Name] {
				j.Outputs = append(j.Outputs, f)
				inputs = append(inputs, product{f, len(b.plan.Jobs)})
			}
			return named[f.Name]
		})
		b.addJob(&j, read)
	}
}

// namedFiles returns the words of a line, and the values of those like -input=FILE.
func namedFiles(line job.Line) map[string]bool {
	named := map[string]bool{}
	for word := range line.Words() {
		_, value, _ := strings.Cut(word.Text, "=")
		named[word.Text], named[value] = true, true
	}
	delete(named, "")
	return named
}

// commonSource returns the one input that all the files descend from, or "".
func (b *binder) commonSource(inputs []product) string {
	common := ""
	for _, input := range inputs {
		source := input.Name
		if input.maker >= 0 {
			source = b.plan.Jobs[input.maker].Source
		} else if source == "" {
			continue
		}
		if source == "" || common != "" && source != common {
			return ""
		}
		common = source
	}
	return common
}

func files(products []product) []File {
	list := make([]File, len(products))
	for i, p := range products {
		list[i] = p.File
	}
	return list
}

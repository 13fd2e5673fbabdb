package planner

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/cc1"
	"github.com/offdrv/offdrv/planner/internal/clang/graph"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A product is a file and the job that makes it.
type product struct {
	File
	maker int // -1 for the user's own inputs
}

// A binder turns actions into jobs.
type binder struct {
	*job.Session
	plan     *Plan
	names    *namer
	compiler cc1.Renderer
	bound    map[*Action][]product
}

func newBinder(s *job.Session, plan *Plan) *binder {
	b := &binder{Session: s, plan: plan, names: newNamer(s), bound: map[*Action][]product{}}
	s.TempFile = b.names.extraTemp
	return b
}

func (b *binder) bindResults() {
	b.checkOutput()
	for _, a := range b.plan.Actions {
		if len(b.plan.Jobs) > maxJobs {
			refuseTooManyJobs(b.Log)
			return
		}
		b.bind(a, a.Target, true, nil)
	}
}

// bind makes the jobs for an action and returns its files. The target is that
// of the job that wants them, final says that they are results of the command,
// and handed is what an Offload action hands to this one.
func (b *binder) bind(a *Action, wanted options.Target, final bool, handed []product) []product {
	switch a.Kind {
	case graph.Input:
		return []product{{File: inputFile(a), maker: -1}}
	case graph.Offload:
		return b.bindOffload(a, final)
	case graph.Unbundle:
		return b.bindUnbundle(a, wanted)
	}
	if made, ok := b.bound[a]; ok {
		return slices.Concat(made, handed)
	}
	first, joins := b.fold(a)
	for _, join := range joins {
		handed = append(handed, b.bindOtherSide(join)...)
	}
	var inputs []product
	for _, input := range first.Inputs {
		inputs = append(inputs, b.bind(input, a.Target, false, nil)...)
	}
	output := File{Name: b.names.output(a, final), Type: a.Type, Target: a.Target}
	if final {
		output.Arg = b.names.requested
	}
	made := b.addJobs(a, first, append(inputs, handed...), []File{output})
	b.bound[a] = made
	return made
}

func inputFile(a *Action) File {
	file := File{Type: a.Type, Target: a.Target, Arg: a.Source}
	if a.Source.IsInput() {
		file.Name = a.Source.Value()
	}
	return file
}

func (b *binder) bindOffload(a *Action, final bool) []product {
	if a.Main != nil {
		return b.bind(a.Main, a.Target, final, b.bindOtherSide(a))
	}
	var made []product
	for _, device := range a.Inputs {
		made = append(made, b.bind(device, device.Target, final, nil)...)
	}
	return made
}

// bindOtherSide binds what an Offload action hands to its main input.
func (b *binder) bindOtherSide(join *Action) []product {
	var made []product
	for _, input := range join.Inputs {
		if input != join.Main {
			made = append(made, b.bind(input, input.Target, false, nil)...)
		}
	}
	return made
}

// bindUnbundle returns one target's part of a bundle. Each run of the bundler
// extracts every part, yet after the host's run Clang makes one for the devices.
func (b *binder) bindUnbundle(a *Action, wanted options.Target) []product {
	if made := b.bound[a]; made == nil || wanted.Device && !b.plan.Jobs[made[0].maker].Target.Device {
		run := *a
		parts := make([]File, len(a.Parts))
		for i, t := range a.Parts {
			run.Target = t
			parts[i] = File{Name: b.names.output(&run, false), Type: a.Type, Target: t}
		}
		run.Target = wanted.WholeTriple()
		b.bound[a] = b.addJobs(&run, &run, b.bind(a.Inputs[0], wanted, false, nil), parts)
	}
	i := max(0, slices.Index(a.Parts, wanted))
	return b.bound[a][i : i+1]
}

// fold finds the actions before a that the compiler does in the same job. It
// returns the first of them, and the Offload actions that stand in between.
func (b *binder) fold(a *Action) (first *Action, joins []*Action) {
	for first = a; len(first.Inputs) == 1; {
		previous := first.Inputs[0]
		join := previous
		if previous.Main != nil {
			previous = previous.Main
		}
		if previous.Shared || !b.foldsInto(previous, first) {
			break
		}
		if join != previous {
			joins = append(joins, join)
		}
		first = previous
	}
	return first, joins
}

func (b *binder) foldsInto(a, next *Action) bool {
	switch keeps := b.names.saveTemps; {
	case a.Kind == graph.Preprocess && (next.Kind == graph.Compile || next.Kind == graph.Precompile):
		return !keeps && b.Take("-no-integrated-cpp") == nil
	case a.Kind == graph.Compile && next.Kind == graph.Backend:
		return (!keeps || a.Inputs[0].Type.IsIR()) && b.integratedBackend(next.Target)
	case a.Kind == graph.Backend && next.Kind == graph.Assemble:
		return !keeps && b.integratedAssembler(next.Target)
	}
	return false
}

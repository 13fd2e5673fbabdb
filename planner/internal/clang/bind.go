package clang

import (
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/cc1"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

// A binder turns actions into jobs.
type binder struct {
	*job.Session
	names    *namer
	compiler cc1.Renderer
	bound    map[*action.Action][]planner.File
}

func newBinder(s *job.Session) *binder {
	b := &binder{Session: s, names: newNamer(s), bound: map[*action.Action][]planner.File{}}
	s.TempFile = b.names.extraTemp
	return b
}

func (b *binder) bindResults() {
	b.checkOutput()
	for _, a := range b.Actions {
		if !b.Admits(len(b.Jobs)) {
			return
		}
		b.bind(a, a.Target, true, nil)
	}
}

// bind makes the jobs for an action and returns its files. The target is that
// of the job that wants them, final says that they are results of the command,
// and handed is what an Offload action hands to this one.
func (b *binder) bind(a *action.Action, wanted options.Target, final bool, handed []planner.File) []planner.File {
	switch a.Kind {
	case action.Input:
		return []planner.File{planner.Input(a.Source, a.Type, a.Target)}
	case action.Offload:
		return b.bindOffload(a, final)
	case action.Unbundle:
		return b.bindUnbundle(a, wanted)
	}
	if made, ok := b.bound[a]; ok {
		return slices.Concat(made, handed)
	}
	first, joins := b.fold(a)
	for _, join := range joins {
		handed = append(handed, b.bindOtherSide(join)...)
	}
	var inputs []planner.File
	for _, input := range first.Inputs {
		inputs = append(inputs, b.bind(input, a.Target, false, nil)...)
	}
	made := []planner.File{b.names.output(a, final)}
	b.addJobs(a, first, append(inputs, handed...), made)
	b.bound[a] = made
	return made
}

func (b *binder) bindOffload(a *action.Action, final bool) []planner.File {
	if a.Main != nil {
		return b.bind(a.Main, a.Target, final, b.bindOtherSide(a))
	}
	var made []planner.File
	for _, device := range a.Inputs {
		made = append(made, b.bind(device, device.Target, final, nil)...)
	}
	return made
}

// bindOtherSide binds what an Offload action hands to its main input.
func (b *binder) bindOtherSide(join *action.Action) []planner.File {
	var made []planner.File
	for _, input := range join.Inputs {
		if input != join.Main {
			made = append(made, b.bind(input, input.Target, false, nil)...)
		}
	}
	return made
}

// bindUnbundle returns one target's part of a bundle. Each run of the bundler
// extracts every part, yet after the host's run Clang makes one for the devices.
func (b *binder) bindUnbundle(a *action.Action, wanted options.Target) []planner.File {
	if made := b.bound[a]; made == nil || wanted.Device && !b.Maker(made[0]).Target.Device {
		run := *a
		parts := make([]planner.File, len(a.Parts))
		for i, t := range a.Parts {
			run.Target = t
			parts[i] = b.names.output(&run, false)
		}
		run.Target = wanted.WholeTriple()
		b.addJobs(&run, &run, b.bind(a.Inputs[0], wanted, false, nil), parts)
		b.bound[a] = parts
	}
	i := max(0, slices.Index(a.Parts, wanted))
	return b.bound[a][i : i+1]
}

// fold finds the actions before a that the compiler does in the same job. It
// returns the first of them, and the Offload actions that stand in between.
func (b *binder) fold(a *action.Action) (first *action.Action, joins []*action.Action) {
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

func (b *binder) foldsInto(a, next *action.Action) bool {
	switch keeps := b.names.saveTemps; {
	case a.Kind == action.Preprocess && (next.Kind == action.Compile || next.Kind == action.Precompile):
		return !keeps && b.Take("-no-integrated-cpp") == nil
	case a.Kind == action.Compile && next.Kind == action.Backend:
		in := a.Inputs[0].Type
		return (!keeps || in.IsIR() || in == options.FinalFortran) && b.integratedBackend(next.Target)
	case a.Kind == action.Backend && next.Kind == action.Assemble:
		return !keeps && b.integratedAssembler(next.Target)
	}
	return false
}

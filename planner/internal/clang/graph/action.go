// Package graph builds the action graph: what must happen to each input,
// before any tool or file name is chosen.
//
// There are two builders, as Clang has two offload drivers. The legacy one
// links device code itself and carries it in bundles. The new one embeds device
// code in host objects and leaves the linking to the linker wrapper.
package graph

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
)

// An Action is one node of the graph.
type Action = action.Action

// then returns the action that takes a's result a step further.
func then(a *Action, kind action.Kind, result options.FileType) *Action {
	return gather(kind, result, a.Target, a)
}

// partOf stands in for one target's part of an Unbundle action. It hands its
// target on to the next action, and is not in the graph.
func partOf(whole *Action, t options.Target) *Action {
	return &Action{Kind: action.Input, Type: whole.Type, Target: t, Source: whole.Source, Main: whole}
}

// gather returns an action on the results of several others.
func gather(kind action.Kind, result options.FileType, t options.Target, inputs ...*Action) *Action {
	for i, input := range inputs {
		if input.Kind == action.Input && input.Main != nil {
			inputs[i] = input.Main // see partOf
		}
	}
	return &Action{Kind: kind, Type: result, Target: t, Inputs: inputs, Source: inputs[0].Source}
}

// offload marks one device's result as such, for an action that takes it or for
// the top of the graph.
func offload(device *Action) *Action { return offloadAll(device) }

// offloadAll is [offload] for results that go together.
func offloadAll(devices ...*Action) *Action {
	return gather(action.Offload, devices[0].Type, devices[0].Target, devices...)
}

// join makes main's work depend on the other side. The host's action is listed first.
func join(main, host *Action, devices ...*Action) *Action {
	joined := gather(action.Offload, main.Type, main.Target, append([]*Action{host}, devices...)...)
	joined.Main = main
	return joined
}

// markHost labels a and the host actions beneath it as serving the models.
func markHost(a *Action, models options.Model) {
	if a.Kind == action.Offload || a.Target.Device {
		return
	}
	a.Target.Model |= models
	for _, input := range a.Inputs {
		markHost(input, models)
	}
}

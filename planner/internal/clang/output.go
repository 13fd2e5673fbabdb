package clang

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
)

// checkOutput refuses -o for a command that has more than one result.
func (b *binder) checkOutput() {
	if b.names.requested == nil {
		return
	}
	var results []*action.Action
	for _, a := range b.Actions {
		switch {
		case a.Kind == action.Offload && a.Main != nil && a.Type != options.Nothing:
			results = append(results, a.Main)
		case a.Kind == action.Offload && a.Main == nil && len(a.Inputs) > 0 && a.Inputs[0].Type != options.Nothing:
			results = append(results, a.Inputs...)
		case a.Type != options.Nothing:
			results = append(results, a)
		}
	}
	if len(results) > 1 {
		b.Log.Errorf("cannot specify -o when generating multiple output files").
			Notef("without -o the outputs would be %s", b.listOutputs(results)).
			Notef("leave -o out, or run one command for each")
	}
}

func (b *binder) listOutputs(results []*action.Action) string {
	const most = 8
	var names []string
	for _, a := range results[:min(most, len(results))] {
		for a.Kind == action.Offload {
			a = a.Inputs[0]
		}
		names = append(names, b.names.derived(a, true))
	}
	if len(results) > most {
		names = append(names, "and more")
	}
	return strings.Join(names, ", ")
}

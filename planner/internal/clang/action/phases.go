package action

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
)

// Phases returns the lines that -ccc-print-phases shows: the action graph as a tree that
// grows upwards, each action after its inputs.
func Phases(actions []*Action, r *release.Profile) []string {
	printer := phasePrinter{release: r, ids: map[*Action]int{}}
	for _, a := range actions {
		printer.print(a, "", top)
	}
	return printer.lines
}

type phasePrinter struct {
	lines   []string
	release *release.Profile
	ids     map[*Action]int
}

// A branch is how an action hangs on the one that takes its result: the mark
// before its own line, and the rail beside the lines of its inputs.
type branch struct{ mark, rail string }

var (
	top        = branch{}
	firstInput = branch{"+- ", "   "}
	laterInput = branch{"|- ", "|  "}
)

// print writes an action that has no number yet, and returns its number.
func (p *phasePrinter) print(a *Action, indent string, at branch) int {
	if id, ok := p.ids[a]; ok {
		return id
	}
	inputs := make([]string, len(a.Inputs))
	next := firstInput
	for i, input := range a.Inputs {
		inputs[i] = strconv.Itoa(p.print(input, indent+at.rail, next))
		next = laterInput
	}
	id := len(p.ids)
	p.ids[a] = id
	name := a.Kind.Name(p.release)
	p.lines = append(p.lines, fmt.Sprintf("%s%s%d: %s, %s", indent, at.mark, id, name, p.describe(a, inputs)))
	return id
}

func (p *phasePrinter) describe(a *Action, inputs []string) string {
	if a.IsOffload() {
		for i, input := range a.Inputs {
			inputs[i] = fmt.Sprintf(`"%s (%s)" {%s}`, side(input.Target), p.bound(input), inputs[i])
		}
		return strings.Join(inputs, ", ") + ", " + a.Type.String()
	}
	text := "{" + strings.Join(inputs, ", ") + "}"
	if len(inputs) == 0 {
		text = `"` + a.InputName() + `"`
	}
	text += ", " + a.Type.String()
	switch {
	case a.Target.Model == 0:
		return text
	case a.Target.Arch != "" || a.EmptyArch:
		return text + ", (" + side(a.Target) + ", " + a.Target.Arch + ")"
	}
	return text + ", (" + side(a.Target) + ")"
}

func side(t options.Target) string {
	if t.Device {
		return "device-" + t.Model.String()
	}
	return "host-" + t.Model.String()
}

// bound returns the triple and the architecture that an action is bound to.
func (p *phasePrinter) bound(a *Action) string {
	triple := a.Target.Triple
	if p.release.Has(release.GraphNormalisesTriples) {
		triple = triple.Normal()
	}
	if a.Target.Arch == "" && !a.EmptyArch {
		return string(triple)
	}
	return string(triple) + ":" + a.Target.Arch
}

package compare

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// A FactChange is something that differs for the program. A side that lacks it has "".
type FactChange struct {
	Topic planner.Topic `json:"topic"`
	Name  string        `json:"name"`
	A     string        `json:"a"`
	B     string        `json:"b"`
}

// IsUpgrade reports whether two plans are those of different releases of nvcc.
func IsUpgrade(a, b *planner.Plan) bool {
	return a.Release.Family == release.NVCC && b.Release.Family == release.NVCC && a.Toolkit() != b.Toolkit()
}

// IsTranslation reports whether one plan is nvcc's, and the other Clang's for CUDA.
func IsTranslation(a, b *planner.Plan) bool {
	is := func(nvcc, clang *planner.Plan) bool {
		return nvcc.Release.Family == release.NVCC && clang.Release.Family == release.Clang && clang.Host.Model == options.CUDA
	}
	return is(a, b) || is(b, a)
}

// Program returns what differs for the program between two plans, the most important first.
func Program(a, b *planner.Plan) []FactChange {
	type key struct {
		topic planner.Topic
		name  string
	}
	var order []key
	values := map[key]*[2][]string{}
	for side, p := range [...]*planner.Plan{a, b} {
		for _, f := range factsOf(p) {
			k := key{f.Topic, f.Name}
			if values[k] == nil {
				order, values[k] = append(order, k), new([2][]string)
			}
			if told := &values[k][side]; !slices.Contains(*told, f.Value) {
				*told = append(*told, f.Value)
			}
		}
	}
	changes := archChanges(a, b)
	for _, k := range order {
		c := FactChange{k.topic, k.name, strings.Join(values[k][0], "; "), strings.Join(values[k][1], "; ")}
		// A plan tells all of its images and macros. Any other fact that it does not tell is unknown.
		if isComplete := c.Topic == planner.AboutImages || c.Topic == planner.AboutMacros; c.A != c.B && (isComplete || c.A != "" && c.B != "") {
			changes = append(changes, c)
		}
	}
	topics := []planner.Topic{planner.AboutImages, planner.AboutDriver, planner.AboutLinkage, planner.AboutArithmetic, planner.AboutMacros, planner.AboutCompile}
	slices.SortStableFunc(changes, func(x, y FactChange) int { return slices.Index(topics, x.Topic) - slices.Index(topics, y.Topic) })
	return changes
}

// Refusal returns what differs for the program if one of two releases of nvcc refuses a command,
// for a reason. The refusing side builds nothing, so only the other's images can be told.
func Refusal(plans [2]*planner.Plan, refusing int, why string) []FactChange {
	change := func(name, accepted, refused string) FactChange {
		if refusing == 0 {
			return FactChange{planner.AboutImages, name, refused, accepted}
		}
		return FactChange{planner.AboutImages, name, accepted, refused}
	}
	changes := append(archChanges(plans[0], plans[1]), change("the command", "accepted", "refused: "+why))
	for _, f := range factsOf(plans[1-refusing]) {
		if c := change(f.Name, f.Value, ""); f.Topic == planner.AboutImages && !slices.Contains(changes, c) {
			changes = append(changes, c)
		}
	}
	return changes
}

// archChanges say which archs an upgrade takes away, and what becomes of the default.
func archChanges(a, b *planner.Plan) (changes []FactChange) {
	if !IsUpgrade(a, b) || len(a.Targets) == 0 {
		return nil
	}
	var gone []string
	for _, g := range gpu.All() {
		if g.Vendor == gpu.NVIDIA && g.Variant == gpu.Baseline && g.InToolkit(a.Toolkit()) && !g.InToolkit(b.Toolkit()) {
			gone = append(gone, g.Name)
		}
	}
	if gone != nil {
		changes = append(changes, FactChange{planner.AboutImages, "archs that are gone", strings.Join(gone, ", "), ""})
	}
	usesDefault := slices.ContainsFunc(a.Choices, func(c options.Choice) bool { return c.Filled })
	if before, after := a.Release.DefaultNVIDIAArch, b.Release.DefaultNVIDIAArch; usesDefault && before != after {
		changes = append(changes, FactChange{planner.AboutImages, "default arch", before, after})
	}
	return changes
}

package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// Facts reads how CUDA's device code is compiled from the words of each arch's compile.
func (Compiler) Facts(p *planner.Plan) (facts []planner.Fact) {
	for _, j := range p.Jobs {
		if j.Target.Device && j.Target.Model == options.CUDA && j.Target.Triple.IsNVPTX() && j.Step == planner.Compile && j.Tool() == "clang" {
			facts = append(facts, deviceCode(j.Argv()).Facts()...)
		}
	}
	return facts
}

func deviceCode(words []string) planner.DeviceCode {
	has := func(word string) bool { return slices.Contains(words, word) }
	last := func(prefix string) string {
		for _, word := range slices.Backward(words) {
			if value, ok := strings.CutPrefix(word, prefix); ok {
				return value
			}
		}
		return ""
	}
	contract, level := last("-ffp-contract="), last("-O")
	code := planner.DeviceCode{
		Division: planner.Exact, SquareRoot: planner.Approximate, Debug: "full",
		Fuses: contract != "off", FusesInOneLine: contract == "on", FlushesToZero: strings.HasPrefix(last("-fdenormal-fp-math-f32="), "preserve-sign"),
		FastFunctions: has("-fgpu-approx-transcendentals") || has("-fcuda-approx-transcendentals"),
		Reorders:      has("-mreassociate") || has("-menable-no-nans"), Optimized: level != "" && level != "0",
	}
	switch precision := last("-nvptx-prec-divf32="); {
	case precision == "1":
		code.Division = planner.FullRange
	case precision == "0" || precision == "" && has("-fapprox-func"):
		code.Division = planner.Approximate
	}
	if last("-nvvm-reflect-add=__CUDA_PREC_SQRT=") == "1" {
		code.SquareRoot = planner.Exact
	}
	switch last("-debug-info-kind=") {
	case "":
		code.Debug = "none"
	case "line-directives-only", "line-tables-only":
		code.Debug = "line numbers"
	}
	return code
}

package nvcc

import (
	"slices"

	"github.com/offdrv/offdrv/planner"
)

// Facts reads how device code is compiled from the words of cicc, which are the same for every arch.
func (Compiler) Facts(p *planner.Plan) []planner.Fact {
	i := slices.IndexFunc(p.Jobs, func(j *planner.Job) bool { return j.Tool() == "cicc" })
	if i < 0 {
		return nil
	}
	words := p.Jobs[i].Argv()
	has := func(word string) bool { return slices.Contains(words, word) }
	code := planner.DeviceCode{
		Division: planner.Exact, SquareRoot: planner.Exact, Debug: "none",
		Fuses: has("-fmad=1"), FlushesToZero: has("-ftz=1"), FastFunctions: has("-fast-math"), Optimized: !has("-O0"),
	}
	if has("-prec_div=0") {
		code.Division = planner.FullRange
		if code.FastFunctions {
			code.Division = planner.Approximate
		}
	}
	if has("-prec_sqrt=0") {
		code.SquareRoot = planner.Approximate
	}
	if has("-g") {
		code.Debug = "full"
	} else if has("-generate-line-info") {
		code.Debug = "line numbers"
	}
	stubs, visibility := "external", "visible"
	if has("--static-host-stub") {
		stubs = "static, unless -static-global-template-stub=false"
	}
	if has("--device-hidden-visibility") {
		visibility = "hidden, unless -device-entity-has-hidden-visibility=false"
	}
	return append(code.Facts(),
		planner.Fact{Topic: planner.AboutLinkage, Name: "stubs of __global__ templates", Value: stubs},
		planner.Fact{Topic: planner.AboutLinkage, Name: "kernels in a shared library", Value: visibility})
}

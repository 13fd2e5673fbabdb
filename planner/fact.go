package planner

// A Fact is something that a plan means for the program, in no compiler's words. Plans
// of different compilers or releases can be compared by their facts.
type Fact struct {
	Topic Topic
	Name  string
	Value string
}

// A Topic groups facts.
type Topic string

// The topics, in the order in which they matter.
const (
	AboutImages     Topic = "images"
	AboutDriver     Topic = "driver"
	AboutLinkage    Topic = "linkage"
	AboutArithmetic Topic = "arithmetic"
	AboutMacros     Topic = "macros"
	AboutCompile    Topic = "compile"
)

// DeviceCode says how a compiler treats the code for NVIDIA's GPUs.
type DeviceCode struct {
	Division       Rounding // of float
	SquareRoot     Rounding // of float
	Fuses          bool     // a multiply and an add may become one operation
	FusesInOneLine bool     // but only within one expression
	FlushesToZero  bool     // denormal floats count as zero
	FastFunctions  bool     // sinf and its kind are approximate
	Reorders       bool     // sums may be reordered, and NaN and infinity are assumed not to occur

	Optimized bool
	Debug     string // "none", "line numbers" or "full"
}

// A Rounding is how exact the result of an operation is.
type Rounding string

// The roundings.
const (
	Exact       Rounding = "exact"
	Approximate Rounding = "approximate"
	// FullRange is PTX's div.full, which is approximate but right for very large divisors too.
	FullRange Rounding = "approximate, full range"
)

// Facts returns the device code as facts.
func (d DeviceCode) Facts() []Fact {
	either := func(is bool, yes, no string) string {
		if is {
			return yes
		}
		return no
	}
	return []Fact{
		{AboutArithmetic, "float division", string(d.Division)},
		{AboutArithmetic, "float square root", string(d.SquareRoot)},
		{AboutArithmetic, "fused multiply-add", either(d.Fuses, either(d.FusesInOneLine, "within an expression", "on"), "off")},
		{AboutArithmetic, "denormal floats", either(d.FlushesToZero, "flushed to zero", "kept")},
		{AboutArithmetic, "sinf, cosf and logf", either(d.FastFunctions, "approximate", "precise")},
		{AboutArithmetic, "order of sums, NaN and infinity", either(d.Reorders, "not kept", "kept")},
		{AboutCompile, "optimisation of device code", either(d.Optimized, "on", "off")},
		{AboutCompile, "debug information of device code", d.Debug},
	}
}

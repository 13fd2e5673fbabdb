package fact

import (
	"slices"

	"github.com/offdrv/offdrv/options"
)

// A Liberty is a set of ways in which the compiler may depart from strict
// IEEE arithmetic.
type Liberty uint16

// The liberties, and the sums that have a name.
const (
	NoInfinities Liberty = 1 << iota
	NoNaNs
	Approximate
	NoErrno
	NoSignedZeros
	Reassociate
	Reciprocals
	NoTraps
	DefaultRounding

	FiniteMath = NoInfinities | NoNaNs
	UnsafeMath = Approximate | NoSignedZeros | Reassociate | Reciprocals | NoTraps
	FastMath   = FiniteMath | UnsafeMath | NoErrno | DefaultRounding
)

// A Setting is a value and the argument that set it. The value is "" if the
// compiler's own default holds.
type Setting struct {
	Value string
	From  *options.Arg
}

// FloatingPoint is the outcome of the options about floating-point arithmetic.
type FloatingPoint struct {
	Contraction     Setting
	Exceptions      Setting
	ComplexRange    Setting
	Denormals       Setting
	SingleDenormals Setting // for single precision, where that differs

	liberties Liberty
	decided   []decision
}

// A decision is an argument and the liberties that it had the last word on.
type decision struct {
	arg   *options.Arg
	about Liberty
}

// Takes reports whether the compiler may take all of the liberties.
func (f *FloatingPoint) Takes(all Liberty) bool { return f.liberties&all == all }

// Behind returns the arguments that had the last word on any of the liberties.
func (f *FloatingPoint) Behind(about Liberty) (args options.Args) {
	for _, d := range f.decided {
		if d.about&about != 0 && !slices.Contains(args, d.arg) {
			args = append(args, d.arg)
		}
	}
	return args
}

func (f *FloatingPoint) decide(a *options.Arg, grant, deny Liberty) {
	f.liberties = f.liberties&^deny | grant
	for i := range f.decided {
		f.decided[i].about &^= grant | deny
	}
	f.decided = slices.DeleteFunc(f.decided, func(d decision) bool { return d.about == 0 })
	f.decided = append(f.decided, decision{a, grant | deny})
}

// libertyOptions lists the options that grant liberties, each with its opposite.
var libertyOptions = [...]struct {
	grant, deny string
	about       Liberty
}{
	{"-fno-honor-infinities", "-fhonor-infinities", NoInfinities},
	{"-fno-honor-nans", "-fhonor-nans", NoNaNs},
	{"-ffinite-math-only", "-fno-finite-math-only", FiniteMath},
	{"-fapprox-func", "-fno-approx-func", Approximate},
	{"-fno-math-errno", "-fmath-errno", NoErrno},
	{"-fno-signed-zeros", "-fsigned-zeros", NoSignedZeros},
	{"-fassociative-math", "-fno-associative-math", Reassociate},
	{"-freciprocal-math", "-fno-reciprocal-math", Reciprocals},
	{"-fno-rounding-math", "-frounding-math", DefaultRounding},
}

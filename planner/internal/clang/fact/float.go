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
	deciders  [9]*options.Arg // for each liberty, the argument that had the last word
}

// Takes reports whether the compiler may take all of the liberties.
func (f *FloatingPoint) Takes(all Liberty) bool { return f.liberties&all == all }

// Behind returns the arguments that had the last word on any of the liberties.
func (f *FloatingPoint) Behind(about Liberty) (args options.Args) {
	for i, a := range f.deciders {
		if a != nil && about&(1<<i) != 0 && !slices.Contains(args, a) {
			args = append(args, a)
		}
	}
	return args
}

func (f *FloatingPoint) decide(a *options.Arg, grant, deny Liberty) {
	f.liberties = f.liberties&^deny | grant
	for i := range f.deciders {
		if (grant|deny)&(1<<i) != 0 {
			f.deciders[i] = a
		}
	}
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

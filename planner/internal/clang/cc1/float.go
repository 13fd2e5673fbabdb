package cc1

import "github.com/offdrv/offdrv/planner/internal/clang/fact"

// libertyWords names each liberty that the compiler is told about by itself,
// and each sum of liberties that has a name.
var libertyWords = [...]struct {
	all  fact.Liberty
	word string
}{
	{fact.NoInfinities, "-menable-no-infs"},
	{fact.NoNaNs, "-menable-no-nans"},
	{fact.Approximate, "-fapprox-func"},
	{fact.UnsafeMath, "-funsafe-math-optimizations"},
	{fact.NoSignedZeros, "-fno-signed-zeros"},
	{fact.Reassociate | fact.NoSignedZeros | fact.NoTraps, "-mreassociate"},
	{fact.Reciprocals, "-freciprocal-math"},
}

func floatingPoint(b *builder) {
	f := b.FloatingPoint()
	add := func(wanted bool, about fact.Liberty, word string) {
		if wanted {
			b.words.AddFrom(f.Behind(about), word)
		}
	}
	for _, row := range libertyWords {
		if row.all == fact.UnsafeMath {
			add(!f.Takes(fact.NoErrno), fact.NoErrno, "-fmath-errno")
		}
		add(f.Takes(row.all), row.all, row.word)
	}
	setting := func(flag string, s fact.Setting) {
		if s.Value != "" {
			b.add(s.From, flag+s.Value)
		}
	}
	setting("-fdenormal-fp-math=", f.Denormals)
	setting("-fdenormal-fp-math-f32=", f.SingleDenormals)
	setting("-ffp-contract=", f.Contraction)
	add(!f.Takes(fact.DefaultRounding), fact.DefaultRounding, "-frounding-math")
	setting("-ffp-exception-behavior=", f.Exceptions)
	add(f.Takes(fact.FastMath), fact.FastMath, "-ffast-math")
	add(f.Takes(fact.FiniteMath), fact.FiniteMath, "-ffinite-math-only")
	valueAfter{"-mfpmath=", "-mfpmath"}.apply(b)
	setting("-complex-range=", f.ComplexRange)
	if f.ComplexRange.From != nil {
		b.doubt("-fcx-", "-fno-cx-", "-fcomplex-arithmetic=")
	}
}

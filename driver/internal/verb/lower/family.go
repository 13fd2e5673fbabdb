package lower

import "github.com/offdrv/offdrv/options/release"

// A family spells offdrv's arguments in the flags of one compiler.
type family struct {
	// Each way puts in line.edits the words for offdrv's arguments, and for any of
	// the compiler's own that must change with them, or says with line.errorAt why
	// it cannot. An argument of offdrv's that gets no words is left out, and named
	// in a warning unless its targets are built. The ways are tried in order, until
	// the result, read again, has the targets that the line had.
	ways []func(*line)
	// knowsNative says that the compiler can find the machine's GPUs. A way must
	// then write its "native" for the targets that line.isGuessed, or else call
	// line.requireNative.
	knowsNative bool
	// responseFlag stands before the name of a file of words that are quoted as for
	// GCC. It is "" if the compiler reads no such file.
	responseFlag string
}

func familyOf(p *release.Profile) family {
	switch p.Family {
	case release.NVCC:
		return nvccFamily()
	case release.GCC:
		return gccFamily()
	}
	return clangFamily()
}

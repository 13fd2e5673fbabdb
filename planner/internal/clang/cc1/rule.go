package cc1

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
)

// A rule turns some options or facts into words. Most rules are rows of the
// types below; one that needs a condition of its own is a step.
type rule interface{ apply(*builder) }

// rules applies each rule in turn.
type rules []rule

func (list rules) apply(b *builder) {
	for _, r := range list {
		r.apply(b)
	}
}

// A step is a rule written as a function.
type step func(*builder)

func (s step) apply(b *builder) { s(b) }

// always adds fixed words.
type always []string

func (words always) apply(b *builder) { b.add(nil, words...) }

// last hands on the last of the options.
type last []string

func (names last) apply(b *builder) { b.pass(b.Last(names...)) }

// lastOfEach hands on the last use of each option.
type lastOfEach []string

func (names lastOfEach) apply(b *builder) {
	for _, name := range names {
		b.pass(b.Last(name))
	}
}

// every hands on all of the options, in order.
type every []string

func (names every) apply(b *builder) {
	for a := range b.All(names...) {
		b.pass(a)
	}
}

// everyIn hands on all options of a class, in order.
type everyIn class.Set

func (set everyIn) apply(b *builder) {
	for a := range b.AllIn(class.Set(set)) {
		b.pass(a)
	}
}

// changes holds an option that changes a default, and the one that restores it.
// The first is handed on if it wins.
type changes [2]string

func (pair changes) apply(b *builder) { b.addOn(b.Switch(pair[0], pair[1], false), pair[0]) }

// becomes is like changes, but the compiler knows the option by the words from the third on.
// The second is "" if nothing restores the default.
type becomes []string

func (row becomes) apply(b *builder) { b.addOn(b.Switch(row[0], row[1], false), row[2:]...) }

// byDefault is like becomes, but its words hold unless the second option wins.
type byDefault []string

func (row byDefault) apply(b *builder) { b.addOn(b.Switch(row[0], row[1], true), row[2:]...) }

// valueAfter holds an option, and the word that its last value is to follow.
type valueAfter [2]string

func (pair valueAfter) apply(b *builder) {
	if a := b.Last(pair[0]); a != nil {
		b.add(a, pair[1], a.Value())
	}
}

// accepted holds options that Clang never calls unused, even where they do nothing.
type accepted []string

func (names accepted) apply(b *builder) { b.Has(names...) }

// when applies a rule to the jobs that meet a condition.
type when struct {
	holds func(*builder) bool
	then  rule
}

func (w when) apply(b *builder) { b.only(w.holds(b), w.then) }

// within applies a rule in the releases that have a trait.
type within struct {
	trait release.Set
	then  rule
}

func (w within) apply(b *builder) { b.only(b.Trait(w.trait), w.then) }

// The conditions that several rules share.

func isCXX(b *builder) bool        { return b.in.IsCXX() }
func isCUDA(b *builder) bool       { return b.serves(options.CUDA) }
func isHIP(b *builder) bool        { return b.serves(options.HIP) }
func isCUDAOrHIP(b *builder) bool  { return b.serves(options.CUDA | options.HIP) }
func isHIPDevice(b *builder) bool  { return b.DeviceOf(options.HIP) }
func isKernelSide(b *builder) bool { return b.DeviceOf(options.CUDA | options.HIP) }
func isX86(b *builder) bool        { return b.Target.Triple.IsX86() }
func isAArch64(b *builder) bool    { return b.Target.Triple.IsAArch64() }
func isPPC(b *builder) bool        { return b.Target.Triple.IsPPC() }
func isMSVC(b *builder) bool       { return b.Target.Triple.IsMSVC() }
func isAMDGPU(b *builder) bool     { return b.Target.Triple.IsAMDGPU() }
func isNVPTX(b *builder) bool      { return b.Target.Triple.IsNVPTX() }
func isSPIRV(b *builder) bool      { return b.Target.Triple.IsSPIRV() }
func isELF(b *builder) bool        { return !isMSVC(b) && !isSPIRV(b) }
func isCPU(b *builder) bool        { return !b.Target.Triple.IsGPU() }
func preprocesses(b *builder) bool { return b.in.Preprocessed() != options.Nothing }

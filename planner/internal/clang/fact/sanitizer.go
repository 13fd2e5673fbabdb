package fact

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// Sanitizers is the outcome of the -fsanitize options.
type Sanitizers struct {
	On      SanitizerSet // the checks that the job makes
	Recover SanitizerSet // those of On after which the program goes on
	Trap    SanitizerSet // those of On that need no runtime, because they trap
	Merge   SanitizerSet // those of On whose handlers may be merged
	Named   SanitizerSet // all that an option turned on, even if it was turned off again
	From    options.Args

	// WalksStack is set if reports need unwind tables. It can outlast the
	// sanitizer itself on a device that drops it.
	WalksStack bool
}

// Sanitizers returns the sanitizers of the target.
func (q *Query) Sanitizers() Sanitizers {
	var s Sanitizers
	var byName SanitizerSet
	for a := range q.All("-fsanitize=", "-fno-sanitize=") {
		s.From = append(s.From, a)
		set, named := q.sanitizersOf(a)
		if a.Name == "-fno-sanitize=" {
			s.On, byName = s.On&^set, byName&^set
			continue
		}
		if slices.Contains(a.Values, "undefined") {
			set &^= q.wrappingChecks() &^ named
		}
		if named.Has(objectSize) && !q.Optimization().Enabled() {
			q.Log.Warnf("invalid-command-line-argument", "the object size sanitizer has no effect at -O0, but is explicitly enabled: %s", a)
		}
		s.On, s.Named, byName = s.On|set, s.Named|set, byName|named
	}
	if s.On.Has(Fuzzer) {
		s.On |= FuzzerNoLink
	}
	s.Trap = q.adjust(q.defaultTraps(), "-fsanitize-trap=", "-fno-sanitize-trap=", ^UndefinedChecks|Vptr)
	s.On &^= q.implied(s, byName)
	s.WalksStack = s.On.Has(needUnwindTables)
	q.confineSanitizers(&s)
	q.checkSanitizers(s)

	s.Trap &= s.On
	s.Recover = q.adjust(UndefinedChecks&^localBounds, "-fsanitize-recover=", "-fno-sanitize-recover=", unreachable|missingReturn)
	s.Recover &= s.On &^ (s.Trap | unreachable | missingReturn)
	if q.Trait(trait.SanitizerHandlersMerge) {
		s.Merge = s.On & q.adjust(undefined|Vptr, "-fsanitize-merge=", "-fno-sanitize-merge=", 0)
	}
	return s
}

// wrappingChecks returns the checks for overflows that options have made well defined.
func (q *Query) wrappingChecks() (set SanitizerSet) {
	integers, pointers := q.Wrapping(Switch{})
	if integers.On {
		set |= signedIntegerOverflow
	}
	if pointers.On {
		set |= pointerOverflow
	}
	return set
}

func (q *Query) defaultTraps() SanitizerSet {
	if q.Trait(trait.SanitizerHandlersMerge) {
		return localBounds
	}
	return 0
}

// sanitizersOf returns what an option's values stand for, and the part of it
// that was asked for by name rather than through a group.
func (q *Query) sanitizersOf(a *options.Arg) (all, byName SanitizerSet) {
	for _, name := range a.Values {
		set, group := sanitizersNamed(name, q.Release)
		switch {
		case slices.Contains(unmodelledSanitizers, name):
			q.Unmodelled(a)
		case set == 0, name == "all" && a.Name == "-fsanitize=":
			q.RefuseValue(a, name)
		case group:
			all |= set
		default:
			all, byName = all|set, byName|set
		}
	}
	return all, byName
}

// adjust applies a pair of options that add to a set and remove from it.
func (q *Query) adjust(set SanitizerSet, add, remove string, refused SanitizerSet) SanitizerSet {
	for a := range q.All(add, remove) {
		all, byName := q.sanitizersOf(a)
		if a.Name == remove {
			set &^= all
			continue
		}
		if byName.Has(refused) {
			q.RefuseValue(a, (byName & refused).String())
		}
		set |= all
	}
	return set
}

// implied returns the checks that a group brought in and other options rule out.
func (q *Query) implied(s Sanitizers, byName SanitizerSet) (out SanitizerSet) {
	if rtti := q.RTTI(); !rtti.On {
		if byName.Has(Vptr) && rtti.From != nil {
			q.RefuseTogether("-fsanitize=vptr", Echo(rtti.From))
		}
		out |= Vptr
	}
	if !q.Optimization().Enabled() {
		out |= objectSize
	}
	if s.Trap.Has(Vptr) && !byName.Has(Vptr) {
		out |= Vptr
	}
	return out
}

// exclusiveSanitizers lists the runtimes that cannot share a program.
var exclusiveSanitizers = [...]struct{ one, others SanitizerSet }{
	{Address, Thread | Memory},
	{Thread, Memory},
	{Leak, Thread | Memory},
	{HWAddress, Address | Thread | Memory},
	{SafeStack, Address | HWAddress | Leak | Thread | Memory},
}

func (q *Query) checkSanitizers(s Sanitizers) {
	for _, rule := range exclusiveSanitizers {
		if s.On.Has(rule.one) && s.On.Has(rule.others) {
			q.RefuseTogether(q.describe(s, rule.one), q.describe(s, s.On&rule.others))
		}
	}
	if pairs := s.On & (PointerCompare | PointerSubtract); pairs != 0 && !s.Named.Has(Address) {
		q.RefuseWithout(q.describe(s, pairs), "-fsanitize=address")
	}
}

// describe returns the last option that turned on any of set, cut down to the values that did.
func (q *Query) describe(s Sanitizers, set SanitizerSet) string {
	for _, a := range slices.Backward(s.From) {
		if names := q.valuesFor(a, set); a.Name == "-fsanitize=" && names != "" {
			return "-fsanitize=" + names
		}
	}
	return "-fsanitize=" + set.String()
}

func (q *Query) valuesFor(a *options.Arg, set SanitizerSet) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(a.Values), func(name string) bool {
		named, _ := sanitizersNamed(name, q.Release)
		return !named.Has(set)
	}), ",")
}

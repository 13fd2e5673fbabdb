package fact

import (
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// RTTI reports whether C++ run-time type information is generated. That is
// decided once for the whole command, so no rule can change it for one target.
func (q *Query) RTTI() Switch {
	q.Has("-frtti", "-fno-rtti")
	a := q.Globals.Last("-frtti", "-fno-rtti")
	return Switch{!a.Is("-fno-rtti"), a}
}

// Wrapping reports whether signed integers and pointers wrap around when they
// overflow. The argument is the dialect's own choice for integers.
func (q *Query) Wrapping(dialect Switch) (integers, pointers Switch) {
	if !q.Trait(trait.PointersWrapSeparately) {
		loose := q.Switch("-fno-strict-overflow", "-fstrict-overflow", false)
		return q.Switch("-fwrapv", "-fno-wrapv", false).Else(loose), pointers
	}
	integers = dialect
	for a := range q.All("-fstrict-overflow", "-fno-strict-overflow", "-fwrapv", "-fno-wrapv", "-fwrapv-pointer", "-fno-wrapv-pointer") {
		s := Switch{a.Is("-fno-strict-overflow", "-fwrapv", "-fwrapv-pointer"), a}
		if !a.Is("-fwrapv-pointer", "-fno-wrapv-pointer") {
			integers = s
		}
		if !a.Is("-fwrapv", "-fno-wrapv") {
			pointers = s
		}
	}
	return integers, pointers
}

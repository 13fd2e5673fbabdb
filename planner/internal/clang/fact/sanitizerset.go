package fact

import (
	"strings"

	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A SanitizerSet is a set of sanitizers.
type SanitizerSet uint64

// The sanitizers, in the order in which Clang lists them.
const (
	Address SanitizerSet = 1 << iota
	PointerCompare
	PointerSubtract
	HWAddress
	Memory
	Fuzzer
	FuzzerNoLink
	Thread
	Leak
	alignment
	arrayBounds
	boolean
	builtin
	enum
	floatCastOverflow
	floatDivideByZero
	function
	integerDivideByZero
	nonnullAttribute
	null
	nullabilityArg
	nullabilityAssign
	nullabilityReturn
	objectSize
	pointerOverflow
	missingReturn
	returnsNonnullAttribute
	shiftBase
	shiftExponent
	signedIntegerOverflow
	unreachable
	vlaBound
	Vptr
	unsignedIntegerOverflow
	unsignedShiftBase
	DataFlow
	SafeStack
	unsignedTruncation
	signedTruncation
	signChange
	bitfieldConversion
	localBounds

	allSanitizers = localBounds<<1 - 1
)

var sanitizerNames = [...]string{
	"address", "pointer-compare", "pointer-subtract", "hwaddress", "memory", "fuzzer", "fuzzer-no-link", "thread", "leak",
	"alignment", "array-bounds", "bool", "builtin", "enum", "float-cast-overflow", "float-divide-by-zero", "function",
	"integer-divide-by-zero", "nonnull-attribute", "null", "nullability-arg", "nullability-assign", "nullability-return",
	"object-size", "pointer-overflow", "return", "returns-nonnull-attribute", "shift-base", "shift-exponent", "signed-integer-overflow",
	"unreachable", "vla-bound", "vptr", "unsigned-integer-overflow", "unsigned-shift-base", "dataflow", "safe-stack",
	"implicit-unsigned-integer-truncation", "implicit-signed-integer-truncation", "implicit-integer-sign-change",
	"implicit-bitfield-conversion", "local-bounds",
}

// unmodelledSanitizers are names that Clang knows and offdrv does not follow.
var unmodelledSanitizers = []string{
	"alloc-token", "cfi", "cfi-cast-strict", "cfi-derived-cast", "cfi-icall", "cfi-mfcall", "cfi-nvcall", "cfi-unrelated-cast",
	"cfi-vcall", "kcfi", "kernel-address", "kernel-hwaddress", "kernel-memory", "memtag", "memtag-globals", "memtag-heap",
	"memtag-stack", "numerical", "objc-cast", "realtime", "scudo", "shadow-call-stack", "type",
}

const (
	shift       = shiftBase | shiftExponent
	truncation  = unsignedTruncation | signedTruncation
	conversion  = truncation | signChange
	nullability = nullabilityArg | nullabilityAssign | nullabilityReturn
	integer     = conversion | integerDivideByZero | shift | signedIntegerOverflow | unsignedIntegerOverflow | unsignedShiftBase
	undefined   = alignment | arrayBounds | boolean | builtin | enum | floatCastOverflow | function | integerDivideByZero |
		nonnullAttribute | null | objectSize | pointerOverflow | missingReturn | returnsNonnullAttribute | shift | signedIntegerOverflow |
		unreachable | vlaBound

	// UndefinedChecks holds every check that the undefined behaviour runtime reports.
	UndefinedChecks = undefined | integer | nullability | floatDivideByZero | bitfieldConversion | Vptr | localBounds
	// needUnwindTables holds the sanitizers whose reports walk the stack.
	needUnwindTables = Address | HWAddress | Memory | Thread | DataFlow
)

var sanitizerGroups = [...]struct {
	name     string
	members  SanitizerSet
	releases release.Set
}{
	{"all", allSanitizers, release.Every},
	{"bounds", arrayBounds | localBounds, release.Every},
	{"implicit-conversion", conversion | bitfieldConversion, release.Every},
	{"implicit-integer-arithmetic-value-change", signedTruncation | signChange, release.Every},
	{"implicit-integer-conversion", conversion, release.Every},
	{"implicit-integer-truncation", truncation, release.Every},
	{"integer", integer, release.Every},
	{"nullability", nullability, release.Every},
	{"shift", shift, release.Every},
	{"undefined", undefined | Vptr, trait.UndefinedIncludesVptr},
	{"undefined", undefined, release.Every},
	{"undefined-trap", undefined, release.Every},
}

// Has reports whether s holds any of the sanitizers.
func (s SanitizerSet) Has(others SanitizerSet) bool { return s&others != 0 }

// String returns the sanitizers as -fsanitize= takes them.
func (s SanitizerSet) String() string {
	var names []string
	for i, name := range sanitizerNames {
		if s.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

// sanitizersNamed returns what a name stands for, and whether it is a group's.
func sanitizersNamed(name string, p *release.Profile) (set SanitizerSet, group bool) {
	for i, known := range sanitizerNames {
		if known == name {
			return 1 << i, false
		}
	}
	for _, g := range sanitizerGroups {
		if g.name == name && p.Has(g.releases) {
			return g.members, true
		}
	}
	return 0, false
}

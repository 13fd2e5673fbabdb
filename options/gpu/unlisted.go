package gpu

import (
	"strconv"
	"strings"
	"sync"
)

// VendorOfName returns the vendor whose processors have names of this form, whether or
// not the table has this one. It returns "" for any other name.
func VendorOfName(name string) Vendor {
	number, isAMD := strings.CutPrefix(strings.TrimSuffix(name, "-generic"), "gfx")
	switch {
	case isAMD && len(number) >= 2 && strings.Trim(number, "0123456789abcdef-") == "":
		return AMD
	case Unlisted(name) != nil:
		return NVIDIA
	}
	return ""
}

// unlisted holds the processors that [Unlisted] has made, since processors compare by pointer.
var unlisted sync.Map

// Unlisted returns a processor for a name such as sm_130a, which only a future toolkit
// could have. It has what the name itself says. For any other name it returns nil.
func Unlisted(name string) *Processor {
	number, variant := strings.TrimPrefix(name, "sm_"), Baseline
	if rest, ok := strings.CutSuffix(number, "a"); ok {
		number, variant = rest, ExactVariant
	} else if rest, ok := strings.CutSuffix(number, "f"); ok {
		number, variant = rest, FamilyVariant
	}
	capability, err := strconv.Atoi(number)
	if err != nil || !strings.HasPrefix(name, "sm_") || len(number) != 3 || capability < 100 || Lookup(name) != nil {
		return nil
	}
	p, _ := unlisted.LoadOrStore(name, &Processor{Name: name, Vendor: NVIDIA, Capability: capability, Variant: variant})
	return p.(*Processor)
}

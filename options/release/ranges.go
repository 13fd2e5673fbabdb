package release

import (
	"fmt"
	"strings"
)

// Ranges writes a set as "20..21", "..19,22.." or "..". A range that reaches the
// oldest or the newest release is left open there, so that the text also holds
// for a release that is added beyond it.
func (s Set) Ranges() string {
	var ranges []string
	for first := 0; first < len(profiles); first++ {
		if !profiles[first].Has(s) {
			continue
		}
		last := first
		for last+1 < len(profiles) && profiles[last+1].Has(s) {
			last++
		}
		from, to := profiles[first].number(), profiles[last].number()
		if first == 0 {
			from = ""
		}
		if last == len(profiles)-1 {
			to = ""
		}
		if from == to && from != "" {
			ranges = append(ranges, from)
		} else {
			ranges = append(ranges, from+".."+to)
		}
		first = last
	}
	return strings.Join(ranges, ",")
}

// ParseRanges returns the known releases in a text that [Set.Ranges] wrote.
func ParseRanges(text string) (Set, error) {
	var s Set
	for span := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(span, "..")
		if !isRange {
			to = from
		}
		first, last := Lookup(from), Lookup(to)
		if from == "" && isRange {
			first = &profiles[0]
		}
		if to == "" && isRange {
			last = Newest()
		}
		if first == nil || last == nil || first.Set == 0 || last.Set == 0 || first.Number > last.Number {
			return 0, fmt.Errorf("'%s' is no range of Clang's releases", span)
		}
		for i := range profiles {
			if p := &profiles[i]; first.Number <= p.Number && p.Number <= last.Number {
				s |= p.Set
			}
		}
	}
	return s, nil
}

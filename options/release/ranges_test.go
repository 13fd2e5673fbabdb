package release

import "testing"

func TestRanges(t *testing.T) {
	known, _ := ParseRanges("..")
	for text, set := range map[string]Set{
		"..": known, "21": Clang21, "20..22": Clang20 | Clang21 | Clang22, "..19": Before20, "..20,22..": known &^ Clang21,
	} {
		if got, err := ParseRanges(text); got != set || err != nil || set.Ranges() != text {
			t.Errorf("%s is read as %b, %v, and %b is written %s", text, got, err, set, set.Ranges())
		}
	}
	for _, text := range []string{"", "9", "22..20", "20,", "gcc-14"} {
		if _, err := ParseRanges(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

package oracle

import (
	"errors"
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

func recorded(t *testing.T, r *release.Profile) map[string]string {
	t.Helper()
	answers, err := readRecording("testdata/recorded", r)
	if err != nil {
		t.Fatal(err)
	}
	return answers
}

// TestRecordedAnswers holds offdrv to what the real compilers answered for the
// lines in testdata/cases. docs/fidelity.md says how to record more.
func TestRecordedAnswers(t *testing.T) {
	for _, f := range families {
		lines := f.cases()
		if len(lines) == 0 {
			t.Errorf("%s has no cases", f.Name)
		}
		for _, r := range f.releases() {
			t.Run(r.String(), func(t *testing.T) {
				t.Parallel()
				answers := recorded(t, r)
				for _, line := range lines {
					if answer, ok := answers[line]; !ok {
						t.Errorf("%s\nhas not been recorded", line)
					} else if report, err := Judge(r, line, answer); report != "" || err != nil && !errors.Is(err, ErrNotJudged) {
						t.Errorf("%s\n%s%v", line, report, err)
					}
				}
			})
		}
	}
}

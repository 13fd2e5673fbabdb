package driver

import (
	"bufio"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/listing"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// TestRecordedAnswers holds offdrv to what the real drivers answered for the
// lines in testdata/cases. docs/fidelity.md says how to record them again.
func TestRecordedAnswers(t *testing.T) {
	for _, r := range release.All() {
		t.Run(r.String(), func(t *testing.T) {
			t.Parallel()
			answers := readRecording(t, r)
			for _, line := range caseLines(t) {
				i := slices.IndexFunc(answers, func(f txtar.File) bool { return f.Name == line })
				if i < 0 {
					t.Errorf("%s\nhas not been recorded", line)
				} else if fault := replay(t, r, line, string(answers[i].Data)); fault != "" {
					t.Errorf("%s\n%s", line, fault)
				}
			}
		})
	}
}

func caseLines(t *testing.T) (lines []string) {
	names, _ := filepath.Glob("testdata/cases/*.txt")
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, regexp.MustCompile(`(?m)^-[^\r\n]*`).FindAllString(string(data), -1)...)
	}
	if len(lines) == 0 {
		t.Fatal("there are no cases")
	}
	return lines
}

func readRecording(t *testing.T, r *release.Profile) []txtar.File {
	file, err := os.Open("testdata/recorded/" + r.String() + ".txtar.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return txtar.Parse(data).Files
}

var (
	errorLine   = regexp.MustCompile(`(?m)^(?:\S+: )?error: (.*)$`)
	warningLine = regexp.MustCompile(`(?m)^(?:\S+: )?warning: (.*)$`)
	phaseLine   = regexp.MustCompile(`(?m)^([ |+-]*\d+: .*)$`)
	bindingLine = regexp.MustCompile(`(?m)^(# ".*)$`)
	tempName    = regexp.MustCompile(`/tmp/[^"]*\.`)
)

func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// replay returns how offdrv's answer differs from Clang's, or "".
func replay(t *testing.T, r *release.Profile, line, clang string) string {
	args, _ := options.Split(line)
	result, err := Plan(args, options.Settings{Emulate: r.String(), CUDAVersion: "12.9"})
	if err != nil {
		t.Fatal(err)
	}
	const noGPU = "cannot determine "
	errors := matches(errorLine, clang)
	switch {
	case clang == "crashed\n":
		return ""
	case result.Refused() && strings.Contains(clang, noGPU) && strings.HasPrefix(result.Diagnostics[0].Text(), noGPU):
		return "" // the rest of that message describes the machine
	case result.Refused() && !slices.Contains(errors, result.Diagnostics[0].Text()):
		return differ("errors", errors, []string{result.Diagnostics[0].Text()})
	case result.Refused():
		return ""
	}
	return differ("errors", errors, nil) +
		differ("warnings", clangWarnings(clang), ownWarnings(result)) +
		differ("phases", matches(phaseLine, clang), matches(phaseLine, render(listing.Phases, result))) +
		differ("bindings", bindings(clang), bindings(render(listing.Bindings, result))) +
		differJobs(clang, result)
}

func differ(what string, clang, ours []string) string {
	if slices.Equal(clang, ours) {
		return ""
	}
	return what + " of Clang:\n" + strings.Join(clang, "\n") + "\nand of offdrv:\n" + strings.Join(ours, "\n") + "\n"
}

// clangWarnings leaves out the warning about the stand-in CUDA toolkit.
func clangWarnings(text string) []string {
	warnings := slices.DeleteFunc(matches(warningLine, text), func(w string) bool { return strings.Contains(w, "unknown-cuda-version") })
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// ownWarnings returns those that Clang should give too, and any admission that
// the line is not modelled.
func ownWarnings(result *Result) (warnings []string) {
	for _, d := range result.Diagnostics {
		if d.Code == "" && d.Group != "unknown-cuda-version" || d.Code == diag.Unmodelled {
			warnings = append(warnings, d.Text())
		}
	}
	slices.Sort(warnings)
	return warnings
}

// bindings numbers the temporary files in order of appearance.
func bindings(text string) []string {
	var seen []string
	lines := matches(bindingLine, text)
	for i := range lines {
		lines[i] = tempName.ReplaceAllStringFunc(lines[i], func(name string) string {
			if !slices.Contains(seen, name) {
				seen = append(seen, name)
			}
			return "temp" + strconv.Itoa(slices.Index(seen, name)) + "."
		})
	}
	return lines
}

func differJobs(clang string, result *Result) string {
	real, err := diff.Read("Clang", []byte(clang))
	if err != nil {
		return err.Error()
	}
	report := diff.Compare(real, diff.FromPlan("offdrv", result.Plan))
	return render(func(w *bufio.Writer, _ *planner.Plan) { report.WriteText(w, false) }, result)
}

func render(view func(*bufio.Writer, *planner.Plan), result *Result) string {
	var text strings.Builder
	w := bufio.NewWriter(&text)
	view(w, result.Plan)
	w.Flush()
	return text.String()
}

package playground

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// needsShell matches the examples that need more than offdrv and its files.
	needsShell = regexp.MustCompile(`\||\$\(|<| (run|completion) `)
)

// The manual's own test holds its examples against the program. This holds them against the page.
func TestThePageAnswersTheManualsExamplesAlike(t *testing.T) {
	pages, _ := filepath.Glob("../../../docs/*.md")
	compared := 0
	for _, name := range append(pages, "../../../README.md") {
		text, err := os.ReadFile(name)
		dir := t.TempDir()
		for _, given := range []string{"../subject/binary/testdata/built", "../subject/binary/testdata/built/verdicts", "../subject/files/testdata/shipped"} {
			err = cmp.Or(err, os.CopyFS(dir, os.DirFS(given)))
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range consoleBlock.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\\\n", ""), -1) {
			for _, example := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				line, output, _ := strings.Cut(strings.TrimSuffix(example, "\n")+"\n", "\n")
				if checkExample(t, dir, line, output) {
					compared++
				}
			}
		}
	}
	if t.Logf("%d examples were compared", compared); compared < 40 {
		t.Error("too few examples were found")
	}
}

// checkExample reports whether an example could be compared. It writes the files that later examples read.
func checkExample(t *testing.T, dir, line, output string) bool {
	if name, ok := strings.CutPrefix(line, "cat "); ok {
		writeFile(t, filepath.Join(dir, name), output)
	}
	if !strings.HasPrefix(line, "offdrv ") || needsShell.MatchString(line) {
		return false
	}
	a := (&Page{Files: input.FS(options.Settings{Dir: dir})}).Ask(Question{Line: Line{Cmd: line}, View: outputView})
	var got strings.Builder
	messages := fmt.Sprint(a.Diagnostics)
	if a.Report != nil {
		messages += fmt.Sprint(a.Report.Diagnostics)
		for _, span := range a.Report.Text {
			got.WriteString(span.Text)
		}
	}
	if _, name, redirects := strings.Cut(line, " > "); redirects {
		writeFile(t, filepath.Join(dir, name), got.String())
		return false
	}
	var want strings.Builder
	for shown := range strings.Lines(output) {
		if fields := strings.SplitN(shown, ": ", 3); fields[0] != "offdrv" || len(fields) < 3 {
			want.WriteString(shown)
		} else if !strings.Contains(messages, strings.TrimSpace(fields[2])) {
			t.Errorf("%s: the page lacks the message\n%sand has %s", line, shown, messages)
		}
	}
	if got.String() != want.String() {
		t.Errorf("%s: the page shows\n%s\nand the manual\n%s", line, &got, &want)
	}
	return true
}

func writeFile(t *testing.T, name, text string) {
	if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

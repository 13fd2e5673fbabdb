package docs_test

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// captures returns the first group of each match.
func captures(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// The layout differs between versions of Graphviz, so only the texts are compared.
func TestPictureIsCurrent(t *testing.T) {
	command := captures(`(?m)^offdrv (.*) \| dot -Tsvg > docs/plan.svg$`, read(t, "plans.md"))
	if len(command) != 1 {
		t.Fatal("plans.md must give the one command that draws plan.svg")
	}
	dot, err := exec.Command("offdrv", strings.Fields(command[0])...).Output()
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.Join(captures(`label="([^"]*)"`, string(dot)), `\n`), `\n`)
	got := captures(`>([^<]*)</text>`, html.UnescapeString(read(t, "plan.svg")))
	slices.Sort(want)
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("plan.svg shows %q, want %q; draw it again as plans.md says", got, want)
	}
}

// The page's files are built and tested as a module of their own.
func TestGoldenFilesExample(t *testing.T) {
	if testing.Short() {
		t.Skip("builds another module")
	}
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		"go.sum": read(t, "../go.sum"),
		"go.mod": strings.Replace(read(t, "../go.mod"), module, "example.com/kernels", 1) +
			"require " + module + " v0.0.0\nreplace " + module + " => " + strconv.Quote(root) + "\n",
	}
	for _, block := range regexp.MustCompile("(?ms)^`(\\S+)`:\n\n```\\w+\n(.*?)^```").FindAllStringSubmatch(read(t, "golden-files.md"), -1) {
		files[block[1]] = block[2]
	}
	c := &console{dir: t.TempDir()}
	for name, text := range files {
		if err := c.write(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "test", "-v", "-vet=off")
	cmd.Dir = c.dir
	output, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "PASS: TestPlans/vega") || !strings.Contains(string(output), "PASS: Example_verdict") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestEveryCodeIsListed(t *testing.T) {
	page, codes := read(t, "warnings.md"), captures(`Code = "(.*)"`, read(t, "../options/diag/diag.go"))
	if len(codes) == 0 {
		t.Fatal("diag.go declares no code")
	}
	for _, code := range codes {
		if !regexp.MustCompile("(?m)^\\|[^|]*`" + code + "`").MatchString(page) {
			t.Errorf("no table of warnings.md lists %s", code)
		}
	}
}

package oracle

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestEachTraitHasEvidence inverts each trait in turn, and requires that a
// recorded answer then differs. Traits are constants, and many have one value,
// so it runs inverted_test.go on a build in which each also carries a number.
func TestEachTraitHasEvidence(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the planner once more")
	}
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(root, "options/release")
	names, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	inner, _ := filepath.Glob(filepath.Join(root, "*/internal/trait/*.go"))
	names = append(names, inner...)
	dir, replaced := t.TempDir(), map[string]string{}
	write := func(name, text string) string {
		path := filepath.Join(dir, fmt.Sprint(len(replaced), filepath.Base(name)))
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	traits := []string{""}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		replaced[name] = write(name, numbered(t, name, &traits))
	}
	replaced[filepath.Join(folder, "invert.go")] = write("invert.go", fmt.Sprintf(inverter, traits))
	overlay, _ := json.Marshal(map[string]any{"Replace": replaced})
	output, err := exec.Command("go", "test", "-vet=off", "-tags=inverted", "-run=TestInverted", "-overlay="+write("overlay.json", string(overlay))).CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// inverter joins the release package in that build.
const inverter = `package release

var (
	Traits   = %#v
	Asked    = make([]bool, len(Traits))
	Inverted = -1
)

func inverts(set uint64) bool {
	number := int(max(int32(set>>32), ^int32(set>>32))) // a complement has its number complemented
	if number < len(Asked) {
		Asked[number] = true
	}
	return number == Inverted
}
`

var (
	setType    = regexp.MustCompile(`(?m)^(type \w*Set) uint\d+`)
	membership = regexp.MustCompile(`(?m)^(func \(p \*Profile\) \w+\(s \w*Set\) bool) { return (.*) }`)
)

// numbered returns a file of releases or traits with wider sets, the number of
// each trait in the upper half of its value, and methods that can invert one.
func numbered(t *testing.T, name string, traits *[]string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, data, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for _, decl := range slices.Backward(file.Decls) {
		block, ok := decl.(*ast.GenDecl)
		if !ok || block.Tok != token.CONST || !strings.HasPrefix(block.Doc.Text(), "Traits ") && !strings.HasPrefix(block.Doc.Text(), "The traits ") {
			continue
		}
		for _, spec := range slices.Backward(block.Specs) {
			if trait := spec.(*ast.ValueSpec); !strings.Contains(trait.Doc.Text(), "Deprecated:") {
				start, end := trait.Values[0].Pos()-file.FileStart, trait.End()-file.FileStart
				text = fmt.Sprintf("%s(%s)&(1<<32-1) | %d<<32%s", text[:start], text[start:end], len(*traits), text[end:])
				*traits = append(*traits, trait.Names[0].Name)
			}
		}
	}
	return membership.ReplaceAllString(setType.ReplaceAllString(text, "$1 uint64"), "$1 { return ($2) != inverts(uint64(s)) }")
}

package docs_test

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A trait is a constant of the release package, with its comments.
type trait struct {
	name, topic, meaning string
	set                  release.Set
}

// readTraits returns the constants in the blocks whose comment starts with "Traits".
func readTraits(t *testing.T) (traits []trait) {
	var releases *types.Package
	for _, folder := range []string{"options/release", "options/internal/trait", "planner/internal/trait"} {
		files, checked := checkPackage(t, folder, releases)
		releases = cmp.Or(releases, checked)
		for _, file := range files {
			traits = append(traits, traitsIn(file, checked)...)
		}
	}
	if len(traits) == 0 {
		t.Fatal("there are no traits")
	}
	// The traits of one topic may stand in several packages.
	slices.SortStableFunc(traits, func(a, b trait) int { return cmp.Compare(a.topic, b.topic) })
	return traits
}

// onlyPackage answers every import with one package.
type onlyPackage struct{ *types.Package }

func (p onlyPackage) Import(string) (*types.Package, error) { return p.Package, nil }

// checkPackage evaluates a package's constants. They need only the release package, so other errors do not matter.
func checkPackage(t *testing.T, folder string, releases *types.Package) (files []*ast.File, _ *types.Package) {
	names, _ := filepath.Glob("../" + folder + "/*.go")
	positions := token.NewFileSet()
	for _, name := range names {
		file, err := parser.ParseFile(positions, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	checked, _ := (&types.Config{Importer: onlyPackage{releases}, Error: func(error) {}}).Check(folder, positions, files, nil)
	return files, checked
}

func traitsIn(file *ast.File, checked *types.Package) (traits []trait) {
	for _, decl := range file.Decls {
		block, ok := decl.(*ast.GenDecl)
		if !ok || !strings.HasPrefix(block.Doc.Text(), "Traits ") {
			continue
		}
		for _, spec := range block.Specs {
			name := spec.(*ast.ValueSpec).Names[0].Name
			bits, _ := constant.Uint64Val(checked.Scope().Lookup(name).(*types.Const).Val())
			traits = append(traits, trait{name, oneLine(block.Doc), oneLine(spec.(*ast.ValueSpec).Doc), release.Set(bits)})
		}
	}
	return traits
}

func oneLine(comment *ast.CommentGroup) string {
	return strings.Join(strings.Fields(comment.Text()), " ")
}

// row writes a table row with a cell for each release.
func row(page *strings.Builder, first string, cell func(*release.Profile) any) {
	fmt.Fprintf(page, "| %s |", strings.NewReplacer("|", `\|`, "_", `\_`, "*", `\*`, "<", `\<`).Replace(first))
	for _, r := range release.All() {
		fmt.Fprintf(page, " %v |", cell(r))
	}
	page.WriteString("\n")
}

func table(page *strings.Builder, title string) {
	fmt.Fprintf(page, "\n### %s\n\n", title)
	row(page, "", func(r *release.Profile) any { return r.Number })
	page.WriteString("|---|" + strings.Repeat(":-:|", len(release.All())) + "\n")
}

func mark(holds bool) string { return map[bool]string{true: "●"}[holds] }

func releaseTables(traits []trait) string {
	page := &strings.Builder{}
	table(page, "Defaults")
	row(page, "Measured against", func(r *release.Profile) any { return r.Version })
	row(page, "HIP arch", func(r *release.Profile) any { return r.DefaultAMDArch })
	row(page, "CUDA arch", func(r *release.Profile) any { return r.DefaultNVIDIAArch })
	row(page, "Code object version", func(r *release.Profile) any { return r.CodeObjectVersion })
	row(page, "Packager", func(r *release.Profile) any { return r.Packager })

	table(page, "Processors that not every release knows")
	processors := map[release.Set][]string{}
	for _, g := range gpu.All() {
		processors[g.Releases] = append(processors[g.Releases], g.Name)
	}
	for _, g := range gpu.All() {
		if names := processors[g.Releases]; names[0] == g.Name && g.Releases != release.Every {
			row(page, strings.Join(names, ", "), func(r *release.Profile) any { return mark(r.Has(g.Releases)) })
		}
	}
	for i, tr := range traits {
		if i == 0 || tr.topic != traits[i-1].topic {
			table(page, strings.TrimSuffix(tr.topic, "."))
		}
		// flang has no release as old as Clang's first.
		row(page, tr.meaning, func(r *release.Profile) any {
			exists := !strings.Contains(tr.topic, "flang") || r.Number >= release.Flang.Releases()[0].Number
			return mark(exists && r.Has(tr.set))
		})
	}
	return page.String()
}

// generatedMark ends the written part of a page.
const generatedMark = "<!-- generated -->\n"

// Not parallel, so that it is done with the page before the examples are run.
func TestReleaseTables(t *testing.T) {
	page, err := os.ReadFile("releases.md")
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), generatedMark)
	checkFile(t, "releases.md", []byte(written+generatedMark+releaseTables(readTraits(t))))
}

func TestEveryTraitTellsReleasesApart(t *testing.T) {
	for _, tr := range readTraits(t) {
		if known := len(tr.set.Profiles()); tr.meaning == "" || known == 0 || known == len(release.All()) {
			t.Errorf("%s needs a comment, and releases on both sides", tr.name)
		}
	}
}

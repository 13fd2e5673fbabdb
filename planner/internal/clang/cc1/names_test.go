package cc1

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// A rule that misspells an option, or names it by an alias, would never fire.
func TestRulesUseCanonicalNames(t *testing.T) {
	own, _ := filepath.Glob("*.go")
	facts, _ := filepath.Glob("../fact/*.go")
	files, checked := token.NewFileSet(), 0
	for _, name := range append(own, facts...) {
		file, err := parser.ParseFile(files, name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			for _, e := range optionNames(node) {
				literal, ok := e.(*ast.BasicLit)
				if !ok || !strings.HasPrefix(literal.Value, `"-`) {
					continue
				}
				if text, _ := strconv.Unquote(literal.Value); !isCanonical(text) {
					t.Errorf("%s: no release has an option named %s", files.Position(e.Pos()), text)
				}
				checked++
			}
		}
	}
	if checked < 500 {
		t.Errorf("found only %d names; the test no longer understands the rules", checked)
	}
}

// optionNames returns the expressions in a node that are compared with Arg.Name.
func optionNames(node ast.Node) []ast.Expr {
	switch n := node.(type) {
	case *ast.CallExpr:
		if slices.Contains(strings.Fields("Last Has Peek Sees All Is Switch Enabled given overlook debugSwitch valueOr adjust prefixMap"), nameOf(n.Fun)) {
			return n.Args
		}
	case *ast.CompositeLit:
		switch nameOf(n.Type) {
		case "last", "lastOfEach", "every", "changes", "accepted":
			return n.Elts
		case "becomes", "valueAfter":
			return n.Elts[:len(n.Elts)-1]
		}
	case *ast.BinaryExpr:
		if nameOf(n.X) == "Name" {
			return []ast.Expr{n.Y}
		}
	case *ast.SwitchStmt:
		var cases []ast.Expr
		for _, clause := range n.Body.List {
			if nameOf(n.Tag) == "Name" {
				cases = append(cases, clause.(*ast.CaseClause).List...)
			}
		}
		return cases
	case *ast.ValueSpec:
		if strings.HasSuffix(n.Names[0].Name, "Options") && len(n.Values) == 1 {
			return literalsIn(n.Values[0])
		}
	}
	return nil
}

func literalsIn(table ast.Node) (found []ast.Expr) {
	for node := range ast.Preorder(table) {
		if literal, ok := node.(*ast.BasicLit); ok {
			found = append(found, literal)
		}
	}
	return found
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

func isCanonical(name string) bool {
	for _, r := range slices.Backward(release.All()) {
		for _, joined := range []string{"", "x"} {
			command, err := cmdline.Parse([]string{name + joined, "x"}, options.Settings{Emulate: r.String()}, new(diag.Log))
			if err == nil && len(command.Args) > 0 && command.Args[0].Known() && command.Args[0].Name == name {
				return true
			}
		}
	}
	return false
}

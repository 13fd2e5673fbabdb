package docs_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/offdrv/offdrv"

// TestAPI holds api.txt, so that no name is exported by accident. A starred name is promised, and must stay.
func TestAPI(t *testing.T) {
	names := exportedNames(publicPackages(t))
	head, body, _ := strings.Cut(read(t, "api.txt"), "\n\n")
	marks := map[string]string{}
	for line := range strings.Lines(body) {
		name := strings.TrimSuffix(line[2:], "\n")
		if marks[name] = line[:2]; line[0] == '*' && !slices.Contains(names, name) {
			t.Errorf("gone or changed: %s", name)
		}
	}
	want := head + "\n\n"
	for _, name := range names {
		want += fmt.Sprintf("%-2s%s\n", marks[name], name)
	}
	if !t.Failed() {
		checkFile(t, "api.txt", []byte(want))
	}
}

// publicPackages returns the packages that another module can import.
func publicPackages(t *testing.T) []*types.Package {
	out, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}}={{.Export}}", "../options/...", "../planner/...", "../driver/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	var public []*types.Package
	for line := range strings.Lines(string(out)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		if files[path] = file; strings.Contains(path, "/internal/") {
			continue
		}
		p, err := from.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, p)
	}
	return public
}

// exportedNames returns a line for each name, field and method. An internal
// type goes by its public alias, so that moving it changes no line.
func exportedNames(public []*types.Package) []string {
	var lines []string
	aliases := map[string]string{}
	for _, p := range public {
		for _, name := range p.Scope().Names() {
			if !token.IsExported(name) {
				continue
			}
			object := p.Scope().Lookup(name)
			lines = append(lines, describe(p.Name()+"."+name, object)...)
			if target := typeText(types.Unalias(object.Type())); isType(object) && strings.Contains(target, "/internal/") {
				aliases[target] = p.Name() + "." + name
			}
		}
	}
	qualified := regexp.MustCompile(`[\w./]+/(\w+\.\w+)`)
	for i, line := range lines {
		lines[i] = qualified.ReplaceAllStringFunc(line, func(name string) string {
			if alias, ok := aliases[name]; ok {
				return alias
			}
			return qualified.ReplaceAllString(name, "$1")
		})
	}
	slices.Sort(lines)
	return lines
}

func isType(object types.Object) bool {
	_, ok := object.(*types.TypeName)
	return ok
}

func describe(name string, object types.Object) []string {
	if !isType(object) {
		kind, _, _ := strings.Cut(object.String(), " ")
		return []string{name + " " + kind + " " + strings.TrimPrefix(typeText(object.Type()), kind)}
	}
	var lines []string
	switch t := object.Type().Underlying().(type) {
	case *types.Struct:
		lines = append(lines, name+" type struct")
		for field := range t.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" field "+typeText(field.Type()))
			}
		}
	case *types.Interface:
		lines = append(lines, name+" type interface")
		for m := range t.Methods() {
			lines = append(lines, name+"."+m.Name()+" method "+strings.TrimPrefix(typeText(m.Type()), "func"))
		}
	default:
		lines = append(lines, name+" type "+typeText(t))
	}
	// Those of an embedded public type are listed with that type.
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if m := method.Obj(); m.Exported() && len(method.Index()) == 1 {
			lines = append(lines, name+"."+m.Name()+" method "+strings.TrimPrefix(typeText(m.Type()), "func"))
		}
	}
	return lines
}

// typeText writes a type without the names of parameters, which may change.
func typeText(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())
	}
	return types.TypeString(t, nil)
}

func unnamed(list *types.Tuple) *types.Tuple {
	var vars []*types.Var
	for v := range list.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(vars...)
}

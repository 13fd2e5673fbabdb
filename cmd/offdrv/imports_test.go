package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/offdrv/offdrv/"

// layers lists the parts of the program from the leaves up. A part may import
// only itself and those before it.
var layers = []string{"options/release", "options/diag", "options/gpu", "options", "planner", "driver", "driver/cli", "cmd"}

func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if i := slices.Index(layers, dir); i >= 0 {
			return i
		}
	}
	return -1
}

// imports returns what each package that is linked into offdrv imports.
func imports(t *testing.T) map[string][]string {
	root := os.DirFS("../..")
	found := map[string][]string{}
	for queue := []string{"cmd/offdrv"}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if _, seen := found[dir]; seen {
			continue
		}
		found[dir] = nil
		names, _ := fs.Glob(root, dir+"/*.go")
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range file.Imports {
				imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
				if found[dir] = append(found[dir], imported); own {
					queue = append(queue, imported)
				}
			}
		}
	}
	if _, ok := found["options/release"]; !ok {
		t.Fatal("the walk did not reach the leaves")
	}
	return found
}

func TestImportsPointOneWay(t *testing.T) {
	for dir, list := range imports(t) {
		for _, imported := range list {
			if layerOf(imported) > layerOf(dir) {
				t.Errorf("%s imports %s, which lies above it", dir, imported)
			}
		}
	}
}

func TestOnlyTheCommandStartsProcesses(t *testing.T) {
	for dir, list := range imports(t) {
		for _, imported := range list {
			if dir != "driver/cli" && (imported == "os/exec" || imported == "syscall") || strings.HasPrefix(imported, "net/http") {
				t.Errorf("%s imports %s", dir, imported)
			}
		}
	}
}

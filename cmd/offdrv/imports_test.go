package main

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/offdrv/offdrv/"

// layers lists the parts of the project from the leaves up. A part may import
// only itself and those before it.
var layers = []string{
	"options/release", "options/diag", "options/gpu", "options", "planner",
	"driver/internal", "driver/internal/subject", "driver/internal/verb", "driver/internal/render", "driver",
	"driver/internal/call", "driver/internal/playground", "driver/cli", "cmd",
}

// layerOf returns the place of a package in layers, or -1 if it is not ours.
func layerOf(pkg string) int {
	dir, own := strings.CutPrefix(pkg, module)
	if dir == "driver/report" || dir == "driver/internal/subject/input" {
		dir = "driver/internal" // the answers' types and the reading of files, which all the parts use
	}
	for ; own && dir != "."; dir = path.Dir(dir) {
		if i := slices.Index(layers, dir); i >= 0 {
			return i
		}
	}
	return -1
}

// imports returns one field of "go list", for each of our packages that the arguments name.
func imports(t *testing.T, field string, args ...string) map[string][]string {
	output, err := exec.Command("go", slices.Concat([]string{"list", "-f", `{{.ImportPath}} {{join .` + field + ` " "}}`}, args)...).Output()
	found := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		if words := strings.Fields(line); strings.HasPrefix(words[0], module) {
			found[words[0]] = words[1:]
		}
	}
	if _, ok := found[module+"options/release"]; !ok || err != nil {
		t.Fatalf("go list did not reach the leaves: %v", err)
	}
	return found
}

func TestImportsPointOneWay(t *testing.T) {
	for pkg, list := range imports(t, "Imports", module+"...") {
		for _, imported := range list {
			if layerOf(imported) > layerOf(pkg) {
				t.Errorf("%s imports %s, which lies above it", pkg, imported)
			}
		}
	}
}

func TestNoTestBelowTheDriverNeedsIt(t *testing.T) {
	for _, field := range []string{"TestImports", "XTestImports"} {
		for pkg, list := range imports(t, field, module+"options/...", module+"planner/...") {
			if slices.ContainsFunc(list, func(imported string) bool { return strings.HasPrefix(imported, module+"driver") }) {
				t.Errorf("the tests of %s import the driver", pkg)
			}
		}
	}
}

func TestOnlyTheCommandStartsProcesses(t *testing.T) {
	for pkg, list := range imports(t, "Imports", "-deps", ".") {
		for _, imported := range list {
			if imported == "os/exec" && pkg != module+"driver/cli" || strings.HasPrefix(imported, "net/http") {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

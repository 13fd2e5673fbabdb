package main

import (
	"bytes"
	"fmt"
	"html/template"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/offdrv/offdrv/options/gpu"
)

const (
	module  = "github.com/offdrv/offdrv"
	program = module + "/driver/internal/playground/wasm"
)

// files is the whole site, one folder of static files, in memory.
type files = fstest.MapFS

// build makes the site from the repository that holds the working folder.
func build() (files, error) {
	root, err := goTool(nil, "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return nil, fmt.Errorf("run this inside offdrv's repository: %w", err)
	}
	goRoot, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	// The program works only with the wasm_exec.js of the Go that built it.
	site, err := gather(filepath.Join(root, "cmd", "playground", "page"), filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	packed, err := buildProgram()
	if err != nil {
		return nil, err
	}
	// Some servers would treat a ".gz" as an encoding, and have the browser inflate it too.
	site["offdrv.wasm.gzip"] = &fstest.MapFile{Data: packed}
	index := site["index.html"]
	index.Data, err = fillIndex(string(index.Data), filepath.Join(root, "docs", "tutorial.md"))
	return site, err
}

// buildProgram returns offdrv for the browser, packed.
func buildProgram() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "playground")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "offdrv.wasm")
	const noInlining = "-gcflags=all=-l" // it saves a fifth of the download
	if _, err := goTool([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-buildvcs=false", noInlining, "-ldflags=-s -w", "-o", wasm, program); err != nil {
		return nil, err
	}
	built, err := os.ReadFile(wasm)
	if err != nil {
		return nil, err
	}
	return packProgram(built)
}

// gather reads the files of a folder, and some others.
func gather(dir string, paths ...string) (files, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	site := files{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		site[filepath.Base(path)] = &fstest.MapFile{Data: data}
	}
	return site, nil
}

// fillIndex puts the examples and the tutorial's lessons into the page.
func fillIndex(page, tutorial string) ([]byte, error) {
	source, err := os.ReadFile(tutorial)
	if err != nil {
		return nil, err
	}
	lessons, err := readLessons(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", tutorial, err)
	}
	index, err := template.New("index.html").Parse(page)
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = index.Execute(&filled, map[string]any{"Questions": questions, "GPUs": gpuNames(), "Lessons": lessons})
	return filled.Bytes(), err
}

// goTool runs the go command, and returns what it prints.
func goTool(env []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

// gpuNames returns the products and archs that the field for GPUs suggests.
func gpuNames() (names []string) {
	for _, p := range gpu.All() {
		if p.IsHardware() {
			names = append(append(names, p.Products...), p.Name)
		}
	}
	return names
}

package main

import (
	"archive/zip"
	"cmp"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// subjectFiles are a database under another name, a Ninja file, a log, and a build folder.
var subjectFiles = map[string]string{
	"db.txt":                      `[{"directory": "/b", "file": "k.cu", "command": "nvcc -arch=sm_86 -c k.cu"}]`,
	"build/compile_commands.json": `[{"directory": "/b", "file": "k.cu", "command": "nvcc -arch=sm_86 -c k.cu"}]`,
	"rules":                       "rule cuda\n  command = nvcc -arch=sm_86 -c $in -o $out\nbuild k.o: cuda k.cu\n",
	"make.out":                    "nvcc -arch=sm_86 -c k.cu\nnvcc -arch=sm_86 -c l.cu\n",
}

// Each subject has code for sm_86. Every verb must answer it, or refuse it and name a verb that would work.
func TestEveryVerbMeetsEverySubject(t *testing.T) {
	const command = "plan explain check runs-on diff lower translate"
	verbs := map[string]func(subject string) []string{
		"plan":      func(s string) []string { return []string{"plan", s} },
		"explain":   func(s string) []string { return []string{"explain", s} },
		"check":     func(s string) []string { return []string{"check", s} },
		"runs-on":   func(s string) []string { return []string{"runs-on", "sm_86", s} },
		"diff":      func(s string) []string { return []string{"diff", s, s} },
		"lower":     func(s string) []string { return []string{"lower", s} },
		"translate": func(s string) []string { return []string{"lower", "--to=cmake", s} },
		"images":    func(s string) []string { return []string{"images", s} },
	}
	dir := writeSubjects(t)
	for subject, takenBy := range map[string]string{
		"nvcc -arch=sm_86 -c k.cu":         command,
		"cd b && nvcc -arch=sm_86 -c k.cu": command,
		"build":                            "check runs-on diff translate images",
		"build/compile_commands.json":      "check runs-on diff translate",
		"db.txt":                           "check runs-on diff translate",
		"rules":                            "check runs-on diff translate",
		"make.out":                         "check runs-on diff translate",
		"lib/kernels":                      "runs-on diff translate images",
		"lib":                              "runs-on diff translate images",
		"package":                          "runs-on diff translate images",
		"CUDAARCHS=86":                     "plan runs-on diff translate",
		"saved":                            "plan runs-on diff translate",
		"RuntimeError: CUDA error: no kernel image is available for execution on the device": "",
	} {
		for verb, wordsFor := range verbs {
			status, _, stderr := askIn(dir, wordsFor(subject)...)
			switch takes := slices.Contains(strings.Fields(takenBy), verb); {
			case takes && status != 0:
				t.Errorf("%s of %s has status %d:\n%s", verb, subject, status, stderr)
			case !takes && (status == 0 || !strings.Contains(stderr, "offdrv: error: ") || !namesVerb.MatchString(stderr)):
				t.Errorf("%s of %s must refuse and name another verb, but has status %d:\n%s", verb, subject, status, stderr)
			}
		}
	}
}

var namesVerb = regexp.MustCompile(`offdrv (plan|check|runs-on|images|diff)`)

// writeSubjects returns a folder with a file of each format. None has the name that its format usually has.
func writeSubjects(t *testing.T) string {
	dir, files := t.TempDir(), maps.Clone(subjectFiles)
	library, err := os.ReadFile(builtFiles + "/libcuda.so")
	if err != nil {
		t.Fatal(err)
	}
	var wheel strings.Builder
	w := zip.NewWriter(&wheel)
	if err := cmp.Or(w.AddFS(fstest.MapFS{"k/libk.so": {Data: library}}), w.Close()); err != nil {
		t.Fatal(err)
	}
	files["lib/kernels"], files["package"] = string(library), wheel.String()
	_, files["saved"], _ = askIn(dir, "plan", "--format=json", "nvcc", "-arch=sm_86", "-c", "k.cu")
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func askIn(dir string, args ...string) (status int, stdout, stderr string) {
	var out, messages strings.Builder
	cmd := exec.Command("offdrv", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &messages
	if err := cmd.Run(); cmd.ProcessState == nil {
		return -1, "", err.Error()
	}
	return cmd.ProcessState.ExitCode(), out.String(), messages.String()
}

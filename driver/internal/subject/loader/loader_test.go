package loader

import (
	"debug/elf"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/internal/made"
	"github.com/offdrv/offdrv/options"
)

// A machine is a tree that takes absolute paths.
type machine struct{ tree fstest.MapFS }

func inTree(name string) string { return path.Join(".", name) }

func (m machine) Open(name string) (fs.File, error)      { return m.tree.Open(inTree(name)) }
func (m machine) Lstat(name string) (fs.FileInfo, error) { return m.tree.Lstat(inTree(name)) }
func (m machine) ReadLink(name string) (string, error)   { return m.tree.ReadLink(inTree(name)) }

// fileOf makes a file of words: "-> TARGET" is a link, "text ..." is text, and
// otherwise they are needed libraries, "rpath=", "runpath=", "soname=" and "arm".
func fileOf(name, text string) *fstest.MapFile {
	if target, ok := strings.CutPrefix(text, "-> "); ok {
		return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
	} else if text, ok := strings.CutPrefix(text, "text "); ok {
		return &fstest.MapFile{Data: []byte(text)}
	}
	var needs []made.Dynamic
	for word := range strings.FieldsSeq(strings.TrimSuffix(text, "arm")) {
		if key, value, ok := strings.Cut(word, "="); ok {
			needs = append(needs, made.Dynamic{Tag: map[string]elf.DynTag{"rpath": elf.DT_RPATH, "runpath": elf.DT_RUNPATH, "soname": elf.DT_SONAME}[key], Text: value})
		} else {
			needs = append(needs, made.Dynamic{Tag: elf.DT_NEEDED, Text: word})
		}
	}
	data := made.Library(needs...)
	if path.Base(name) == "main" {
		data = made.Program(needs...)
	}
	if strings.HasSuffix(text, "arm") {
		data[18] = byte(elf.EM_AARCH64)
	}
	return &fstest.MapFile{Data: data}
}

func TestLoad(t *testing.T) {
	type tree = map[string]string
	for name, c := range map[string]struct {
		files      tree
		path, want string // LD_LIBRARY_PATH; the paths that are found, then each missing name after a '!'
	}{
		"RPATH comes before LD_LIBRARY_PATH":  {tree{"main": "a.so rpath=/r", "r/a.so": "", "e/a.so": ""}, "/e", "/r/a.so"},
		"RUNPATH comes after LD_LIBRARY_PATH": {tree{"main": "a.so runpath=/r", "r/a.so": "", "e/a.so": ""}, "/x;/e", "/e/a.so"},
		"RPATH serves the libraries below":    {tree{"main": "a.so rpath=/r", "r/a.so": "b.so", "r/b.so": ""}, "", "/r/a.so /r/b.so"},
		"RUNPATH does not":                    {tree{"main": "a.so runpath=/r", "r/a.so": "b.so", "r/b.so": ""}, "", "/r/a.so !b.so"},
		"RUNPATH turns RPATH above it off":    {tree{"main": "a.so rpath=/r", "r/a.so": "b.so runpath=/x", "r/b.so": ""}, "", "/r/a.so !b.so"},
		"a loaded library serves all":         {tree{"main": "a.so b.so runpath=/r", "r/a.so": "b.so c.so.1", "r/b.so": "soname=c.so.1"}, "", "/r/a.so /r/b.so"},
		"a program's origin is its real one":  {tree{"main": "-> o/bin/main", "o/bin/main": "a.so runpath=${ORIGIN}/../lib", "o/lib/a.so": ""}, "", "o/lib/a.so"},
		"a library's origin is its link's":    {tree{"main": "a.so runpath=/r", "r/a.so": "-> ../s/a.so", "s/a.so": "b.so runpath=$ORIGIN", "s/b.so": ""}, "", "/r/a.so !b.so"},
		"dots follow a link":                  {tree{"main": "a.so runpath=/l/../lib", "l": "-> o/bin", "o/bin/x": "", "o/lib/a.so": ""}, "", "/o/lib/a.so"},
		"an empty folder is the current one":  {tree{"main": "a.so", "a.so": ""}, "/x:", "a.so"},
		"a name with a slash is a path":       {tree{"main": "$ORIGIN/d/a.so", "d/a.so": ""}, "", "d/a.so"},
		"$LIB":                                {tree{"main": "a.so runpath=/o/$LIB", "o/lib64/a.so": ""}, "", "/o/lib64/a.so"},
		"another machine's is ignored":        {tree{"main": "a.so rpath=/r:/s", "r/a.so": "arm", "s/a.so": ""}, "", "/s/a.so"},
		"a cycle ends":                        {tree{"main": "a.so rpath=/r", "r/a.so": "b.so", "r/b.so": "a.so"}, "", "/r/a.so /r/b.so"},
		"the default folders":                 {tree{"main": "a.so", "usr/lib/x86_64-linux-gnu/a.so": ""}, "", "/usr/lib/x86_64-linux-gnu/a.so"},
		"the system's and the driver's":       {tree{"main": "libc.so.6 libstdc++.so.6 libz.so.1 libcuda.so.1 libamdhip64.so.6 libcublas.so.12"}, "", "!libcublas.so.12"},
		"ld.so.conf": {tree{
			"main": "a.so", "c/a.so": "", "etc/ld.so.conf": "text \r\ninclude ld.so.conf.d/*.conf\r\n",
			"etc/ld.so.conf.d/cuda.conf": "text # CUDA\r\n/c\r\ninclude /etc/ld.so.conf\r\n",
		}, "", "/c/a.so"},
	} {
		files := fstest.MapFS{}
		for name, text := range c.files {
			files[name] = fileOf(name, text)
		}
		getenv := func(name string) string { return map[string]string{"LD_LIBRARY_PATH": c.path}[name] }
		found, missing := New(input.Config{Settings: options.Settings{Files: machine{files}}, Getenv: getenv}).Load("main")
		for _, m := range missing {
			found = append(found, "!"+m.Name)
		}
		if got := strings.Join(found, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

package machine

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// rooted serves absolute paths from a tree.
type rooted struct{ fs.FS }

func (r rooted) Open(name string) (fs.File, error) { return r.FS.Open(strings.TrimPrefix(name, "/")) }

func brief(m *Machine, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	if m.Driver != 0 {
		return spell.Join(m.GPUs) + " " + m.Driver.String()
	}
	return spell.Join(m.GPUs)
}

// Each archive starts with its answer, and then any variables. Its files are a machine's
// tree. If it has a file "pasted", that names the GPUs in place of "native".
func TestMachines(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("there are no machines")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		want, variables, _ := strings.Cut(string(archive.Comment), "\n")
		tree, texts := fstest.MapFS{}, []string{"native"}
		for _, f := range archive.Files {
			tree[f.Name] = &fstest.MapFile{Data: f.Data}
			if text := string(f.Data); f.Name == "pasted" {
				texts = []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n\r\n"), "pasted"}
			}
		}
		c := input.Config{Settings: options.Settings{Files: rooted{tree}}, Getenv: func(name string) string { return valueOf(variables, name+"=") }}
		for _, text := range texts {
			if got := brief(Named(text, c)); got != want {
				t.Errorf("%s: got %q, want %q, from\n%s", name, got, want, text)
			}
		}
	}
}

func TestTheSettingOverridesTheMachine(t *testing.T) {
	c := input.Config{Settings: options.Settings{Files: fstest.MapFS{}, Native: "gfx000 gfx90a,sm_80"}}
	if got := brief(Named("native,t4", c)); got != "gfx90a, sm_80, sm_75" {
		t.Errorf("got %q", got)
	}
}

func TestListsAreNoCSV(t *testing.T) {
	for text, want := range map[string]string{"8.0, 9.0": "sm_80, sm_90", "NVIDIA A100, NVIDIA H100": "sm_80, sm_90", "t4, 4090": "sm_75, sm_89"} {
		if got := brief(Named(text, input.Config{})); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzNamed(f *testing.F) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		if archive, err := txtar.ParseFile(name); err == nil && len(archive.Files) > 0 {
			f.Add(string(archive.Files[0].Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := Named(text, input.Config{Settings: options.Settings{Files: fstest.MapFS{}}}); err == nil && len(m.GPUs) == 0 {
			t.Errorf("%q names no GPU, and is no error", text)
		}
	})
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"MI-250X":                             "gfx90a",
		"RTX 4090":                            "sm_89",
		"sm_90a, h100":                        "sm_90",
		"NVIDIA RTX 6000 Ada Gene...":         "sm_89",
		"NVIDIA RTX 4000 SFF Ad...":           "sm_89",
		"NVIDIA RTX PRO 6000 Blackwell Wo...": "sm_120",
		"NVIDIA GeForce RTX 3080 Lap...":      "sm_86",
		"NVIDIA A100-SX...":                   "sm_80",
		"NVIDIA RTX 6000...":                  "",
		"NVIDIA RTX 6000 Ada Xyz...":          "",
		"fiji":                                "gfx803",
		"mi300x:xnack+":                       "gfx942:xnack+",
		"rdna4,gfx9-4-generic":                "",
		"rdna4":                               "gfx1200, gfx1201",
		"Name: fiji\n1002:74a1:xnack-":        "gfx803, gfx942:xnack-",
		"gfx90a:xnack=1":                      "",
		"gfx90a,":                             "",
	} {
		if got := brief(Named(text, input.Config{})); got != want && (want != "" || !strings.HasPrefix(got, "error")) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

package binary

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
)

const built = "testdata/built/" // by make.sh

var disk = input.FS(options.Settings{})

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(built + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// parse reads a file in memory. The members of a thin archive are not found.
func parse(data []byte) (*File, error) {
	return Read(bytes.NewReader(data), int64(len(data)))
}

// describe writes each container's images, with semicolons between the containers.
func describe(f *File, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var out strings.Builder
	for n, i := range f.Images {
		if n > 0 && f.Images[n-1].Source != i.Source {
			out.WriteString("; ")
		} else if n > 0 {
			out.WriteString(", ")
		}
		fmt.Fprintf(&out, "%s%s%s %s", map[bool]string{true: "idle "}[i.Idle], map[bool]string{true: "linked "}[i.Linked], i.Kind, i)
	}
	for _, why := range f.Unread {
		out.WriteString("unread: " + why)
	}
	return out.String()
}

// holds is what make.sh asked the compilers for.
var holds = map[string]string{
	"bitcode.hipfb":        "bitcode gfx1030, bitcode gfx906",
	"compute_90a.ptx":      "ptx compute_90a",
	"cuda-12.o":            "code sm_80, ptx compute_80",
	"cuda-13.fatbin":       "code sm_90a, code sm_103f, ptx compute_120",
	"cuda-link.o":          "idle code sm_80",
	"cuda-lto.o":           "ptx compute_80, lto sm_80",
	"gcc-openmp.o":         "unread: it holds GCC's own form of offload code",
	"gfx90a.hsaco":         "code gfx90a:sramecc-:xnack+",
	"hip-compressed.o":     "code gfx1100, code gfx906",
	"hip-lto.o":            "unread: it is LLVM bitcode",
	"hip-rdc.o":            "bitcode gfx11-generic, bitcode gfx906",
	"hip.o":                "code gfx906, code gfx90a:xnack+",
	"host.o":               "", // though its data has every magic
	"libcuda-idle-lz4.so":  "code sm_90; idle code sm_80",
	"libcuda-idle-zstd.so": "code sm_90; idle code sm_120",
	"libcuda-linked.so":    "linked code sm_90",
	"libcuda-mixed.so":     "code sm_90; linked code sm_90",
	"libcuda-rdc.so":       "code sm_90, ptx compute_90",
	"libcuda.so":           "code sm_86",
	"libhip.debug":         "unread: its section .hip_fatbin has no contents",
	"libhip.so":            "code gfx906, code gfx90a:xnack+; code gfx1100, code gfx906",
	"libmixed.a":           "code gfx906, code gfx90a:xnack+; code gfx1100, code gfx906",
	"openmp-22.o":          "bitcode gfx90a, code sm_80",
	"openmp-23.o":          "bitcode gfx90a, bitcode sm_80",
	"sm_100a-12.cubin":     "code sm_100a",
	"sm_100f-13.cubin":     "code sm_100f",
	"sm_89-13.cubin":       "code sm_89",
	"sm_90a-12.cubin":      "code sm_90a",
	"sm_90a-13.cubin":      "code sm_90a",
	"v2.hipfb":             "code gfx942",
}

// matches reports whether a description is the wanted one. Of a message, a part will do.
func matches(got, want string) bool {
	kind, part, isMessage := strings.Cut(want, ": ")
	return got == want || isMessage && strings.HasPrefix(got, kind+": ") && strings.Contains(got, part)
}

func TestBuiltFiles(t *testing.T) {
	for name, want := range holds {
		if got := describe(Open(disk, built+name)); !matches(got, want) {
			t.Errorf("%s holds %s\nwant %s", name, got, want)
		}
	}
}

func TestSizesAreThoseOfTheBareImages(t *testing.T) {
	code := fixture(t, "gfx90a.hsaco")
	plain := bundleOf("hipv4-amdgcn-amd-amdhsa--gfx90a", code)
	for _, data := range [][]byte{code, plain, compressed(3, 0, len(plain), deflate(plain))} {
		if f, err := parse(data); err != nil || len(f.Images) != 1 || f.Images[0].Bytes != uint64(len(code)) {
			t.Errorf("%q... gives %v, %v; want %d bytes", data[:4], f.Images, err, len(code))
		}
	}
}

func TestThinArchive(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "thin.a")
	if err := os.WriteFile(name, []byte(thinMagic+memberHeader("k.o/", 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := describe(Open(disk, name)); !matches(got, "error: k.o") {
		t.Errorf("a missing member gives %s", got)
	}
	if err := os.WriteFile(filepath.Join(dir, "k.o"), fixture(t, "hip.o"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := describe(Open(disk, name)); got != holds["hip.o"] {
		t.Errorf("got %s", got)
	}
}

func BenchmarkManyBundles(b *testing.B) {
	data := bytes.Repeat(fixture(b, "v2.hipfb"), 1000)
	for b.Loop() {
		if _, err := parse(data); err != nil {
			b.Fatal(err)
		}
	}
}

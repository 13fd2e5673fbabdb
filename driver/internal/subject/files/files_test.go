package files

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tinylib/msgp/msgp"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/internal/made"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

const (
	built   = "../binary/testdata/built/"
	shipped = "testdata/shipped/" // by make.sh
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func item(name string, data []byte) made.Item { return made.Item{Name: name, Data: data} }

// setOf returns some names in a tree that is only in memory, as the page's files are.
func setOf(tree []made.Item, names ...string) *Set {
	files := fstest.MapFS{}
	for _, f := range tree {
		files[f.Name] = &fstest.MapFile{Data: f.Data}
	}
	return &Set{Config: input.Config{Settings: options.Settings{Files: files}}, Names: names}
}

func pipeOf(data []byte) *Set {
	s := setOf(nil, "-")
	s.Stdin = bytes.NewReader(data)
	return s
}

// describe writes a line for each file, and then the count of the others.
func describe(s *Set) string {
	all := s.Read()
	var out strings.Builder
	for _, f := range all.Files {
		words := spell.Distinct(spell.Names(f.Images))
		switch {
		case f.Err != nil:
			words = []string{"error:", f.Err.Error()}
		case len(f.Unread) > 0:
			words = append(words, "unread")
		case f.Owner != "":
			words = append(words, "from", f.Owner)
		}
		fmt.Fprintf(&out, "%s: %s\n", f.Path, strings.Join(words, " "))
	}
	return fmt.Sprintf("%s%d plain", &out, all.Plain)
}

func require(t *testing.T, s *Set, want ...string) {
	t.Helper()
	if got := describe(s); got != strings.Join(want, "\n") {
		t.Errorf("%s holds\n%s\nwant\n%s", s.Names, got, strings.Join(want, "\n"))
	}
}

func TestOnlyWhatAGPUNeedsIsListed(t *testing.T) {
	require(t, setOf([]made.Item{
		item("env/kernels.bin", fixture(t, built+"libcuda.so")),
		item("env/lto.o", fixture(t, built+"hip-lto.o")),
		item("env/libdevice.bc", fixture(t, built+"hip-lto.o")),
		item("env/libhip.debug", fixture(t, built+"libhip.debug")),
		item("env/libpython.a", made.ELF(nil, made.Text(".gnu.lto_main", "code"))),
		item("env/weights.npz", made.Zip(0, made.Text("a.npy", "numbers"))[:40]),
		item("env/manual.1.gz", made.Gzip([]byte("text"))),
		made.Text("env/libc.so", "GROUP ( libc.so.6 )"),
		made.Text("env/jit.py", "ptx = '''\n.version 8.0\n.target sm_70\n'''"),
		made.Text("env/MZ.txt", "MZ is the code of Mozambique, and also how Windows programs start."),
		made.Text("env/empty.so", ""),
	}, "env"), "kernels.bin: sm_86", "lto.o: unread", "9 plain")
}

func TestOwners(t *testing.T) {
	library := fixture(t, built+"libcuda.so")
	const site = "env/lib/python3.12/site-packages/"
	tree := []made.Item{
		made.Text("env/conda-meta/broken-1-0.json", "{"),
		made.Text("env/conda-meta/cupy-13.0-0.json", `{"name": "cupy", "version": "13.0", "files": ["lib/python3.12/site-packages/cupy/a.so"]}`),
		item("env/lib/mine.so", library), item(site+"cupy/a.so", library), item(site+"torch/a,b.so", library),
		made.Text(site+"cupy-13.0.dist-info/RECORD", "cupy/a.so,,\n"),
		made.Text(site+"torch-2.4.0+cu121.dist-info/RECORD", "\ufeff\"torch/a,b.so\",sha256=0,1\r\n\r\n"),
	}
	const cupy, torch = "cupy/a.so: sm_86 from cupy 13.0 (conda)", "a,b.so: sm_86 from torch 2.4.0+cu121 (pip)"
	require(t, setOf(tree, site+"torch"), torch, "0 plain")
	require(t, setOf(tree, site+"cupy/a.so"), site+cupy, "0 plain")
	require(t, setOf([]made.Item{item("env.tar", made.Tar(tree...))}, "env.tar"), "env/lib/mine.so: sm_86", site+cupy, site+"torch/"+torch, "4 plain")
}

func kpackOf(arch string, keys ...string) []byte {
	toc := map[string]any{}
	for _, key := range keys {
		toc[key] = map[string]any{arch: map[string]any{"original_size": 100}}
	}
	index, _ := msgp.AppendIntf(nil, map[string]any{"toc": toc})
	return made.Bytes("KPAK", uint32(1), uint64(16), index)
}

func TestKpack(t *testing.T) {
	marker, _ := msgp.AppendIntf(nil, map[string]any{"kernel_name": "lib/libfft.so", "kpack_search_paths": []any{"../.kpack/fft_@GFXARCH@.kpack"}})
	library := item("rocm/lib/libfft.so", made.ELF(nil, item(".hip_fatbin", nil), item(".rocm_kpack_ref", marker)))
	archives := []made.Item{
		item("rocm/.kpack/fft_gfx90a.kpack", kpackOf("gfx90a", "lib/libfft.so#0", "lib/absent.so#0")),
		item("rocm/.kpack/fft_gfx942.kpack", kpackOf("gfx942", "lib/libfft.so#0", "lib/libfft.so#1")),
	}
	tree := append([]made.Item{
		item("host.whl", made.Zip(0, library)), item("device.whl", made.Zip(0, archives...)),
		item("all.tar", made.Tar(archives[0], library, archives[1])), library,
	}, archives...)
	const want = "lib/libfft.so: gfx90a gfx942"
	require(t, setOf(tree, "rocm"), want, "0 plain")
	for _, names := range [][]string{{library.Name}, {"all.tar"}, {"host.whl", "device.whl"}} {
		require(t, setOf(tree, names...), "rocm/"+want, "0 plain")
	}
	require(t, setOf(tree, "host.whl"), "rocm/lib/libfft.so: unread", "0 plain")
	require(t, setOf(tree, "device.whl"), "rocm/.kpack/fft_*.kpack: gfx90a gfx942", "0 plain")

	s := setOf(tree, library.Name)
	s.Getenv = func(name string) string { return map[string]string{"ROCM_KPACK_PATH": archives[0].Name}[name] }
	require(t, s, "rocm/lib/libfft.so: gfx90a", "0 plain")
}

func TestKernelsForEachArch(t *testing.T) {
	code := fixture(t, built+"gfx90a.hsaco")
	tree := []made.Item{
		item("lib/librocblas.so.4", fixture(t, built+"hip.o")),
		item("lib/rocblas/library/Kernels.so-000-gfx90a-xnack+.hsaco", code),
		made.Text("lib/rocblas/library/TensileLibrary_lazy_gfx90a.dat", "index"),
		item("lib/rocblas/library/helper.hsaco", fixture(t, built+"v2.hipfb")), // for gfx942, which has no kernels here
		made.Text("lib/rocblas/library/TensileManifest.txt", "list"),
		made.Text("lib/rocblas/library/gfx1100/TensileLibrary_lazy.dat.zlib", "index"),
	}
	const library, kernels = "lib/librocblas.so.4: gfx906 gfx90a:xnack+", "lib/rocblas/library: gfx90a:xnack+ gfx1100"
	require(t, setOf(tree, "."), library, kernels, "1 plain")
	require(t, setOf(tree, "lib/librocblas.so.4"), library, kernels, "1 plain")
	require(t, setOf([]made.Item{item("a.whl", made.Zip(0, tree...))}, "a.whl"), library, kernels, "1 plain")
	require(t, setOf(tree[:1], "."), library+" unread", "0 plain")
}

func TestBinariesThatDifferInTheirArchAreAlternatives(t *testing.T) {
	require(t, setOf([]made.Item{
		item("cache/sm_89/gemm.cubin", fixture(t, built+"sm_89-13.cubin")),
		item("cache/sm_90a/gemm.cubin", fixture(t, built+"sm_90a-13.cubin")),
		item("cache/sm_90a/scan.cubin", fixture(t, built+"sm_90a-13.cubin")),
	}, "cache"), "*/gemm.cubin: sm_89 sm_90a", "sm_90a/scan.cubin: sm_90a", "0 plain")
}

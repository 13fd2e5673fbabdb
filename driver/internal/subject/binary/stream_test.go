package binary

import (
	"bytes"
	"io"
	"reflect"
	"slices"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/internal/made"
	"github.com/offdrv/offdrv/driver/internal/subject/tape"
)

// requireStream reads data as a stream, with its size known and not, and requires the answer that reading by offset gives.
func requireStream(t *testing.T, name string, data []byte, maxAgain int) {
	t.Helper()
	want, wantErr := parse(data)
	for _, size := range []int64{int64(len(data)), -1} {
		passes := 0
		got, err := ReadStream(bytes.NewReader(data), size, func() (io.Reader, error) {
			passes++
			return bytes.NewReader(data), nil
		})
		if describe(got, err) != describe(want, wantErr) || len(got.Images) > 0 && got.Images[0].Stored != want.Images[0].Stored || !reflect.DeepEqual(got.Kpack, want.Kpack) {
			t.Errorf("%s: the stream holds %s\nwant %s", name, describe(got, err), describe(want, wantErr))
		}
		// Where the size is not known, an archive is read once more for it.
		if passes > maxAgain && (size >= 0 || !hasPrefix(data, archiveMagic) || passes > maxAgain+1) {
			t.Errorf("%s of size %d was inflated %d more times", name, size, passes)
		}
	}
}

func TestSmallStreams(t *testing.T) {
	for name := range holds {
		requireStream(t, name, fixture(t, name), 0)
	}
}

func TestLargeLibrariesTakeOnePass(t *testing.T) {
	far := made.Item{Name: ".text", Data: bytes.Repeat([]byte{0x90}, tape.Window+keptStart)}
	code := fixture(t, "gfx90a.hsaco")
	padded := func(data []byte) []byte { return slices.Concat(data, make([]byte, -len(data)&4095)) }
	bundles := slices.Concat(padded(bundleOf("hip-amdgcn-amd-amdhsa--gfx90a", slices.Concat(code, far.Data))), padded(fixture(t, "v2.hipfb")))
	fatbins := bytes.Repeat(fixture(t, "cuda-13.fatbin"), 50)
	library := made.ELF(nil, far,
		made.Item{Name: ".rodata", Data: pack(fatbinOf(nil), compressedMagic, "text", bundleMagic)}, // magics in host data
		made.Item{Name: hipBundles, Data: bundles}, made.Item{Name: linkedCUDA, Data: fatbins},
		made.Item{Name: llvmOffloading, Data: offloadOf(offloadBody("gfx90a", code), 0)}, far)
	if f, err := parse(library); err != nil || len(f.Images) != 2+150+1 {
		t.Fatalf("the library holds %d images, %v", len(f.Images), err)
	}
	requireStream(t, "a library", library, 0)
	requireStream(t, "an archive", pack(archiveMagic, member("//", pack("long-name.o/\n")), member("a.o/", library), member("/0", fixture(t, "hip.o"))), 0)
	requireStream(t, "a cut library", library[:len(library)/2], 0)
	// Nothing marks these, so the stream starts again.
	requireStream(t, "GCC's program", made.ELF(nil, far, gccProgram(t)[0], gccProgram(t)[1], gccProgram(t)[2], far), 1)
}

func FuzzStream(f *testing.F) {
	f.Add(fixture(f, "cuda-13.fatbin"))
	f.Add(fixture(f, "v2.hipfb"))
	f.Add(fixture(f, "cuda-link.o"))
	f.Fuzz(func(t *testing.T, data []byte) { requireStream(t, "the data", data, 0) })
}

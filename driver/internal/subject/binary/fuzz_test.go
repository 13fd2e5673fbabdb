package binary

import (
	"bytes"
	"testing"

	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
)

// fuzz mutates the files that start with some magics, so that each reader has the fuzzer to itself.
func fuzz(f *testing.F, magics ...string) {
	var seeds [][]byte
	for name := range holds {
		seeds = append(seeds, fixture(f, name))
	}
	for _, files := range []map[string]madeFile{rareForms(f), lies(f)} {
		for _, made := range files {
			seeds = append(seeds, made.data)
		}
	}
	for _, data := range seeds {
		if hasPrefix(data, magics...) && len(data) < 20_000 {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if bytes.HasPrefix(data, []byte(thinMagic)) {
			t.Skip("it would open other files")
		}
		found, err := parse(data)
		if err != nil {
			return
		}
		verdict := found.Code().Judge(gpu.ID{Processor: gpu.Lookup("sm_90")})
		if len(found.Unread) > 0 && verdict.Outcome() == report.Runs {
			t.Errorf("the verdict rests on what was not read: %q", found.Unread)
		}
	})
}

func FuzzELF(f *testing.F)              { fuzz(f, elfMagic) }
func FuzzArchive(f *testing.F)          { fuzz(f, archiveMagic) }
func FuzzBundle(f *testing.F)           { fuzz(f, bundleMagic) }
func FuzzCompressedBundle(f *testing.F) { fuzz(f, compressedMagic) }
func FuzzOffloadBinary(f *testing.F)    { fuzz(f, offloadMagic) }
func FuzzFatBinary(f *testing.F)        { fuzz(f, fatbinMagic) }
func FuzzPTX(f *testing.F)              { fuzz(f, "//", "\ufeff") }

package driver_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/offdrv/offdrv/driver"
)

// BenchmarkTranslate reads 20,000 nvcc commands in targets of 50 sources, as CMake writes them.
func BenchmarkTranslate(b *testing.B) {
	const entries = 20_000
	database := []byte("[")
	for i := range entries {
		database = fmt.Appendf(database, `{"directory": "/b", "file": "/s/k%d.cu", "command": "/opt/cuda-12.9/bin/nvcc -forward-unknown-to-host-compiler -Dlib%d_EXPORTS `+
			`-I/s/include -isystem /s/third -O3 -DNDEBUG -std=c++17 --generate-code=arch=compute_80,code=[compute_80,sm_80] -Xcompiler=-fPIC -x cu -c /s/k%[1]d.cu -o k%[1]d.o"},`, i, i/50)
	}
	database[len(database)-1] = ']'
	open := func() *driver.Subject {
		s, err := driver.Open([]string{"-"}, driver.Config{Stdin: bytes.NewReader(database)})
		if err != nil {
			b.Fatal(err)
		}
		return s
	}
	b.Run("lower", func(b *testing.B) {
		for b.Loop() {
			lowered, err := driver.Lower(open(), "clang-22")
			if err != nil {
				b.Fatal(err)
			}
			count := 0
			for range lowered.Entries {
				count++
			}
			if count != entries {
				b.Fatalf("%d entries", count)
			}
		}
	})
	b.Run("check", func(b *testing.B) {
		for b.Loop() {
			if _, err := driver.Check(open(), driver.CheckOptions{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

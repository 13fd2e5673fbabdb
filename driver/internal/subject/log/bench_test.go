package log

import (
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

func BenchmarkCommands(b *testing.B) {
	const command = "cd /build/src && /usr/local/cuda-12.8/bin/nvcc -forward-unknown-to-host-compiler -DUSE_CUDA -I/src/include -O3 -std=c++17 " +
		`"--generate-code=arch=compute_80,code=[compute_80,sm_80]" -x cu -c /src/k.cu -o CMakeFiles/core.dir/k.cu.o` + "\n"
	log := strings.Repeat(command, 1000)
	b.SetBytes(int64(len(log)))
	for b.Loop() {
		build, _ := Open(input.OfText("log", log), input.Config{})
		for range build.Entries() {
		}
	}
}

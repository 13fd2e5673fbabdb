package cmdline

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/clang"
	"github.com/offdrv/offdrv/options/internal/flang"
	"github.com/offdrv/offdrv/options/internal/gcc"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/release"
)

// requestFlags holds each compiler's reader and writer of a request.
var requestFlags = [...]struct {
	read  func(*options.Command) options.Request
	write func(options.Request, options.Style) options.Flags
}{
	release.Clang: {clang.ReadRequest, clang.WriteRequest},
	release.Flang: {clang.ReadRequest, flang.WriteRequest},
	release.GCC:   {gcc.ReadRequest, gcc.WriteRequest},
	release.NVCC:  {nvcc.ReadRequest, nvcc.WriteRequest},
}

// Request returns the GPU code that a command asks for, with the compiler's
// defaults filled in. A target that names no GPU, such as spirv64, is left out.
func Request(c *options.Command) options.Request { return requestFlags[c.Release.Family].read(c) }

// Flags writes a request in one compiler's words. The result's Gaps say what those cannot express.
func Flags(r options.Request, s options.Style) options.Flags {
	if s.HIPCC && s.Release.Family == release.Clang {
		return clang.WriteRequestForHIPCC(r, s)
	}
	return requestFlags[s.Release.Family].write(r, s)
}

// EmbedsPTX reports whether Clang's arguments put a target's PTX into the fat
// binary, and which of them decided that, if any.
func EmbedsPTX(c *options.Command, args options.Args, t options.Target) (on bool, by *options.Arg) {
	return clang.EmbedsPTX(c, args, t)
}

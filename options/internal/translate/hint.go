package translate

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A Setting describes the command of Clang's in which one of nvcc's options stands.
type Setting struct{ HIP, Links bool }

// Option returns Clang's words for one option of nvcc's, given with its value. The
// log says what those lose. It reports false if no release of nvcc takes the option alone.
func Option(words []string, to Clang, in Setting, log *diag.Log) ([]string, bool) {
	c := readAlone(words, in)
	if c == nil {
		return nil, false
	}
	t := newTranslator(c, to, log)
	t.forHIP, t.isHint = in.HIP, true
	t.option(t.args[0])
	// Another flag of the command may ask for the PTX that this one does not.
	return slices.DeleteFunc(t.joined(), func(word string) bool { return strings.HasPrefix(word, "--no-cuda-include-ptx=") }), true
}

// readAlone reads an option in a small command, as the newest release that takes it would.
func readAlone(words []string, in Setting) *options.Command {
	words = append(slices.Clone(words), "SOURCE.cu")
	if !in.Links {
		words = append(words, "-c")
	}
	for _, r := range slices.Backward(release.NVCC.Releases()) {
		var log diag.Log
		c := options.NewCommand(options.Invocation{Release: r})
		reader := &args.Reader{Reading: args.NewReading(c, &target.Names{Release: r}, false, &log)}
		nvcc.Read(reader, argfile.Words(words))
		if nvcc.Resolve(reader.Reading); !log.Failed() {
			return c
		}
	}
	return nil
}

package cmdline

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/target"
)

// Split splits text into words as a POSIX shell would, but expands nothing and
// knows no comments.
func Split(text string) ([]string, error) { return argfile.Split(text) }

// IsClang reports whether a word names a Clang driver, as "clang++-22",
// "clang-cl" and "/opt/rocm/llvm/bin/amdclang" do.
func IsClang(word string) bool { return invocation.IsClang(word) }

// IsLauncher reports whether a program, such as ccache, runs the command that follows it.
func IsLauncher(program string) bool { return invocation.IsLauncher(program) }

// SettingWords returns how many of the first words are one of offdrv's
// settings or a -Wno-offdrv- flag: 0, 1, or 2 if the value stands apart.
func SettingWords(words []string) int { return invocation.SettingWords(words) }

// Matching returns the targets that a pattern such as "gfx9*" or "amd" picks.
// It reports false if the text is no pattern.
func Matching(text string, targets []options.Target) ([]options.Target, bool) {
	return target.Matching(text, targets)
}

package options

import (
	"iter"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/invocation"
	"github.com/offdrv/offdrv/options/internal/model"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// Split splits text into words as a POSIX shell would, but expands nothing and
// knows no comments.
func Split(text string) ([]string, error) { return argfile.Split(text) }

// IsClang reports whether a word names a Clang driver, as "clang++-22",
// "clang-cl" and "/opt/rocm/llvm/bin/amdclang" do.
func IsClang(word string) bool { return invocation.IsClang(word) }

// IsLauncher reports whether a program, such as ccache, runs the command that follows it.
func IsLauncher(program string) bool { return invocation.IsLauncher(program) }

// IsSource reports whether Clang would compile or assemble a file of this name,
// and not hand it to the linker.
func IsSource(name string) bool { return model.IsSource(name) }

// SettingWords returns how many of the first words are one of offdrv's
// settings or a -Wno-offdrv- flag: 0, 1, or 2 if the value stands apart.
func SettingWords(words []string) int { return invocation.SettingWords(words) }

// Catalog yields each spelling that a release of Clang knows, in sorted order,
// as an argument that has been given no value.
func Catalog(r *release.Profile) iter.Seq[*Arg] { return model.Catalog(r) }

// OwnSpellings returns the options that offdrv adds to the compilers'.
func OwnSpellings() []string { return model.OwnSpellings() }

// DeviceFor returns the device that an ID stands for, with the triple that its
// processor implies and no model.
func DeviceFor(id gpu.ID) Target { return model.DeviceFor(id) }

// Matching returns the targets that a pattern such as "gfx9*" or "amd" picks.
// It reports false if the text is no pattern.
func Matching(text string, targets []Target) ([]Target, bool) { return target.Matching(text, targets) }

// GCCTriple returns GCC's offload target for a vendor's GPUs: "amdgcn-amdhsa" or "nvptx-none".
func GCCTriple(v gpu.Vendor) Triple { return model.GCCTriple(v) }

// Package clang reads a command line as Clang's driver does. [Read] turns words
// into arguments, and [Resolve] works out what they ask for.
package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/spell"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/clang/choose"
	"github.com/offdrv/offdrv/options/release"
)

// Read adds the command line's words, between those of its configuration files.
func Read(r *args.Reader, words []argfile.Word) { itself.Read(r, words) }

// Resolve works out what the arguments ask for.
func Resolve(r args.Reading) { itself.Resolve(r) }

// Read is [Read] in a mode.
func (m *Mode) Read(r *args.Reader, words []argfile.Word) {
	s := syntax{r, m}
	r.Syntax = s
	if kind := r.Invocation.Kind; kind == options.NotModelled || kind == options.Guessed && r.Lenient {
		// Intel's compilers have this flag themselves, and a wrapper that is given it runs one of them.
		r.Owns = func(word string) bool { return strings.HasPrefix(word, "-fsycl-targets=") }
	} else if r.Lenient {
		r.Owns = namesIntelsTarget
	}
	words = r.Files.SetRelease(r.Release, words)
	configs := s.readConfigs(words)
	for _, config := range configs {
		s.readConfigArgs(config.Head)
	}
	r.Read(words)
	for _, config := range configs {
		s.readConfigTail(config.Tail)
	}
	if !r.Lenient {
		s.checkMissingFiles()
	}
}

// namesIntelsTarget reports whether a word is for the open source build of Intel's
// compiler, which is also called clang++. Upstream Clang has none of these targets.
func namesIntelsTarget(word string) bool {
	list, ok := strings.CutPrefix(word, "-fsycl-targets=")
	return ok && slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		return spell.HasPrefix(name, "spir64", "intel_gpu_", "nvidia_gpu_", "amd_gpu_", "native_cpu")
	})
}

// Resolve settles the sides, the host, the inputs, the targets and the reach of
// each rule. The host's and the inputs' faults are excusable.
func (m *Mode) Resolve(r args.Reading) {
	side := r.Globals.Last("--offload-host-only", "--offload-device-only", "--offload-host-device")
	r.HostOnly, r.DeviceOnly = side.Is("--offload-host-only"), side.Is("--offload-device-only")
	r.Relocatable = r.Globals.Enabled("-fgpu-rdc", "-fno-gpu-rdc", false)
	r.UntilRefused(
		func() { readHost(r.Command, m, r.Hints.Names, r.Excusable) },
		func() { r.Inputs = readInputs(r.Command, m, r.Excusable) },
		func() { choose.Targets(r) },
		func() { resolveRules(r.Command, r.Lenient, r.Log) },
	)
}

// Narrow removes from a target's arguments those that Clang keeps from it.
func Narrow(c *options.Command, t options.Target, args options.Args) options.Args {
	switch off := args.Last("-fgpu-sanitize", "-fno-gpu-sanitize"); {
	case !t.Device:
	case t.Model == options.OpenMP && t.Triple != c.Host.Triple:
		// -m options describe the host's machine, so OpenMP keeps them from others.
		return slices.DeleteFunc(args, func(a *options.Arg) bool {
			return a.Scope == nil && a.In(class.Machine) && !(a.Is("-mcode-object-version=") && c.Release.Has(release.OpenMPTakesCodeObjectVersion))
		})
	case off.Is("-fno-gpu-sanitize") && c.Release.Has(release.NoGPUSanitizeDropsOptions) && t.Model == options.HIP && options.VendorOf(t.Triple) == gpu.AMD:
		return options.Args{off}
	}
	return args
}

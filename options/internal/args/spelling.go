package args

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// WarnOfOwnSpellings warns of offdrv's spellings after a real compiler's name:
// the plan follows them, but that compiler would not.
func WarnOfOwnSpellings(c *options.Command, log *diag.Log) {
	inv := &c.Invocation
	if inv.Lowered || inv.Kind != options.Known && inv.Kind != options.HIPCC {
		return
	}
	var file *options.Arg // the last --offload-options, which stands for the rules in its file
	for _, a := range c.Args {
		if a.Scope != nil || !a.IsOwn() || file != nil && a.Span == file.Span && a.At.File != file.At.File {
			continue
		}
		if a.Is("--offload-options=") {
			file = a
		}
		log.Advisef(diag.WrongCompiler, "%s is %s spelling, and %s %s", a.Quoted(), owner(a), inv.Name, misreading(a, c.Release.Family)).
			Notef("write what 'offdrv lower' prints for it, or build through 'offdrv run'")
	}
}

// owner says whose spelling an argument has: offdrv takes some from other compilers.
func owner(a *options.Arg) string {
	switch a.Spelling() {
	case "--amdgpu-target=":
		return "hipcc's"
	case "--offload-arch=", "--cuda-gpu-arch=", "--no-offload-arch=", "--no-cuda-gpu-arch=":
		return "Clang's"
	case "-fsycl-targets=":
		return "Intel's"
	}
	return "offdrv's"
}

// misreading says what the real compiler makes of one of offdrv's spellings.
func misreading(a *options.Arg, family release.Family) string {
	switch {
	case a.Is("-offload=") && family != release.NVCC:
		return "reads it as -o and writes a file of that name"
	case a.Is("--offload=") && family == release.Clang:
		return "reads it as a list of triples"
	case a.Is("-Xarch_"):
		return "matches no wildcard"
	}
	return "refuses it"
}

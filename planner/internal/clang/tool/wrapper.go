package tool

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// linkerWrapper runs the device links for the images in its inputs, and then the
// host linker, whose words it is given after its own.
func (b *builder) linkerWrapper() {
	b.start("clang-linker-wrapper")
	if b.fatBinaryOnly() {
		b.lines[0].ActsOn = deviceWordActsOn
	} else if len(b.Targets) > 0 {
		b.lines[0].ActsOn = wrapperWordActsOn
	}
	if b.Trait(release.WrapperForwardsPerTriple) {
		b.shared("wrapper "+b.job.Output().Type.String(), b.wrapperOptions)
	} else {
		b.wrapperSummary()
	}
	b.wrappedCommand()
	if b.Trait(trait.WrapperCompresses) {
		b.shared("compression", b.compression)
	}
	b.wrapperJobs()
	if b.Trait(trait.WrapperForwardsMoreOptions) {
		b.run.AddIf(winner(b.Query, "-no-canonical-prefixes", "-canonical-prefixes"), "--no-canonical-prefixes")
	}
}

// deviceWords start the wrapper's options for its device links.
var deviceWords = []string{"--device-", "--opt-level=", "--ptxas-arg=", "--offload-opt=", "--cuda-path=", "--embed-bitcode", "--should-extract=", "--compress", "-compress"}

// wrapperWordActsOn tells the words for the host's link from those for the devices'.
func wrapperWordActsOn(w planner.Word, t options.Target) bool {
	forDevices := spell.HasPrefix(w.Text, deviceWords...) ||
		len(w.From) > 0 && w.From[0].Is("-mllvm", "-mcode-object-version=") && !strings.HasPrefix(w.Text, "-plugin-opt=")
	if forDevices {
		return deviceWordActsOn(w, t)
	}
	return !t.Device
}

// deviceWordActsOn keeps a word such as --device-linker=TRIPLE=-s to the devices that it names.
func deviceWordActsOn(w planner.Word, t options.Target) bool {
	option, value, _ := strings.Cut(w.Text, "=")
	name, _, confined := strings.Cut(value, "=")
	switch triple := options.Triple(name); {
	case option == "--should-extract":
		return t.Device && t.Arch == value
	case strings.HasPrefix(option, "--device-") && confined && !strings.HasPrefix(name, "-"):
		return t.Device && (triple == t.Triple || triple.Normal() == t.Triple.Normal())
	}
	return t.Device
}

// fatBinaryOnly reports whether the wrapper stops once it has HIP's fat binary.
func (b *builder) fatBinaryOnly() bool { return b.job.Output().Type == options.HIPFatbin }

func (b *builder) wrappedCommand() {
	switch {
	case b.fatBinaryOnly():
		b.add("--linker-path="+bundlerProgram, "--emit-fatbin-only")
		b.addOutput("-o")
		b.run.AddFiles("", b.job.Inputs...)
	case b.job.Output().Type == options.Object:
		b.addLinkerPath()
		b.addOutput("-o")
		b.run.AddFiles("", b.job.Inputs...)
		b.add("-r")
	case b.Host.Triple.IsMSVC():
		b.addLinkerPath()
		b.msvcLinkerWords()
	default:
		b.addLinkerPath()
		b.gnuLinkerWords()
	}
}

func (b *builder) addLinkerPath() {
	from := b.Peek("--ld-path=", "-fuse-ld=")
	if b.Host.Triple.IsMSVC() {
		b.run.Add(from, "--linker-path="+b.msvcLinker())
	} else {
		b.run.Add(from, "--linker-path="+b.linker("ld"))
	}
	if b.Trait(trait.WrapperEndsItsOptions) {
		b.add("--")
	}
}

// wrapperOptions adds the wrapper's own options: first those of each triple,
// then those that hold for all.
func (b *builder) wrapperOptions() {
	for _, t := range b.DeviceTriples(b.Host.Model) {
		b.deviceLinkOptions(b.on(t))
	}
	host := string(b.Host.Triple)
	if b.fatBinaryOnly() && b.Trait(trait.FatBinaryWrapperHostIsDevice) {
		host = string(b.Target.Triple)
	}
	b.add("--host-triple=" + host)
	if !b.fatBinaryOnly() {
		b.run.AddIf(b.Last("-v"), "--wrapper-verbose")
	}
	cuda := b.Last("--cuda-path=")
	b.addValue("--cuda-path=", cuda)
	if b.Trait(trait.WrapperSharesSDKPaths) {
		b.addValue("--device-compiler=--cuda-path=", cuda)
		b.addValue("--device-compiler=--rocm-path=", b.Last("--rocm-path="))
	}
	b.offloadToolOptions()
	b.embedBitcode()
	b.run.AddIf(b.Peek("-save-temps="), "--save-temps")
}

// wrapperSummary adds the own options of a wrapper that treats all devices alike.
func (b *builder) wrapperSummary() {
	if slices.ContainsFunc(b.Targets, func(t options.Target) bool { return t.Triple.IsNVPTX() }) {
		cuda := b.Toolkit()
		b.run.Add(cuda.From, "--cuda-path="+cuda.Dir)
	}
	if o := b.Optimization(); o.From != nil && (b.Trait(trait.WrapperAlwaysTakesLevel) || b.Args.Enabled("-foffload-lto=", "-fno-offload-lto", false)) {
		b.run.Add(o.From, "--opt-level=O"+linkLevel(o))
	}
	b.add("--host-triple=" + string(b.Host.Triple))
	b.run.AddIf(b.Last("-v"), "--wrapper-verbose")
	if g := b.Args.LastIn(class.Debug); !g.Is("-g0") {
		b.run.AddIf(g, "--device-debug")
	}
	if a := b.Peek("-mcode-object-version="); a != nil && b.Trait(release.OpenMPTakesCodeObjectVersion) {
		b.run.Add(a, "-mllvm", "--amdhsa-code-object-version="+a.Value())
	}
	b.handOnValues("--ptxas-arg=", "-Xcuda-ptxas")
	b.passRemarks("--offload-opt=")
	b.run.AddIf(b.Peek("-save-temps="), "--save-temps")
	b.offloadToolOptions()
	b.patternLinkerOptions()
	b.embedBitcode()
	b.handOn("-mllvm")
	if b.Trait(trait.WrapperSummaryHasCompilerOptions) {
		b.run.AddIf(b.Peek("-ftime-report"), "--device-compiler=-ftime-report")
		if libc := b.Switch("-gpulibc", "-nogpulibc", true); !libc.On {
			b.run.Add(libc.From, "--device-compiler=-nolibc")
		}
	}
}

// patternLinkerOptions adds the linker options in offdrv's rules as
// -Xoffload-linker would, for a wrapper that is told nothing about -Xarch_.
func (b *builder) patternLinkerOptions() {
	for _, a := range b.Command.Args {
		if a.Scope == nil || !a.Scope.IsPattern() {
			continue
		}
		for _, triple := range a.Scope.Triples {
			for _, word := range a.LinkerWords() {
				b.Use(a)
				b.run.Add(a, "--device-linker="+string(triple)+"="+word)
			}
		}
	}
}

// offloadToolOptions adds the words after -Xoffload-linker and
// -Xoffload-compiler, each of which may end in the triple that it is for.
func (b *builder) offloadToolOptions() {
	for a := range b.All("-Xoffload-linker", "-Xoffload-compiler") {
		word := "--device-" + strings.TrimPrefix(a.Name, "-Xoffload-") + "="
		if triple := a.Value(); triple != "" {
			word += string(options.Triple(triple[1:]).Complete()) + "="
		}
		b.run.Add(a, word+a.Values[1])
	}
}

func (b *builder) embedBitcode() {
	b.run.AddIf(winner(b.Query, "-fopenmp-target-jit", "-fno-openmp-target-jit"), "--embed-bitcode")
}

func (b *builder) wrapperJobs() {
	if jobs, a := b.OffloadJobs(); jobs != "" {
		b.run.Add(a, "--wrapper-jobs="+jobs)
	} else if a != nil && !b.Trait(trait.CompilesCheckOffloadJobs) {
		b.RefuseInteger(a)
	}
}

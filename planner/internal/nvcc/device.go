package nvcc

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// deviceWords are the runs that are the same for every source and arch.
type deviceWords struct {
	frontEnd                     planner.Words // of cudafe++ and cicc, which parse alike
	separation                   planner.Words // of cudafe++ alone
	math, generator, scheduling  planner.Words // of cicc; its input stands before the last
	beforeArch, afterArch        planner.Words // of ptxas
	passed, packing, compression planner.Words // of fatbinary
}

func (s *session) deviceWords() deviceWords {
	var d deviceWords
	l := s.line()
	cut := func(run *planner.Words) { *run, l.words = slices.Clip(l.words), l.words[len(l.words):] }

	l.language()
	l.diagnostics()
	l.extensions()
	cut(&d.frontEnd)
	l.tileChoice()
	l.when(s.tile.enabled, "--enable-tile")
	cut(&d.separation)
	l.math()
	cut(&d.math)
	l.generator()
	cut(&d.generator)
	l.option("-jobserver", "-jobserver")
	l.when(s.tile.enabled, "--enable-tile")
	l.option("-v2", "-v2")
	l.tileChoice()
	cut(&d.scheduling)

	l.splitAssembly()
	l.option("-jobserver", "-jobserver")
	l.option("-apply-controls", "-apply-controls", "$")
	l.when(s.werror("all-warnings"), "--warning-as-error")
	l.option("-w", "-w")
	l.joined("-e", ",", "-e=$")
	cut(&d.beforeArch)
	l.assembler()
	cut(&d.afterArch)

	l.raw("-Xfatbin", "")
	cut(&d.passed)
	l.when(s.debug(), "-g")
	cut(&d.packing)
	l.option("-no-compress", "-compress=false")
	l.option("-compress-mode", "--compress-mode=$")
	cut(&d.compression)
	return d
}

// debug returns -G, unless -dopt=on reduces it to line information.
func (s *session) debug() *options.Arg {
	if g, optimized := s.last("-G"), s.has("-dopt"); !optimized {
		return g
	}
	return nil
}

func (s *session) lineInfo() *options.Arg {
	if lines := s.last("-lineinfo"); lines != nil || s.debug() != nil {
		return lines
	}
	return s.last("-G")
}

// enabled resolves an option that takes true or false.
func (s *session) enabled(name string, fallback bool) (*options.Arg, bool) {
	a := s.last(name)
	return a, a.Value() == "true" || a == nil && fallback
}

func (l *line) language() {
	std := l.standard()
	l.words.Add(std, "--"+cmp.Or(std.Value(), "c++17"))
	hides := l.Release.HasNVCC(trait.NVCCHidesKernels)
	if stub, static := l.enabled("-static-global-template-stub", hides); !l.Relocatable {
		if static {
			l.words.Add(stub, "--static-host-stub")
		}
		l.when(stub, "--host-stub-linkage-explicit")
	}
	if a, hidden := l.enabled("-device-entity-has-hidden-visibility", hides); hidden {
		l.words.Add(a, "--device-hidden-visibility")
	}
	l.option("-frandom-seed", "--frandom-seed", "$")
}

// optionalWarnings gives the front end's name for each warning that -WKIND turns on, and -Werror KIND makes an error.
var optionalWarnings = [...]struct{ option, name string }{
	{"-Wreorder", "out_of_order_ctor_init"},
	{"-Wdefault-stream-launch", "default_stream_launch"},
	{"-Wmissing-launch-bounds", "missing_launch_bounds"},
	{"-Wext-lambda-captures-this", "this_addr_capture_ext_lambda"},
}

func (l *line) diagnostics() {
	// report writes the stronger of two requests about the same warnings.
	report := func(kind string, weaker *options.Arg, level string, names ...string) {
		from := weaker
		if fatal := l.werror(kind); fatal != nil {
			l.Override(weaker, fatal, options.Target{})
			from, level = fatal, "--diag_error"
		}
		for _, name := range names {
			l.when(from, level, name)
		}
	}
	for _, w := range &optionalWarnings {
		report(w.option[len("-W"):], l.last(w.option), "--diag_warn", w.name)
	}
	l.when(l.werror("all-warnings"), "--promote_warnings")
	report("deprecated-declarations", l.last("-Wno-deprecated-declarations"), "--diag_suppress", "deprecated_entity", "deprecated_entity_with_custom_message")
	if l.Release.HasNVCC(trait.NVCCRenamesCrossCalls) {
		report("cross-execution-space-call", nil, "", "h_general_hd_illegal_call", "h_general_hd_illegal_call_generic")
	} else {
		report("cross-execution-space-call", nil, "", "h_hd_illegal_call", "h_hd_illegal_call_generic")
	}
	l.option("-w", "-w")
	l.joined("-diag-error", ",", "--diag_error", "$")
	l.joined("-diag-warn", ",", "--diag_warn", "$")
	l.joined("-diag-suppress", ",", "--diag_suppress", "$")
	if !l.has("-no-err-no") {
		l.add("--display_error_number")
	}
	l.when(l.set("-brief-diag", "true"), "--brief_diagnostics")
}

func (l *line) extensions() {
	l.option("-ftemplate-backtrace-limit", "--context_limit=$")
	l.option("-ftemplate-depth", "--pending_instantiations=$")
	l.when(l.debug(), "--debug_mode")
	l.option("-extended-lambda", "--extended-lambda")
	l.option("-nohdinitlist", "--no_host_device_initializer_list")
	l.option("-nohdmoveforward", "--no_host_device_move_forward")
	l.option("-expt-relaxed-constexpr", "--relaxed_constexpr")
	l.relocatable("--device-c")
	l.option("-ewp", "--partial-link")
	if keep := l.last("-keep-device-functions"); !l.Relocatable && !l.has("-ewp") {
		l.when(keep, "--keep-device-functions")
	}
	l.raw("-Xcudafe", "")
}

// A mathMode is one of the four switches that --use_fast_math sets.
type mathMode struct {
	flag string // cicc's
	on   bool
	from *options.Arg
}

func (m mathMode) value() string {
	if m.on {
		return "1"
	}
	return "0"
}

var mathSwitches = [...]struct {
	option, flag      string // nvcc's and cicc's
	usually, whenFast bool
}{
	{"-ftz", "-ftz", false, true},
	{"-prec-div", "-prec_div", true, false},
	{"-prec-sqrt", "-prec_sqrt", true, false},
	{"-fmad", "-fmad", true, true},
}

// mathModes resolves the switches. An option of its own beats --use_fast_math, wherever that stands.
func (s *session) mathModes() (modes [len(mathSwitches)]mathMode) {
	fast := s.last("-use_fast_math")
	for i, m := range &mathSwitches {
		own, on := s.enabled(m.option, m.usually)
		if own == nil && fast != nil && m.whenFast != m.usually {
			own, on = fast, m.whenFast
		}
		modes[i] = mathMode{m.flag, on, own}
	}
	return modes
}

func (l *line) math() {
	l.option("-src-in-ptx", "-show-src")
	l.option("-apply-controls", "-apply-controls", "$")
	l.option("-extra-device-vectorization", "-extra-device-vectorization")
	l.option("-restrict", "-kernel-params-are-restrict")
	l.when(l.set("-dQ", "true"), "--version-ident")
	modes := l.mathModes()
	for _, m := range modes {
		l.words.Add(m.from, m.flag+"="+m.value())
	}
	l.option("-use_fast_math", "-fast-math")
	if flushes, precise := modes[0].on, modes[1].on; !precise && flushes {
		l.option("-use_fast_math", "--gen_div_approx_ftz")
	} else if !precise {
		l.option("-use_fast_math", "--gen_div_approx_no_ftz")
	}
}

func (l *line) generator() {
	l.when(l.debug(), "-g", "-O0")
	l.fastCompile()
	l.when(l.lineInfo(), "-generate-line-info")
	l.when(l.unless("-maxrregcount", "0"), "-maxreg", "$")
	if l.Release.HasNVCC(release.NVCCHasSplitCompile) || l.set("-split-compile", "0") == nil {
		l.option("-split-compile", "-split-compile", "$")
	}
	l.option("-fdevice-syntax-only", "--device-syntax-only")
	l.when(l.unless("-jtd", "101"), "-jump-table-density=$")
	l.joined("-opt-info", "", "-inline-info")
	if l.stopsAt("-optix-ir") {
		if l.option("-optix-ir", "--emit-optix-ir"); l.Release.HasNVCC(trait.NVCCOptiXLacksInt128) {
			l.option("-optix-ir", "--no-device-int128")
		}
	}
	l.raw("-Xcicc", "")
}

func (l *line) fastCompile() {
	a := l.last("-Ofc")
	level := a.Value()
	if g := l.debug(); g != nil && level != "0" {
		if l.Override(a, g, options.Target{}); l.Release.HasNVCC(trait.NVCCHasFastCompileLevels) {
			return
		}
		level = "0"
	}
	if level != "0" || l.Release.HasNVCC(trait.NVCCPassesFastCompileOff) {
		l.when(a, "--Ofast-compile="+level)
	}
}

func (l *line) splitAssembly() {
	if l.Release.HasNVCC(trait.NVCCSplitsAssembly) {
		l.option("-split-compile", "-split-compile=$")
	}
}

func (l *line) assembler() {
	if usage := l.last("-res-usage"); !l.Relocatable {
		l.when(usage, "-v")
	}
	l.option("-ewp", "-ewp")
	l.fastCompile()
	l.raw("-Xptxas", "")
	l.relocatable("--compile-only")
	l.when(l.set("-fmad", "false"), "--fmad", "false")
	l.when(l.unless("-maxrregcount", "0"), "-maxrregcount=$")
	l.splitAssembly()
	l.when(l.set("-device-stack-protector", "true"), "--device-stack-protector=true")
	l.when(l.debug(), "-g", "--dont-merge-basicblocks", "--return-at-end")
	l.when(l.lineInfo(), "--generate-line-info")
	l.option("-fdevice-sanitize", "-sanitize=$")
	l.option("-safety-compat", "-pic=false")
}

// nvlink returns the line that links the objects' code for one arch. With no output it only registers the code.
func (s *session) nvlink(arch string, objects []planner.File, out planner.File) planner.Line {
	l := s.line()
	l.raw("-Xnvlink", "")
	l.option("-shared", "--shared")
	l.add("--arch=" + arch)
	l.when(s.werror("all-warnings"), "--warning-as-error")
	l.option("-w", "-w")
	l.when(s.debug(), "-g")
	l.libraries()
	if s.Relocatable {
		l.option("-res-usage", "-v")
	}
	if out.Type == options.Assembly {
		l.words.Add(s.last("-ptx"), "-emit-ptx", "-o", out.Name)
	}
	if s.has("-dlto") {
		l.linkTimeOptions()
	}
	l.option("-time", "-time", "$")
	l.option("-v2", "-v2")
	l.words.AddFiles("", objects...)
	if l.deviceRuntime(); out.Type == options.Object {
		l.words.Add(out.Arg, "-o", out.Name)
	}
	return planner.Run("nvlink", l.words)
}

// linkTimeOptions writes what nvlink needs to generate code itself.
func (l *line) linkTimeOptions() {
	l.option("-dlto", "-dlto", "-nvvmpath="+toolkit+"/bin/..//nvvm")
	l.when(l.unless("-maxrregcount", "0"), "-maxrregcount=$")
	l.joined("-Xptxas", " ", "-Xptxas", "$ ")
	if l.Release.HasNVCC(release.NVCCHasSplitCompile) {
		l.option("-split-compile", "-split-compile", "$")
	}
	l.option("-split-compile-extended", "-split-compile-extended", "$")
}

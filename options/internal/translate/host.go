package translate

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// forHost returns the words that keep an option from device code.
func (t *translator) forHost(word string) []string {
	if !t.hasCUDA {
		return []string{word}
	}
	if level, ok := strings.CutPrefix(word, "-O"); ok && level != "3" && t.Release.Has(release.XarchRefusesOptimization) {
		word = "--optimize=" + level
	}
	return []string{"-Xarch_host", word}
}

// hostLevel writes -O for both sides. The level of device code comes after it.
func (t *translator) hostLevel(a *options.Arg) {
	level, _ := strconv.Atoi(a.Value())
	if level == 0 {
		t.add(setup, "-O0") // nvcc does not hand this one on, so a level in -Xcompiler must win
		return
	}
	t.add(common, "-O"+strconv.Itoa(min(level, 3)))
}

// clangsStandard is what Clang compiles C++ and CUDA as by default.
const clangsStandard = "c++17"

// standard is for C++ only. nvcc keeps it from a C source, while Clang refuses the two together.
func (t *translator) standard(a *options.Arg) {
	switch {
	case !t.hasInput(options.CUDASource, options.CXX, options.PreprocessedCXX):
	case !t.hasInput(options.C, options.PreprocessedC):
		t.add(common, "-std="+a.Value())
	case a.Value() != clangsStandard:
		t.lose(a, "Clang refuses it for a C source, so the C++ sources get "+clangsStandard+"; compile the C source with a command of its own")
	}
}

// isWindows reports whether the host compiler is Microsoft's.
func (t *translator) isWindows() bool {
	return t.command.Host.Triple.IsMSVC() || strings.HasSuffix(strings.ToLower(t.command.Invocation.Compiler), ".exe")
}

// hostCompiler keeps the machine that a cross compiler builds for. Clang compiles the host's code itself.
func (t *translator) hostCompiler(a *options.Arg) {
	name := spell.Program(a.Value())
	if dash := strings.LastIndexByte(strings.TrimRight(name, "-.0123456789"), '-'); strings.Contains(name, "-linux") && dash > 0 {
		if triple := options.Triple(name[:dash]); !triple.IsX86() {
			t.add(setup, "--target="+string(triple))
		}
	}
	isDefault := slices.Contains([]string{"gcc", "g++", "cc", "c++", "cl"}, name) && slices.Contains([]string{".", "/usr/bin"}, path.Dir(a.Value()))
	if !isDefault && !t.isWindows() {
		t.change(a, "Clang compiles the host's code itself, with the newest C++ library that it finds; --gcc-install-dir= chooses another")
	}
}

// forwarded translates an option that nvcc does not know, and hands to the host's tools.
func (t *translator) forwarded(a *options.Arg) {
	switch {
	case t.forwardsUnknown():
		t.hostFlags(a)
	case !t.args.Has("-forward-unknown-to-host-linker"):
		t.lose(a, notKnown)
	}
}

func (t *translator) forwardsUnknown() bool {
	return t.args.Has("-forward-unknown-to-host-compiler", "-forward-unknown-opts") || t.phase.links && t.args.Has("-forward-unknown-to-host-linker")
}

// hostFlags translates the host compiler's options. The first call takes those of
// the whole command, since an option and its value may stand in two of nvcc's flags.
func (t *translator) hostFlags(*options.Arg) {
	if !t.once("host flags") {
		return
	}
	var words []argfile.Word
	forwards := t.forwardsUnknown()
	for _, a := range t.args {
		if a.Is("-Xcompiler") {
			words = append(words, argfile.WordsAt(a.At, valuesOf(a)...)...)
		} else if !a.Known() && forwards {
			words = append(words, argfile.WordsAt(a.At, a.Words...)...)
		}
	}
	for len(words) > 0 {
		if t.isWindows() {
			t.microsoftFlag(words[0].Text)
			words = words[1:]
			continue
		}
		var row *table.Option
		if options.IsOptionWord(words[0].Text) {
			row = table.Match(words[0].Text, t.Release)
		}
		flag, missing := options.ReadArg(row, words)
		words = words[len(flag.Words):]
		t.hostFlag(flag, missing)
	}
}

// bothSides are the options of the host compiler that change what a source means.
// It also preprocesses for the GPUs, and the two sides must agree.
var bothSides = []string{
	"-D", "-U", "-Wp,", "-Xpreprocessor", "-nostdinc", "-nostdinc++", "-pthread", "-fopenmp", "-fopenmp=", "-stdlib=", "--sysroot=",
	"-fexceptions", "-fno-exceptions", "-frtti", "-fno-rtti", "-fsigned-char", "-funsigned-char", "-fshort-wchar", "-fshort-enums",
	"-fms-extensions", "-fchar8_t", "-fno-char8_t", "-ftemplate-depth=", "-fconstexpr-depth=", "-fmacro-prefix-map=", "-ffile-prefix-map=",
}

// hostFlag translates one option of the host compiler, as Clang reads it.
func (t *translator) hostFlag(flag *options.Arg, missing int) {
	word, isOneWord := flag.OneWord(t.Release)
	switch {
	case flag.IsInput() && t.phase.links:
		t.add(linker, flag.Words...)
	case !flag.Known() || missing > 0 || flag.In(class.Unsupported) || flag.Is("-o", "-x", "-c", "-S", "-E"):
		t.loseHostFlag(flag.String(), t.Release.Title()+" does not take it")
	case flag.Is("-std="):
		if !t.args.Has("-std") || !strings.Contains(flag.Value(), "++") {
			t.hostStandard(flag)
		} else if t.args.Last("-std").Value() != flag.Value() {
			t.loseHostFlag(flag.String(), "Clang has one standard for both sides, and nvcc's -std gives it")
		}
	case flag.In(class.LinkerInput):
		t.add(linker, flag.Words...)
	case flag.Is("-L", "-static", "-shared", "-rdynamic", "-pie", "-no-pie", "-static-libgcc", "-static-libstdc++", "-fuse-ld=", "-s"):
		t.add(link, flag.Words...)
	case flag.Is(bothSides...) || flag.In(class.Include|class.SystemInclude|class.Dependency|class.NoXarch) || !isOneWord:
		t.add(hostTool, flag.Words...)
	case flag.In(class.Warning) && t.forTools():
		t.add(hostTool, word) // the tools parse the source once, and may do so as device code
	case t.runs(host):
		t.add(hostTool, t.forHost(word)...)
	}
	if flag.In(class.Warning) && !slices.Contains([]string{"-Wall", "-Wextra", "-Werror", "-Wpedantic"}, word) && !t.isHint && t.once("unknown warnings") {
		t.add(common, "-Wno-unknown-warning-option") // GCC has warnings that Clang lacks
	}
}

// hostStandard keeps the host compiler's -std if it fits every source.
func (t *translator) hostStandard(flag *options.Arg) {
	hasCXX, hasC := t.hasInput(options.CUDASource, options.CXX, options.PreprocessedCXX), t.hasInput(options.C, options.PreprocessedC)
	if forCXX := strings.Contains(flag.Value(), "++"); forCXX && !hasC || !forCXX && !hasCXX {
		t.add(hostTool, flag.Words...)
	} else {
		t.loseHostFlag(flag.String(), "Clang refuses a standard for a source in another language")
	}
}

// microsoftFlag keeps the macros and folders of cl's options. clang++ would take the others for files, or for options of its own.
func (t *translator) microsoftFlag(word string) {
	if len(word) > 2 && strings.ContainsAny(word[:1], "/-") && strings.ContainsAny(word[1:2], "DUI") {
		t.add(hostTool, "-"+word[1:])
	} else {
		t.loseHostFlag(word, "clang++ does not take the options of Microsoft's compiler")
	}
}

func (t *translator) loseHostFlag(text, why string) {
	t.log.Advisef(diag.Dropped, "the host compiler's '%s' is left out: %s", text, why)
}

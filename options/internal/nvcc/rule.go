package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// nvcc has no rules of its own. One of offdrv's works only where nvcc has a flag
// that means just that side: -Xcompiler for the host, and these for all GPUs.
var deviceOptions = []string{
	"-G", "-dopt", "-lineinfo", "-src-in-ptx", "-use_fast_math", "-ftz", "-prec-div", "-prec-sqrt", "-fmad", "-maxrregcount",
	"-Xcicc", "-Xptxas", "-Xnvlink", "-Xfatbin", "-res-usage", "-restrict", "-extra-device-vectorization", "-Ofc", "-opt-info",
	"-split-compile", "-split-compile-extended", "-jtd", "-e", "-dQ", "-no-compress", "-compress-mode",
	"-device-stack-protector", "-fdevice-sanitize", "-fdevice-syntax-only", "-fdevice-time-trace", "-gen-opt-lto", "-Xtileiras", "-apply-controls",
}

// hostOptions are nvcc's own names for options of the host compiler and linker.
var hostOptions = []string{"-O", "-g", "-pg", "-noeh", "-Xcompiler", "-Xlinker", "-Xarchive"}

// sharedNames are nvcc's options that the host compiler also has, and that a rule for the host gives to it alone.
var sharedNames = []string{
	"-w", "-Wreorder", "-Wno-deprecated-declarations", "-ftemplate-depth", "-ftemplate-backtrace-limit", "-frandom-seed", "-l", "-L",
}

// preprocessing starts the options that change what a source says. The host
// compiler preprocesses for the GPUs too, so -Xcompiler cannot keep these from them.
var preprocessing = []string{"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-nostdinc", "-std=", "-Wp,"}

// wrapped is an option of a rule for the host that nvcc takes only inside -Xcompiler.
var wrapped = table.Option{Name: "-Xcompiler", Rendered: "-Xcompiler", Kind: table.Joined}

// wrappedForLinker is one that goes inside -Xlinker. nvcc puts the words of -Xcompiler
// before the objects, where the linker does not yet know what it needs of a library.
var wrappedForLinker = table.Option{Name: "-Xlinker", Rendered: "-Xlinker", Kind: table.Joined}

// linkerWords returns what an option of a C compiler hands to the linker among its inputs, or nil.
func linkerWords(written []string) []string {
	if list, ok := strings.CutPrefix(written[0], "-Wl,"); ok {
		return strings.Split(list, ",")
	}
	if strings.HasPrefix(written[0], "-l") {
		return []string{strings.Join(written, "")}
	}
	return nil
}

// isHostCompilers reports whether nvcc would misread an option of a C compiler as a broken one of its own.
func isHostCompilers(word string) bool {
	return word == "-Werror" || slices.Contains([]string{"-O", "-Os", "-Oz", "-Og", "-Ofast"}, word)
}

func staysInHostRule(o *option, word string) bool {
	if o.short == "Werror" {
		return strings.HasPrefix(word, "--")
	}
	return !slices.Contains(sharedNames, o.name()) || strings.HasPrefix(word, "--")
}

// nextForeign reads, inside a rule, an option of another compiler. The rule may
// be meant for that compiler's GPUs, so a separate value must not pass for an input.
func (s *syntax) nextForeign(words []argfile.Word) (*options.Arg, int) {
	a, _ := options.ReadArg(nil, words)
	if o := table.Match(a.Name, release.Newest()); o != nil {
		for _, w := range words[1:min(1+options.SeparateValues(o, a.Name, 0), len(words))] {
			a.Words = append(a.Words, w.Text)
		}
	}
	if s.Rule.Pattern != "host" {
		return a, 0
	}
	written, wrapper, handed := a.Words, &wrapped, a.Words
	if toLinker := linkerWords(written); toLinker != nil {
		wrapper, handed = &wrappedForLinker, toLinker
	}
	a, _ = options.ReadArg(wrapper, words)
	a.Words, a.Values = written, nil
	for _, word := range handed {
		a.Values = append(a.Values, diag.Shell(word))
	}
	return a, 0
}

// CheckInRule lets everything pass, since a rule that matches nothing may hold any option.
func (s *syntax) CheckInRule(*options.Arg) {}

// resolveRules works out what each rule reaches, and refuses what nvcc cannot confine.
func (r *resolver) resolveRules() {
	for _, s := range r.Scopes {
		if options.MatchPattern(r.Command, s); len(s.Targets) == 0 {
			continue
		}
		for _, a := range s.Args {
			if !r.Log.Failed() && readValues(a, &r.Invocation, r.Log) {
				r.checkInRule(a, s)
			}
		}
	}
}

func (r *resolver) checkInRule(a *options.Arg, s *options.Scope) {
	refuse := func(whom string) *diag.Diagnostic {
		return r.ErrorAt(a, "nvcc cannot confine '%s' in %s to %s", a, a.Quoted(), whom)
	}
	switch forHost := !s.Targets[0].Device; {
	case forHost && changesSource(a):
		refuse("the host").Notef("the host compiler also preprocesses for the GPUs; write it outside the rule, and test __CUDA_ARCH__ in the source")
	case forHost && !a.Is(hostOptions...):
		refuse("the host").Notef("it is not an option of the host compiler; write it outside the rule")
	case forHost:
	case len(s.Triples) == 0:
		refuse(s.Targets[0].String()).Notef("nvcc gives all its archs the same options; use the pattern nvidia, or test __CUDA_ARCH__ in the source")
	case !a.Known():
		r.hintForDevice(a).addTo(r.ErrorAt(a, "Unknown option '%s' in %s", a, a.Quoted()))
	case a.Is("-O", "-g"):
		refuse("the GPUs").Notef("%s is for the host's code; for the GPUs write %s", a, map[string]string{"-O": "-Xptxas -O" + a.Value(), "-g": "-G"}[a.Name])
	case changesSource(a):
		refuse("the GPUs").Notef("nvcc gives it to both sides; write it outside the rule, and test __CUDA_ARCH__ in the source")
	case !a.Is(deviceOptions...):
		refuse("the GPUs").Notef("it does not act on the GPUs alone; write it outside the rule")
	}
}

func changesSource(a *options.Arg) bool {
	if !a.Is("-Xcompiler") {
		return a.Is("-D", "-U", "-I", "-isystem", "-include", "-std")
	}
	words, _ := argfile.Split(strings.Join(a.Values, " "))
	return slices.ContainsFunc(words, func(word string) bool { return spell.HasPrefix(word, preprocessing...) })
}

package nvcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// syntax is nvcc's way to read words.
type syntax struct {
	*args.Reader
	depth       int // of options files
	filesFailed bool
}

// deepestFile is how many options files nvcc keeps open.
const deepestFile = 15

// borrowed are Clang's lists of archs, which offdrv takes for nvcc as its own.
var borrowed = [...]table.Option{
	{Spelling: "--offload-arch=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--cuda-gpu-arch=", Name: "--offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--no-offload-arch=", Name: "--no-offload-arch=", Kind: table.CommaJoined},
	{Spelling: "--no-cuda-gpu-arch=", Name: "--no-offload-arch=", Kind: table.CommaJoined},
}

// Next reads the argument that starts the words. Its value is still as it was written.
func (s *syntax) Next(words []argfile.Word) (*options.Arg, int) {
	word := words[0].Text
	if !options.IsOptionWord(word) {
		return options.ReadArg(nil, words)
	}
	if i := slices.IndexFunc(borrowed[:], func(o table.Option) bool { return strings.HasPrefix(word, o.Spelling) }); i >= 0 {
		return options.ReadArg(&borrowed[i], words)
	}
	o, length := match(word, s.Release)
	if s.Rule != nil && (o == nil || isHostCompilers(word) || s.Rule.Pattern == "host" && !staysInHostRule(o, word)) {
		return s.nextForeign(words)
	}
	if o == nil {
		return options.ReadArg(nil, words)
	}
	spelled := &table.Option{Spelling: word[:length], Name: o.name(), Rendered: o.name()}
	switch {
	case strings.HasPrefix(word[length:], "="):
		spelled.Spelling, spelled.Kind = word[:length+1], table.Joined
	case length < len(word):
		spelled.Kind = table.Joined
	case o.value != none:
		spelled.Kind = table.Separate
	}
	return options.ReadArg(spelled, words)
}

// Add checks the value of an option. Whether an unknown option is an error
// depends on flags that may follow, so [Resolve] decides that.
func (s *syntax) Add(a *options.Arg, missing int, _ []argfile.Word) {
	log := s.Excusable
	if log.Failed() {
		log = new(diag.Log)
	}
	switch {
	case missing > 0:
		options.ErrorAt(log, a, "argument expected after '%s'", a.Words[0])
		a.Inert = true
	case s.mayBeNew(a):
		s.Tolerate(a, a.String()).Notef("the plan leaves it out")
		a.Inert = true
	case a.Known():
		a.Inert = !readValues(a, &s.Invocation, log)
	}
	if a.Inert {
		s.Reader.Add(a)
		return
	}
	if s.AddGlobal(a); a.Is("-optf") {
		for _, name := range a.Values {
			s.readFile(a, name)
		}
	}
}

// mayBeNew reports whether a release newer than the emulated one may accept an argument
// that this one refuses: a new choice of an option, or the value of an option that is new itself.
func (s *syntax) mayBeNew(a *options.Arg) bool {
	if a.IsInput() && len(s.Args) > 0 {
		previous := s.Args[len(s.Args)-1]
		return !previous.Known() && !previous.IsInput() && mayKnow(&s.Invocation, previous.Name) &&
			!strings.Contains(previous.Name, "=") && typeOf(a.Value(), s.Release) == options.Nothing && !s.Globals.Has("-x")
	}
	if !s.Invocation.Newer {
		return false
	}
	o := optionOf(a, s.Release)
	if o == nil || o.value != choice {
		return false
	}
	_, err := o.read(a, &s.Invocation)
	return err != nil
}

// mayKnow reports whether the named release may have an option that the emulated one lacks.
// One between two modelled releases, such as 12.3, may have those of the later one.
func mayKnow(inv *options.Invocation, word string) bool {
	if inv.Named == "" || inv.Beyond != "" {
		return inv.Newer
	}
	all := release.NVCC.Releases()
	o, _ := match(word, all[slices.Index(all, inv.Release)+1])
	return o != nil
}

// readFile adds the arguments of an options file where its flag stands.
func (s *syntax) readFile(flag *options.Arg, name string) {
	if s.filesFailed {
		return
	}
	if s.filesFailed = s.depth == deepestFile; s.filesFailed {
		s.ErrorAt(flag, "Too many options file opened '%s'", name).Notef("nvcc nests %d files at most; does one name itself?", deepestFile)
		return
	}
	words, err := s.Files.NVCC(argfile.Word{Text: name, At: flag.At, Typed: flag.Span.Last}, !s.Host.Triple.IsMSVC())
	if s.filesFailed = argfile.Refuse(err, s.Log); s.filesFailed {
		return
	}
	s.depth++
	s.Read(words)
	s.depth--
}

// optionOf returns the row of an argument that is one of nvcc's options, or nil.
func optionOf(a *options.Arg, r *release.Profile) *option {
	if !a.Known() || a.IsOwn() || a.Is("-###") || options.OptionOf(a) == &wrapped || options.OptionOf(a) == &wrappedForLinker {
		return nil
	}
	o, _ := match(a.Words[0], r)
	return o
}

var forwarding = []string{"-forward-unknown-to-host-compiler", "-forward-unknown-to-host-linker", "-forward-unknown-opts"}

func (r *resolver) checkUnknown() {
	forwards := r.Globals.Has(forwarding...)
	for _, a := range r.Globals {
		switch {
		case a.Known():
		case !forwards && mayKnow(&r.Invocation, a.Name):
			r.hintUnknown(a).addTo(r.Tolerate(a, a.String()).Notef("the plan leaves it out"))
		case !forwards:
			r.hintUnknown(a).addTo(r.refuse(a, "Unknown option '%s'", a))
			return
		case spell.HasPrefix(a.Name, clangsGPUFlags...):
			d := r.Excusable.Advisef(diag.Ignored, "nvcc forwards %s to the host's tools, so it does nothing for the GPUs", a.Quoted())
			r.fromClang(a).addTo(a.NoteOrigin(d))
		}
	}
}

// clangsGPUFlags start the flags of Clang that no host compiler has a use for.
var clangsGPUFlags = []string{"-fgpu-", "-fno-gpu-", "-fcuda-", "--cuda-", "--offload-", "-Xcuda-", "-Xarch_", "-Xoffload-linker", "-foffload-lto"}

// checkRepeats warns of an option that takes one value, and is given another.
func (r *resolver) checkRepeats() {
	values := map[string]string{}
	for _, a := range r.Args {
		if len(a.Values) != 1 || a.IsInput() || a.Inert || a.Scope != nil && len(a.Scope.Targets) == 0 {
			continue
		}
		if old, repeated := values[a.Name]; repeated && old != a.Value() {
			if o := optionOf(a, r.Release); o != nil && !o.list {
				r.Excusable.Warnf("", "incompatible redefinition for option '%s', the last value of this option was used", o.long)
			}
		}
		values[a.Name] = a.Value()
	}
}

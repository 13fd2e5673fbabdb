package nvcc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// An advice is the notes on a mistake, and the fix if there is no doubt about it.
type advice struct {
	notes []string
	fixes []diag.Fix
}

func say(notes ...string) advice { return advice{notes: notes} }

// replacing offers other words in the place of an argument. One in a rule gets no fix, since the rule would go with it.
func (v advice) replacing(a *options.Arg, words ...string) advice {
	if a.Scope == nil {
		v.fixes = append(v.fixes, a.Replacement(words...))
	}
	return v
}

// write is the advice that names the words for an argument, after some text.
func write(text string, a *options.Arg, words ...string) advice {
	return say(text+diag.Shell(words...)).replacing(a, words...)
}

func (v advice) addTo(d *diag.Diagnostic) *diag.Diagnostic {
	for _, fix := range v.fixes {
		d.Offer(fix)
	}
	return options.AddNotes(d, v.notes)
}

// clangFlags gives nvcc's spelling of the flags that people carry over from Clang.
// A flag that ends in = or a space takes a value, which stands for the %s. If no
// words can simply take its place, the row has prose instead.
var clangFlags = [...]struct{ clang, words, prose string }{
	{"-fgpu-rdc", "-rdc=true", ""}, {"-fcuda-rdc", "-rdc=true", ""}, {"-fno-gpu-rdc", "-rdc=false", ""},
	{"-ffast-math", "--use_fast_math", ""}, {"-fgpu-approx-transcendentals", "--use_fast_math", ""},
	{"-fgpu-flush-denormals-to-zero", "-ftz=true", ""}, {"-fcuda-flush-denormals-to-zero", "-ftz=true", ""},
	{"-ffp-contract=off", "-fmad=false", ""}, {"-ffp-contract=fast", "-fmad=true", ""},
	{"--cuda-device-only", "", "-ptx, -cubin or -fatbin"}, {"--offload-device-only", "", "-ptx, -cubin or -fatbin"}, {"-S", "-ptx", ""},
	{"--cuda-noopt-device-debug", "-G", ""}, {"-gline-tables-only", "-lineinfo", ""},
	{"-foffload-lto", "", "-dlto"}, {"--offload-link", "", "-dlink"}, {"--emit-static-lib", "-lib", ""}, {"--offload-compress", "-Xfatbin -compress-all", ""},
	{"-fgpu-default-stream=", "--default-stream=%s", ""}, {"--offload-jobs=", "--threads=%s", ""}, {"-save-temps=", "--keep", ""},
	{"-Xcuda-ptxas ", "-Xptxas %s", ""}, {"-Xcuda-fatbinary ", "-Xfatbin %s", ""}, {"-Xarch_host ", "-Xcompiler %s", ""}, {"-Xoffload-linker ", "-Xnvlink %s", ""},
	{"--cuda-include-ptx=", "", "a -gencode whose code is virtual, such as -gencode arch=compute_90,code=compute_90"},
	{"--cuda-path=", "", "nothing: it uses the toolkit that it is part of"},
}

// Hint adds the notes for any message that quotes an argument.
func Hint(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	if a.Is("-arch") && c.Globals.Has("-code") {
		d.Fixes = nil // they were made for an -arch that stands alone
	}
	if a.Is("--offload-arch=") && c.Invocation.Kind == options.Known {
		d.Notef("nvcc's own spelling is %s", gencodesFor(a.Values))
		if words := gencodeWords(a.Values, c.Release); words != nil {
			say().replacing(a, words...).addTo(d)
		}
	}
}

// fromClang returns the advice on a flag of Clang's that nvcc has another spelling of.
func (r *resolver) fromClang(a *options.Arg) advice {
	written := a.Words
	if next := a.Index + 1; len(a.Words) == 1 && next < len(r.Args) {
		written = []string{a.Words[0], r.Args[next].Words[0]}
	}
	for _, f := range &clangFlags {
		value, found := strings.CutPrefix(strings.Join(written, " "), f.clang)
		if !found || f.clang != a.Words[0] && !strings.ContainsAny(f.clang[len(f.clang)-1:], "= ") {
			continue
		}
		value, _, _ = strings.Cut(value, " ")
		words := strings.Replace(f.words, "%s", value, 1)
		v := say(a.Words[0] + " is a flag of Clang; with nvcc write " + cmp.Or(words, f.prose))
		if !strings.HasSuffix(f.clang, " ") {
			written = a.Words
		}
		if words != "" && a.Scope == nil {
			v.fixes = []diag.Fix{{Remove: written, Add: strings.Fields(words)}}
		}
		return v
	}
	if strings.HasPrefix(a.Words[0], "-ccc-print-") {
		return say(a.Words[0] + " is a listing of Clang's; -### and 'offdrv plan' list nvcc's jobs")
	}
	if strings.HasPrefix(a.Name, "-Xarch_") {
		return say(a.Name + " is a flag of Clang; nvcc gives all its archs the same options")
	}
	return advice{}
}

func (r *resolver) hintUnknown(a *options.Arg) advice {
	word := a.Words[0]
	v := r.fromClang(a)
	if v.notes = append(v.notes, otherRelease(word, r.Release)...); v.notes != nil {
		return v
	}
	if linker, ok := strings.CutPrefix(word, "-Wl,"); ok {
		return write("it is for the host's linker; write ", a, "-Xlinker", linker)
	}
	if fixed := respell(word, r.Release); fixed != "" {
		return say("did you mean "+diag.Shell(fixed)+"?").replacing(a, fixed)
	}
	if table.Match(word, release.Newest()) == nil && !spell.HasPrefix(word, "-f", "-m") {
		return write("if it is for the host compiler, write ", a, forHost(word)...)
	}
	return say("it is for the host compiler; write "+diag.Shell(forHost(word)...)+", or add -forward-unknown-to-host-compiler").replacing(a, forHost(word)...)
}

func (r *resolver) hintForDevice(a *options.Arg) advice {
	return say(slices.Concat(r.fromClang(a).notes, otherRelease(a.Words[0], r.Release), []string{"a rule that matches nvcc's GPUs must hold nvcc's options"})...)
}

// forHost returns the words that hand an option to the host compiler.
func forHost(word string) []string {
	return []string{"-Xcompiler", strings.ReplaceAll(word, ",", `\,`)}
}

// otherRelease says which releases have an option that this one lacks.
func otherRelease(word string, r *release.Profile) []string {
	name, _, _ := strings.Cut(word, "=")
	why := r.Lacks(slices.DeleteFunc(release.NVCC.Releases(), func(other *release.Profile) bool {
		_, length := match(name, other)
		return length != len(name)
	}))
	if why == "" {
		return nil
	}
	return []string{name + " " + why}
}

// respell returns the option of nvcc that a mistyped word stands for, or "".
func respell(word string, r *release.Profile) string {
	name, value, hasValue := strings.Cut(word, "=")
	var names []string
	for i := range optionTable {
		o := &optionTable[i]
		rest, joined := strings.CutPrefix(word, "-"+o.short)
		switch bare := strings.TrimLeft(name, "-"); {
		case !r.HasNVCC(o.releases):
		case bare == o.long || bare == o.short:
			return "-" + o.short + word[len(name):]
		case joined && o.value != none && (len(o.short) > 2 || o.short == "o" && path.Ext(rest) != "" || o.short == "x"):
			return "-" + o.short + "=" + strings.TrimLeft(rest, ",")
		default:
			names = append(names, "-"+o.short, "--"+o.long)
		}
	}
	near := hint.Nearest(name, names)
	if len(near) != 1 || table.Match(word, release.Newest()) != nil {
		return ""
	} else if hasValue {
		return near[0] + "=" + value
	}
	return near[0]
}

// hintValue explains a value that an option refuses.
func hintValue(a *options.Arg, o *option, r *release.Profile) advice {
	value := written(a)
	if notes := otherRelease(a.Words[0], r); notes != nil {
		return say(notes...)
	}
	switch {
	case o.value == arch:
		names := hint.ListFields(value)
		bad := slices.IndexFunc(names, func(name string) bool { _, known := parseCode(name, r); return !known })
		if o.list && bad >= 0 {
			value = names[bad]
		}
		return hintArch(a, value, r)
	case o.value == keywords:
		return say("several codes stand in brackets, as in -gencode arch=compute_80,code=[sm_80,compute_80]")
	case o.short == "x" && (value == "cuda" || value == "hip"):
		return write("nvcc's name for CUDA is cu; write ", a, "-x", "cu")
	case o.short == "Werror" && len(a.Words) > 1 && !strings.ContainsAny(value[:min(1, len(value))], "acdemr"):
		return say("nvcc's -Werror takes the next word as its value; write -Werror all-warnings, or -Xcompiler -Werror")
	case o.short == "Werror" || o.joins && len(a.Words) == 1:
		return write("nvcc reads it as its own --"+o.long+"; for the host compiler write ", a, forHost(a.Words[0])...)
	case o.value == choice:
		return say(r.Title() + " takes " + strings.ReplaceAll(o.choices, ",", ", "))
	case o.value == boolean:
		return say("write " + o.name() + "=true or " + o.name() + "=false")
	}
	return advice{}
}

// hintArch explains the name of an arch that the release lacks.
func hintArch(a *options.Arg, name string, r *release.Profile) advice {
	names := hint.ListFields(name)
	if len(names) == 0 || hint.LooksUnset(name) {
		return say(a.Quoted() + " names no arch; is a variable of the build not set?")
	} else if len(names) > 1 {
		v := say("this takes one arch; write " + gencodesFor(names))
		if words := gencodeWords(names, r); words != nil && a.Is("-arch") {
			v = v.replacing(a, words...)
		}
		return v
	}
	p := processorOf(names[0])
	switch {
	case p == nil:
		return say("'offdrv gpus' lists the archs that each release takes")
	case p.Vendor != gpu.NVIDIA:
		return say(name + " is AMD's, and nvcc builds for NVIDIA's GPUs only")
	case p.KnownTo(r) && a.Is("-arch"):
		return write("write ", a, "-arch="+p.Name)
	case p.KnownTo(r):
		return say("write " + gencodesFor(names))
	case len(p.ReleasesOf(release.NVCC)) == 0 && p.Capability < 50:
		return say(name + " was removed before " + release.NVCC.Releases()[0].Title() + ", and needs an older toolkit")
	}
	notes := []string{name + " " + p.Availability(r)}
	if all, newest := every(false, r); p.Capability > all[len(all)-1].ID.Processor.Capability {
		notes = append(notes, "this release reaches that GPU through PTX: "+gencodesFor([]string{virtual + newest.Arch[len(machine):]}))
	}
	return say(notes...)
}

// hintOtherArchs names the rest of the command's GPUs that the release lacks, since nvcc stops at the first.
func (r *resolver) hintOtherArchs(first string) []string {
	seen, names := []*gpu.Processor{processorOf(first)}, []string(nil)
	for a := range r.Globals.All("-arch", "-code", "-gencode") {
		for _, value := range a.Values {
			for name := range strings.SplitSeq(value[strings.IndexByte(value, '=')+1:], ",") {
				if c, known := parseCode(name, r.Release); !known && c.target.ID.Processor != nil && !slices.Contains(seen, c.target.ID.Processor) {
					seen, names = append(seen, c.target.ID.Processor), append(names, name)
				}
			}
		}
	}
	if names == nil {
		return nil
	}
	return []string{r.Release.Title() + " also lacks " + strings.Join(names, ", ")}
}

// processorOf returns the processor that any spelling or product name stands for, or nil.
func processorOf(name string) *gpu.Processor {
	name = strings.ToLower(strings.Replace(name, "lto_", "sm_", 1))
	return cmp.Or(hint.RespellProcessor(name), append(gpu.Friendly(name), nil)[0])
}

// gencodesFor returns the flags that build each code from its own virtual arch.
func gencodesFor(names []string) string {
	const maxShown = 8
	flags := gencodeFlags(requestFor(names[:min(len(names), maxShown)]).Archs, false)
	return cmp.Or(strings.Join(flags, " "), "a -gencode for each, as in -gencode arch=compute_80,code=sm_80")
}

// gencodeWords returns those flags as words, or nil unless the release can build every name.
func gencodeWords(names []string, r *release.Profile) []string {
	request := requestFor(names)
	if flags := WriteRequest(request, options.Style{Release: r}); len(request.Archs) == len(names) && len(flags.Gaps) == 0 {
		return flags.Archs
	}
	return nil
}

func requestFor(names []string) (r options.Request) {
	for _, name := range names {
		a := options.Arch{ID: gpu.ID{Processor: processorOf(name)}}
		switch {
		case a.ID.Processor == nil || a.Vendor() != gpu.NVIDIA:
			continue
		case strings.HasPrefix(name, virtual+"_"):
			a.Form = options.PTX
		case strings.HasPrefix(name, lto+"_"):
			a.Form = options.LTO
		}
		r.Add(a)
	}
	return r
}

// hintInput explains a word that nvcc takes for a file of no known kind.
func (r *resolver) hintInput(a *options.Arg) advice {
	name := a.Value()
	switch {
	case strings.HasPrefix(name, "@"):
		return write("nvcc does not expand @files; write ", a, "--options-file", name[1:])
	case isMicrosoftFlag(name):
		return write("it looks like an option of Microsoft's compiler; write ", a, forHost(name)...)
	case strings.IndexAny(name, "–—−‑") == 0:
		return say("it starts with a typographic dash, as text from a web page does; type the flag with '-'")
	case a.Index > 0 && !r.Args[a.Index-1].Known() && !r.Args[a.Index-1].IsInput():
		return say("the value of an unknown option is not forwarded; write -Xcompiler " + diag.Shell(r.Args[a.Index-1].Name+","+name))
	case strings.Contains(name, ".so."):
		return write("nvcc does not know a library with a version; write ", a, "-Xlinker", name)
	}
	return say("nvcc tells a file's kind by its suffix; -x cu makes every input CUDA source")
}

// isMicrosoftFlag reports whether a word is more likely an option such as /EHsc or /std:c++17 than a path.
func isMicrosoftFlag(word string) bool {
	name, _, _ := strings.Cut(word, ":")
	return len(name) > 1 && name[0] == '/' && !strings.ContainsAny(name[1:], "/.")
}

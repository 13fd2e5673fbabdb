package nvcc

import (
	"cmp"
	"fmt"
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

// clangFlags gives nvcc's spelling of the flags that people carry over from Clang.
// A flag that ends in = or a space takes a value, which stands for the %s.
var clangFlags = [...]struct{ clang, nvcc string }{
	{"-fgpu-rdc", "-rdc=true"}, {"-fcuda-rdc", "-rdc=true"}, {"-fno-gpu-rdc", "-rdc=false"},
	{"-ffast-math", "--use_fast_math"}, {"-fgpu-approx-transcendentals", "--use_fast_math"},
	{"-fgpu-flush-denormals-to-zero", "-ftz=true"}, {"-fcuda-flush-denormals-to-zero", "-ftz=true"},
	{"-ffp-contract=off", "-fmad=false"}, {"-ffp-contract=fast", "-fmad=true"},
	{"--cuda-device-only", "-ptx, -cubin or -fatbin"}, {"--offload-device-only", "-ptx, -cubin or -fatbin"}, {"-S", "-ptx"},
	{"--cuda-noopt-device-debug", "-G"}, {"-gline-tables-only", "-lineinfo"},
	{"-foffload-lto", "-dlto"}, {"--offload-link", "-dlink"}, {"--emit-static-lib", "-lib"}, {"--offload-compress", "-Xfatbin -compress-all"},
	{"-fgpu-default-stream=", "--default-stream=%s"}, {"--offload-jobs=", "--threads=%s"}, {"-save-temps=", "--keep"},
	{"-Xcuda-ptxas ", "-Xptxas %s"}, {"-Xcuda-fatbinary ", "-Xfatbin %s"}, {"-Xarch_host ", "-Xcompiler %s"}, {"-Xoffload-linker ", "-Xnvlink %s"},
	{"--cuda-include-ptx=", "a -gencode whose code is virtual, such as -gencode arch=compute_90,code=compute_90"},
	{"--cuda-path=", "nothing: it uses the toolkit that it is part of"},
}

// Hint returns the notes for any message that quotes an argument.
func Hint(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	if a.Is("--offload-arch=") && c.Invocation.Kind == options.Known {
		d.Notef("nvcc's own spelling is %s", gencodesFor(a.Values))
	}
}

// fromClang returns the note on a flag of Clang's that nvcc has another spelling of.
func (r *resolver) fromClang(a *options.Arg) []string {
	text := a.String()
	if next := a.Index + 1; len(a.Words) == 1 && next < len(r.Args) {
		text += " " + r.Args[next].Words[0]
	}
	for _, f := range &clangFlags {
		value, found := strings.CutPrefix(text, f.clang)
		if found && (f.clang == a.Words[0] || strings.ContainsAny(f.clang[len(f.clang)-1:], "= ")) {
			value, _, _ = strings.Cut(value, " ")
			return []string{a.Words[0] + " is a flag of Clang; with nvcc write " + strings.Replace(f.nvcc, "%s", value, 1)}
		}
	}
	if strings.HasPrefix(a.Words[0], "-ccc-print-") {
		return []string{a.Words[0] + " is a listing of Clang's; -### and 'offdrv plan' list nvcc's jobs"}
	}
	if strings.HasPrefix(a.Name, "-Xarch_") {
		return []string{a.Name + " is a flag of Clang; nvcc gives all its archs the same options"}
	}
	return nil
}

func (r *resolver) hintUnknown(a *options.Arg) []string {
	word := a.Words[0]
	if notes := append(r.fromClang(a), otherRelease(word, r.Release)...); notes != nil {
		return notes
	}
	if linker, ok := strings.CutPrefix(word, "-Wl,"); ok {
		return []string{"it is for the host's linker; write -Xlinker " + diag.Shell(linker)}
	}
	if fixed := respell(word, r.Release); fixed != "" {
		return []string{"did you mean " + diag.Shell(fixed) + "?"}
	}
	if table.Match(word, release.Newest()) == nil && !spell.HasPrefix(word, "-f", "-m") {
		return []string{"if it is for the host compiler, write " + forHost(word)}
	}
	return []string{"it is for the host compiler; write " + forHost(word) + ", or add -forward-unknown-to-host-compiler"}
}

func (r *resolver) hintForDevice(a *options.Arg) []string {
	return append(append(r.fromClang(a), otherRelease(a.Words[0], r.Release)...), "a rule that matches nvcc's GPUs must hold nvcc's options")
}

// forHost returns the words that hand an option to the host compiler.
func forHost(word string) string {
	return "-Xcompiler " + diag.Shell(strings.ReplaceAll(word, ",", `\,`))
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

// respell returns the option of nvcc that a word is a slip for, or "".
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
func hintValue(a *options.Arg, o *option, r *release.Profile) []string {
	value := written(a)
	if notes := otherRelease(a.Words[0], r); notes != nil {
		return notes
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
		return []string{"several codes stand in brackets, as in -gencode arch=compute_80,code=[sm_80,compute_80]"}
	case o.short == "x" && (value == "cuda" || value == "hip"):
		return []string{"nvcc's name for CUDA is cu; write -x cu"}
	case o.short == "Werror" && len(a.Words) > 1 && !strings.ContainsAny(value[:min(1, len(value))], "acdemr"):
		return []string{"nvcc's -Werror takes the next word as its value; write -Werror all-warnings, or -Xcompiler -Werror"}
	case o.short == "Werror" || o.joins && len(a.Words) == 1:
		return []string{fmt.Sprintf("nvcc reads it as its own --%s; for the host compiler write %s", o.long, forHost(a.Words[0]))}
	case o.value == choice:
		return []string{r.Title() + " takes " + strings.ReplaceAll(o.choices, ",", ", ")}
	case o.value == boolean:
		return []string{"write " + o.name() + "=true or " + o.name() + "=false"}
	}
	return nil
}

// hintArch explains the name of an arch that the release lacks.
func hintArch(a *options.Arg, name string, r *release.Profile) []string {
	names := hint.ListFields(name)
	if len(names) == 0 || strings.HasSuffix(name, "_") {
		return []string{a.Quoted() + " names no arch; is a variable of the build not set?"}
	} else if len(names) > 1 {
		return []string{"this takes one arch; write " + gencodesFor(names)}
	}
	p := processorOf(names[0])
	switch {
	case p == nil:
		return []string{"'offdrv gpus' lists the archs that each release takes"}
	case p.Vendor != gpu.NVIDIA:
		return []string{name + " is AMD's, and nvcc builds for NVIDIA's GPUs only"}
	case p.KnownTo(r) && a.Is("-arch"):
		return []string{"write -arch=" + p.Name}
	case p.KnownTo(r):
		return []string{"write " + gencodesFor(names)}
	case len(p.ReleasesOf(release.NVCC)) == 0 && p.Capability < 50:
		return []string{name + " was removed before " + release.NVCC.Releases()[0].Title() + ", and needs an older toolkit"}
	}
	notes := []string{name + " " + p.Availability(r)}
	if all, newest := every(false, r); p.Capability > all[len(all)-1].ID.Processor.Capability {
		notes = append(notes, "this release reaches that GPU through PTX: "+gencodesFor([]string{virtual + newest.Arch[len(machine):]}))
	}
	return notes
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
	var r options.Request
	for _, name := range names[:min(len(names), 8)] {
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
	return cmp.Or(strings.Join(gencodeFlags(r.Archs, false), " "), "a -gencode for each, as in -gencode arch=compute_80,code=sm_80")
}

// hintInput explains a word that nvcc takes for a file of no known kind.
func (r *resolver) hintInput(a *options.Arg) []string {
	name := a.Value()
	switch {
	case strings.HasPrefix(name, "@"):
		return []string{"nvcc does not expand @files; write --options-file " + diag.Shell(name[1:])}
	case strings.IndexAny(name, "–—−‑") == 0:
		return []string{"it starts with a typographic dash, as text from a web page does; type the flag with '-'"}
	case a.Index > 0 && !r.Args[a.Index-1].Known() && !r.Args[a.Index-1].IsInput():
		return []string{"the value of an unknown option is not forwarded; write -Xcompiler " + diag.Shell(r.Args[a.Index-1].Name+","+name)}
	case strings.Contains(name, ".so."):
		return []string{"nvcc does not know a library with a version; write -Xlinker " + diag.Shell(name)}
	}
	return []string{"nvcc tells a file's kind by its suffix; -x cu makes every input CUDA source"}
}

package flang

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A refusal is the error about an option that flang does not have.
type refusal struct {
	*options.Command
	*diag.Diagnostic
	word, next string
}

// answers explain a refusal. The first that has anything to say wins.
var answers = [...]func(refusal) bool{
	refusal.clangRule, refusal.gccOffload, refusal.nvidiaGPUs, refusal.otherRelease, refusal.listed, refusal.clangOption,
}

func explain(c *options.Command, d *diag.Diagnostic, word, next string) bool {
	r := refusal{c, d, word, next}
	return slices.ContainsFunc(answers[:], func(answer func(refusal) bool) bool { return answer(r) })
}

// replace offers words in place of the refused ones, or their removal.
func (r refusal) replace(why string, old []string, with ...string) bool {
	if len(with) == 0 {
		r.Notef("%s; remove %s", why, diag.Shell(old...))
	} else {
		r.Notef("%s; write %s", why, diag.Shell(with...))
	}
	r.Offer(diag.Fix{Remove: old, Add: with})
	return true
}

func (r refusal) has(word string) bool { return table.Match(word, r.Release) != nil }

// archName matches a GPU in the flags of any compiler.
var archName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:-march|-march-map|-misa|-mcpu|--offload-arch)=((?:gfx|sm_)[\w:+-]+)`)
})

// archFlags returns flang's flags for the GPUs that a text names.
func archFlags(text string) (flags []string) {
	for _, found := range archName().FindAllStringSubmatch(text, -1) {
		flags = append(flags, "--offload-arch="+found[1])
	}
	return flags
}

// clangRule answers -Xopenmp-target and -Xarch_, with which Clang gives a word to some targets.
func (r refusal) clangRule() bool {
	if !spell.HasPrefix(r.word, "-Xopenmp-target", "-Xarch_") || r.next == "" {
		return false
	}
	pair := []string{r.word, r.next}
	if flags := archFlags(r.next); flags != nil {
		r.replace("flang names each GPU with --offload-arch=", pair, flags...)
		r.Notef("the GPU implies its triple, so leave -fopenmp-targets= out")
		return true
	}
	if !r.has(r.next) {
		return r.replace("flang cannot give an option to some targets, and has no "+r.next, pair)
	}
	return r.replace("flang cannot give an option to some targets, only to all", pair, r.next)
}

// gccOffload answers gfortran's -foffload= and -foffload-options=.
func (r refusal) gccOffload() bool {
	flag, value, _ := strings.Cut(r.word, "=")
	if flag != "-foffload" && flag != "-foffload-options" {
		return false
	}
	const whose = "that is a flag of gfortran"
	switch flags := archFlags(value); {
	case flags != nil:
		r.replace(whose, []string{r.word}, flags...)
	case value == "disable":
		r.replace(whose+", and flang offloads only if --offload-arch= is given", []string{r.word})
	case strings.HasPrefix(value, "nvptx"):
		r.Notef("%s; with flang name each GPU, as in --offload-arch=sm_80", whose)
	default:
		r.Notef("%s; with flang name each GPU, as in --offload-arch=gfx90a", whose)
	}
	if (strings.HasPrefix(value, "-l") || strings.Contains(value, "=-l")) && r.has(offloadLinker) {
		r.Notef("a library for the device links follows %s", offloadLinker)
	}
	return true
}

// nvidiaGPUs answers nvfortran's -gpu=cc80.
func (r refusal) nvidiaGPUs() bool {
	list, ok := strings.CutPrefix(r.word, "-gpu=")
	var flags []string
	for element := range strings.SplitSeq(list, ",") {
		if number, isGPU := strings.CutPrefix(element, "cc"); isGPU && number != "" && strings.Trim(number, "0123456789") == "" {
			flags = append(flags, "--offload-arch=sm_"+number)
		}
	}
	return ok && flags != nil && r.replace("that is a flag of nvfortran", []string{r.word}, flags...)
}

func (r refusal) otherRelease() bool {
	why := table.ReleasesOf(release.Flang, r.word).Availability(r.Release)
	if why != "" {
		flag, _, _ := strings.Cut(r.word, "=")
		r.Notef("%s %s", flag, why)
	}
	return why != ""
}

// foreign lists the flags of other compilers that have a plain answer. One that
// ends in = or - stands for all that start so.
var foreign = [...]struct {
	words []string
	why   string
	with  string // "" to remove it
}{
	{[]string{"-fgpu-rdc", "-fno-gpu-rdc"}, "OpenMP's device code is always relocatable", ""},
	{[]string{"--offload-new-driver", "-fopenmp-new-driver"}, "flang always offloads with the new driver", ""},
	{[]string{"--offload-link"}, "flang links device code if the link has -fopenmp and --offload-arch=", ""},
	{[]string{"--cuda-path="}, "flang uses the toolkit whose ptxas is on PATH", ""},
	{[]string{"-Xclang"}, "flang's front end has a flag of its own", "-Xflang"},
	{[]string{"-ffree-line-length-"}, "flang does not limit the lines of free form", ""},
	{[]string{
		"-fcheck=", "-fbounds-check", "-fbacktrace", "-ffpe-trap=", "-finit-real=", "-finit-integer=", "-finit-local-zero", "-fmax-errors=",
		"-fallow-argument-mismatch", "-fallow-invalid-boz", "-fno-range-check", "-fcray-pointer", "-frecursive",
	}, "that is a flag of gfortran, which flang lacks", ""},
	{[]string{"-mp", "-mp=", "-qopenmp", "-fiopenmp"}, "that is another compiler's name for OpenMP", "-fopenmp"},
	{[]string{"-stdpar", "-stdpar=gpu"}, "that is a flag of nvfortran", "-fdo-concurrent-to-openmp=device"},
	{[]string{"-stdpar=multicore"}, "that is a flag of nvfortran", "-fdo-concurrent-to-openmp=host"},
	{[]string{"-Mpreprocess", "-fpp"}, "that is another compiler's flag to preprocess", "-cpp"},
}

func (r refusal) listed() bool {
	matches := func(word string) bool {
		return r.word == word || strings.ContainsAny(word[len(word)-1:], "=-") && strings.HasPrefix(r.word, word)
	}
	for _, row := range &foreign {
		switch {
		case !slices.ContainsFunc(row.words, matches):
		case row.with == "" || r.has(row.with):
			return r.replace(row.why, []string{r.word}, strings.Fields(row.with)...)
		default:
			r.Notef("%s; %s %s", row.why, row.with, table.ReleasesOf(release.Flang, row.with).Availability(r.Release))
			return true
		}
	}
	return false
}

// clangOption answers a spelling that only Clang has with flang's spelling of the same option, if there is one.
func (r refusal) clangOption() bool {
	o := table.Match(r.word, release.Nearest(r.Release.Number))
	if o == nil || len(o.Spelling) <= len("-X") && o.Spelling != r.word { // one letter starts many words
		return false
	}
	for _, ours := range table.Of(r.Release) {
		respelled := ours.Spelling + r.word[len(o.Spelling):]
		if m := table.Match(respelled, r.Release); ours.Name == o.Name && m != nil && m.Name == o.Name && m.Implied == o.Implied && o.Kind != table.Separate {
			return r.replace("only Clang has that spelling", []string{r.word}, respelled)
		}
	}
	r.Notef("Clang has %s, but flang does not", o.Spelling)
	return true
}

// Hint explains an input that is Fortran to other compilers, and that flang hands to the linker.
func Hint(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	if a.IsInput() && slices.Contains([]string{".f77", ".ftn", ".f18", ".cuf"}, strings.ToLower(path.Ext(a.Value()))) {
		language := sourceType(c.Release).String()
		d.Notef("flang's driver does not know this suffix; put -x %s before the file", language).
			Offer(a.Replacement("-x", language, a.Value(), "-x", "none"))
	}
}

// refuseTripleLists refuses the one form of --offload= that is Clang's, and not offdrv's.
func refuseTripleLists(r args.Reading) {
	isNoTriple := func(value string) bool {
		return strings.Count(value, "-") < 2 || strings.Contains(value, "-gfx") || strings.Contains(value, "-sm_") ||
			!options.Knows(r.Release, options.Triple(value))
	}
	for a := range r.Globals.All("--offload=") {
		if len(a.Values) > 0 && !slices.ContainsFunc(a.Values, isNoTriple) {
			refusal{Diagnostic: r.ErrorAt(a, "unknown argument: '%s'", a)}.
				replace("only Clang names triples that way", a.Words, "-fopenmp-targets="+strings.Join(a.Values, ","))
		}
	}
}

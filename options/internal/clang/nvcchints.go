package clang

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/lowering"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/translate"
)

// isNVCCFlag reports whether an argument is an option of nvcc's that means nothing, or something else, to Clang.
func isNVCCFlag(a *options.Arg) bool {
	flag, _, _ := strings.Cut(a.Words[0], "=")
	name, _ := nvcc.Spelled(flag)
	isLibrary := a.Is("-l") && name != "-lineinfo" // -lto and -link may well name libraries
	clangHasIt := isLibrary || a.Known() && strings.TrimSuffix(a.Spelling(), "=") == flag
	return name != "" && !a.IsInput() && (!clangHasIt || name == "-arch" || name == "-G")
}

// hintNVCC translates a flag that was carried over from nvcc.
func hintNVCC(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	flag, _, _ := strings.Cut(a.Words[0], "=")
	name, count := nvcc.Spelled(a.Words[0])
	words := a.Words
	if next := a.Index + 1; len(words) < count && next < len(c.Args) {
		words = append(slices.Clone(words), c.Args[next].Words...)
	}
	var lost diag.Log
	clang, ok := translateFlag(c, name, words[:min(count, len(words))], &lost)
	switch {
	case !ok:
		d.Notef("%s is a flag of nvcc; 'offdrv lower --to=clang nvcc ...' translates a whole command", flag)
		return
	case len(clang) > 0:
		d.Notef("%s is a flag of nvcc; with Clang write %s", flag, diag.Shell(clang...))
	case len(lost.All()) > 0:
		d.Notef("%s is a flag of nvcc, and Clang has none for it", flag)
	default:
		d.Notef("%s is a flag of nvcc, and Clang needs none for it", flag)
	}
	for _, loss := range lost.All() {
		d.Notef("%s", loss.Message)
	}
	dropsArchs := len(clang) == 0 && slices.Contains([]string{"-arch", "-code", "-gencode"}, name)
	if a.Scope == nil && !lost.Failed() && !dropsArchs && !namesAMDTriple(c) {
		d.Offer(diag.Fix{Remove: words, Add: slices.Concat(clang, words[min(count, len(words)):])})
	}
}

func translateFlag(c *options.Command, name string, words []string, lost *diag.Log) ([]string, bool) {
	value := words[len(words)-1]
	if len(words) == 1 {
		_, value, _ = strings.Cut(value, "=")
	}
	switch name {
	case "-optf", "-odir": // these mean something only with the rest of the command
		return nil, false
	case "-code": // nvcc refuses it without an -arch
		if codes := hint.ListFields(value); len(codes) > 0 {
			_, number, _ := strings.Cut(codes[0], "_")
			words = []string{"-code=" + value, "-arch=compute_" + number}
		}
	}
	in := translate.Setting{HIP: compilesHIP(c), Links: lowering.Links(c)}
	return translate.Option(words, translate.Clang{Release: c.Release, WriteRequest: WriteRequest}, in, lost)
}

// compilesHIP goes by the words, since a refused command has no model yet.
func compilesHIP(c *options.Command) bool {
	return c.Invocation.Kind == options.HIPCC || slices.ContainsFunc(c.Args, func(a *options.Arg) bool {
		return a.Is("--hip-link") || a.Is("-x") && a.Value() == "hip" || a.IsInput() && path.Ext(a.Value()) == ".hip"
	})
}

// namesAMDTriple reports whether NVIDIA's archs would go to a triple that refuses them.
func namesAMDTriple(c *options.Command) bool {
	return options.Triple(c.Globals.Last("--offload-targets=").Value()).IsAMDGPU()
}

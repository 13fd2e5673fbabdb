package archlist

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// These settings hold nvcc's own flags, or their values, so nvcc's reader and writer do the work.
var (
	nvccFlags = grammar{read: readNVCCFlags, write: writeNVCCFlags}
	cupy      = grammar{read: readCuPy, write: writeCuPy}
)

func readNVCCFlags(r *reader, value string) {
	words, err := cmdline.Split(value)
	if err != nil {
		r.refuse("%v", err)
		return
	}
	readNVCCWords(r, words)
}

// readNVCCWords reads flags as the toolkit's nvcc does, or else as that of another toolkit which takes them.
func readNVCCWords(r *reader, words []string) {
	c := r.ask(r.toolkits(), slices.Concat([]string{"nvcc", "-c", "k.cu"}, words)...)
	if c == nil {
		return
	}
	for _, a := range c.Args[2:] {
		if !a.Is("-arch", "-code", "-gencode") {
			r.others = append(r.others, diag.Shell(a.Words...))
		}
	}
	switch arch := c.Globals.Last("-arch"); {
	case !c.Globals.Has("-arch", "-gencode"):
		r.Unknown = "it names no arch, so the build's own flags decide; ask about the build folder"
	case arch.Value() == "native" && len(r.native("'native'")) == 0:
	case strings.HasPrefix(arch.Value(), "all") && r.CUDA != 0 && r.CUDA < gpu.Toolkits()[0].Version:
		r.Unknown = "offdrv does not know what '" + arch.Value() + "' stands for in CUDA " + r.CUDA.String()
	case strings.HasPrefix(arch.Value(), "all") && r.CUDA == 0:
		r.warn("'%s' depends on the toolkit, and %s is only assumed", arch.Value(), c.Release.Title()).Notef("name yours, as in --cuda-version=12.8")
		fallthrough
	default:
		r.Request = cmdline.Request(c)
		r.Archs = slices.DeleteFunc(r.Archs, func(a options.Arch) bool { return r.mayBeNewArch(number(a.ID)) })
	}
}

// gencodes returns nvcc's flags for a request. Any toolkit will do, so it has no gaps.
func gencodes(r options.Request) []string {
	return cmdline.Flags(r, options.Style{Release: release.NVCC.Newest()}).Archs
}

func writeNVCCFlags(r options.Request, _ *options.Gaps) string { return strings.Join(gencodes(r), " ") }

func readCuPy(r *reader, value string) {
	switch value {
	case "":
		r.Unknown = "an empty value stands for the full list of your release of CuPy; name the archs"
	case "current":
		r.Request = options.RequestOf(options.MachineCode, r.native("'current'")...)
	default:
		var words []string
		for _, item := range nonEmpty(strings.Split(value, ";")) {
			words = append(words, "--generate-code="+item)
		}
		readNVCCWords(r, words)
	}
}

func writeCuPy(r options.Request, _ *options.Gaps) string {
	var values []string
	for flag := range slices.Chunk(gencodes(r), 2) {
		values = append(values, flag[1])
	}
	return strings.Join(values, ";")
}

// candle is the grammar of the build scripts of Rust's candle, which use the crate cudaforge.
var candle = grammar{read: readCandle, write: writeCandle}

// firstWithSuffix is the compute capability from which cudaforge adds a suffix itself.
const firstWithSuffix = 90

// withSuffix returns the arch that cudaforge builds when it is given an ID.
func withSuffix(id gpu.ID) gpu.ID {
	if exact := gpu.Lookup(id.Processor.Name + "a"); exact != nil && id.Processor.Capability >= firstWithSuffix {
		id.Processor = exact
	}
	return id
}

func readCandle(r *reader, value string) {
	digits := strings.TrimPrefix(value, "sm_")
	switch {
	case value == "":
		for _, id := range r.native("an empty value") {
			r.Request = options.RequestOf(options.MachineCode, withSuffix(id))
			return
		}
	case !isNumber(digits, "af"):
		r.refuse("candle's build refuses '%s'", value).Notef("it takes one number without a dot, such as 86")
	default:
		if id, ok := r.nvidia(digits, value); ok {
			r.Add(options.Arch{ID: withSuffix(id)})
			if withSuffix(id) != id {
				r.warn("cudaforge adds a suffix from %d on, so this is read as %s, which runs on that GPU only", firstWithSuffix, withSuffix(id))
			}
		}
	}
}

func writeCandle(r options.Request, gaps *options.Gaps) string {
	const who = "CUDA_COMPUTE_CAP"
	r = firstOnly(gaps.Plain(r, who), gaps, who)
	code := r.Archs[0].As(options.MachineCode)
	if ptx := code.As(options.PTX); r.Has(ptx) {
		gaps.Addf(options.Missing, ptx, "%s cannot ask for PTX", who)
	}
	if built := withSuffix(code.ID); built != code.ID {
		gaps.Addf(options.Replaced, code, "cudaforge adds a suffix, and builds %s", built)
	}
	if code.ID.Processor.Variant != gpu.Baseline {
		return code.Name()
	}
	return number(code.ID)
}

package archlist

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

var cmakeCUDA = grammar{read: readCMakeCUDA, write: writeCMakeCUDA, plainHasPTX: true}

// IsCMakeFalse reports whether CMake's if() takes a variable with this value for false.
func IsCMakeFalse(value string) bool {
	return slices.Contains([]string{"", "0", "OFF", "NO", "N", "FALSE", "IGNORE"}, strings.ToUpper(value)) ||
		value == "NOTFOUND" || strings.HasSuffix(value, "-NOTFOUND")
}

func readCMakeCUDA(r *reader, value string) {
	switch {
	case value == "" && r.setting.define:
		r.refuse("CMake refuses an empty value").Notef("name the archs, as in %s", r.setting.Assign("80;90"))
	case IsCMakeFalse(value):
		r.Unknown = "with this value CMake adds no arch, so the project's own flags or the compiler's default decide; ask about the build folder"
	case value == "native":
		r.Request = options.RequestOf(options.MachineCode, r.native("'native'")...)
	case (value == "all" || value == "all-major") && r.ClangForCUDA:
		r.Unknown = "for Clang, CMake expands '" + value + "' from a table of its own; ask about the build folder"
	case value == "all" || value == "all-major":
		readNVCCWords(r, []string{"-arch=" + value})
	case strings.HasPrefix(value, ";"):
		r.refuse("CMake refuses a list that starts with ';'")
	default:
		for item := range strings.SplitSeq(value, ";") {
			if item != "" {
				readCMakeItem(r, item)
			}
		}
		if r.ClangForCUDA && !r.refused {
			throughClang(r)
		}
	}
}

func readCMakeItem(r *reader, item string) {
	digits, kind, hasKind := strings.Cut(item, "-")
	if !isNumber(digits, "af") || hasKind && kind != "real" && kind != "virtual" {
		r.refuse("CMake refuses '%s'", item).
			Notef("it takes numbers without dots, each with an optional -real or -virtual, separated by ';'; all, all-major and native stand alone")
		return
	}
	id, ok := r.nvidia(digits, item)
	if ok && kind != "virtual" {
		r.Add(options.Arch{ID: id})
	}
	if ok && kind != "real" {
		r.Add(options.Arch{ID: id, Form: options.PTX})
	}
}

// throughClang changes the request to what Clang builds of CMake's flags. Those
// name every arch, and turn PTX off for -real, but never turn it on.
func throughClang(r *reader) {
	asked, words := r.Request, slices.Concat([]string{"clang++", "-c", "k.cu"}, r.Flags)
	r.tookFlags = true
	for _, id := range asked.IDs() {
		words = append(words, "--cuda-gpu-arch="+id.String())
		if !asked.Has(options.Arch{ID: id, Form: options.PTX}) {
			words = append(words, "--no-cuda-include-ptx="+id.String())
		}
	}
	c := r.ask(r.clangs()[:1], words...)
	if c == nil {
		return
	}
	r.Request = cmdline.Request(c)
	if slices.ContainsFunc(asked.Archs, func(a options.Arch) bool { return !r.Has(a) }) {
		variable := "CMAKE_CUDA_FLAGS"
		if r.setting.Name == Kokkos {
			variable = "CMAKE_CXX_FLAGS"
		}
		r.warn("%s embeds no PTX, since CMake never asks it to", c.Release.Title()).Notef("add --cuda-include-ptx=all to %s", variable)
	}
	if slices.ContainsFunc(asked.IDs(), func(id gpu.ID) bool { return !asked.Has(options.Arch{ID: id}) }) {
		r.warn("Clang builds machine code for a -virtual arch too")
	}
}

// addFlags changes the request to what the compiler builds of the toolchain's flags and the list together.
func (r *reader) addFlags(value string) {
	if r.tookFlags {
		return
	}
	both := &reader{Reading: Reading{setting: r.setting}, Toolchain: r.Toolchain, log: new(diag.Log)}
	switch {
	case value == "native" || strings.HasPrefix(value, "all"):
		both.refused = true // these become an -arch, which may replace one of the flags
	case r.Archs[0].Vendor() == gpu.NVIDIA:
		readNVCCWords(both, slices.Concat(r.Flags, gencodes(r.Request)))
	default:
		words := slices.Concat([]string{"clang++", "-c", "k.hip"}, r.Flags, []string{"--offload-arch=" + strings.Join(spell.Names(r.IDs()), ",")})
		if c := both.ask(r.clangs(), words...); c != nil {
			both.Request = cmdline.Request(c)
		}
	}
	r.Add(both.Archs...)
	if r.Unknown = both.Unknown; both.refused {
		r.Unknown = "the compiler also gets " + diag.Shell(r.Flags...) + ", and may refuse that or build other archs; ask about the build folder"
	}
}

func writeCMakeCUDA(r options.Request, gaps *options.Gaps) string {
	const who = "CMake's list"
	return strings.Join(marks{code: "%s-real", ptx: "%s-virtual", both: "%s"}.items(gaps.Plain(r, who), gaps, who, number), ";")
}

var (
	cmakeHIP   = grammar{read: readCMakeHIP, write: writeTargetIDs}
	gpuTargets = grammar{read: readGPUTargets, write: writeTargetIDs}
)

func readCMakeHIP(r *reader, value string) {
	switch {
	case value == "":
		r.refuse("CMake refuses an empty value").Notef("name the archs, as in %s", r.setting.Assign("gfx90a;gfx942"))
	case IsCMakeFalse(value):
		r.Unknown = "with this value CMake adds no arch, so the project's own flags or the compiler's default decide; ask about the build folder"
	default:
		readTargetIDs(r, nonEmpty(strings.Split(value, ";")))
	}
}

func readGPUTargets(r *reader, value string) {
	switch {
	case value == "":
		r.Request = options.RequestOf(options.MachineCode, r.native("an empty value")...)
	case value == "all":
		r.Unknown = "'all' is a list that some libraries define for themselves; ask about the build folder"
	default:
		readTargetIDs(r, nonEmpty(strings.Split(value, ";")))
	}
}

func nonEmpty(items []string) []string {
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// readTargetIDs reads items that each go unchecked into one --offload-arch= of a HIP compile.
func readTargetIDs(r *reader, items []string) {
	words := []string{"clang++", "-c", "k.hip"}
	for _, item := range items {
		// Clang takes a list with commas in one flag.
		for name := range strings.SplitSeq(item, ",") {
			checkTargetID(r, name)
		}
		words = append(words, "--offload-arch="+item)
	}
	if len(items) == 0 {
		r.refuse("the list names no arch")
	}
	if r.refused || r.Unknown != "" {
		return
	}
	if c := r.ask(r.clangs(), words...); c != nil {
		// Clang sorts its targets, and a changed value should keep the user's order.
		r.Request = cmdline.Request(c)
		written := strings.Join(items, ",")
		slices.SortStableFunc(r.Archs, func(a, b options.Arch) int {
			return strings.Index(written, a.ID.Processor.Name) - strings.Index(written, b.ID.Processor.Name)
		})
	}
}

// checkTargetID refuses what no Clang takes, with a better reason than Clang's.
func checkTargetID(r *reader, name string) {
	switch id, err := gpu.ParseID(name); {
	case name == "":
	case name == "native":
		r.native("'native'")
	case isROCmFamily(name):
		r.refuse("'%s' names a family of ROCm's packages, and is not a compiler target", name)
	case err == nil && id.Processor.Vendor != gpu.AMD || isNumber(name, "af") && len(name) == len("80"):
		r.refuse("'%s' is not one of AMD's GPUs", name).Notef("CMake takes NVIDIA's numbers for HIP only with CMAKE_HIP_PLATFORM=nvidia")
	case id.Processor == nil:
		r.refuse("Clang refuses '%s', which is not a target ID", name).Notef("'offdrv gpus amd' lists the archs")
	case err != nil:
		r.refuse("Clang refuses '%s': %v", name, err)
	case r.Clang != nil && !r.Clang.Has(id.Releases()):
		r.refuse("%s %s", id, id.Releases().Availability(r.Clang))
	}
}

// isROCmFamily reports whether a name is such as gfx94X-dcgpu or gfx110X-all.
func isROCmFamily(name string) bool {
	pattern, group, _ := strings.Cut(name, "-")
	return strings.HasPrefix(pattern, "gfx") && (strings.HasSuffix(pattern, "X") || slices.Contains([]string{"all", "dcgpu", "dgpu", "igpu"}, group))
}

func writeTargetIDs(r options.Request, _ *options.Gaps) string {
	return strings.Join(spell.Names(r.IDs()), ";")
}

package archlist

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// PyTorch has two readers of TORCH_CUDA_ARCH_LIST. Python code reads it when an extension is
// built, and CMake code when PyTorch itself is, or a project that calls find_package(Torch).
// Most people build extensions, so that reader gives the answer and the other a remark,
// unless the list is given to CMake.

var (
	torchCUDA  = grammar{read: readTorchCUDA, write: writeTorchCUDA}
	torchCMake = grammar{read: readTorchCMake, write: writeTorchCUDA}
	torchROCm  = grammar{read: readTorchROCm, write: writeTargetIDs}
)

// pythonNumbers are the only numbers that the Python reader takes.
const pythonNumbers = "3.5 3.7 5.0 5.2 5.3 6.0 6.1 6.2 7.0 7.2 7.5 8.0 8.6 8.7 8.9 " +
	"9.0 9.0a 10.0 10.0a 10.3 10.3a 10.7 10.7a 11.0 11.0a 12.0 12.0a 12.1 12.1a"

func isPythonNumber(text string) bool { return slices.Contains(strings.Fields(pythonNumbers), text) }

// A torchName is a generation of GPUs, with the items that each reader makes of it.
type torchName struct{ name, python, cmake, cmakeWithPTX string }

var torchNames = [...]torchName{
	{"Kepler", "3.5+PTX", "3.5", "3.5+PTX"},
	{"Kepler+Tesla", "3.7", "3.7", "3.7+PTX"},
	{"Maxwell", "5.0 5.2+PTX", "5.0 5.2", "5.0 5.2+PTX"},
	{"Maxwell+Tegra", "5.3", "5.3", "5.3+PTX"},
	{"Pascal", "6.0 6.1+PTX", "6.0 6.1", "6.0 6.1+PTX"},
	{"Volta", "7.0+PTX", "7.0", "7.0+PTX"},
	{"Volta+Tegra", "7.2", "7.2", "7.2+PTX"},
	{"Turing", "7.5+PTX", "7.5", "7.5+PTX"},
	{"Ampere", "8.0 8.6+PTX", "8.0 8.6", "8.0+PTX 8.6+PTX"},
	{"Ampere+Tegra", "8.7", "8.7", "8.7+PTX"},
	{"Ada", "8.9+PTX", "8.9", "8.9+PTX"},
	{"Hopper", "9.0+PTX", "9.0", "9.0+PTX"},
	{"Blackwell", "10.0 10.3 12.0 12.1+PTX", "10.0 12.0", "10.0+PTX 12.0+PTX"},
	{"Blackwell+Tegra", "11.0", "10.1", "10.1+PTX"},
	{"Rubin", "10.7+PTX", "10.7", "10.7+PTX"},
}

func torchNamed(name string) *torchName {
	if i := slices.IndexFunc(torchNames[:], func(n torchName) bool { return n.name == name }); i >= 0 {
		return &torchNames[i]
	}
	return nil
}

const otherTorchReader = "PyTorch's own build and find_package(Torch) read it with CMake"

func readTorchCUDA(r *reader, value string) {
	switch value {
	case "", "native":
		readTorchNative(r, value)
		return
	case "Auto", "All", "Common":
		r.refuse("PyTorch's extension builder refuses '%s'", value).Notef("%s, which takes it; name the archs to suit both", otherTorchReader)
		return
	}
	for item := range strings.SplitSeq(strings.ReplaceAll(value, " ", ";"), ";") {
		readPythonItem(r, item, value)
	}
	if other, ok := readAsTorchCMake(value); ok && !r.refused && !sameArchs(r.Request, other) {
		r.warn("PyTorch's two readers differ; this is what an extension gets").
			Notef("%s, and build %s", otherTorchReader, spell.Join(other.Archs)).
			Notef("both read numbers alike: %s", r.setting.Assign(writeTorchCUDA(r.Request, new(options.Gaps))))
	}
}

func readTorchNative(r *reader, value string) {
	word := "'native'"
	if value == "" {
		word = "an empty value"
	} else {
		r.warn("only PyTorch's extension builder takes 'native'").Notef("%s, whose word for it is Auto", otherTorchReader)
	}
	ids := r.native(word)
	// PyTorch sorts them as text, and gives PTX to the last.
	slices.SortFunc(ids, func(a, b gpu.ID) int { return strings.Compare(dotted(a), dotted(b)) })
	r.Request = options.RequestOf(options.MachineCode, ids...)
	if len(ids) > 0 {
		r.Add(withPTX(ids[len(ids)-1])...)
	}
}

func readPythonItem(r *reader, item, value string) {
	if isNewTorchItem(r, item) {
		return
	}
	// A name is replaced as text, so +PTX after one that has PTX is an error.
	expanded := item
	name := strings.TrimSuffix(item, "+PTX")
	if n := torchNamed(name); n != nil {
		expanded = n.python + item[len(name):]
	}
	for part := range strings.SplitSeq(expanded, " ") {
		if !isPythonNumber(strings.TrimSuffix(part, "+PTX")) {
			refusePythonItem(r, item, value)
			return
		}
		archs, ok := torchItem(part)
		if !ok {
			r.nvidia("", item)
		}
		r.Add(archs...)
	}
}

func isNewTorchItem(r *reader, item string) bool {
	digits, ok := undot(strings.TrimSuffix(item, "+PTX"), "af")
	return ok && r.mayBeNewArch(digits)
}

func readTorchCMake(r *reader, value string) {
	if slices.Contains([]string{"", "Auto", "All", "Common"}, value) {
		r.Unknown = "with this value PyTorch's CMake code chooses the archs, by the build machine and the toolkit; name them"
		return
	}
	for _, item := range torchCMakeItems(value) {
		if archs, ok := readAsTorchCMake(item); ok {
			r.Add(archs.Archs...)
		} else if !isNewTorchItem(r, item) {
			r.refuse("PyTorch's CMake code or nvcc refuses '%s'", item).Notef("it takes numbers such as 8.6, each with an optional +PTX, separated by ';' or spaces")
		}
	}
	if len(r.Archs) == 0 && r.Unknown == "" {
		r.refuse("the list names no arch")
	}
}

func torchCMakeItems(value string) []string {
	return strings.FieldsFunc(value, func(c rune) bool { return c == ';' || c == ' ' || c == '\t' })
}

func refusePythonItem(r *reader, item, value string) {
	other, cmakeTakesIt := readAsTorchCMake(value)
	switch {
	case cmakeTakesIt && item == "":
		r.refuse("PyTorch's extension builder refuses an empty item").Notef("%s, which ignores it", otherTorchReader)
	case cmakeTakesIt:
		r.refuse("PyTorch's extension builder refuses '%s'", item).Notef("%s, which takes this list and builds %s", otherTorchReader, spell.Join(other.Archs))
	case item == "":
		r.refuse("PyTorch refuses an empty item")
	default:
		r.refuse("PyTorch refuses '%s'", item).Notef("it takes known numbers such as 8.6, each with an optional +PTX, separated by ';' or one space")
	}
}

// torchItem reads "8.6", "8.6+PTX" or "8.6(8.0)".
func torchItem(item string) ([]options.Arch, bool) {
	item, hasPTX := strings.CutSuffix(item, "+PTX")
	item, from, hasFrom := strings.Cut(item, "(")
	digits, ok := undot(item, "af")
	code := options.Arch{ID: gpu.ID{Processor: gpu.Lookup("sm_" + digits)}}
	if !ok || code.ID.Processor == nil {
		return nil, false
	}
	archs := []options.Arch{code}
	if hasPTX {
		archs = withPTX(code.ID)
	}
	if hasFrom {
		from, closed := strings.CutSuffix(from, ")")
		digits, ok = undot(from, "")
		archs[0].From = gpu.Lookup("sm_" + digits)
		if !ok || !closed || archs[0].From == nil {
			return nil, false
		}
		if hasPTX {
			archs = append(archs, archs[0].Virtual())
		}
	}
	return archs, true
}

// readAsTorchCMake reads a list as PyTorch's CMake code does, and reports whether that and nvcc take it.
func readAsTorchCMake(value string) (r options.Request, ok bool) {
	for _, item := range torchCMakeItems(value) {
		name, hasPTX := strings.CutSuffix(item, "+PTX")
		if n := torchNamed(name); n != nil && hasPTX {
			item = n.cmakeWithPTX
		} else if n != nil {
			item = n.cmake
		}
		for part := range strings.SplitSeq(item, " ") {
			archs, ok := torchItem(part)
			if !ok {
				return r, false
			}
			r.Add(archs...)
		}
	}
	return r, len(r.Archs) > 0
}

func sameArchs(a, b options.Request) bool {
	return len(a.Archs) == len(b.Archs) && !slices.ContainsFunc(a.Archs, func(arch options.Arch) bool { return !b.Has(arch) })
}

// writeTorchCUDA writes only what both readers take, and read alike.
func writeTorchCUDA(r options.Request, gaps *options.Gaps) string {
	const who = "PyTorch's list"
	r = withoutFamilies(r, gaps, who)
	r.Archs = slices.DeleteFunc(r.Archs, func(a options.Arch) bool {
		refused := !isPythonNumber(dotted(a.ID))
		if refused {
			gaps.Addf(options.Missing, a, "PyTorch's extension builder refuses %s", dotted(a.ID))
		}
		return refused
	})
	return strings.Join(marks{code: "%s", both: "%s+PTX"}.items(r, gaps, who, dotted), ";")
}

func readTorchROCm(r *reader, value string) {
	if value != "" {
		readTargetIDs(r, strings.Split(strings.ReplaceAll(value, " ", ";"), ";"))
		return
	}
	for _, id := range r.native("an empty value") {
		r.Add(options.Arch{ID: gpu.ID{Processor: id.Processor}})
	}
}

// IsTorchName reports whether an item is one of PyTorch's names for a generation of GPUs, such as Ampere or Ada+PTX.
func IsTorchName(item string) bool { return torchNamed(strings.TrimSuffix(item, "+PTX")) != nil }

package archlist

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// An answer is one line of a file that internal/record wrote.
type answer struct {
	Value, RefusedBy string
	Flags            []string
}

func recorded(t testing.TB, name string) (answers []answer) {
	data, err := os.ReadFile("testdata/recorded-" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range slices.Collect(strings.Lines(string(data)))[1:] {
		var a answer
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			t.Fatal(err)
		}
		answers = append(answers, a)
	}
	if len(answers) < 100 {
		t.Fatalf("%s has only %d answers", name, len(answers))
	}
	return answers
}

// codes returns each code of the recorded flags as "VIRTUAL CODE", sorted. It does not use offdrv's reader of nvcc's flags.
func (a answer) codes() (codes []string) {
	for _, flag := range a.Flags {
		if m := regexp.MustCompile(`arch=(\w+),code=\[?([\w,]+)`).FindStringSubmatch(flag); m != nil {
			for code := range strings.SplitSeq(m[2], ",") {
				codes = append(codes, m[1]+" "+code)
			}
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

func codesOf(r options.Request) (codes []string) {
	for _, a := range r.Archs {
		codes = append(codes, a.Virtual().Name()+" "+a.Name())
	}
	slices.Sort(codes)
	return codes
}

func TestCMakeAsRecorded(t *testing.T) {
	const toolkit = 1302 // that of the recording
	for _, a := range recorded(t, "cmake") {
		var log diag.Log
		r := Lookup("CMAKE_CUDA_ARCHITECTURES").Read(a.Value, Toolchain{CUDA: toolkit}, &log)
		refused := log.Failed() || slices.ContainsFunc(r.IDs(), func(id gpu.ID) bool { return !id.Processor.InToolkit(toolkit) })
		switch {
		case refused != (a.RefusedBy != "") || a.RefusedBy == "cmake" && !log.Failed():
			t.Errorf("%q: refused is %v, and the recording has refusedBy %q", a.Value, refused, a.RefusedBy)
		case refused:
		case len(a.Flags) == 1 && strings.HasPrefix(a.Flags[0], "-arch="):
			if flag := Lookup("NVCC_GENCODE").Read(a.Flags[0], Toolchain{CUDA: toolkit}, &log); len(r.Archs) == 0 || !sameArchs(r.Request, flag.Request) {
				t.Errorf("%q: got %v, want what %s builds", a.Value, r.Archs, a.Flags[0])
			}
		case !slices.Equal(codesOf(r.Request), a.codes()) || (len(a.Flags) == 0) != (r.Unknown != ""):
			t.Errorf("%q: got %q (%s), want %q", a.Value, codesOf(r.Request), r.Unknown, a.codes())
		}
	}
}

func TestTorchPythonAsRecorded(t *testing.T) {
	for _, a := range recorded(t, "torch-python") {
		var log diag.Log
		r := Lookup("TORCH_CUDA_ARCH_LIST").Read(a.Value, Toolchain{}, &log)
		if log.Failed() != (a.RefusedBy != "") || !slices.Equal(codesOf(r.Request), a.codes()) {
			t.Errorf("%q: got %q, refused %v; want %q, refusedBy %q", a.Value, codesOf(r.Request), log.Failed(), a.codes(), a.RefusedBy)
		}
	}
}

func TestTorchCMakeAsRecorded(t *testing.T) {
	for _, a := range recorded(t, "torch-cmake") {
		// This reader leaves it to nvcc to refuse a number that is no arch.
		noArch := slices.ContainsFunc(a.codes(), func(code string) bool { return gpu.Lookup("sm"+code[strings.LastIndex(code, "_"):]) == nil })
		r, ok := readAsTorchCMake(a.Value)
		if ok != (a.RefusedBy == "" && !noArch) || ok && !slices.Equal(codesOf(r), a.codes()) {
			t.Errorf("%q: got %q, accepted %v; want %q, refusedBy %q", a.Value, codesOf(r), ok, a.codes(), a.RefusedBy)
		}
	}
}

func TestSaysWhereTorchsReadersDiffer(t *testing.T) {
	byCMake := recorded(t, "torch-cmake")
	for i, a := range recorded(t, "torch-python") {
		var log diag.Log
		Lookup("TORCH_CUDA_ARCH_LIST").Read(a.Value, Toolchain{}, &log)
		if a.RefusedBy == "" && slices.Equal(a.codes(), byCMake[i].codes()) != (len(log.All()) == 0) {
			t.Errorf("%q: the readers give %q and %q, and there are %d warnings", a.Value, a.codes(), byCMake[i].codes(), len(log.All()))
		}
	}
}

package makefiles

import (
	"strings"
	"testing"
)

const (
	sampleFlags = "# CUDA_FLAGS = old\r\nCUDA_DEFINES = -DA=\\#1\r\nCUDA_FLAGS = -arch$(EQUALS)sm_80\r\n"
	sampleRules = "EQUALS = =\n\nk.dir/a\\ b.cu.o: /src/pch.cu\nk.dir/a\\ b.cu.o: /src/a\\ b.cu\nk.dir/a\\ b.cu.o: k.dir/flags.make\n" +
		"\t@nvcc $(CUDA_DEFINES) -DB=\\$$5 $(CUDA_FLAGS) -c \"/src/a b.cu\"\n"
)

func TestCompiles(t *testing.T) {
	entries := compiles("/b", sampleFlags, sampleRules)
	if len(entries) != 1 {
		t.Fatalf("got %+v", entries)
	}
	e, want := entries[0], `nvcc -DA=#1 -DB=\$5 -arch=sm_80 -c "/src/a b.cu"`
	if *e.Command != want || e.File != "/src/a b.cu" || e.Output != "k.dir/a b.cu.o" || e.Fault != nil {
		t.Errorf("got %+v with %s, want %s", e, *e.Command, want)
	}
}

func TestVariablesThatCannotBeExpanded(t *testing.T) {
	for flags, want := range map[string]string{
		"":                               "does not define $(CUDA_DEFINES)",
		"CUDA_DEFINES = $(CUDA_DEFINES)": "far more text",
	} {
		if e := compiles("/b", flags, sampleRules)[0]; e.Fault == nil || !strings.Contains(e.Fault.Error(), want) {
			t.Errorf("%q: got %v, want %s", flags, e.Fault, want)
		}
	}
}

func FuzzCompiles(f *testing.F) {
	f.Add(sampleFlags, sampleRules)
	f.Fuzz(func(t *testing.T, flags, rules string) {
		for _, e := range compiles("/b", flags, rules) {
			if e.Output == "" || e.Command == nil {
				t.Errorf("an entry lacks its output or command: %+v", e)
			}
		}
	})
}

package docs_test

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/offdrv/offdrv/options/cmdline"
)

// strictSchema compiles a schema so that it also refuses the fields that it does
// not describe. Readers must allow those, but offdrv must not write any.
func strictSchema(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	text := strings.ReplaceAll(read(t, name), `"properties": {`, `"additionalProperties": false, "properties": {`)
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(name)
}

func TestOutputFitsItsSchema(t *testing.T) {
	for name, lines := range map[string][]string{
		"plan": {
			"--offload-arch=gfx906,gfx90a:xnack+ a.hip b.o -lm",
			"--emulate=19 -fgpu-rdc --offload-arch=gfx906 a.hip b.o",
			"-fopenmp --offload=gfx90a,sm_80 a.c",
			"-fsycl -c a.cpp",
			"TORCH_CUDA_ARCH_LIST=Ampere GPU_TARGETS=gfx90a",
			"-fsyntax-only a.cu",
			"-E a.c -lm",
			"--offload-arch=gfx9000 a.hip",
			"--no-such-option",
		},
		"explain":     {"-c a.hip --offload-arch=gfx906,gfx908 -O1 -O2 -Xarch_gfx906 -O3 -lm", "--only=-fsycl -fsycl a.cpp", "hipcc -c a.cpp", "--no-such-option"},
		"check":       {"testdata/compile_commands.json", "--runs-on=a100 testdata/compile_commands.json", "testdata/failed.log", "g++ -c a.cpp"},
		"images":      {builtFiles + "/libcuda-linked.so " + builtFiles + "/hip-lto.o", "no-such-file", "--without=sm_75 " + givenFiles["packages.md"], givenFiles["packages.md"] + "/app/bin/solver"},
		"runs-on":     {"a100,t4 nvcc -arch=sm_80 -c a.cu", "a100 --no-such-option", "a100 -c a.c", "a100,mi250x testdata/compile_commands.json", "h100,b200 " + builtFiles + "/libcuda-mixed.so " + builtFiles + "/hip-lto.o " + builtFiles + "/host.o"},
		"cover":       {"t4,4090,a100", "--to=cmake-amd h100,mi300x,mi355x", "mi250x,h100", "v100 --cuda-version=13.0"},
		"diff-images": {builtFiles + "/libcuda.so " + builtFiles + "/libcuda-mixed.so", builtFiles + "/hip-lto.o GPU_TARGETS=gfx90a"},
		"diff-builds": {"testdata/compile_commands.json testdata/compile_commands.json"},
		"gpus":        {"", "no-such-gpu"},
		"diff": {
			"-O2 -O2 a.c",
			"--emulate=22 --emulate=23 --offload-arch=gfx906 a.hip",
			"--offload-arch=gfx906 --offload-arch=gfx90a a.hip",
			"'-Ia -Ib' -Ib -Ia a.c",
		},
	} {
		schema, verb := strictSchema(t, name+".schema.json"), name
		if strings.HasPrefix(name, "diff-") {
			verb = "diff" // it has a schema for each kind of subject
		}
		for _, line := range lines {
			args, err := cmdline.Split(verb + " --format=json " + line)
			if err != nil {
				t.Fatal(err)
			}
			output, _ := exec.Command("offdrv", args...).Output() // the status may be 1
			value, err := jsonschema.UnmarshalJSON(bytes.NewReader(output))
			if err == nil {
				err = schema.Validate(value)
			}
			if err != nil {
				t.Errorf("%s %s: %v", verb, line, err)
			}
		}
	}
}

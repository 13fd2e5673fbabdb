package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/offdrv/offdrv/options/cmdline"
)

// project checks the variable on every run, as CMake itself does on the first only. So one folder serves all the lists.
const project = `cmake_minimum_required(VERSION 3.24)
project(lists CUDA)
include(Internal/CMakeCUDAArchitecturesValidate)
cmake_cuda_architectures_validate(CUDA)
add_library(k OBJECT k.cu)
`

// askCMake configures a project with each list, and has nvcc judge the flags that come out.
func askCMake(dir string, lists []string) recording {
	check(os.WriteFile(filepath.Join(dir, "CMakeLists.txt"), []byte(project), 0o644))
	check(os.WriteFile(filepath.Join(dir, "k.cu"), nil, 0o644))
	configure := func(value string) *exec.Cmd {
		return exec.Command("cmake", "-GNinja", "-S", dir, "-B", dir, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_CUDA_COMPILER_FORCED=ON", "-DCMAKE_CUDA_ARCHITECTURES="+value)
	}
	output(configure("80"))
	r := recording{Tools: "CMake " + version("cmake") + ", nvcc " + version("nvcc")}
	for _, value := range lists {
		a := answer{Value: value}
		if configure(value).Run() != nil {
			a.RefusedBy = "cmake"
		} else if a.Flags = archFlags(dir); exec.Command("nvcc", append([]string{"--dryrun", "-c", "k.cu"}, a.Flags...)...).Run() != nil {
			a.RefusedBy = "nvcc"
		}
		r.Answers = append(r.Answers, a)
	}
	return r
}

func archFlags(dir string) (flags []string) {
	data, err := os.ReadFile(filepath.Join(dir, "compile_commands.json"))
	check(err)
	var entries []struct{ Command string }
	check(json.Unmarshal(data, &entries))
	words, err := cmdline.Split(entries[0].Command)
	check(err)
	for _, word := range words {
		if strings.HasPrefix(word, "--generate-code") || strings.HasPrefix(word, "-arch") {
			flags = append(flags, word)
		}
	}
	return flags
}

// python takes PyTorch's function out of its file and runs it on each list.
const python = `
import ast, collections, json, os, sys
module = ast.parse(open(sys.argv[1]).read())
module.body = [node for node in module.body if getattr(node, "name", "") == "_get_cuda_arch_flags"]
exec(compile(module, sys.argv[1], "exec"))
answers = []
for value in json.load(sys.stdin):
    os.environ["TORCH_CUDA_ARCH_LIST"] = value
    try:
        answers.append({"value": value, "flags": _get_cuda_arch_flags()})
    except ValueError:
        answers.append({"value": value, "refusedBy": "torch"})
json.dump(answers, sys.stdout)
`

func askTorchPython(prefix string, lists []string) recording {
	input, err := json.Marshal(lists)
	check(err)
	run := exec.Command("python3", "-c", python, find(prefix, "lib/python3*/site-packages/torch/utils/cpp_extension.py"))
	run.Stdin = bytes.NewReader(input)
	r := recording{Tools: filepath.Base(strings.TrimSuffix(find(prefix, "conda-meta/pytorch-*.json"), ".json"))}
	check(json.Unmarshal(output(run), &r.Answers))
	return r
}

const torchScript = `include("$ENV{MODULE}")
cuda_select_nvcc_arch_flags(flags $ENV{LIST})
message(STATUS "${flags}")
`

func askTorchCMake(prefix, dir string, lists []string) recording {
	script := filepath.Join(dir, "torch.cmake")
	check(os.WriteFile(script, []byte(torchScript), 0o644))
	module := find(prefix, "share/cmake/Caffe2/Modules_CUDA_fix/upstream/FindCUDA/select_compute_arch.cmake")
	r := recording{Tools: filepath.Base(strings.TrimSuffix(find(prefix, "conda-meta/libtorch-*.json"), ".json")) + ", CMake " + version("cmake")}
	for _, value := range lists {
		a, run := answer{Value: value}, exec.Command("cmake", "-P", script)
		run.Env = append(os.Environ(), "MODULE="+module, "LIST="+value)
		if text, err := run.Output(); err != nil {
			a.RefusedBy = "torch"
		} else {
			a.Flags = strings.Split(strings.TrimSpace(strings.TrimPrefix(string(text), "-- ")), ";")
		}
		r.Answers = append(r.Answers, a)
	}
	return r
}

func find(prefix, pattern string) string {
	found, _ := filepath.Glob(filepath.Join(prefix, pattern))
	if len(found) == 0 {
		log.Fatalf("there is no %s in '%s'; give the folder of pytorch and libtorch with -torch", pattern, prefix)
	}
	return found[0]
}

func version(program string) string {
	return regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(string(output(exec.Command(program, "--version"))))
}

func output(run *exec.Cmd) []byte {
	run.Stderr = os.Stderr
	text, err := run.Output()
	check(err)
	return text
}

package main

import (
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
)

// The sources are never compiled. Their names and flags need every kind of quoting.
var cudaProject = map[string]string{
	"m.cu": "", "h.cpp": "", "sub/k 1.cu": "",
	"CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
project(p CXX CUDA)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
include_directories(sub)
add_subdirectory(sub)
add_executable(app m.cu h.cpp)
set_source_files_properties(m.cu PROPERTIES COMPILE_DEFINITIONS "A=\"x y\"")
target_link_libraries(app k)
`,
	"sub/CMakeLists.txt": "add_library(k STATIC \"k 1.cu\")\n",
}

func TestRealCMakeFolders(t *testing.T) {
	need(t, "cmake", "ninja", "make", "nvcc", "g++")
	for _, generator := range []string{"Ninja", "Unix Makefiles"} {
		t.Run(generator, func(t *testing.T) {
			t.Parallel()
			b := newShellBuild(t, cudaProject)
			b.run("cmake -B made -G '" + generator + "' -DCMAKE_CUDA_ARCHITECTURES=80-real -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
			// With the database, without it, and after the folder has been moved.
			for _, step := range []string{"ln -s made build", "rm made/compile_commands.json", "rm build && mv made build"} {
				b.run(step)
				audit, err := driver.Check(b.open("build"), driver.CheckOptions{RunsOn: []string{"a100"}})
				if err != nil || audit.Status != report.Yes || audit.Offload != 2 || audit.HostOnly != 1 || audit.Links != 2 || b.runsOn("h100", "build") != report.No {
					t.Errorf("after %s: got %+v, %v", step, audit, err)
				}
			}
		})
	}
}

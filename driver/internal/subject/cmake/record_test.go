package cmake

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
)

func recordOf(files map[string]string) build.Record {
	build := fstest.MapFS{}
	for name, text := range files {
		build[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return ReadRecord(build)
}

// recorded writes the lines that CMake has for a compiler, and more variables by their endings.
func recorded(language, program, id, version string, more ...string) (text string) {
	pairs := append([]string{"COMPILER", program, "COMPILER_ID", id, "COMPILER_VERSION", version}, more...)
	for i := 0; i < len(pairs); i += 2 {
		text += "set(CMAKE_" + language + "_" + pairs[i] + ` "` + pairs[i+1] + "\")\n"
	}
	return text + "if(CMAKE_" + language + "_COMPILER_ABI)\n  set(CMAKE_INTERNAL_PLATFORM_ABI \"ELF\")\nendif()\n"
}

func TestRecord(t *testing.T) {
	const folder = "CMakeFiles/3.25.1/CMake"
	record := recordOf(map[string]string{
		folder + "CCompiler.cmake":       "\ufeff" + strings.ReplaceAll(recorded("C", "/usr/bin/cc", "GNU", "12.2.0"), "\n", "\r\n"),
		folder + "CXXCompiler.cmake":     recorded("CXX", "/usr/bin/ccache", "Clang", "19.1.7", "COMPILER_ARG1", " c++"),
		folder + "CUDACompiler.cmake":    recorded("CUDA", "/cuda/bin/nvcc", "NVIDIA", "12.6.85", "COMPILER_TOOLKIT_VERSION", "12.6.85", "ARCHITECTURES_NATIVE", "86-real;89-real"),
		folder + "HIPCompiler.cmake":     recorded("HIP", "C:/Program Files/AMD/clang++.exe", "Clang", "20.0.0"),
		folder + "FortranCompiler.cmake": recorded("Fortran", "/opt/ftn", "NVHPC", "24.5.0", "ARCHITECTURES_NATIVE", "No CUDA devices found.-real"),
		folder + "ASMCompiler.cmake":     recorded("ASM", "/usr/bin/cc", "GNU", ""),
	})
	for program, want := range map[string]build.Compiler{
		"/usr/bin/cc":                      {Release: "gcc-12"},
		"c++":                              {Release: "clang-19"},
		"/cuda/bin/nvcc":                   {Release: "nvcc-12.6", Native: "sm_86,sm_89"},
		`c:\Program Files\AMD\clang++.exe`: {Release: "clang-20"},
		`C:\PROGRA~1\AMD\CLANG_~1.EXE`:     {Release: "clang-20"},
		"/opt/ftn":                         {Release: "nvhpc-24"},
		"/opt/other/cc":                    {},
	} {
		if got, _ := record.Lookup(program); got != want {
			t.Errorf("%s: got %+v, want %+v", program, got, want)
		}
	}
}

func TestRecordOfSeveralCMakes(t *testing.T) {
	files := map[string]string{
		"CMakeFiles/3.9.0/CMakeCCompiler.cmake":  recorded("C", "/usr/bin/cc", "GNU", "12.2.0"),
		"CMakeFiles/3.28.3/CMakeCCompiler.cmake": recorded("C", "/usr/bin/cc", "GNU", "14.1.0"),
	}
	if got := recordOf(files)["/usr/bin/cc"].Release; got != "gcc-14" {
		t.Errorf("with no cache: got %s, want the later CMake's gcc-14", got)
	}
	files["CMakeCache.txt"] = "CMAKE_CACHE_MAJOR_VERSION:INTERNAL=3\nCMAKE_CACHE_MINOR_VERSION:INTERNAL=9\nCMAKE_CACHE_PATCH_VERSION:INTERNAL=0\n"
	if got := recordOf(files)["/usr/bin/cc"].Release; got != "gcc-12" {
		t.Errorf("got %s, want gcc-12, which the cache's CMake recorded", got)
	}
}

package builddir

import (
	"maps"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
)

func folderOf(directory string, texts map[string]string) *Folder {
	files := fstest.MapFS{}
	for name, text := range texts {
		files["b/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return At("b", input.Config{Settings: options.Settings{Files: files}}, directory)
}

func TestMovedFolderFindsItsFiles(t *testing.T) {
	for _, c := range []struct{ directory, name, text, root string }{
		{"", "CMakeCache.txt", "CMAKE_CACHEFILE_DIR:INTERNAL=/old/b\r\n", "/old/b"},
		{"", "CMakeCache.txt", "CMAKE_CACHEFILE_DIR:INTERNAL=C:/old/b\n", "C:/old/b"},
		{"", "meson-info/meson-info.json", `{"directories": {"build": "/old/b"}}`, "/old/b"},
		{"/old/b/sub", "sub/CMakeFiles/k.dir/link.txt", "", "/old/b"},
	} {
		f := folderOf(c.directory, map[string]string{c.name: c.text, "k.rsp": "-O2"})
		if text, err := input.ReadText(f.Files, c.root+"/k.rsp"); f.Root != c.root || text != "-O2" {
			t.Errorf("%s: the root is %s, and reading gives %q, %v", c.name, f.Root, text, err)
		}
	}
}

func TestArchVariables(t *testing.T) {
	f := folderOf("", map[string]string{"CMakeCache.txt": "//GPU_TARGETS=no\nCMAKE_CUDA_ARCHITECTURES:STRING=80;90\nAMDGPU_TARGETS:STRING=\nCMAKE_AR:FILEPATH=ar\n"})
	if want := map[string]string{"CMAKE_CUDA_ARCHITECTURES": "80;90"}; !maps.Equal(f.cmake.Archs, want) {
		t.Errorf("got %v, want %v", f.cmake.Archs, want)
	}
}

func FuzzRecords(f *testing.F) {
	f.Add("CMakeCache.txt", "CMAKE_CACHEFILE_DIR:INTERNAL=/b\n")
	f.Add("CMakeFiles/4.1.0/CMakeCUDACompiler.cmake", "set(CMAKE_CUDA_COMPILER \"nvcc\")\nset(CMAKE_CUDA_COMPILER_ID \"NVIDIA\")\nset(CMAKE_CUDA_COMPILER_VERSION \"12.8\")\n")
	f.Add("meson-info/intro-compilers.json", `{"host": {"c": {"id": "gcc", "exelist": ["ccache", "cc"], "version": "12.2.0"}}}`)
	f.Fuzz(func(t *testing.T, name, text string) {
		for program, c := range folderOf("", map[string]string{name: text}).record {
			if c.Release == "" {
				t.Errorf("%q is recorded with no release", program)
			}
		}
	})
}

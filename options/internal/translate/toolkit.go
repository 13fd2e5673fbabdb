package translate

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// A Toolkit is where an nvcc keeps its files. The zero Toolkit leaves it to Clang to find one.
type Toolkit struct {
	Root      string // the value of --cuda-path
	Tools     string // the folder of ptxas and fatbinary, if Clang would not look there
	Headers   string // "" if they are in the system's folder
	Libraries []string

	// Version is 0 if the toolkit is not on this machine. Its layout is then told from the path alone.
	Version     gpu.CUDAVersion
	lacksCURAND bool
}

// FindToolkit returns the toolkit of an nvcc. A name with no folder is looked up in a search path.
func FindToolkit(files fs.FS, nvcc, searchPath string) Toolkit {
	nvcc = strings.ReplaceAll(nvcc, `\`, "/")
	if !strings.Contains(nvcc, "/") {
		folders := filepath.SplitList(searchPath)
		i := slices.IndexFunc(folders, func(folder string) bool { return exists(files, folder, nvcc) })
		if i < 0 {
			return Toolkit{}
		}
		nvcc = path.Join(filepath.ToSlash(folders[i]), nvcc)
	}
	k := layoutOf(files, path.Dir(path.Dir(followLinks(files, nvcc))))
	headers := k.Headers
	if headers == "" {
		headers = "/usr/include"
	}
	k.Version = versionIn(files, headers)
	k.lacksCURAND = k.Version != 0 && !exists(files, headers, curandHeader)
	return k
}

// curandHeader is included by Clang's own headers for CUDA.
const curandHeader = "curand_mtgp32_kernel.h"

// layoutOf returns the toolkit whose nvcc is in the bin folder of a prefix.
func layoutOf(files fs.FS, prefix string) Toolkit {
	if prefix == "/usr" || prefix == "/" || prefix == "/usr/lib/nvidia-cuda-toolkit" {
		// Debian spreads the files over /usr, and has this folder for Clang.
		return Toolkit{Root: "/usr/lib/cuda"}
	}
	k := Toolkit{Root: prefix}
	lib := "lib64"
	switch target := condaTarget(files, prefix); {
	case target != "":
		k.Root, k.Tools, lib = target, path.Join(prefix, "bin"), "lib"
	case spell.IsWindowsPath(prefix):
		lib = "lib/x64"
	case exists(files, prefix, "lib") && !exists(files, prefix, lib):
		lib = "lib"
	}
	k.Headers, k.Libraries = path.Join(k.Root, "include"), []string{path.Join(k.Root, lib)}
	if stubs := path.Join(k.Root, lib, "stubs"); !spell.IsWindowsPath(prefix) && (exists(files, stubs) || !exists(files, prefix)) {
		k.Libraries = slices.Insert(k.Libraries, 0, stubs)
	}
	return k
}

// condaTarget returns the folder that has the headers of a conda environment, or "" for another layout.
// NVIDIA's own has that folder too, but links to its headers from the top.
func condaTarget(files fs.FS, prefix string) string {
	if exists(files, prefix, "include/cuda.h") {
		return ""
	}
	for _, machine := range []string{"x86_64-linux", "sbsa-linux", "ppc64le-linux"} {
		if exists(files, prefix, "targets", machine, "include") {
			return path.Join(prefix, "targets", machine)
		}
	}
	named := slices.ContainsFunc([]string{"conda", "mamba", "miniforge", "/envs/"}, func(sign string) bool { return strings.Contains(prefix, sign) })
	if exists(files, prefix, "conda-meta") || named && !exists(files, prefix) && !spell.IsWindowsPath(prefix) {
		return path.Join(prefix, "targets/x86_64-linux")
	}
	return ""
}

func exists(files fs.FS, parts ...string) bool {
	_, err := fs.Stat(files, path.Join(parts...))
	return err == nil
}

// followLinks returns the nvcc that a link leads to. A link to a launcher such as ccache is not followed.
func followLinks(files fs.FS, nvcc string) string {
	const maxLinks = 40
	found := nvcc
	for range maxLinks {
		next, err := fs.ReadLink(files, nvcc)
		if err != nil {
			break
		}
		if !spell.IsAbs(next) {
			next = path.Join(path.Dir(nvcc), next)
		}
		if nvcc = next; spell.Program(nvcc) == "nvcc" {
			found = nvcc
		}
	}
	return found
}

// versionIn returns the version that a folder's cuda.h defines, or 0. Clang reads the same line.
func versionIn(files fs.FS, headers string) gpu.CUDAVersion {
	f, err := files.Open(path.Join(headers, "cuda.h"))
	if err != nil {
		return 0
	}
	defer f.Close()
	const maxHead = 64 << 10
	head, _ := io.ReadAll(io.LimitReader(f, maxHead))
	_, rest, _ := bytes.Cut(head, []byte("#define CUDA_VERSION"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	number, _ := strconv.Atoi(string(bytes.TrimSpace(line))) // 12090 for 12.9
	return gpu.CUDAVersion(number/1000*100 + number%1000/10)
}

// toolkit writes where the toolkit is.
func (t *translator) toolkit() {
	k := t.Toolkit
	if t.hasCUDA && k.Root != "" {
		t.add(setup, "--cuda-path="+k.Root)
	}
	if k.Tools != "" && t.runs(ptxas) {
		t.add(setup, "-B"+k.Tools)
	}
	if t.hasCUDA && k.lacksCURAND {
		t.log.Advisef(diag.Toolchain, "Clang cannot compile CUDA with the toolkit in %s: it has no %s, which Clang always includes", k.Root, curandHeader).
			Notef("install cuRAND's headers: libcurand-dev in conda-forge and NVIDIA's repositories")
	}
	if t.hasCUDA && (t.forTools() || t.args.Has("-Werror")) {
		t.add(setup, "-Wno-unknown-cuda-version")
	}
	if t.forTools() && t.hasCUDA {
		t.add(setup, "-Qunused-arguments") // the tools run no ptxas
	}
}

// toolkitHeaders writes the include folders that nvcc adds and Clang does not. They come after the user's.
func (t *translator) toolkitHeaders() {
	const firstWithCCCLFolder = 13
	hostSource := t.hasInput(options.C, options.CXX)
	switch headers := t.Toolkit.Headers; {
	case !hostSource && !t.hasCUDA:
	case headers != "":
		if hostSource {
			t.add(common, "-isystem", headers)
		}
		if t.command.Release.Number >= firstWithCCCLFolder && (t.Toolkit.Version != 0 || !t.command.DefaultRelease) {
			t.add(common, "-isystem", path.Join(headers, "cccl"))
		}
	case t.Toolkit.Root == "" && hostSource:
		t.log.Advisef(diag.Dropped, "nvcc's own include folder is lost for the sources that are not CUDA: the toolkit was not found").
			Notef("name nvcc by its full path")
	}
}

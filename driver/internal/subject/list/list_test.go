package list

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

var noFiles = input.Config{Settings: options.Settings{Files: fstest.MapFS{}}}

// summary returns a list's archs, or what keeps it from having any.
func summary(words ...string) string {
	switch l, err := OfWords(words, noFiles); {
	case err != nil:
		return "error"
	case l == nil:
		return "no list"
	case diag.FirstError(l.Diagnostics()) != nil:
		return "refused"
	case l.Unknown() != nil:
		return "unknown"
	default:
		return spell.Join(l.Request().Archs)
	}
}

// ways holds text by what it asks for. A '|' with spaces divides the words that a shell has split.
var ways = map[string][]string{
	"sm_80, sm_90, compute_90": {
		`TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX`,
		`TORCH_CUDA_ARCH_LIST=8.0 9.0+PTX`,
		`TORCH_CUDA_ARCH_LIST=8.0 | 9.0+PTX`,
		`TORCH_CUDA_ARCH_LIST=8.0 9.0+PTX | pip | install | -e | .`,
		`$ MAX_JOBS=4 TORCH_CUDA_ARCH_LIST="8.0 9.0+PTX" pip install flash-attn --no-build-isolation`,
		`TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX python setup.py install`,
		`TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX | python | build.py | --src | kernel.cu`,
		`export TORCH_CUDA_ARCH_LIST='8.0;9.0+PTX'; make`,
		`export | TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX`,
		`export TORCH_CUDA_ARCH_LIST=8.0\;9.0+PTX # the cluster`,
		`export TORCH_CUDA_ARCH_LIST=“8.0;9.0+PTX”`,
		`ENV TORCH_CUDA_ARCH_LIST="8.0 9.0+PTX" FORCE_CUDA=1`,
		`ENV TORCH_CUDA_ARCH_LIST 8.0 9.0+PTX`,
		"ARG TORCH_CUDA_ARCH_LIST='8.0 9.0+PTX'\r\n\r\nENV TORCH_CUDA_ARCH_LIST=${TORCH_CUDA_ARCH_LIST}\r\nRUN apt-get install -y gcc\r\n",
		"# TORCH_CUDA_ARCH_LIST=7.0\nTORCH_CUDA_ARCH_LIST='8.0;9.0+PTX' \\\n  pip install .",
		`set TORCH_CUDA_ARCH_LIST=8.0 9.0+PTX`,
		`set "TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX" && pip install .`,
		`set | TORCH_CUDA_ARCH_LIST=8.0;9.0+PTX`,
		`set -gx TORCH_CUDA_ARCH_LIST "8.0;9.0+PTX"`,
		`$env:TORCH_CUDA_ARCH_LIST = "8.0;9.0+PTX"`,
		`os.environ["TORCH_CUDA_ARCH_LIST"] = "8.0;9.0+PTX"`,
		`os.environ.setdefault('TORCH_CUDA_ARCH_LIST', '8.0;9.0+PTX')`,
		`  TORCH_CUDA_ARCH_LIST: 8.0;9.0+PTX  # YAML`,
		`docker build --build-arg TORCH_CUDA_ARCH_LIST="8.0 9.0+PTX" .`,
		`cmake | -DCMAKE_CUDA_ARCHITECTURES=80-real;90 | ..`,
		`cmake -B build -D CMAKE_CUDA_ARCHITECTURES="80-real;90" src && cmake --build build`,
		`cmake -DCMAKE_CUDA_COMPILER=nvcc '-DCMAKE_CUDA_ARCHITECTURES:STRING=80-real;90' build`,
		`CUDAARCHS=70 cmake -DCMAKE_CUDA_ARCHITECTURES=75 -DCMAKE_CUDA_ARCHITECTURES='80-real;90' ..`,
		`cmake -DCMAKE_HIP_PLATFORM=nvidia -DCMAKE_HIP_ARCHITECTURES='80-real;90' ..`,
		`CMAKE_ARGS="-DCMAKE_CUDA_ARCHITECTURES=80-real;90 -DGGML_CUDA=on" pip install llama-cpp-python`,
		`CMAKE_ARGS=-DGGML_CUDA=on -DCMAKE_CUDA_ARCHITECTURES=80-real;90 | pip | install | x`,
		`set(CMAKE_CUDA_ARCHITECTURES 80-real 90)`,
		"set(CMAKE_CUDA_ARCHITECTURES\n  \"80-real;90\" CACHE STRING \"archs\")\nadd_library(k k.cu)",
		`set_target_properties(k PROPERTIES CUDA_ARCHITECTURES "80-real;90" CUDA_STANDARD 17)`,
		`"CMAKE_CUDA_ARCHITECTURES": "80-real;90",`,
		`CMAKE_CUDA_ARCHITECTURES:UNINITIALIZED=80-real;90`,
		`bazel build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES="sm_80,compute_90" //jax:all`,
		`build:cuda --repo_env TF_CUDA_COMPUTE_CAPABILITIES=sm_80,compute_90`,
		`make -j src.build NVCC_GENCODE="-gencode=arch=compute_80,code=sm_80 -gencode arch=compute_90,code=[sm_90,compute_90]"`,
		`NVCC_GENCODE=-gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=[sm_90,compute_90]`,
		`NVCC_GENCODE ?= -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=[sm_90,compute_90]`,
		`TORCH_CUDA_ARCH_LIST=8.0 NVCC_APPEND_FLAGS=-arch=sm_90 NVCC_PREPEND_FLAGS='-ccbin g++' pip install .`,
		"ENV TORCH_CUDA_ARCH_LIST=\"8.0 \\\n9.0+PTX\"",
		"cmake .. -DCMAKE_CUDA_ARCHITECTURES=\"80-real;\\\r\n90\"",
		"TORCH_CUDA_ARCH_LIST = 8.0 \\\n\t9.0+PTX",
		"ARG torch_cuda_arch_list='8.0 9.0+PTX'\nENV TORCH_CUDA_ARCH_LIST=${torch_cuda_arch_list}",
		`docker | build | --build-arg | torch_cuda_arch_list=8.0 9.0+PTX | .`,
		"#[=[\nset(CMAKE_CUDA_ARCHITECTURES 70) ]]\n]=]\nset(CMAKE_CUDA_ARCHITECTURES 80-real 90)",
		`unset CUDAARCHS; echo "not CUDAARCHS=70; no" && export CUDAARCHS='80-real;90'`,
		`echo "CUDAARCHS=80-real;90" >> $GITHUB_ENV`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80-real -DCMAKE_CUDA_FLAGS="-O3 -gencode arch=compute_90,code=[sm_90,compute_90]"`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES='80-real;90-real' "-DCMAKE_CUDA_FLAGS=-O3 -g -gencode arch=compute_90,code=compute_90" ..`,
		`CUDAFLAGS=-g -O3 -gencode arch=compute_90,code=compute_90 | cmake | -DCMAKE_CUDA_ARCHITECTURES=80-real;90-real`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES='80-real;90' -DCMAKE_CUDA_FLAGS=-O3 -DCMAKE_CXX_FLAGS="-arch arm64"`,
		`sm_80 | sm_90 | compute_90`,
		`sm_80,sm_90,compute_90`,
		">>> torch.cuda.get_arch_list()\n['sm_80', 'sm_90', 'compute_90']",
		`8.0;9.0+PTX`,
		`80-real;90`,
		"GPU with CUDA capability sm_120 is not compatible with the current PyTorch installation.\nThe current PyTorch install supports CUDA capabilities sm_80 sm_90\ncompute_90.\nIf you",
		"PyTorch was built for:\n- 8.0 which supports hardware CC >=8.0,<9.0\n- 9.0 which supports hardware CC >=9.0\n- 9.0 which supports hardware CC >=9.0",
	},
	"sm_80, compute_80": {
		`spack install magma@2.8 +cuda cuda_arch=80 %gcc@12 ^openblas`,
		`spack | install | kokkos | +cuda | cuda_arch==80`,
		`cmake -DKokkos_ARCH_ZEN3=ON -DKokkos_ARCH_VOLTA70=OFF -DKokkos_ARCH_AMPERE80=ON ..`,
		`-DCMAKE_CUDA_ARCHITECTURES=80`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CUDA_COMPILER=clang++-22 -DCMAKE_CUDA_FLAGS=--cuda-include-ptx=all`,
		`cmake -DKokkos_ARCH_AMPERE80=ON -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_CXX_FLAGS=--cuda-include-ptx=all`,
		`cmake -DKokkos_ARCH_AMPERE80=ON -DCMAKE_CXX_COMPILER=g++-12`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CXX_COMPILER=clang++-22`,
		`spack install magma cuda_arch=80 ^cuda@10.2:`,
	},
	"sm_80":                                {`cmake -DKokkos_ENABLE_CUDA=ON -DKokkos_ARCH_AMPERE80=ON -DCMAKE_CXX_COMPILER=clang++-22 ..`},
	"sm_80, sm_86":                         {`cmake -DTORCH_CUDA_ARCH_LIST=Ampere ..`, `TORCH_CUDA_ARCH_LIST=Ampere cmake ..`, `set(TORCH_CUDA_ARCH_LIST Ampere)`},
	"sm_80, compute_80, sm_86, compute_86": {`cmake -DTORCH_CUDA_ARCH_LIST=Ampere+PTX ..`},
	"gfx90a, gfx942": {
		`cmake -DCMAKE_CXX_COMPILER=hipcc -DAMDGPU_TARGETS=gfx906 -DGPU_TARGETS="gfx90a;gfx942" ..`,
		`CXX=hipcc PYTORCH_ROCM_ARCH="gfx90a gfx942" python setup.py develop`,
		`spack install rocblas +rocm amdgpu_target=gfx90a,gfx942`,
		`['gfx90a', 'gfx942']`,
		`cmake -DCMAKE_HIP_ARCHITECTURES=gfx90a -DCMAKE_HIP_FLAGS=--offload-arch=gfx942 ..`,
	},
	"no list": {
		`TORCH_CUDA_ARCH_LIST=8.0 | nvcc | -c | a.cu`,
		`TORCH_CUDA_ARCH_LIST=8.0 nvcc -arch=sm_90 -c a.cu`,
		`export NVCC_APPEND_FLAGS=-O3 && cd build && nvcc -c a.cu`,
		`NVCC_APPEND_FLAGS=-O3 nvcc --version`,
		`mpicxx -DGPU_TARGETS=gfx90a -c a.cpp`,
		`-DGPU_TARGETS=gfx90a | a.hip`,
		`-arch | sm_80`,
		`echo $TORCH_CUDA_ARCH_LIST`,
		`sm_80.cubin`,
		`echo "try TORCH_CUDA_ARCH_LIST=9.0"`,
		`message(STATUS "use -DCMAKE_CUDA_ARCHITECTURES=90")`,
		"#[[\nset(CMAKE_CUDA_ARCHITECTURES 90)\n]]",
		`CUDA_ARCH=80 nvcc -c a.cu`,
		`-DCUDA_ARCH=80 | @flags`,
		`cmake -DKokkos_ARCH_ZEN3=ON ..`,
	},
	"refused": {
		`TORCH_CUDA_ARCH_LIST=8.0 ampere`,
		`TORCH_CUDA_ARCH_LIST=8.0 `,
		`cmake | -DCMAKE_CUDA_ARCHITECTURES= | ..`,
		`cmake | -DCMAKE_CUDA_ARCHITECTURES=80 90 | ..`,
		`cmake -DCMAKE_CUDA_COMPILER=/usr/local/cuda-12.4/bin/nvcc -DCMAKE_CUDA_ARCHITECTURES=120 ..`,
		`-DKokkos_ARCH_VOLTA70=ON -DKokkos_ARCH_AMPERE80=ON`,
		`sm_99`,
		`CUDA_HOME=/usr/local/cuda-12.4 TORCH_CUDA_ARCH_LIST=12.0 pip install .`,
		`CUDACXX=/usr/local/cuda-11.8/bin/nvcc | TORCH_CUDA_ARCH_LIST=12.0 | pip | install | .`,
		"set CUDA_PATH=C:\\Program Files\\CUDA\\v12.4\nset CUDAARCHS=120",
		`spack install magma +cuda cuda_arch=120 ^cuda@12.4`,
		`cmake -DTORCH_CUDA_ARCH_LIST=8.0,8.6 ..`,
		`--cuda-version=13.0 | CUDAARCHS=130`,
	},
	"unknown": {
		`TORCH_CUDA_ARCH_LIST="$ARCHS;9.0"`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=native ..`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=$(cat archs) ..`,
		`NVCC_GENCODE += -gencode=arch=compute_90,code=sm_90`,
		`set(CMAKE_CUDA_ARCHITECTURES ${ARCHS})`,
		"set(CMAKE_CUDA_ARCHITECTURES 80)\nlist(APPEND CMAKE_CUDA_ARCHITECTURES 90)",
		"export CUDAARCHS=80\nunset A CUDAARCHS",
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CUDA_FLAGS_RELEASE=-arch=sm_90`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80 -DCMAKE_CUDA_FLAGS="$MORE"`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=all -DCMAKE_CUDA_FLAGS=-arch=sm_90`,
		`cmake -DGPU_TARGETS=gfx90a -DCMAKE_CXX_FLAGS=--offload-arch=gfx942`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80-real a && cmake -DCMAKE_CUDA_FLAGS=-arch=sm_90 b`,
		`--cuda-version=14.0 | CUDAARCHS=130`,
		`--cuda-version=14.0 | TORCH_CUDA_ARCH_LIST=9.0;13.0+PTX`,
		`--cuda-version=14.0 | NVCC_GENCODE=-arch=sm_130`,
	},
	"error": {
		"if a; then export CUDAARCHS=80\nelse export CUDAARCHS=90; fi",
		`if a; then export CUDAARCHS=80; else export CUDAARCHS=90; fi`,
		`TORCH_CUDA_ARCH_LIST=8.0 pip install a && TORCH_CUDA_ARCH_LIST=9.0 pip install b`,
		`cmake -DCMAKE_CUDA_ARCHITECTURES=80 a;$CMAKE -DCMAKE_CUDA_ARCHITECTURES=90 b`,
		`spack install a cuda_arch=80 ^b cuda_arch=90`,
		`CUDA_HOME=/opt/cuda-12.4 CUDA_PATH=/opt/cuda-13.0 CUDAARCHS=80 cmake ..`,
		`cmake -DKokkos_ARCH_AMPERE80=ON a && cmake -DKokkos_ARCH_HOPPER90=ON b`,
		`ARG CUDA_ARCH=8.6`,
		`TORCH_CUDA_ARCH=8.0`,
		`[]`,
	},
}

func TestWaysToWriteAList(t *testing.T) {
	for want, texts := range ways {
		for _, text := range texts {
			if got := summary(strings.Split(text, " | ")...); got != want {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func FuzzOfWords(f *testing.F) {
	for _, texts := range ways {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		l, err := OfWords(strings.Split(text, " | "), noFiles)
		if l == nil || err != nil {
			return
		}
		plan := l.Plan()
		if !plan.Refused() && len(plan.Images) == 0 && l.Unknown() == nil {
			t.Errorf("%q has no image, and gives no reason", text)
		}
		for _, p := range l.Parts {
			device := gpu.ID{Processor: gpu.Lookup("sm_120")}
			if !plan.Refused() && l.Fix(p, device, []gpu.ID{device}) == "" {
				t.Errorf("%q has no fix", text)
			}
		}
	})
}

// BenchmarkCommandIsNoList is what every ordinary command pays to be told from a list.
func BenchmarkCommandIsNoList(b *testing.B) {
	const line = "clang++ -O3 -DNDEBUG -Iinclude -std=c++20 --offload-arch=gfx90a -o k.o -c k.hip"
	for name, words := range map[string][]string{"words": strings.Fields(line), "quoted": {line}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if l, _ := OfWords(words, noFiles); l != nil {
					b.Fatal("the command is read as a list")
				}
			}
		})
	}
}

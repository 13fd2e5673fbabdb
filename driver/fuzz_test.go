package driver_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/options"
)

// checkPlan requires of any words an answer, with jobs only if they are
// accepted, and the same bytes twice. Every file that they can name holds text.
func checkPlan(t *testing.T, words []string, text string) {
	file := &fstest.MapFile{Data: []byte(text)}
	settings := options.Settings{Files: fstest.MapFS{"f": file, "d/f": file, "f.yaml": file}}
	var outputs [2]bytes.Buffer
	for i := range outputs {
		result, err := driver.Plan(words, settings)
		if err != nil {
			return
		}
		if result.Refused() && len(result.Jobs) > 0 {
			t.Fatalf("%q is refused but has jobs", words)
		}
		if err := result.WriteJSON(&outputs[i]); err != nil {
			t.Fatalf("%q: %v", words, err)
		}
	}
	if !bytes.Equal(outputs[0].Bytes(), outputs[1].Bytes()) {
		t.Fatalf("%q gives first\n%s\nand then\n%s", words, &outputs[0], &outputs[1])
	}
}

// FuzzPlan varies the bytes of a command line, whose words are parted by
// spaces, and of the files that it names.
func FuzzPlan(f *testing.F) {
	f.Add("clang++-22 -c a.hip @f --Xoffload=gfx9* -O3", "--offload=mi300x,amdgcn-gfx906:xnack- '-DA=a b'")
	f.Add("a.cu --config=d/f -Xarch_device -mllvm", "# c\n--offload-arch=sm_80 -I<CFGDIR> $-lm")
	f.Add("-fopenmp a.c --offload=lab --offload-options=f.yaml", "aliases: {lab: [gfx90a, compute_80]}\noptions: {lab: -g}")
	f.Add("a.hip --offload-options=f --no-offload=*:xnack+", "amd -O3\n-Xarch_host -g")
	f.Add("a.hip --offload-arch=gfx908+xnack,80;sm90,$A,MI250 -offload=@host@-g", "")
	f.Add("a.cu -gencode arch=compute_86,code=sm_86 --offload-arch sm_80", "")
	// Clang itself crashes on these.
	f.Add("-c a.cu --offload=amdgcn-amd-amdhsa", "")
	f.Add("--emulate=22 -c a.cu --offload-targets=nvptx64", "")
	f.Add("--emulate=22 -c a.hip --offload-targets=amdgcn", "")
	f.Add("--emulate=22 -c a.cpp -fsycl --offload-arch=gfx908", "")
	f.Add("--emulate=21 -c a.hip --offload-arch=", "")
	f.Add("--emulate=20 -c a.cu -fsycl", "")
	f.Fuzz(func(t *testing.T, line, text string) { checkPlan(t, strings.Split(line, " "), text) })
}

// graphWords change a plan's graph. Random bytes would seldom spell two at once.
var graphWords = strings.Fields(`
	a.hip b.hip a.cu a.c a.cpp a.cl a.o liba.a a.bc a.ll a.s a.S a.hipi a.cui a.ii a.h - -lm -Wl,-s
	-xhip -xcuda -xc -xir -xcl -xnone -c -S -E -M -MD -fsyntax-only -emit-llvm -shared -static -r -oout -o-
	--emulate=19 --emulate=20 --emulate=21 --emulate=22 --cuda-version=11.8 --native=gfx90a,sm_80
	-fopenmp -fopenmp=libgomp -fsycl -fsycl-device-only -foffload-via-llvm --hipstdpar --hip-link --offload-link
	-fgpu-rdc --offload-new-driver --no-offload-new-driver --offload-device-only --offload-host-only
	--gpu-bundle-output --no-gpu-bundle-output -fhip-emit-relocatable --emit-static-lib --offload-compress
	-save-temps -save-temps=obj -flto -flto=thin -foffload-lto -fembed-bitcode -no-integrated-as -no-integrated-cpp
	-nogpulib -nogpuinc -nostdlib -g -gsplit-dwarf -O2 -ffast-math -fsanitize=address -fprofile-generate -mwavefrontsize64
	--offload-arch=gfx906 --offload-arch=gfx90a:xnack+,gfx1100 --offload-arch=amdgcnspirv --offload-arch=gfx11-generic
	--offload-arch=sm_80,sm_90a --offload-arch=native --offload-arch= --offload-arch=generic --no-offload-arch=all
	--offload=cdna2 --offload=compute_80 --offload=spirv64 --offload=amdgcn-amd-amdhsa --offload=spirv64-amd-amdhsa
	--offload=nvptx64 --offload= --no-offload=gfx9* --cuda-include-ptx=all -fsycl-targets=nvptx64
	-fopenmp-targets=amdgcn-amd-amdhsa -fopenmp-targets=nvptx64,x86_64 -fopenmp-targets=spirv64-intel -fopenmp-targets=
	--target=amdgcn-amd-amdhsa --target=nvptx64-nvidia-cuda --target=spirv64 --target=spirv64-amd-amdhsa --target=
	--target=aarch64-linux-gnu --target=x86_64-pc-windows-msvc --target=arm64-apple-darwin --target=powerpc64le-linux-gnu
	-mcpu=gfx906 -mcpu=amdgcnspirv -mcpu= -march=sm_80 -march=gfx906 -march=native -march=
	-Xarch_device -Xarch_host -Xarch_gfx906 -Xarch_amdgcn -Xopenmp-target -Xopenmp-target=nvptx64 --Xoffload=amd
	-offload=gfx906,-O3 -offload=device,-lm -offload=host,-flto -Xoffload-linker -Xclang -mllvm -- @f`)

// FuzzPlanWords varies which options meet: each byte picks a word.
func FuzzPlanWords(f *testing.F) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 200 {
		picks := []byte{byte(r.IntN(6))}
		for range r.IntN(8) {
			picks = append(picks, byte(r.IntN(len(graphWords))))
		}
		f.Add(picks)
	}
	f.Fuzz(func(t *testing.T, picks []byte) {
		words := make([]string, len(picks))
		for i, pick := range picks {
			words[i] = graphWords[int(pick)%len(graphWords)]
		}
		checkPlan(t, words, "")
	})
}

package oracle

import "strings"

const (
	nvccArchs = `75 | 75 | 80 | 80 | 80 | 86 | 86 | 89 | 89 | 90 | 90 | 90a | 90a | 75 | 80 | 86 | 89 | 90 | 90a
		60 | 87 | 100 | 100a | 100f | 103 | 120 | 120f`
	nvccCodes  = `sm_N | sm_N | sm_N | sm_N | compute_N | [sm_N,compute_N] | [compute_N,sm_N] | lto_N | [lto_N,sm_N] | sm_90 | sm_103`
	nvccPhases = `-c | -c | -c | -c | -dc | -dc | -dw | -link | -link | -shared | -lib | -dlink | -dlink -cubin | -dlink -fatbin
		-E | -M | -MM | -ptx | -cubin | -fatbin | -cuda | -optix-ir | -run`
	nvccInputs    = `k.cu | k.cu | k.cu | k.cu | src/k.cu | -x cu k.cpp | k.cu main.cpp | k.cu util.c | k.cu l.cu | k.o l.o | k.cu lib.a | main.cpp`
	nvccReshapers = `-rdc=true | -rdc=true | -rdc=false | -dlto | -dlto | -ewp | -nodlink | -cudart=none | -keep | -keep -keep-dir work
		-o out/app.x | -odir out | -MD | -MMD -MF deps.d | -gen-opt-lto | -G`

	nvccOptions = `-O0 | -O2 | -O3 | -g | -G | -dopt=on | -lineinfo | -pg | -m64 | -DN=4 | -D A,B | '-DS="a b"' | -UN | -Iinclude | -isystem ext
		-include config.h | -std=c++11 | -std=c++14 | --std c++17 | -std=c++20 | -rdc=true | -noeh | -default-stream per-thread
		--use_fast_math | -ftz=true | -ftz=false | -prec-div=false | -prec-div=true | -prec-sqrt=false | -fmad=false | -maxrregcount=64
		-Ofc=max | -Ofc=0 | -opt-info inline | -split-compile=4 | -split-compile-extended=2 | -jtd=50 | -restrict | -extra-device-vectorization
		--expt-relaxed-constexpr | --extended-lambda | -nohdinitlist | -nohdmoveforward | -keep-device-functions | -src-in-ptx | -res-usage
		-ftemplate-depth=90 | -ftemplate-backtrace-limit=0 | -static-global-template-stub=false | -device-entity-has-hidden-visibility=false
		-w | -Werror all-warnings | -Werror reorder,cross-execution-space-call | -Werror deprecated-declarations | -Wreorder
		-Wno-deprecated-declarations | -Wmissing-launch-bounds | -Wdefault-stream-launch | -Wext-lambda-captures-this | -Wno-deprecated-gpu-targets
		-diag-suppress 177,550 | -diag-error=20011 | -diag-warn 68 | -no-err-no | -brief-diag=true | -frandom-seed=7 | -e kernel
		-Xcompiler -fPIC | -Xcompiler=-Wall,-Wextra | -Xcompiler '-fopenmp -pthread' | -Xptxas -v | -Xptxas=-O1,-warn-spills | -Xcicc -O2
		-Xcudafe --diag_suppress=186 | -Xfatbin -compress-all | -Xnvlink -w | -Xlinker -z,now | -no-compress | -compress-mode=size | -reloc-ptx
		-forward-unknown-to-host-compiler -Wshadow | -forward-unknown-opts -pthread | -Llib | -lcublas | -cudart shared | -cudadevrt none
		-ccbin g++ | -allow-unsupported-compiler | -device-stack-protector=true | -fdevice-syntax-only | -time times.csv | -optf nvcc.rsp`
)

func drawNVCCArchs(d *Draw) {
	add := func(choices string) { d.One(strings.ReplaceAll(choices, "_N", "_"+d.Pick(nvccArchs))) }
	if d.IntN(2) == 0 {
		add("-arch=sm_N | -arch=sm_N | -arch=sm_N | -arch=compute_N | -arch=lto_N | -arch=all-major | -arch=compute_75 -code=sm_N,compute_75")
	}
	for range d.IntN(3) {
		add("-gencode arch=compute_N,code=" + d.Pick(nvccCodes))
	}
}

func drawNVCCPipeline(d *Draw) {
	drawNVCCArchs(d)
	d.One(nvccPhases)
	d.Some(0, 3, nvccReshapers)
	d.One(nvccInputs)
}

func drawNVCCOptions(d *Draw) {
	d.One("-arch=sm_80 | -arch=sm_90a | -gencode arch=compute_80,code=sm_86 -gencode arch=compute_90,code=compute_90")
	d.Some(1, 8, nvccOptions)
	d.One("-c k.cu | -c k.cu | k.cu main.cpp util.c | -dlto k.o | -cuda k.cu | -shared k.cu")
}

// drawNVCCTile draws from the options of 13.3. Older releases must refuse them.
func drawNVCCTile(d *Draw) {
	drawNVCCArchs(d)
	d.One("-enable-tile | -enable-tile | -enable-tile | -enable-tile | -tile-only | -simt-only | -enable-tile -tile-only | -O2")
	d.One(nvccPhases + " | -c | -c | -tilebc | -tilebc | -tilecubin | -tilecubin | -tilefatbin | -tilefatbin")
	d.Some(0, 1, nvccReshapers)
	d.Some(0, 2, "-Xtileiras -O2 | -std=c++23 | -safety-compat | -apply-controls c.bin | -lineinfo | -G | -Xnvprune -v")
	d.Some(0, 3, nvccOptions)
	d.One(nvccInputs)
}

package oracle

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

const (
	amdArchs    = "gfx906 | gfx908 | gfx90a | gfx90a:xnack+ | gfx90a:xnack- | gfx942 | gfx942:sramecc+ | gfx1030 | gfx1100 | gfx1201 | gfx11-generic"
	nvidiaArchs = "sm_60 | sm_70 | sm_75 | sm_80 | sm_86 | sm_89 | sm_90 | sm_90a | sm_100"

	// The options that choose where a compilation stops, and which jobs it has.
	stops     = "-c | -c | -c | -S | -E | -M | -fsyntax-only | -c -emit-llvm | -S -emit-llvm | -shared | -c -o out.o | -o app"
	reshapers = `-fgpu-rdc | -fno-gpu-rdc | --offload-new-driver | --no-offload-new-driver | -save-temps | -save-temps=obj
		--offload-device-only | --offload-host-only | --gpu-bundle-output | --no-gpu-bundle-output | --offload-compress
		-flto | -flto=thin | -foffload-lto | -fno-offload-lto | -nogpulib | -nogpuinc | --cuda-include-ptx=all | -fuse-ld=lld`

	// The options of everyday builds.
	common = `-O0 | -O1 | -O2 | -O3 | -Os | -Og | -Ofast | -g | -g0 | -ggdb | -gline-tables-only | -gdwarf-4 | -gsplit-dwarf | -gz
		-DN=4 | -UN | -Iinclude | -isystem ext | -include config.h | -MD | -MMD -MF deps.d | -nostdinc++
		-Wall | -Wextra | -Werror | -Wno-unused-parameter | -w | -pedantic | -ferror-limit=5 | -fcolor-diagnostics | -Rpass=inline
		-fPIC | -fPIE | -fno-pic | -fvisibility=hidden | -fvisibility-inlines-hidden | -pthread | -fno-plt | -fcommon
		-ffast-math | -fno-fast-math | -ffp-contract=off | -ffp-contract=fast | -fno-math-errno | -ffinite-math-only | -ffp-model=precise
		-fno-exceptions | -fno-rtti | -fno-strict-aliasing | -fwrapv | -funsigned-char | -fno-builtin | -ffreestanding
		-fno-omit-frame-pointer | -ffunction-sections | -fdata-sections | -funroll-loops | -fno-vectorize | -fno-inline
		-fstack-protector-strong | -fstack-clash-protection | -fsanitize=address | -fsanitize=undefined | --coverage | -ftime-trace
		-march=x86-64-v3 | -march=znver3 | -mtune=skylake | -mavx2 | -mfma | -mcmodel=medium | -m64
		-munsafe-fp-atomics | -mcumode | -mwavefrontsize64 | -mcode-object-version=5 | -fgpu-flush-denormals-to-zero
		-mllvm -inline-threshold=500 | -Xclang -fno-validate-pch | -Xarch_device -DGPU | -Xarch_host -g | -Xcuda-ptxas -v
		-Wl,--as-needed | -Llib | -lm | -ldl | -rdynamic`
)

// drawTargets adds a source, its programming model and its GPUs.
func drawTargets(d *Draw) {
	source := d.Pick("k.hip | k.hip | k.cu | k.cu | -fopenmp k.c | -fopenmp k.cpp | -x hip k.cpp")
	archs := amdArchs
	if source == "k.cu" || strings.HasPrefix(source, "-fopenmp") && d.IntN(2) == 0 {
		archs = nvidiaArchs
	}
	for range 1 + d.IntN(3) {
		arch := d.Pick(archs)
		d.One("--offload-arch=" + arch)
		d.Maybe(10, "-Xarch_"+arch+" -DONLY")
	}
	d.Maybe(10, "main.cpp | util.o")
	d.One(source)
}

func drawPipeline(d *Draw) {
	d.Maybe(85, stops)
	d.Some(0, 3, reshapers)
	drawTargets(d)
}

func drawCommon(d *Draw) {
	d.Maybe(80, "-c")
	d.Maybe(20, reshapers)
	d.Some(2, 8, common)
	drawTargets(d)
}

func drawRare(d *Draw) {
	d.One("-c")
	drawAnyOption(d)
	drawTargets(d)
}

// drawAnyOption adds one of all the options that the release has.
func drawAnyOption(d *Draw) {
	all := slices.Collect(options.Catalog(d.Release))
	a := all[d.IntN(len(all))]
	if valued := a.WithValue(d.Pick("1 | 4 | none | all | word")); valued != nil {
		a = valued
	}
	if !strings.HasPrefix(a.Spelling(), "-gen-reproducer") { // which runs jobs even under -###
		d.One("'" + strings.Join(a.Words, "' '") + "'")
	}
}

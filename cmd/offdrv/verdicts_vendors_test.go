package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// The builds of TestVerdictsOfRealBuilds. Each returns whether a GPU runs the result, by what the
// vendor's tool shows and by the vendor's rules. Those are written again here, apart from offdrv's.

func (b *randomBuild) withNVCC() func(*gpu.Processor) bool {
	toolkit := b.release("nvcc")
	b.settings = []string{"--cuda-version=" + toolkit}
	archs := func() (flags string) {
		for _, arch := range b.some("75", "80", "86", "89", "90", "100", "120") {
			code := []string{"sm_N", "sm_N", "compute_N", "[sm_N,compute_N]"}[b.IntN(4)]
			flags += " -gencode=arch=compute_" + arch + ",code=" + strings.ReplaceAll(code, "N", arch)
		}
		return flags
	}
	relocatable := b.IntN(2) == 0
	compile := map[bool]string{false: "-c", true: "-dc"}[relocatable]
	objects, inputs, linkArchs := b.compile(".cu", `extern "C" __global__ void K%d(int *p) { *p = 1; }`, "nvcc -Xcompiler -fPIC "+compile, archs)
	if b.IntN(3) == 0 {
		linkArchs = archs()
	}
	switch how := b.IntN(6); {
	case how < 2 && inputs != "libparts.a": // a plain link would take no member of it
		b.step(objects[0], builtLibrary, "nvcc -shared -cudadevrt none "+linkArchs+" "+inputs+" -o "+builtLibrary)
	case relocatable && how < 5:
		b.step(objects[0], "link.o", "nvcc -dlink -Xcompiler -fPIC -cudadevrt none "+linkArchs+" "+strings.Join(objects, " ")+" -o link.o")
		b.hostLink("g++-12", inputs+" link.o")
	default:
		b.hostLink("g++-12", inputs)
		if relocatable {
			return func(*gpu.Processor) bool { return false } // the loader finds no __cudaRegisterLinkedBinary
		}
	}
	return b.shownByCuobjdump(toolkit, objects, relocatable)
}

func (b *randomBuild) withClangForCUDA() func(*gpu.Processor) bool {
	const source = `struct dim3 { unsigned x, y, z; };
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = 0);
extern "C" __attribute__((global)) void K%d(int *p) { *p = 1; }`
	toolkit := b.release("ptxas")
	b.settings = []string{"--cuda-version=" + toolkit, "--emulate=" + strings.Split(b.release(llvm("clang++")[0]), ".")[0]}
	objects, inputs, _ := b.compile(".cu", source, llvm("clang++")[0]+" -c -fPIC -nogpuinc -nogpulib --cuda-feature=+ptx87", func() (flags string) {
		for _, arch := range b.some("sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_100", "sm_120") {
			flags += " --offload-arch=" + arch
			if b.IntN(3) == 0 {
				flags += " --cuda-include-ptx=" + arch
			}
		}
		return flags
	})
	b.hostLink(llvm("clang++")[0], inputs)
	return b.shownByCuobjdump(toolkit, objects, false)
}

// A dumpedImage is one image as cuobjdump prints it.
type dumpedImage struct {
	isPTX   bool
	arch    int
	kernels []string
}

func (b *randomBuild) cuobjdump(file string) (images []dumpedImage) {
	for _, text := range strings.Split(b.tool("cuobjdump", "-res-usage", "-ptx", file), "\nFatbin ")[1:] {
		image := dumpedImage{isPTX: strings.HasPrefix(text, "ptx")}
		image.arch, _ = strconv.Atoi(regexp.MustCompile(`arch = sm_(\d+)`).FindStringSubmatch(text)[1])
		for _, m := range regexp.MustCompile(`(?:Function|\.entry) (K\d)`).FindAllStringSubmatch(text, -1) {
			image.kernels = append(image.kernels, m[1])
		}
		images = append(images, image)
	}
	return images
}

func (i dumpedImage) fits(p *gpu.Processor, toolkit string) bool {
	switch {
	case p.Vendor != gpu.NVIDIA || i.arch > p.Capability:
		return false
	case i.isPTX:
		return true
	}
	return i.arch/10 == p.Capability/10 && (!p.Jetson || p.Capability == 87 && toolkit >= "13.2")
}

func (b *randomBuild) shownByCuobjdump(toolkit string, objects []string, relocatable bool) func(*gpu.Processor) bool {
	final := b.cuobjdump(builtLibrary)
	var parts []dumpedImage
	for _, object := range objects {
		parts = append(parts, b.cuobjdump(object)...)
	}
	return func(p *gpu.Processor) bool {
		fitting := func(images []dumpedImage) []dumpedImage {
			return slices.DeleteFunc(slices.Clone(images), func(i dumpedImage) bool { return !i.fits(p, toolkit) })
		}
		loaded := fitting(final)
		if linked := slices.DeleteFunc(slices.Clone(loaded), func(i dumpedImage) bool { return i.isPTX }); relocatable && len(linked) > 0 {
			loaded = []dumpedImage{slices.MaxFunc(linked, func(a, b dumpedImage) int { return a.arch - b.arch })}
		} else if relocatable {
			// The driver links them itself. That is not counted on for an object which the link skipped.
			loaded = fitting(parts)
			if linked := slices.DeleteFunc(slices.Clone(final), func(i dumpedImage) bool { return i.isPTX }); len(linked) > 0 && !hasKernels(linked, len(objects)) {
				return false
			}
		}
		return hasKernels(loaded, len(objects))
	}
}

func hasKernels(images []dumpedImage, count int) bool {
	for i := range count {
		if !slices.ContainsFunc(images, func(image dumpedImage) bool { return slices.Contains(image.kernels, "K"+strconv.Itoa(i)) }) {
			return false
		}
	}
	return true
}

func (b *randomBuild) withClangForHIP() func(*gpu.Processor) bool {
	const source = `struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
extern "C" __attribute__((global)) void K%d(int *p) { *p = 1; }`
	clang := llvm("clang++")[0]
	b.settings = []string{"--emulate=" + strings.Split(b.release(llvm("clang++")[0]), ".")[0]}
	archs := func() string {
		return "--offload-arch=" + strings.Join(b.some("gfx906", "gfx90a:xnack+", "gfx942", "gfx1030", "gfx1100", "gfx11-generic", "gfx9-4-generic"), ",")
	}
	relocatable := b.IntN(3) == 0
	flags := []string{"", " --offload-compress"}[b.IntN(2)]
	if same := archs(); relocatable {
		// The link fails for an arch that an object lacks, so there would be no file to ask about.
		flags, archs = " -fgpu-rdc", func() string { return same }
	}
	objects, inputs, linkArchs := b.compile(".hip", source, clang+" -c -O2 -fPIC -nogpuinc -nogpulib"+flags, archs)
	bundles := len(objects)
	if relocatable {
		b.step(objects[0], builtLibrary, clang+" -shared --hip-link -fgpu-rdc -no-hip-rt -nogpulib "+linkArchs+" "+strings.Join(objects, " ")+" -o "+builtLibrary)
		bundles = 1
	} else {
		b.hostLink(clang, inputs)
	}
	// llvm-objdump names each image as FILE.BUNDLE.KIND-TRIPLE--TARGET.
	listed := regexp.MustCompile(`\.so\.(\d+)\.\S*amdhsa--(\S+)`).FindAllStringSubmatch(b.tool(llvm("llvm-objdump")[0], "--offloading", builtLibrary), -1)
	return func(p *gpu.Processor) bool {
		served := map[string]bool{}
		for _, m := range listed {
			if m[2] == p.Name || m[2] == p.CoveredBy { // gfx90a:xnack+ leaves a gfx90a with xnack off unserved
				served[m[1]] = true
			}
		}
		return len(served) == bundles
	}
}

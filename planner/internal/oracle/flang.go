package oracle

import (
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/compilers"
)

var flang = Family{
	Name:     "flang",
	Banner:   regexp.MustCompile(`flang(?:-new)? version (\d+)\S*`),
	Prepare:  prepareClang,
	Ask:      askFlang,
	Settings: clang.Settings,
	Machine:  regexp.MustCompile(clang.Machine.String() + `|^cannot find ROCm device library|does not contain a GCC installation`),
	Differ:   differFromFlang,
	Pools:    []Pool{{"pipelines", drawFlangPipeline}, {"common", drawFlangCommon}, {"rare", drawFlangRare}},
}

// flangMode makes Clang's program stand in for a flang that is not to be had.
// The two share the driver, so they list the same jobs.
const flangMode = "--driver-mode=flang"

var (
	// Clang's program applies these flags to the driver's own warnings, and flang's does not.
	warningFlag = regexp.MustCompile(`^(-w|--no-warnings|-Werror.*|-Wno-.*)$`)
	// A diff ignores these, since it cannot know the machine. In the sandbox they are certain.
	certain = regexp.MustCompile(`flang(-new)?" "-fc1"|"-target-feature" "\+ptx\d+"`)
	ownTool = regexp.MustCompile(`"[^"]*clang[^"/]*" "-cc1`)
)

func askFlang(s *Sandbox, args []string) (string, error) {
	if slices.Contains(args, "-ccc-print-phases") || // it would replace the listing that is compared
		slices.Contains(s.First, flangMode) && slices.ContainsFunc(args, warningFlag.MatchString) {
		return Crashed, nil
	}
	answer, err := askForListings(s, args, "-ccc-print-phases")
	return ownTool.ReplaceAllString(answer, `"flang" "-cc1`), err
}

func differFromFlang(answer string, ours *compilers.Result) string {
	if len(ours.Jobs) == 0 && !strings.Contains(answer, "\n \"") {
		return "" // neither lists a job
	}
	return differ("phases", phases(answer), phases(listed(ours, "-ccc-print-phases"))) +
		differ("words", certain.FindAllString(answer, -1), certain.FindAllString(listed(ours, "-###"), -1)) +
		differAsDiff(answer, ours)
}

const (
	flangStops     = "-c | -c | -c | -S | -E | -fsyntax-only | -c -emit-llvm | -S -emit-llvm | -shared | -c -o out.o | -o app"
	flangReshapers = `-save-temps | -save-temps=obj | --offload-device-only | --offload-host-only | --offload-host-device | -flto | -flto=thin | -fno-lto
		-nogpulib | -fuse-ld=lld | -fno-integrated-as | --no-offload-arch=gfx90a | -fdo-concurrent-to-openmp=device | -cpp
		-Xopenmp-target=amdgcn-amd-amdhsa -march=gfx90a | -foffload=nvptx-none | -Xoffload-linker -lm`

	flangCommon = `-O0 | -O1 | -O2 | -O3 | -Os | -Ofast | -g | -g0 | -g3 | -gline-tables-only | -gdwarf-4 | -gsplit-dwarf
		-DN=4 | -UN | -Iinclude | -Jmod | -module-dir mod | -cpp | -nocpp | -P | -ffree-form | -ffixed-form | -ffixed-line-length-132
		-Wall | -Wextra | -Werror | -w | -pedantic | -std=f2018 | -fcolor-diagnostics | -Rpass=inline | -fsave-optimization-record
		-fdefault-real-8 | -fdefault-integer-8 | -fdefault-double-8 | -fimplicit-none | -fbackslash | -fconvert=big-endian | -fno-automatic | -fno-underscoring
		-fPIC | -fPIE | -fno-pic | -pthread | -ffast-math | -fno-fast-math | -ffp-contract=off | -ffp-contract=fast | -fapprox-func | -fno-signed-zeros
		-fstack-arrays | -fno-stack-arrays | -funroll-loops | -fno-vectorize | -fno-omit-frame-pointer | -fversion-loops-for-stride | -fwrapv
		-march=x86-64-v3 | -march=znver3 | -mtune=skylake | -mcmodel=medium | -mcode-object-version=5 | -munsafe-fp-atomics
		-fopenmp-version=52 | -fopenmp-force-usm | -fopenmp-target-debug | -fopenmp-assume-no-thread-state | -fopenmp-assume-teams-oversubscription
		-fdo-concurrent-to-openmp=device | -fdo-concurrent-to-openmp=host | -mllvm -inline-threshold=500 | -mmlir -x | -Xflang -fdebug-pass-manager
		-Wl,--as-needed | -Llib | -lm | -ldl | -rdynamic`
)

// drawFortran adds a source, and to most lines OpenMP and some GPUs.
func drawFortran(d *Draw) {
	if d.IntN(10) > 0 {
		d.Maybe(95, "-fopenmp")
		archs := d.Pick("amd | amd | nvidia | both")
		if archs == "amd" {
			d.Maybe(15, "-fopenmp-targets=amdgcn-amd-amdhsa")
		}
		for range 1 + d.IntN(3) {
			d.One("--offload-arch=" + d.Pick(map[string]string{"amd": amdArchs, "nvidia": nvidiaArchs, "both": amdArchs + " | " + nvidiaArchs}[archs]))
		}
	}
	d.Maybe(10, "main.f90 | util.o")
	d.One("k.f90 | k.f90 | k.F90 | k.F90 | k.f | k.F | k.f08 | k.fpp | -x f95 k.txt | -x f95-cpp-input k.f90 | k.o")
}

func drawFlangPipeline(d *Draw) {
	d.Maybe(85, flangStops)
	d.Some(0, 3, flangReshapers)
	drawFortran(d)
}

func drawFlangCommon(d *Draw) {
	d.Maybe(75, "-c")
	d.Maybe(15, flangReshapers)
	// An option that the release lacks would end most lines with the same error.
	for range 2 + d.IntN(7) {
		choice := d.Pick(flangCommon)
		if d.knows(strings.Fields(choice)[0]) || d.IntN(10) == 0 {
			d.One(choice)
		}
	}
	drawFortran(d)
}

// knows reports whether a word is one of the release's options, with or without a value.
func (d *Draw) knows(word string) bool {
	for a := range options.Catalog(d.Release) {
		if a.Spelling() == word || a.WithValue("") != nil && strings.HasPrefix(word, a.Spelling()) {
			return true
		}
	}
	return false
}

func drawFlangRare(d *Draw) {
	d.Maybe(70, "-c")
	drawAnyOption(d)
	drawFortran(d)
}

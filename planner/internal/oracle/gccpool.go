package oracle

const (
	gccSources = "-fopenmp offload.c | -fopenmp offload.c | -fopenacc offload.c | -fopenmp -x c++ offload.c | -fopenmp offload.f90 -lgfortran | -fopenacc offload.f90 -lgfortran"
	gccLists   = `-foffload=nvptx-none | -foffload=amdgcn-amdhsa | -foffload=amdgcn-amdhsa,nvptx-none | -foffload=nvptx-none,amdgcn-amdhsa
		-foffload=nvptx-none | -foffload=amdgcn-amdhsa | -foffload=default | -foffload=disable`
	gccAMD = `-march=gfx900 | -march=gfx906 | -march=gfx908 | -march=gfx908 | -march=gfx90a | -march=gfx90c | -march=gfx942 | -march=gfx1030
		-march=gfx1100 | -march=gfx9-generic | -march=gfx11-generic | -mxnack=off | -mxnack=any | -mxnack=on | -mno-xnack | -msram-ecc=on | -msram-ecc=any`
	gccNVIDIA = `-misa=sm_35 | -misa=sm_53 | -march=sm_61 | -march=sm_70 | -march=sm_80 | -march=sm_89 | -march-map=sm_50 | -march-map=sm_72
		-march-map=sm_90 | -march-map=sm_120 | -mptx=6.3 | -mptx=7.0 | -mptx=7.8 | -mno-optimize | -malias`
	gccForDevice = `-O1 | -O3 | -Ofast | -Os | -g | -g3 | -w | -Wall | -Wno-all | -pedantic | -lm | -ffast-math | -fno-fast-math | -funroll-loops
		-fcx-limited-range | -fno-inline | -fno-common | -fPIC | -fno-stack-protector | -fcf-protection=none | -fopt-info-omp | -DGPU | --param=max-unroll-times=2 | -mavx2`
	gccForHost = `-O | -O0 | -O2 | -O3 | -Og | -Ofast | -g | -g0 | -g3 | -ggdb | -gdwarf-4 | -fPIC | -fpic | -fPIE | -fno-pie -no-pie | -shared -fPIC
		-fcommon | -fno-common | -funwind-tables | -fno-asynchronous-unwind-tables | -fcf-protection | -fcf-protection=none | -fhardened -O2
		-fdiagnostics-color | -fdiagnostics-color=never | -fdiagnostics-plain-output | -fno-diagnostics-show-option | -fno-show-column
		-ffast-math | -march=x86-64-v2 | -mavx2 | -DN=4 | -I include | -Wall | -w | -lm | -pthread | -flto | -fno-lto | -fwrapv | -fopenacc-dim=2:1:32 | -fno-openacc | -c`
)

// giveGCC adds a flag that gives options to a target, or with "" to all.
func giveGCC(d *Draw, target, options string) {
	d.words = append(d.words, "'"+d.Pick("-foffload-options= | -foffload-options= | -foffload=")+target+options+"'")
}

func drawGCCTargets(d *Draw) {
	d.Some(0, 2, gccLists)
	for range d.IntN(4) {
		target, options := "amdgcn-amdhsa=", gccAMD
		if d.IntN(2) == 0 {
			target, options = "nvptx-none=", gccNVIDIA
		}
		if d.IntN(20) == 0 {
			target = ""
		}
		giveGCC(d, target, d.Pick(options))
	}
	d.One(gccSources)
}

func drawGCCOptions(d *Draw) {
	d.One("-foffload=nvptx-none | -foffload=amdgcn-amdhsa")
	giveGCC(d, "", "-Wl,-v")
	d.Some(0, 3, gccForHost)
	for range d.IntN(3) {
		giveGCC(d, "", d.Pick(gccForDevice)+" "+d.Pick(gccForDevice))
	}
	d.Some(0, 2, gccForHost)
	d.One(gccSources)
}

package archlist

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// randomRequest returns up to four GPUs that a release knows, in any forms.
func randomRequest(random *rand.Rand, vendor gpu.Vendor, known *release.Profile) (r options.Request) {
	all := slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool { return p.Vendor != vendor || p.SPIRV || !p.KnownTo(known) })
	for _, i := range random.Perm(len(all))[:1+random.IntN(4)] {
		id := gpu.ID{Processor: all[i]}
		if vendor == gpu.AMD {
			if modes := id.Modes(); random.IntN(3) == 0 && (known.Family != release.Clang || known.Has(modes[0].Releases())) {
				id = modes[random.IntN(len(modes))]
			}
			r.Add(options.Arch{ID: id})
			continue
		}
		if slices.ContainsFunc(r.IDs(), func(other gpu.ID) bool { return other.Processor.Capability == id.Processor.Capability }) {
			continue // nvcc refuses sm_100 beside sm_100f
		}
		both := withPTX(id)
		r.Add([][]options.Arch{both[:1], both[:1], both, both, both[1:]}[random.IntN(5)]...)
	}
	return r
}

// checkReadsBack requires that the gaps account for every difference between what was written and what is read.
func checkReadsBack(t *testing.T, text string, written, read options.Request, gaps options.Gaps) {
	t.Helper()
	hasGap := func(a options.Arch, kinds ...options.GapKind) bool {
		return slices.ContainsFunc(gaps, func(g options.Gap) bool { return g.Arch == a && slices.Contains(kinds, g.Kind) })
	}
	for _, a := range written.Archs {
		if !read.Has(a) && !hasGap(a, options.Missing, options.Replaced) {
			t.Errorf("%s: %s of %v is lost with no gap", text, a, written.Archs)
		}
	}
	for _, a := range read.Archs {
		if !written.Has(a) && !hasGap(a, options.Extra) && !gaps.Has(options.Replaced) && !gaps.Has(options.Missing) {
			t.Errorf("%s: %s is added to %v with no gap", text, a, written.Archs)
		}
	}
}

func TestEverySettingReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range Settings() {
		exact := 0
		for i := range 200 {
			vendor, known := gpu.NVIDIA, release.Lookup("nvcc-12.9")
			if s.Vendor == gpu.AMD || s.Vendor == "" && i%2 == 0 {
				vendor, known = gpu.AMD, release.Newest()
			}
			request := randomRequest(random, vendor, known)
			value, gaps := s.Write(request)
			if value == "" && gaps.Has(options.Missing) {
				continue
			}
			var log diag.Log
			read := s.Read(value, Toolchain{}, &log)
			if log.Failed() {
				t.Fatalf("%s is refused: %s", s.Assign(value), log.All()[0].Message)
			}
			checkReadsBack(t, s.Assign(value), request, read.Request, gaps)
			if len(gaps) == 0 {
				exact++
			}
		}
		if exact == 0 {
			t.Errorf("%s wrote no request without a gap", s.Name)
		}
	}
}

func TestEveryCompilerReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		family  release.Family
		vendor  gpu.Vendor
		command []string
	}{
		{release.NVCC, gpu.NVIDIA, []string{"nvcc", "-c", "k.cu"}},
		{release.Clang, gpu.NVIDIA, []string{"clang++", "-c", "k.cu"}},
		{release.Clang, gpu.AMD, []string{"clang++", "-c", "k.hip"}},
		{release.Clang, gpu.AMD, []string{"hipcc", "-c", "k.hip"}},
		{release.GCC, gpu.NVIDIA, []string{"gcc", "-fopenmp", "k.c"}},
		{release.GCC, gpu.AMD, []string{"gcc", "-fopenmp", "k.c"}},
	} {
		for _, r := range c.family.Releases() {
			for i := range 20 {
				request := randomRequest(random, c.vendor, r)
				request.Relocatable = i%4 == 0 && c.family != release.GCC
				flags := cmdline.Flags(request, options.Style{Release: r, HIPCC: c.command[0] == "hipcc", Compact: i%2 == 0})
				words := slices.Concat(c.command, flags.Words())
				text := r.String() + ": " + diag.Shell(words...)
				var log diag.Log
				command, err := cmdline.Parse(words, options.Settings{Emulate: r.String()}, &log)
				if err != nil || log.Failed() {
					if !flags.Gaps.Has(options.Missing) {
						t.Errorf("%s is refused with no gap: %v %v", text, err, diag.FirstError(command.Report(&log)))
					}
					continue
				}
				read := cmdline.Request(command)
				checkReadsBack(t, text, request, read, flags.Gaps)
				if read.Relocatable != request.Relocatable {
					t.Errorf("%s: relocatable is %v", text, read.Relocatable)
				}
			}
		}
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"HERMETIC_CUDA_COMPUTE_CAPABILITIES", "sm_75,compute_80", "sm_75, sm_80, compute_80"},
		{"HERMETIC_CUDA_COMPUTE_CAPABILITIES", "7.5,8.0", "sm_75, sm_80, compute_80"},
		{"HERMETIC_CUDA_COMPUTE_CAPABILITIES", "9.0,10.0", "sm_90, compute_90, sm_100"},
		{"TF_CUDA_COMPUTE_CAPABILITIES", "7.5,sm_80", "sm_75, compute_75, sm_80"},
		{"TF_CUDA_COMPUTE_CAPABILITIES", "", "sm_35, compute_35, sm_52, compute_52"},
		{"cuda_arch", "80,100f", "sm_80, compute_80, sm_100f, compute_100f"},
		{"amdgpu_target", "gfx90a:xnack+,gfx942", "gfx90a:xnack+, gfx942"},
		{"GPU_TARGETS", "gfx90a,gfx942;gfx1100;", "gfx90a, gfx942, gfx1100"},
		{"PYTORCH_ROCM_ARCH", "gfx90a gfx940", "gfx90a, gfx940"},
		{Kokkos, "HOPPER90", "sm_90, compute_90"},
		{Kokkos, "AMD_GFX942_APU", "gfx942"},
		{Kokkos, "VEGA90A", "gfx90a"},
		{"CUPY_NVCC_GENERATE_CODE", "arch=compute_70,code=sm_70;arch=compute_80,code=sm_86", "sm_70, sm_86 from compute_80"},
		{"CUDA_COMPUTE_CAP", "86", "sm_86"},
		{"CUDA_COMPUTE_CAP", "90", "sm_90a"},
		{"NVCC_APPEND_FLAGS", "-arch=sm_75 -O3 -arch=sm_80", "sm_80, compute_80"},
		{Bare, "['sm_80', 'compute_90', 'gfx90a:xnack-']", "sm_80, compute_90, gfx90a:xnack-"},
	} {
		var log diag.Log
		if got := spell.Join(Lookup(c.name).Read(c.value, Toolchain{}, &log).Archs); got != c.want || log.Failed() {
			t.Errorf("%s=%s: got %s, want %s", c.name, c.value, got, c.want)
		}
	}
}

func TestCorrections(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"TORCH_CUDA_ARCH_LIST", "8.0,8.6+PTX", "8.0;8.6+PTX"},
		{"TORCH_CUDA_ARCH_LIST", "80; 86 +ptx", "8.0;8.6+PTX"},
		{"TORCH_CUDA_ARCH_LIST", "Ampere+PTX", "8.0+PTX;8.6+PTX"},
		{"TORCH_CUDA_ARCH_LIST", "sm_90 12.0f", "9.0;12.0"},
		{"TORCH_CUDA_ARCH_LIST", "10.1", "11.0"},
		{"CMAKE_CUDA_ARCHITECTURES", "8.0;8.6", "80;86"},
		{"CMAKE_CUDA_ARCHITECTURES", "sm_75,80-real compute_90", "75;80-real;90-virtual"},
		{"CMAKE_CUDA_ARCHITECTURES", "100;100f", "100-virtual;100f"},
		{"CMAKE_CUDA_ARCHITECTURES", "h100", "90"},
		{"CMAKE_CUDA_ARCHITECTURES", "nonsense", ""},
		{"HERMETIC_CUDA_COMPUTE_CAPABILITIES", "sm_80;sm_100f", "sm_80,sm_100"},
		{"GPU_TARGETS", "gfx90a gfx110X-all", "gfx90a;gfx1100;gfx1101;gfx1102;gfx1103"},
		{"GPU_TARGETS", "gfx94X-dcgpu;gfx950-dcgpu", "gfx942;gfx950"},
		{"amdgpu_target", "gfx9-4-generic", "gfx942,gfx950"},
		{"cuda_arch", "8.0", "80"},
		{"CUDA_COMPUTE_CAP", "8.6", "86"},
		{Kokkos, "AMPERE90", "HOPPER90"},
	} {
		var log diag.Log
		if got := Lookup(c.name).Read(c.value, Toolchain{}, &log).Corrected; got != c.want || !log.Failed() {
			t.Errorf("%s=%s: corrected to %q, want %q", c.name, c.value, got, c.want)
		}
	}
}

// FuzzRead requires of every reader that a corrected value is accepted, and that what it reads can be written.
func FuzzRead(f *testing.F) {
	for i, seed := range []string{"8.0;8.6+PTX", "80-real,90a", "sm_80,9.0", "gfx90a:xnack+ gfx94X-dcgpu", "AMPERE80", "-gencode arch=compute_80,code=[sm_86]", "native", "5.2(5.0)"} {
		for setting := i % 2; setting < len(settings); setting += 2 {
			f.Add(uint8(setting), seed)
		}
	}
	f.Fuzz(func(t *testing.T, setting uint8, value string) {
		s, toolchain := &settings[int(setting)%len(settings)], Toolchain{Files: fstest.MapFS{}}
		var log, again diag.Log
		r := s.Read(value, toolchain, &log)
		if !log.Failed() {
			r.With(r.Request)
		} else if r.Corrected != "" {
			if s.Read(r.Corrected, toolchain, &again); again.Failed() {
				t.Errorf("%s is corrected to %q, which is refused", s.Assign(value), r.Corrected)
			}
		}
	})
}

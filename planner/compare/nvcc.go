package compare

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// nvcc is the dialect of nvcc's jobs. A virtual arch such as compute_80 is a target of its own.
type nvcc struct{}

func (nvcc) recognizes(argv []string) bool {
	return toolName(argv[0]) == "cicc" || toolName(argv[0]) == "ptxas" && slices.ContainsFunc(argv, isPtxasArch) || len(argv) > 1 && argv[1] != "-cc1" && argv[1] != "-fc1" && slices.Contains(argv, "-D__NVCC__") ||
		toolName(argv[0]) == "nvlink" && slices.ContainsFunc(argv, func(word string) bool { return strings.HasPrefix(word, "--arch=") })
}

// Clang writes --gpu-name.
func isPtxasArch(word string) bool { return strings.HasPrefix(word, "-arch=") }

func (nvcc) describe(p *pipeline, j *job) {
	j.origin = p.inputOrigin(j)
	from, arch := p.byName[j.target], ""
	j.target = host
	switch j.tool {
	case "cudafe++":
		j.step = planner.Compile
		p.addOutput(j, j.value("--gen_c_file_name"))
	case "cicc":
		j.step, arch = planner.Compile, j.value("-arch")
		p.addOutput(j, j.value("--tile_bc_file_name"))
		// A preprocessed source is cicc's own input, and options follow it.
		if i := slices.IndexFunc(j.args, func(word string) bool { return path.Ext(word) == ".cup" }); i >= 0 && j.source == "" {
			j.source = path.Clean(j.args[i])
		}
	case "nvprune":
		j.step = "prune"
	case "ptxas", "tileiras":
		j.step, arch = planner.Assemble, last(j.joined("-arch="))
	case "nvlink":
		j.step, arch = planner.Link, last(j.joined("--arch="))
	case "fatbinary":
		j.step, j.target = planner.FatBinary, planner.Devices
		p.markEmbedded(j)
	case "ar":
		j.step = planner.Archive
	default:
		j.step, arch = hostCompilerStep(j)
	}
	if input := j.inputBeforeOutput(); j.source == "" && !j.joinsSources() && path.Base(input) != "link.stub" {
		j.source = input
	}
	if arch != "" {
		j.target = p.addTarget(Target{Model: options.CUDA.String(), Triple: "nvptx64-nvidia-cuda", ID: arch})
		if from != nil && from.towards == nil && from.ID != arch && j.step == planner.Assemble {
			from.towards = p.byName[arch]
		}
	}
	for _, name := range slices.Concat([]string{j.value("-o"), j.value("-olto")}, j.joined("--embedded-fatbin="), j.joined("--create=")) {
		p.addOutput(j, name)
	}
}

// hostCompilerStep also returns the virtual arch for which the host's compiler preprocesses.
func hostCompilerStep(j *job) (planner.Step, string) {
	number := strings.TrimSuffix(last(j.joined("-D__CUDA_ARCH__=")), "0")
	switch {
	case j.has("-c"):
		return planner.Compile, ""
	case !j.has("-E"):
		return planner.Link, ""
	case number == "":
		return planner.Preprocess, ""
	case j.joined("-D__CUDA_ARCH_SPECIFIC__") != nil || j.joined("-D__CUDA_ARCH_FEAT_SM") != nil:
		number += "a"
	case j.joined("-D__CUDA_ARCH_FAMILY_SPECIFIC__") != nil:
		number += "f"
	}
	return planner.Preprocess, "compute_" + number
}

func (p *pipeline) markEmbedded(fatbinary *job) {
	for _, word := range fatbinary.args {
		if _, f := p.fileIn(word); f != nil && p.byName[f.target] != nil {
			p.byName[f.target].Embedded = true
		}
	}
}

// foldVirtualArchs gives the jobs of a virtual arch to the real one that they
// lead to, as other compilers do. It stays a target only if its PTX is embedded.
func (p *pipeline) foldVirtualArchs() {
	for _, j := range p.jobs {
		if t := p.byName[j.target]; t != nil && t.towards != nil {
			j.target = t.towards.Name()
			t.Jobs--
			t.towards.Jobs++
		}
	}
	p.targets = slices.DeleteFunc(p.targets, func(t *Target) bool { return t.towards != nil && !t.Embedded })
}

func (nvcc) isTemporary(name string) bool { return strings.HasPrefix(path.Base(name), "tmpxft_") }

func (nvcc) endsInTemporary() bool { return true }

func (nvcc) takesValue(_ *job, flag, _ string, _ bool) bool {
	return slices.Contains([]string{"-o", "-olto", "-x", "-D", "-U", "-I", "-isystem", "-include", "-arch", "-MF", "-MT", "-Xlinker", "--host-ccbin"}, flag) ||
		strings.HasPrefix(flag, "--") && strings.HasSuffix(flag, "_name")
}

func (nvcc) appendUnit(v *view, units []unit, u unit, j *job) []unit {
	flag := flagOf(u)
	switch _, value, _ := strings.Cut(u, "="); {
	case strings.HasPrefix(flag, "--") && strings.HasSuffix(flag, "_name"),
		slices.Contains([]string{"--register-link-binaries", "-DFATBINFILE", "-DREGISTERLINKBINARYFILE"}, flag):
		return units // it only ties nvcc's own files together
	case flag == "-D__CUDA_ARCH_LIST__":
		return v.appendEach(units, flag, strings.Split(value, ","), v.virtualArchOfNumber)
	case j.target == host && spell.HasPrefix(flag, "-D__CUDA_ARCH_") && v.hasOwnTargets:
		return units // the host's compile gets the macros of one arch, whichever that is
	}
	return append(units, u)
}

// virtualArchOfNumber returns the target that 900 and its kind stand for, if the other side has none like it.
func (v *view) virtualArchOfNumber(number string) (found string) {
	for _, suffix := range [...]string{"", "a", "f"} {
		name := "compute_" + strings.TrimSuffix(number, "0") + suffix
		if v.other.byName[name] != nil {
			return ""
		} else if v.byName[name] != nil {
			found = name
		}
	}
	// A link compiles for no virtual arch, but has the real one.
	return cmp.Or(found, "sm_"+strings.TrimSuffix(number, "0"))
}

// toolkitFolder matches a folder of a CUDA installation.
var toolkitFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-I|-L|-isystem ).*/cuda(-[\d.]+)?/(include|lib|lib64|targets)(/|$)`)
})

// portable sets aside the places and versions of the toolkit and of the host's compiler.
func (nvcc) portable(units []unit) []unit {
	kept := units[:0]
	for _, u := range units {
		switch {
		case strings.HasSuffix(u, "/link.stub"):
			kept = append(kept, spell.Base(u))
		case spell.HasPrefix(u, "-D__CUDACC_VER_", "-D__CUDA_API_VER_", "--gnu_version=", "--clang_version=", "--host-ccbin ", "-nvvmpath=", "-cpu-arch="):
		case strings.Contains(u, "/bin/../") || strings.Contains(u, "/") && toolkitFolder().MatchString(u):
		default:
			kept = append(kept, u)
		}
	}
	return kept
}

func (nvcc) housekeeping(_ *Side, _ *job, units []unit, i int) housekeeping {
	switch flag := flagOf(units[i]); flag {
	case "-D__NV_EXTRA_INITIALIZATION", "-D__NV_EXTRA_FINALIZATION", "-D__NVCC_DIAG_PRAGMA_SUPPORT__", "-D__CUDACC_DEVICE_ATOMIC_BUILTINS__",
		"-D__NV_LEGACY_LAUNCH", "-DCUDA_DOUBLE_MATH_FUNCTIONS", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__", "-Wno-psabi", "-I.",
		"--display_error_number", "--allow_managed", "--parse_templates", "--gen_module_id_file", "-tused", "--no-version-ident",
		"-m64", "--m64", "-64", "-report-arch", "--cmdline", "--cicc-cmdline", "--ident",
		"-lrt", "-lpthread", "-ldl", "-Wl,--start-group", "-Wl,--end-group":
		return isHousekeeping
	}
	return noHousekeeping
}

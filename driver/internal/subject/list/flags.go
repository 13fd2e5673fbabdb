package list

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// CMake gives the compiler the flags of a language before those of the list, and they may name archs too.

// languageOf returns the CUDA of CUDAFLAGS, CMAKE_CUDA_FLAGS or CMAKE_CUDA_FLAGS_RELEASE, or "" for any
// other name. It also reports whether the variable counts in every configuration.
func languageOf(name string) (language string, always bool) {
	if !strings.Contains(name, "FLAGS") {
		return "", false
	}
	for _, language := range [...]string{"CUDA", "HIP", "CXX"} {
		if configuration, ok := strings.CutPrefix(name, "CMAKE_"+language+"_FLAGS"); ok || name == language+"FLAGS" {
			return language, !ok || configuration == ""
		}
	}
	return "", false
}

func isFlagsName(name string) bool {
	language, _ := languageOf(name)
	return language != ""
}

// isArchFlag reports whether a flag of nvcc or Clang chooses archs, or their PTX.
func isArchFlag(word string) bool {
	return spell.HasPrefix(strings.Replace(word, "--no-", "--", 1), "-gencode", "--generate-code", "-arch", "-code", "--gpu-architecture", "--gpu-code",
		"--offload-arch", "--cuda-gpu-arch", "--amdgpu-target", "--cuda-include-ptx")
}

// archFlags returns the flags of a value that are about archs, and the variables that may hold more.
func archFlags(a assignment) (flags []string) {
	words := outsideQuotes(strings.ReplaceAll(a.value, ";", " "))
	for i, word := range words {
		isValue := i > 0 && isArchFlag(words[i-1]) && !strings.Contains(words[i-1], "=")
		isVariable := strings.HasPrefix(word, "$") && !strings.Contains(word, "/") && !passesOn(assignment{name: a.name, value: word})
		if isArchFlag(word) || isValue || isVariable {
			flags = append(flags, word)
		}
	}
	return flags
}

// languagesOf returns the language whose flags surely reach the compiles of a part, or "", and all whose flags may.
func languagesOf(p *Part, t archlist.Toolchain) (sure string, possible []string) {
	switch {
	case p.Name == "CMAKE_CUDA_ARCHITECTURES" || p.Name == "CUDAARCHS":
		return "CUDA", []string{"CUDA"}
	case p.Name == "CMAKE_HIP_ARCHITECTURES":
		return "HIP", []string{"HIP"}
	case p.Name == archlist.Kokkos && t.ClangForCUDA:
		return "CXX", []string{"CUDA", "HIP", "CXX"}
	case p.Name == archlist.Kokkos:
		return "", []string{"CUDA", "HIP", "CXX"}
	case p.Vendor == gpu.AMD:
		return "", []string{"HIP", "CXX"}
	}
	return "", []string{"CUDA"}
}

// archFlagsFor returns the flags about archs that the compiles of a part get beside the list, or why that is not known.
// isElsewhere reports whether a value is given to another call of cmake than the list.
func archFlagsFor(p *Part, t archlist.Toolchain, all []assignment, isElsewhere func(assignment) bool) (flags []string, doubt string) {
	sure, possible := languagesOf(p, t)
	count := 0 // of the values that may replace each other
	for _, a := range all {
		if language, always := languageOf(a.name); language == sure && always {
			count++
		}
	}
	for _, a := range all {
		language, always := languageOf(a.name)
		switch own := archFlags(a); {
		case own == nil || !slices.Contains(possible, language):
		case language != sure || !always || count > 1 || a.unset || isElsewhere(a) || strings.ContainsAny(strings.Join(own, ""), "$`"):
			return nil, a.name + " may change them; ask about the build folder"
		default:
			flags = own
		}
	}
	return flags, ""
}

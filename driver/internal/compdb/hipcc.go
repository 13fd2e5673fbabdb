package compdb

import (
	"path"
	"slices"
	"strings"
)

// throughHIPCC returns the Clang command that hipcc runs for AMD GPUs, but for
// its search paths, libraries and inlining options, which bear on no finding.
func throughHIPCC(args []string) []string {
	has := func(prefix string) bool {
		return slices.ContainsFunc(args, func(word string) bool { return strings.HasPrefix(word, prefix) })
	}
	clang := []string{"clang++"}
	if !has("-O") {
		clang = append(clang, "-O3")
	}
	stopsEarly := slices.ContainsFunc(args, func(word string) bool { return slices.Contains([]string{"-c", "-E", "-M", "--genco"}, word) })
	linksDevices := !stopsEarly && has("-fgpu-rdc")
	if linksDevices {
		clang = append(clang, "--hip-link")
	}
	archs, rest := hipccWords(args, has("-fopenmp-targets="))
	// hipcc keeps the targets from a command that has no use for them.
	if linksDevices || has("-fopenmp-targets=") || has("@") || has("-xhip") || slices.Contains(rest, "hip") {
		clang = append(clang, archs...)
	}
	return append(clang, rest...)
}

// hipccWords takes the targets out of the arguments, and gives each source its language.
func hipccWords(args []string, offloadsOpenMP bool) (archs, rest []string) {
	forced := false
	for i, word := range args {
		forced = forced || strings.HasPrefix(word, "-x")
		isInput := !strings.HasPrefix(word, "-") && (i == 0 || args[i-1] != "-o")
		switch flag, list, _ := strings.Cut(word, "="); {
		case flag == "--offload-arch" || flag == "--amdgpu-target":
			for id := range strings.SplitSeq(list, ",") {
				archs = append(archs, "--offload-arch="+id)
			}
		case isInput && !forced && hipccLanguage(word, offloadsOpenMP) != "":
			rest = append(rest, "-x", hipccLanguage(word, offloadsOpenMP), word)
		default:
			rest = append(rest, hipccOption(word)...)
		}
	}
	return archs, rest
}

// hipccLanguage returns the language that hipcc gives a file, or "".
func hipccLanguage(file string, offloadsOpenMP bool) string {
	switch path.Ext(file) {
	case ".c":
		return "c"
	case ".hip", ".cu", ".cuh":
		return "hip"
	case ".cpp", ".cxx", ".cc", ".C":
		if !offloadsOpenMP {
			return "hip"
		}
	}
	return ""
}

// hipccOption returns what hipcc makes of one of its own options, or else the word itself.
func hipccOption(word string) []string {
	if version, ok := strings.CutPrefix(word, "--amdhsa-code-object-version="); ok {
		return []string{"-mcode-object-version=" + version}
	}
	switch {
	case word == "--genco":
		return []string{"--cuda-device-only"}
	case word == "-M":
		return []string{word, "--cuda-host-only"}
	case word == "-use-staticlib" || strings.HasPrefix(word, "--hipcc"):
		return nil
	}
	return []string{word}
}

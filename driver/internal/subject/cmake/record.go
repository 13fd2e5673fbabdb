// Package cmake reads what CMake leaves in a build folder.
package cmake

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// ReadRecord reads CMakeFiles/VERSION/CMake*Compiler.cmake in a build folder.
// What is missing or unreadable is left out; the release is then assumed, and
// reports say so.
func ReadRecord(dir fs.FS) build.Record {
	names, _ := fs.Glob(dir, "CMakeFiles/[0-9]*/CMake*Compiler.cmake")
	if len(names) == 0 {
		return nil
	}
	record, folder := build.Record{}, currentFolder(dir, names)
	for _, name := range names {
		if path.Dir(name) == folder {
			language := strings.TrimSuffix(strings.TrimPrefix(path.Base(name), "CMake"), "Compiler.cmake")
			add(record, "CMAKE_"+language, readVariables(dir, name))
		}
	}
	return record
}

// currentFolder chooses among the folders that each version of CMake leaves:
// that of the version which wrote the cache, or else the latest.
func currentFolder(dir fs.FS, names []string) string {
	folder := path.Dir(slices.MaxFunc(names, func(a, b string) int { return slices.Compare(versionOf(a), versionOf(b)) }))
	if !slices.ContainsFunc(names, func(name string) bool { return path.Dir(name) != folder }) {
		return folder
	}
	cache := ReadCache(dir)
	var version []int
	for _, part := range []string{"MAJOR", "MINOR", "PATCH"} {
		version = append(version, leadingNumber(cache["CMAKE_CACHE_"+part+"_VERSION"]))
	}
	if i := slices.IndexFunc(names, func(name string) bool { return slices.Equal(versionOf(name), version) }); i >= 0 {
		return path.Dir(names[i])
	}
	return folder
}

func versionOf(name string) (version []int) {
	for field := range strings.SplitSeq(path.Base(path.Dir(name)), ".") {
		version = append(version, leadingNumber(field))
	}
	return version
}

func leadingNumber(text string) int {
	number, _ := strconv.Atoi(strings.TrimSuffix(text, strings.TrimLeft(text, "0123456789")))
	return number
}

// readVariables returns the values of a file's set(NAME "VALUE") lines.
func readVariables(dir fs.FS, name string) map[string]string {
	variables := map[string]string{}
	text, _ := input.ReadText(dir, name) // a record that cannot be read says nothing
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if call, ok := strings.CutPrefix(strings.TrimSpace(line), "set("); ok {
			variable, value, _ := strings.Cut(strings.TrimSuffix(call, ")"), " ")
			variables[variable] = strings.Trim(value, `" `)
		}
	}
	return variables
}

// add records the compiler of one language.
func add(r build.Record, language string, variables map[string]string) {
	get := func(name string) string { return variables[language+name] }
	program := get("_COMPILER")
	// With CXX="ccache g++", the compiler is the launcher's argument.
	if words := strings.Fields(get("_COMPILER_ARG1")); len(words) > 0 && words[0][0] != '-' {
		program = words[0]
	}
	release := build.ReleaseName(get("_COMPILER_ID"), get("_COMPILER_VERSION"))
	if program == "" || release == "" {
		return
	}
	toolkit, host := get("_COMPILER_TOOLKIT_VERSION"), ""
	if get("_COMPILER_ID") == "NVIDIA" {
		toolkit = "" // it is part of the release
		// Older versions of CMake record the host compiler only as the one that nvcc simulates.
		host = hostName(cmp.Or(get("_HOST_COMPILER_ID"), get("_SIMULATE_ID")), cmp.Or(get("_HOST_COMPILER_VERSION"), get("_SIMULATE_VERSION")))
	}
	r.Add(program, build.Compiler{Release: release, CUDA: toolkit, Host: host, Native: nativeIDs(get("_ARCHITECTURES_NATIVE"))})
}

// hostName returns a host compiler as [options.Settings.RecordedHost] takes it, or "".
func hostName(id, version string) string {
	maker, _, ok := strings.Cut(build.ReleaseName(id, version), "-")
	if !ok {
		return ""
	}
	return maker + "-" + version
}

// nativeIDs turns "86-real;89-real" into IDs. With no GPU, CMake records a sentence.
func nativeIDs(list string) string {
	var ids []string
	for arch := range strings.SplitSeq(list, ";") {
		if number := leadingNumber(arch); number > 0 {
			ids = append(ids, "sm_"+strconv.Itoa(number))
		}
	}
	return strings.Join(ids, ",")
}

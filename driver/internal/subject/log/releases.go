package log

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/cmdline"
)

// releases holds what the log has shown of its compilers so far.
type releases struct {
	byLanguage map[string]string // CMake's identification of C, CXX, CUDA and so on
	byProgram  map[string]string
	byMaker    map[string]string // "nvcc", "clang", "rocm" or "gcc"
	toolkit    string            // the version of CUDA that the build found, which need not be its nvcc's
	host       string            // nvcc's host compiler
	records    map[string]build.Record
}

// A releaseLine is one way in which tools print a version.
type releaseLine struct {
	pattern *regexp.Regexp
	keep    func(r *releases, match []string)
}

var releaseLines = sync.OnceValue(func() []releaseLine {
	maker := func(name string) func(*releases, []string) {
		return func(r *releases, m []string) { r.addMaker(name, m[1]) }
	}
	toolkit := func(r *releases, m []string) { r.toolkit = m[1] }
	return []releaseLine{
		{regexp.MustCompile(`The (\w+) compiler identification is (\w+) (\d[\d.]*)(?: with host compiler (\w+) (\d[\d.]*))?`), (*releases).addIdentified},
		{regexp.MustCompile(`Check for working (\w+) compiler: (.+?)(?: -+ .*)?$`), func(r *releases, m []string) { r.byProgram[m[2]] = r.byLanguage[m[1]] }},
		{regexp.MustCompile(`compiler for the host machine: (?:\S+ )*?(\S+) \((\S+) (\d[\d.]*)`), func(r *releases, m []string) { r.byProgram[m[1]] = r.addMaker(m[2], m[3]) }},
		{regexp.MustCompile(`Cuda compilation tools, release (\d+\.\d+)`), maker("nvcc")},
		{regexp.MustCompile(`(?:HIP version: |AMD clang version .* roc-)(\d+\.\d+)`), maker("rocm")},
		{regexp.MustCompile(`Apple clang version`), func(*releases, []string) {}}, // its numbers are not LLVM's
		{regexp.MustCompile(`clang version (\d+\.\d+)`), maker("clang")},
		{regexp.MustCompile(`(?:gcc version|(?:gcc|g\+\+) \(.*\)) (\d+\.\d+)`), maker("gcc")},
		{regexp.MustCompile(`Found CUDA(?:Toolkit)?: .*version "(\d+\.\d+)`), toolkit},
		{regexp.MustCompile(`detected CUDA version \((\d+\.\d+)`), toolkit},
		{regexp.MustCompile(`FROM \S*nvidia/cuda:(\d+\.\d+)\S*devel`), toolkit},
	}
})

func (r *releases) read(text string) {
	const maxLength, maxPrograms = 1000, 1000
	if len(text) > maxLength {
		return
	}
	if r.byMaker == nil || len(r.byProgram)+len(r.byMaker)+len(r.byLanguage) > maxPrograms {
		r.byLanguage, r.byProgram, r.byMaker = map[string]string{}, map[string]string{}, map[string]string{}
	}
	for _, l := range releaseLines() {
		if match := l.pattern.FindStringSubmatch(strings.TrimSpace(text)); match != nil {
			l.keep(r, match)
			r.records = nil
			return
		}
	}
}

// addIdentified keeps CMake's language, compiler and version, and those of a host compiler.
func (r *releases) addIdentified(match []string) {
	r.byLanguage[match[1]] = r.addMaker(match[2], match[3])
	if match[4] != "" {
		r.host = strings.Replace(strings.ToLower(match[4]), "gnu", "gcc", 1) + "-" + match[5]
	}
}

// addMaker keeps a version of a maker's compiler, and returns the release's name.
func (r *releases) addMaker(maker, version string) string {
	name := build.ReleaseName(maker, version)
	if maker == "rocm" {
		name = "rocm-" + version
	}
	family, _, _ := strings.Cut(name, "-")
	r.byMaker[family] = name
	return name
}

// recordOf returns what the log has shown of a call's compiler, or nil.
func (r *releases) recordOf(c cmdline.LogCall) build.Record {
	if r.byMaker == nil {
		return nil
	}
	program := c.Words[c.Program]
	record, ok := r.records[program]
	if ok {
		return record
	}
	if release := cmp.Or(r.byProgram[program], r.byName(c.Name, program)); release != "" {
		compiler := build.Compiler{Release: release}
		if strings.HasPrefix(release, "clang-") {
			compiler.CUDA = r.toolkit
		} else if c.Name == "nvcc" {
			compiler.Host = r.host
		}
		record = build.Record{}
		record.Add(program, compiler)
	}
	if r.records == nil {
		r.records = map[string]build.Record{}
	}
	r.records[strings.Clone(program)] = record
	return record
}

// byName returns the release of a program that the log has not named by its path.
func (r *releases) byName(name, program string) string {
	switch name {
	case "nvcc":
		return cmp.Or(r.byMaker["nvcc"], build.ReleaseName("nvcc", r.toolkit))
	case "hipcc", "amdclang", "amdclang++":
		return cmp.Or(r.byMaker["rocm"], r.byLanguage["HIP"])
	case "clang", "clang++":
		if strings.Contains(program, "rocm") {
			return cmp.Or(r.byMaker["rocm"], r.byLanguage["HIP"])
		}
		return r.byMaker["clang"]
	case "gcc", "g++", "gfortran":
		return r.byMaker["gcc"]
	case "cc":
		return r.byLanguage["C"]
	case "c++":
		return r.byLanguage["CXX"]
	}
	return ""
}

package diff

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

const (
	host    = "host"
	wrapper = "clang-linker-wrapper"
	bundler = "clang-offload-bundler"
)

// An origin says what a job or a file is for.
type origin struct {
	source string // the user's file that it descends from, or "" if there are several
	target string // host, label.Devices, or the name of one device
}

// A job is a command line with what its words say about it.
type job struct {
	origin
	step planner.Step
	tool string
	args []string
}

// A pipeline is the jobs of one side, identified.
type pipeline struct {
	*Side
	jobs    []*job
	targets []*Target
	byName  map[string]*Target
	files   map[string]*file
	tempDir string // with its slash
}

func identify(s *Side) *pipeline {
	p := &pipeline{Side: s, byName: map[string]*Target{}, files: map[string]*file{}, tempDir: "/tmp/"}
	for _, argv := range s.jobs {
		j := &job{tool: toolName(term.Safe(argv[0])), args: make([]string, len(argv)-1)}
		for i, word := range argv[1:] {
			j.args[i] = term.Safe(word) // as offdrv's own listing has it
		}
		j.step = j.readStep()
		j.origin = p.readOrigin(j)
		p.addOutputs(j)
		if t := p.byName[j.target]; t != nil {
			t.Jobs++
		}
		p.jobs = append(p.jobs, j)
	}
	return p
}

// toolName returns a program's name without its folder, version or triple.
func toolName(program string) string {
	name := strings.TrimSuffix(baseName(program), ".exe")
	if _, ok := options.ParseCompilerName(name); ok {
		return "clang"
	}
	if _, plain, ok := strings.Cut(name, "-linux-gnu-"); ok {
		name = plain
	}
	if stem := strings.TrimRight(name, "0123456789"); strings.HasSuffix(stem, "-") {
		return stem[:len(stem)-1]
	}
	return name
}

func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

func (j *job) has(word string) bool { return slices.Contains(j.args, word) }

// value returns the word after a flag, or "".
func (j *job) value(flag string) string {
	if i := slices.Index(j.args, flag); i >= 0 && i+1 < len(j.args) {
		return j.args[i+1]
	}
	return ""
}

// joined returns what follows a prefix in each word that has it.
func (j *job) joined(prefix string) []string {
	var values []string
	for _, word := range j.args {
		if value, ok := strings.CutPrefix(word, prefix); ok {
			values = append(values, value)
		}
	}
	return values
}

func (j *job) isCompiler() bool {
	// Without -x, -cc1 is the back end of a SPIR-V link.
	return len(j.args) > 1 && (j.args[0] == "-cc1" && j.args[max(0, len(j.args)-3)] == "-x" || j.args[0] == "-cc1as")
}

// joinsSources reports whether a job stays the same job when it gains a source.
func (j *job) joinsSources() bool {
	return j.step == planner.Link || j.step == planner.Archive || j.step == planner.FatBinary
}

func (j *job) readStep() planner.Step {
	if j.isCompiler() {
		return j.compilerStep()
	}
	switch j.tool {
	case "ptxas", "as", "spirv-as":
		return planner.Assemble
	case "clang-offload-packager", "llvm-offload-binary":
		return planner.Package
	case "ar", "llvm-ar":
		return planner.Archive
	}
	switch {
	case j.tool == bundler && j.has("-unbundle"):
		return planner.Unbundle
	case j.tool == bundler && len(j.joined("-bundle-align=")) == 0:
		return planner.Bundle
	case j.tool == bundler || j.tool == "fatbinary" || j.has("--emit-fatbin-only") || slices.ContainsFunc(j.args, isStub):
		return planner.FatBinary
	}
	return planner.Link
}

// isStub reports whether a word is the file that the driver itself writes, to
// wrap a fat binary in an object.
func isStub(word string) bool { return strings.HasSuffix(word, ".mcin") }

func (j *job) compilerStep() planner.Step {
	switch {
	case j.args[0] == "-cc1as":
		return planner.Assemble
	case j.has("-E") || j.has("-Eonly"):
		return planner.Preprocess
	case j.has("-fsyntax-only"):
		return planner.Check
	case j.value("-x") == "ir":
		return planner.Generate
	}
	return planner.Compile
}

func (p *pipeline) readOrigin(j *job) origin {
	var inputs []origin
	for i, word := range j.args {
		if _, f := p.fileIn(word); f != nil && (i == 0 || j.args[i-1] != "-o") {
			inputs = append(inputs, f.origin)
		}
	}
	if j.isCompiler() {
		return p.compilerOrigin(j)
	}
	o := common(inputs)
	switch {
	case j.step == planner.Unbundle:
		name := strings.Join(j.joined("-input="), ",")
		if p.files[name] == nil {
			o.source = name
		}
		o.target = label.Devices
	case j.step == planner.Package || j.step == planner.FatBinary || j.step == planner.Bundle:
		o.target = label.Devices
	case j.tool == wrapper || o.target == "" || o.target == label.Devices:
		o.target = host
	}
	return o
}

// common returns what all the origins agree on.
func common(origins []origin) (shared origin) {
	for i, o := range origins {
		if i == 0 {
			shared = o
		}
		if o.source != shared.source {
			shared.source = ""
		}
		if o.target != shared.target {
			shared.target = ""
		}
	}
	return shared
}

func (p *pipeline) compilerOrigin(j *job) origin {
	input := j.args[len(j.args)-1]
	if f := p.files[input]; f != nil {
		return f.origin
	}
	o := origin{path.Clean(input), host}
	if model := j.deviceModel(); model != 0 {
		o.target = p.addTarget(Target{Model: model.String(), Triple: j.value("-triple"), ID: j.targetID()})
	}
	return o
}

// deviceModel returns the model that a compile is a device job of, or 0.
func (j *job) deviceModel() options.Model {
	switch {
	case j.has("-fopenmp-is-target-device"):
		return options.OpenMP
	case j.has("-fsycl-is-device"):
		return options.SYCL
	case !j.has("-fcuda-is-device"):
		return 0
	case strings.HasPrefix(j.value("-x"), "hip"):
		return options.HIP
	}
	return options.CUDA
}

// targetID puts an ID together again from a compile's processor and features.
func (j *job) targetID() string {
	id := j.value("-target-cpu")
	if id == "" && options.Triple(j.value("-triple")).IsAMDSPIRV() {
		return "amdgcnspirv"
	}
	for _, feature := range [...]gpu.Feature{gpu.SRAMECC, gpu.XNACK} {
		for _, setting := range [...]gpu.Setting{gpu.On, gpu.Off} {
			if id != "" && j.has(string(setting)+feature.String()) {
				id += ":" + feature.String() + string(setting)
			}
		}
	}
	return id
}

func (p *pipeline) addTarget(t Target) (name string) {
	name = t.name()
	if p.byName[name] == nil {
		p.byName[name] = &t
		p.targets = append(p.targets, &t)
	}
	return name
}

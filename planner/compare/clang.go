package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// linkerWrapper is the tool that links device code under the new offload driver.
const linkerWrapper = "clang-linker-wrapper"

// clang is the dialect of Clang's jobs, and of flang's.
type clang struct{}

const bundler = "clang-offload-bundler"

func (clang) recognizes(argv []string) bool {
	return len(argv) > 1 && (strings.HasPrefix(argv[1], "-cc1") || argv[1] == "-fc1") || strings.HasPrefix(toolName(argv[0]), "clang-")
}

func (clang) describe(p *pipeline, j *job) {
	j.step = j.readStep()
	j.origin = p.readOrigin(j)
	p.addOutputs(j)
	switch {
	case j.tool == linkerWrapper && len(p.targets) == 0:
		// It links the targets that it is told to, or else all that its objects hold.
		for _, name := range j.joined("--should-extract=") {
			p.jobless[canonical(name)] = true
		}
		p.linksAny = len(p.jobless) == 0 && len(p.jobs) == 0
	case j.tool == "fatbinary":
		for _, word := range j.args {
			if _, f := p.fileIn(word); f != nil && (strings.Contains(word, "=compute_") || strings.Contains(word, "kind=ptx")) {
				p.jobless[strings.Replace(f.target, "sm_", "compute_", 1)] = true
			}
		}
	}
}

func (j *job) isCompiler() bool {
	// Without -x, -cc1 is the back end of a SPIR-V link.
	return len(j.args) > 1 && (j.args[0] == "-cc1" && j.args[max(0, len(j.args)-3)] == "-x" || j.args[0] == "-cc1as" || j.args[0] == "-fc1")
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

func (p *pipeline) readOrigin(j *job) origin {
	if j.isCompiler() {
		return p.compilerOrigin(j)
	}
	o := p.inputOrigin(j)
	switch {
	case j.step == planner.Unbundle:
		name := strings.Join(j.joined("-input="), ",")
		if p.files[name] == nil {
			o.source = name
		}
		o.target = planner.Devices
	case j.step.Gathers():
		o.target = planner.Devices
	case j.tool == linkerWrapper || o.target == "" || o.target == planner.Devices:
		o.target = host
	}
	return o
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

func (p *pipeline) addOutputs(j *job) {
	if j.tool != bundler {
		p.addOutput(j, cmp.Or(j.value("-o"), j.value("--output-file"), j.value("--create"), j.value("-dependency-file")))
		return
	}
	entries := strings.Split(strings.Join(j.joined("-targets="), ","), ",")
	for i, name := range j.joined("-output=") {
		f := &file{j.origin, j}
		if j.step == planner.Unbundle && i < len(entries) {
			f.target = host
			if t := bundleTarget(entries[i]); t.Model != host {
				f.target = p.addTarget(t)
			}
		}
		p.files[name] = f
	}
}

// bundleTarget reads an entry such as "hipv4-amdgcn-amd-amdhsa--gfx906:xnack+".
func bundleTarget(entry string) Target {
	kind, rest, _ := strings.Cut(entry, "-")
	t := Target{Model: strings.TrimSuffix(kind, "v4")}
	for _, start := range [...]string{"-gfx", "-sm_", "-amdgcnspirv", "-generic"} {
		if i := strings.Index(rest, start); i >= 0 {
			rest, t.ID = rest[:i], canonical(rest[i+1:])
			break
		}
	}
	fields := strings.SplitN(rest, "-", 4)
	t.Triple = strings.Join(fields[:min(3, len(fields))], "-")
	if t.ID == "generic" {
		t.ID = ""
	}
	return t
}

// isTemporary reports whether a name has the six hexadecimal digits that a driver
// draws for a temporary file. offdrv may add a count after them.
func (clang) isTemporary(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	fields := strings.Split(stem, "-")
	for _, field := range fields[max(1, len(fields)-2):] {
		if len(field) == 6 && strings.Trim(field, "0123456789abcdef") == "" {
			return true
		}
	}
	return false
}

func (clang) endsInTemporary() bool { return false }

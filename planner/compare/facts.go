package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// factsOf returns what a plan means for the program: what every plan shows, and what its compiler tells.
func factsOf(p *planner.Plan) []planner.Fact {
	return slices.Concat(imageFacts(p), driverFacts(p), p.Compiler.Facts(p), sourceFacts(p), fileFacts(p))
}

func fact(topic planner.Topic, name, value string) planner.Fact {
	return planner.Fact{Topic: topic, Name: name, Value: value}
}

var imageKinds = [...]struct {
	kind planner.ImageKind
	text string
}{{planner.Code, "machine code"}, {planner.PTX, "PTX"}, {planner.LTO, "LTO IR"}}

func imageFacts(p *planner.Plan) (facts []planner.Fact) {
	for _, image := range p.Images {
		text := string(image.Kind)
		for _, k := range &imageKinds {
			if k.kind == image.Kind {
				text = k.text
			}
		}
		facts = append(facts, fact(planner.AboutImages, image.String(), text))
	}
	if len(p.Targets) > 0 && p.HasSource() {
		linkage := "each source's is complete"
		if p.Relocatable {
			linkage = "relocatable"
		}
		facts = append(facts, fact(planner.AboutLinkage, "device code", linkage))
	}
	return facts
}

// driverFacts say which of NVIDIA's drivers loads the images, if the toolkit is known.
func driverFacts(p *planner.Plan) (facts []planner.Fact) {
	toolkit, known := p.Toolkit().Toolkit()
	if !known || !slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Target.Triple.IsNVPTX() }) {
		return nil
	}
	compression := "no zstd"
	var inZstd []string
	for _, k := range &imageKinds {
		if !slices.ContainsFunc(p.Images, func(i planner.Image) bool { return i.Kind == k.kind }) {
			continue
		}
		driver := toolkit.Version.MinDriver()
		if k.kind != planner.Code {
			driver = toolkit.Driver
		}
		if p.IsZstd(k.kind) {
			driver, inZstd = max(driver, gpu.FirstZstdDriver), append(inZstd, k.text)
		}
		facts = append(facts, fact(planner.AboutDriver, "oldest driver for the "+k.text, driver.String()))
	}
	if inZstd != nil {
		compression = "zstd for the " + strings.Join(inZstd, " and ") + ", which needs driver " + gpu.FirstZstdDriver.String()
	}
	return append(facts, fact(planner.AboutDriver, "compression", compression))
}

func readsSource(j *planner.Job) bool {
	return slices.ContainsFunc(j.Inputs, func(f planner.File) bool { return f.IsUsers() && f.Type != options.Object })
}

// sourceFacts are the macros, folders and standard with which the sources are read.
func sourceFacts(p *planner.Plan) (facts []planner.Fact) {
	var readers []*planner.Job
	seenBy := map[planner.Fact][]string{}
	var macros []planner.Fact
	for _, j := range p.Jobs {
		if !readsSource(j) {
			continue
		}
		readers = append(readers, j)
		r := readingOf(p, j)
		for _, name := range r.macroNames {
			f := fact(planner.AboutMacros, name, r.macros[name])
			if seenBy[f] = append(seenBy[f], j.Target.String()); len(seenBy[f]) == 1 {
				macros = append(macros, f)
			}
		}
		facts = append(facts, r.facts(j)...)
	}
	for _, f := range macros {
		if sides := seenBy[f]; len(sides) < len(readers) {
			f.Value += " (only for " + strings.Join(spell.Distinct(sides), ", ") + ")"
		}
		facts = append(facts, f)
	}
	return facts
}

// A reading is what the user's arguments tell a job that reads a source.
type reading struct {
	macroNames      []string
	macros          map[string]string
	folders, forced []string
	standard, level string
}

func readingOf(p *planner.Plan, j *planner.Job) reading {
	r := reading{macros: map[string]string{}, standard: "c++17", level: "0"}
	toolkit := p.Globals.Last("--cuda-path=").Value()
	for words := slices.Collect(j.Words()); len(words) > 0; words = words[1:] {
		w := words[0]
		i := slices.IndexFunc(readingFlags[:], func(flag string) bool { return strings.HasPrefix(w.Text, flag) })
		if i < 0 || len(w.From) == 0 {
			continue
		}
		flag, value := readingFlags[i], w.Text[len(readingFlags[i]):]
		if value == "" && flag != "-O" && len(words) > 1 {
			words = words[1:]
			value = words[0].Text
		}
		switch {
		case flag == "-D" || flag == "-U":
			if isTyped := w.From[0].Is("-D", "-U", "-Xcompiler"); isTyped || !spell.HasPrefix(value, "__CUDA", "__NV") {
				r.define(flag, value)
			}
		case flag == "-std=":
			r.standard = value
		case flag == "-O":
			r.level = cmp.Or(value, "1")
		case flag == "-include":
			if w.From[0].Is("-include", "-Xcompiler") {
				r.forced = append(r.forced, value)
			}
		case toolkit == "" || !strings.HasPrefix(value, path.Join(toolkit, "include")): // nvcc adds those itself
			r.folders = append(r.folders, flag+" "+value)
		}
	}
	return r
}

var readingFlags = [...]string{"-D", "-U", "-I", "-isystem", "-iquote", "-include", "-std=", "-O"}

func (r *reading) define(flag, text string) {
	name, value, hasValue := strings.Cut(text, "=")
	if _, seen := r.macros[name]; !seen {
		r.macroNames = append(r.macroNames, name)
	}
	switch {
	case flag == "-U":
		r.macros[name] = "undefined"
	case hasValue:
		r.macros[name] = cmp.Or(value, "empty")
	default:
		r.macros[name] = "1"
	}
}

func (r reading) facts(j *planner.Job) []planner.Fact {
	// Each -I is searched before any -isystem, wherever they stand.
	slices.SortStableFunc(r.folders, func(a, b string) int { return strings.Compare(a[:2], b[:2]) })
	facts := []planner.Fact{
		fact(planner.AboutCompile, "include folders", cmp.Or(strings.Join(r.folders, " "), "none")),
		fact(planner.AboutCompile, "files included first", cmp.Or(strings.Join(r.forced, " "), "none")),
	}
	if !slices.ContainsFunc(j.Inputs, func(f planner.File) bool { return f.Type == options.C }) {
		facts = append(facts, fact(planner.AboutCompile, "language standard", r.standard))
	}
	if !j.Target.Device {
		facts = append(facts, fact(planner.AboutCompile, "optimisation of host code", "-O"+r.level))
	}
	return facts
}

// fileFacts name the inputs, and the result of the last job.
func fileFacts(p *planner.Plan) []planner.Fact {
	var inputs []string
	for _, in := range p.Inputs {
		if in.Arg.IsInput() {
			inputs = append(inputs, in.Arg.Value())
		}
	}
	facts := []planner.Fact{fact(planner.AboutCompile, "inputs", strings.Join(inputs, " "))}
	if len(p.Jobs) > 0 {
		if outputs := p.Jobs[len(p.Jobs)-1].Outputs; len(outputs) > 0 {
			facts = append(facts, fact(planner.AboutCompile, "output", path.Clean(outputs[0].Name)))
		}
	}
	return facts
}

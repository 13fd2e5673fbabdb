package explain

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// jobRows gives a sentence for each kind of job, in the order in which they first run.
func jobRows(p *planner.Plan) [][]term.Cell {
	var rows [][]term.Cell
	told := map[string]bool{}
	for _, j := range p.Jobs {
		heading := term.Cell{Text: "host " + string(j.Step), Style: term.Cyan}
		if j.Target.Device {
			heading = term.Cell{Text: "device " + string(j.Step), Style: term.Green}
		}
		if sentence := j.Tool() + " " + purpose(p, j) + "."; !told[heading.Text+sentence] {
			told[heading.Text+sentence] = true
			rows = append(rows, paragraph(heading, sentence, width-len("  device preprocess  "))...)
		}
	}
	return rows
}

// purpose says what a job does, and why the pipeline has it.
func purpose(p *planner.Plan, j *planner.Job) string {
	switch j.Step {
	case planner.Preprocess:
		return "preprocesses the source; each target does so itself, since macros differ between them"
	case planner.Check:
		return "checks the source and writes nothing"
	case planner.Compile, planner.Generate:
		return compilePurpose(p, j)
	case planner.Assemble:
		if j.Target.Triple.IsNVPTX() {
			return "turns PTX into machine code, a cubin, which LLVM cannot do itself"
		}
		return "assembles an object"
	case planner.FatBinary:
		return fatBinaryPurpose(p, j)
	case planner.Package:
		return "packs the code of every device, tagged with its triple and ID, into one file for the linker wrapper"
	case planner.Bundle:
		return "joins the outputs of several targets, since a build system expects one file for each source"
	case planner.Unbundle:
		return "takes a bundled file apart again, so that each target's link gets its own part"
	case planner.Archive:
		return "collects the objects in a static library"
	}
	return linkPurpose(j)
}

func compilePurpose(p *planner.Plan, j *planner.Job) string {
	made := j.Outputs[0]
	text := "compiles the source to " + withArticle(label.Kind(j, made))
	if j.Step == planner.Generate {
		text = "turns LLVM IR into " + withArticle(label.Kind(j, made))
	}
	stopsEarly := made.Type.IsIR() && label.IsTemporary(made)
	switch extra := len(j.Inputs) > 1; {
	case !j.Target.Device && extra && j.Inputs[1].Type == options.Image:
		return text + " and embeds the package, so that unlinked device code travels in an ordinary object"
	case !j.Target.Device && extra:
		return text + " and embeds the fat binary, which is why it waits for the devices"
	case !j.Target.Device && stopsEarly && p.Host.Model&options.OpenMP != 0:
		return text + " first, because the device compiles learn from it which regions are offloaded"
	case !j.Target.Device:
		return text
	case stopsEarly && p.Relocatable:
		return text + " for each target; code is generated in the device link, which sees every source"
	case stopsEarly:
		return text + " for each target; code is generated later, in the device link"
	}
	return text + ", once for each target, since code for one GPU does not run on another"
}

func withArticle(kind string) string {
	if kind == "object" {
		return "an object"
	}
	return kind
}

func fatBinaryPurpose(p *planner.Plan, j *planner.Job) string {
	switch {
	case j.Tool() == label.Wrapper:
		return "generates and links each target's code and joins the images in a fat binary; without -fgpu-rdc no other source is needed"
	case slices.ContainsFunc(j.Outputs, func(f planner.File) bool { return path.Ext(f.Name) == ".o" }) && p.Relocatable:
		return "wraps the fat binary in a host object, since the host compiles ran before it existed"
	}
	return "joins the device images in a fat binary, from which the runtime picks one for the GPU that it finds"
}

func linkPurpose(j *planner.Job) string {
	switch {
	case j.Tool() == label.Wrapper:
		return "links any device code that the objects carry, and then runs the host linker"
	case !j.Target.Device:
		return "links the objects and libraries"
	case strings.HasSuffix(j.Tool(), "lld") && slices.ContainsFunc(j.Inputs, func(f planner.File) bool { return f.Type.IsIR() }):
		return "links one target's bitcode and generates a code object, the shared library that the runtime loads"
	case strings.HasSuffix(j.Tool(), "lld"):
		return "links one target's object into a code object, the shared library that the runtime loads"
	case len(j.Outputs) == 0:
		return "works on one target's device code"
	}
	return fmt.Sprintf("makes the %s of one target on the way to an image that the runtime can load", label.Kind(j, j.Outputs[0]))
}

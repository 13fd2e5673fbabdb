package gcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// archOptions choose a device's arch.
var archOptions = []string{"-march=", "-misa=", "-march-map="}

// Pipeline describes a plan in a line.
func (Compiler) Pipeline(p *planner.Plan) string {
	title := p.Release.Title()
	if p.Host.Model == 0 {
		return title + ", no offloading"
	}
	title += ", " + p.Host.Model.Title()
	switch last := lastStage(p.Command); {
	case len(p.Targets) == 0 || noPlugin(p) != nil:
		return title + " on the host alone"
	case last == link && len(p.Unread()) > 0:
		return title + ", device code built at the link; the objects may store other archs and options"
	case last == link:
		return title + ", device code built at the link"
	case last >= compile:
		return title + ", device code stored as IR for the link" + storedLevels(p)
	}
	return title
}

// storedLevels names, after a comma, the last of each kind of the host's options
// that change the devices' code. Only words that offdrv knows in full are quoted.
func storedLevels(p *planner.Plan) string {
	var level, debug, pic string
	for _, a := range p.Globals {
		on, isDebug := debugLevel(a)
		switch {
		case a.Is("-O"):
			level = a.String()
		case isDebug && on:
			debug = "-g"
		case isDebug:
			debug = ""
		case slices.Contains(picOptions, spell.Positive(a.Name)):
			pic = a.Name
		}
	}
	return ", with " + strings.Join(strings.Fields(cmp.Or(level, "-O0")+" "+debug+" "+pic), " ")
}

// Purpose says what a job does.
func (Compiler) Purpose(p *planner.Plan, j *planner.Job) string {
	switch ptx := j.Target.Triple.IsNVPTX(); {
	case j.Step == planner.Generate:
		return "reads the IR that the objects store, and writes " + j.Outputs[0].Contents() + " for " + j.Target.String()
	case j.Step == embed:
		return "runs the three jobs before it, and wraps their image in an object that registers it with libgomp"
	case j.Target.Device && j.Step == planner.Assemble && ptx:
		return "puts the PTX in order, and has ptxas check it if that is installed"
	case j.Target.Device && j.Step == planner.Assemble:
		return "is LLVM's assembler, and must be told the same arch and features as lto1"
	case j.Target.Device && ptx:
		return "links the PTX with the device's libraries; NVIDIA's driver compiles the result at load time"
	case j.Target.Device:
		return "is LLVM's linker, and joins the code and the device's libraries in a code object"
	case j.Step == planner.Compile && p.Host.Model != 0 && holdsDeviceCode(j.Inputs[0].Type):
		return "compiles the host's code, and stores the offloaded regions as IR" + storedOptions(p)
	case j.Step == planner.Link && len(p.Targets) > 0 && noPlugin(p) == nil:
		return "links the host's code; on the way its plugin, through lto-wrapper, runs each target's mkoffload"
	}
	return map[planner.Step]string{
		planner.Preprocess: "preprocesses the source, once for all targets",
		planner.Check:      "checks the source, and writes nothing",
		planner.Compile:    "compiles the source for the host",
		planner.Assemble:   "assembles the host's code",
		planner.Link:       "links the host's code",
	}[j.Step]
}

// storedOptions lists what the command's objects keep for the link, after a comma.
func storedOptions(p *planner.Plan) string {
	var words []string
	for _, a := range p.Globals {
		if isStored(a, p.Release) {
			words = append(words, a.Words...)
		}
	}
	for _, r := range rulesOf(p.Command) {
		words = append(words, r.flag())
	}
	return ", with " + diag.Shell(words...)
}

// HandsOn knows the options of which lto1 is handed several, and keeps the last.
func (c Compiler) HandsOn(a *options.Arg) (setting string, always bool) {
	switch {
	case a.Is(archOptions...) && a.Scope != nil && a.Scope.Pattern != "host":
		return "arch", false
	case a.Is("-O", "-march=", "-mtune=", "-mptx=", "-mxnack=", "-msram-ecc=", "-fcf-protection=", "-std="):
		return a.Name, false
	}
	return c.Defaults.HandsOn(a)
}

// Remark says how far one of the host's options gets, and what would serve two archs.
func (Compiler) Remark(p *planner.Plan, a *options.Arg, t options.Target, e *planner.Effect) {
	switch idle := e.Why == planner.NoWord; {
	case !t.Device:
	case e.Outcome == planner.Overridden && a.Is(archOptions...) && e.By.Is(archOptions...):
		if x, y := gpu.Lookup(a.Value()), gpu.Lookup(e.By.Value()); x != nil && y != nil && x != y {
			e.Fixes = []string{"GCC builds one arch for a target", gpu.OneForAll(p.Release, e.By.Name, x, y)}
		}
	case !idle:
	case a.Scope != nil:
		e.Fixes = nil // the advice has said why, or that it does not know
	case a.Is("-l") && !(t.Triple.IsAMDGPU() && a.Value() == "atomic"): // amdgcn has none to add
		e.Outcome, e.Why, e.Fixes = planner.Dropped, "only the host is linked with it", []string{"add " + giveTo(t.Triple, "-l"+a.Value())}
	case strings.HasPrefix(a.Name, "-m") || a.In(class.Link|class.LinkerInput) || a.Is(steering...):
		*e = planner.Effect{Outcome: planner.Elsewhere}
	default:
		e.Outcome, e.Why = planner.Elsewhere, "lto1 is not handed it, so it acts only through the IR that the host's compile stores"
	}
}

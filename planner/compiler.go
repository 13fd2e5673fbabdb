package planner

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// A Compiler plans the commands of one family, and answers what views ask about
// its plans. It holds no state.
type Compiler interface {
	// Plan adds the jobs and images. It is also run on variants of the command,
	// so it must give the same names to the same files.
	Plan(b *Builder)
	// Advise warns of the mistakes that only this compiler allows, and accepts in silence.
	Advise(p *Plan, log *diag.Log)

	// Pipeline describes a plan in a line: "Clang 23, HIP, new offload driver".
	Pipeline(p *Plan) string
	// List returns the lines of the compiler's own listing that a flag such as -ccc-print-phases asks for.
	List(p *Plan, flag string) []string
	// Purpose says what a job does and why, as a clause that follows its tool's name.
	Purpose(p *Plan, j *Job) string

	// Builds returns the kind of image that a linked result of the command would
	// have for a processor, or "" if the command cannot be made to build for it.
	Builds(p *Plan, g *gpu.Processor) ImageKind
	// RuntimeRefuses says why the compiler's runtime ignores an image that
	// the GPU could load, or returns "".
	RuntimeRefuses(p *Plan, i Image) string
	// AddArchs says how to build for more GPUs, and keep the present ones: "add --offload-arch=sm_90".
	AddArchs(p *Plan, ids ...gpu.ID) string
	// EmbedPTX returns the flag that embeds an arch's PTX, or "" if none can.
	EmbedPTX(p *Plan, id gpu.ID) string

	// Facts returns what a plan means for the program, where only its compiler can tell.
	Facts(p *Plan) []Fact

	// Linkage says how the command's device code meets that of others in a link.
	Linkage(p *Plan) Linkage

	// HandsOn reports whether every use of an option becomes words and does
	// nothing else. Setting names what it sets, if a tool that is handed several keeps the last.
	HandsOn(a *options.Arg) (setting string, always bool)
	// Remark may add a reason or a fix to the effect of an option, or find that
	// it applies only partly. Only explain calls it, because it is too
	// expensive to run for every plan.
	Remark(p *Plan, a *options.Arg, t options.Target, e *Effect)
	// Unmatched returns the notes on one of the compiler's own rules that matches no target, if any.
	Unmatched(c *options.Command, rule *options.Scope) []string
}

// Defaults has the methods that a [Compiler] need not write.
type Defaults struct{}

// Advise gives no advice.
func (Defaults) Advise(*Plan, *diag.Log) {}

// List has no listing.
func (Defaults) List(*Plan, string) []string { return nil }

// Builds gives machine code for every processor that the release knows.
func (Defaults) Builds(p *Plan, g *gpu.Processor) ImageKind {
	if g.KnownTo(p.Release) {
		return Code
	}
	return ""
}

// Facts tells none.
func (Defaults) Facts(*Plan) []Fact { return nil }

// RuntimeRefuses refuses nothing.
func (Defaults) RuntimeRefuses(*Plan, Image) string { return "" }

// EmbedPTX knows no such flag.
func (Defaults) EmbedPTX(*Plan, gpu.ID) string { return "" }

// HandsOn knows the options that all C compilers share.
func (Defaults) HandsOn(a *options.Arg) (setting string, always bool) {
	if a.Is("-D", "-U") {
		return "-D" + a.Value()[:strings.IndexAny(a.Value()+"=", "=(")], true
	}
	return "", a.Is("-I", "-L", "-l")
}

// Remark adds nothing.
func (Defaults) Remark(*Plan, *options.Arg, options.Target, *Effect) {}

// Unmatched has no notes.
func (Defaults) Unmatched(*options.Command, *options.Scope) []string { return nil }

package list

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// Diagnostics returns the errors, and then the warnings that are not silenced.
func (l *List) Diagnostics() []diag.Diagnostic {
	all := slices.Concat(l.Toolchain.Settings.Report(&l.log), l.read)
	slices.SortStableFunc(all, func(a, b diag.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) }) // "error" is before "warning"
	return all
}

// Request returns the archs of every part.
func (l *List) Request() (r options.Request) {
	for _, p := range l.Parts {
		r.Add(p.Archs...)
	}
	return r
}

// Unknown returns a reason for each part whose archs are not known.
func (l *List) Unknown() (reasons []string) {
	for _, p := range l.Parts {
		if p.Unknown != "" {
			reasons = append(reasons, strings.TrimSuffix(p.Name, "_")+": "+p.Unknown)
		}
	}
	return reasons
}

// IsFor reports whether a part says anything about a vendor's GPUs.
func (p *Part) IsFor(v gpu.Vendor) bool {
	return p.Vendor == v || p.Vendor == "" && (len(p.Archs) == 0 || len(p.For(v).Archs) > 0)
}

// Plan returns the list as a plan that has targets and images, and no jobs.
func (l *List) Plan() *compilers.Result {
	r, parts := &compilers.Result{Diagnostics: l.Diagnostics()}, l.Parts
	if r.Refused() {
		parts = nil
	}
	r.Plan = l.planOf(parts, !l.Toolchain.ClangForCUDA)
	return r
}

// PlanToJudge returns the plan of one part, for a verdict. A release of nvcc stands for
// its toolkit, so none is assumed: a verdict then says what depends on the toolkit.
func (l *List) PlanToJudge(p *Part) *planner.Plan {
	return l.planOf([]*Part{p}, !l.Toolchain.ClangForCUDA && l.Toolchain.CUDA != 0)
}

func (l *List) planOf(parts []*Part, withNVCC bool) *planner.Plan {
	var all options.Request
	for _, p := range parts {
		all.Add(p.Archs...)
	}
	c := options.NewCommand(l.invocation(all, withNVCC))
	c.CUDA, c.CUDADriver = l.Toolchain.CUDA, l.Toolchain.Settings.CUDADriver
	plan := compilers.Start(c, nil).Plan
	plan.Compiler = compiler{plan.Compiler, l}
	for _, p := range parts {
		for _, image := range fleet.Images(p.Request) {
			// Two settings for one vendor feed different parts of a build, and a GPU needs an image of each.
			if slices.ContainsFunc(parts, func(q *Part) bool { return q != p && q.IsFor(image.Target.ID.Processor.Vendor) }) {
				image.Source = p.Name
			}
			plan.Images, c.Targets = append(plan.Images, image), append(c.Targets, image.Target)
			c.Host.Model |= image.Target.Model
		}
		if p.Unknown != "" {
			plan.Undecided, plan.UnknownTargets = append(plan.Undecided, p.Unknown), true
		}
		if in := fleet.Toolkits(p.Request); in.IsEmpty() && p.Name != archlist.Bare {
			plan.ToolFails = &planner.Fault{Why: "the build fails, since " + in.String(), Fix: "take one of them away"}
		}
	}
	c.Targets = spell.Distinct(c.Targets)
	return plan
}

// invocation returns the compiler that would be given a request.
func (l *List) invocation(r options.Request, withNVCC bool) options.Invocation {
	t := l.Toolchain
	inv := options.Invocation{Release: t.Release(release.Clang, r), Assumed: t.Clang == nil, Host: options.DefaultHost, Place: -1}
	if nvidia := r.For(gpu.NVIDIA); len(nvidia.Archs) > 0 && withNVCC {
		inv.Release, inv.Assumed = t.Release(release.NVCC, nvidia), t.CUDA == 0
	}
	return inv
}

// A compiler answers for the plan of a list. It is the real compiler, but for its description.
type compiler struct {
	planner.Compiler
	list *List
}

func (c compiler) Pipeline(*planner.Plan) string { return c.list.String() }

// Of returns the list that a plan was made of, or nil.
func Of(p *planner.Plan) *List {
	c, _ := p.Compiler.(compiler)
	return c.list
}

// String returns the settings as they can be pasted.
func (l *List) String() string { return strings.Join(spell.Names(l.Parts), " ") }

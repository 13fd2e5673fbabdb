// Package fc1 writes the command lines of flang's front end, "flang -fc1".
package fc1

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/cc1"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A builder writes one run of a job's words.
type builder struct {
	*fact.Query
	job   *job.Request
	words planner.Words
}

// Runs returns the words of a job. Those that name no file are written once for each kind of job.
func Runs(r *job.Request) []planner.Words {
	b := &builder{Query: fact.Of(r), job: r}
	in := r.Inputs[0]
	kind := fmt.Sprint("fc1 ", r.Phase, in.Type.String(), r.Output().Type.String(), b.rereadsSource())
	return []planner.Words{
		r.SharedRun(kind+" start", r.Target, func() planner.Words {
			return b.run(action, preprocessor, dialect, colour, linkTime, shared(cc1.RelocationModel), floatingPoint, processor, codeGeneration)
		}),
		b.run(remarks, otherOptions, debugInfo),
		r.SharedRun("fc1 OpenMP", r.Target, func() planner.Words { return b.run(warnings, openMP) }),
		b.run(offloadFiles),
		r.SharedRun("fc1 end", r.Target, func() planner.Words {
			return b.run(offloadOptions, handedOn, optimization, instructionSelection, overflow, account)
		}),
		b.run(files),
	}
}

func (b *builder) run(steps ...func(*builder)) planner.Words {
	b.words = nil
	for _, step := range steps {
		step(b)
	}
	return b.words
}

// shared returns the step that writes a part as Clang's own jobs have it.
func shared(part cc1.Part) func(*builder) {
	return func(b *builder) { b.words = append(b.words, part.Words(b.Query)...) }
}

// pass hands an argument on, if there is one.
func (b *builder) pass(a *options.Arg) {
	if a != nil {
		b.words.Add(a, a.Render()...)
	}
}

// passAll hands on every use of the options, in order.
func (b *builder) passAll(names ...string) {
	for a := range b.All(names...) {
		b.pass(a)
	}
}

// passSwitches hands on every use of -fNAME and -fno-NAME, and of the other options, in order.
func (b *builder) passSwitches(switches string, others ...string) {
	for name := range strings.FieldsSeq(switches) {
		others = append(others, "-f"+name, "-fno-"+name)
	}
	b.passAll(others...)
}

// passIfOn hands on each -fNAME that no later -fno-NAME undoes.
func (b *builder) passIfOn(names ...string) {
	for _, name := range names {
		b.addOn(b.Switch("-f"+name, "-fno-"+name, false), "-f"+name)
	}
}

func (b *builder) addOn(s fact.Switch, texts ...string) {
	if s.On {
		b.words.Add(s.From, texts...)
	}
}

func action(b *builder) {
	b.words.Add(nil, "-fc1", "-triple", string(b.Target.Triple.Normal()))
	switch out := b.job.Output().Type; {
	case b.job.Phase == job.Preprocess:
		b.words.Add(nil, "-E")
		b.pass(b.Last("-dM"))
	case out == options.Nothing:
		b.words.Add(nil, "-fsyntax-only")
	case out == options.IR || out == options.LTOIR:
		b.words.Add(nil, "-emit-llvm")
	case out.IsIR():
		b.words.Add(nil, "-emit-llvm-bc")
	case out == options.Assembly:
		b.words.Add(nil, "-S")
	default:
		b.words.Add(nil, "-emit-obj")
	}
}

func preprocessor(b *builder) {
	if in := b.job.Inputs[0].Type; in == options.OldFortran || in.IsFortran() && b.Trait(release.FlangPreprocessesAgain) {
		b.passAll("-P", "-D", "-U", "-I", "-cpp", "-nocpp")
	}
}

// rereadsSource reports whether the input is what an earlier job preprocessed.
func (b *builder) rereadsSource() bool {
	in := b.job.Inputs[0]
	return in.Type == options.OldPreprocessedFortran || in.Type == options.PreprocessedFortran && path.Ext(in.Name) == ".i"
}

func dialect(b *builder) {
	b.passSwitches("backslash logical-abbreviations xor-operator implicit-none underscoring save-main-program realloc-lhs",
		"-ffixed-form", "-ffree-form", "-ffixed-line-length=", "-fopenacc", "-finput-charset=", "-fimplicit-none-ext",
		"-falternative-parameter-statement", "-fdefault-integer-4", "-fdefault-integer-8", "-fdefault-real-4", "-fdefault-real-8",
		"-fdefault-double-8", "-flarge-sizes", "-fno-automatic", "-fhermetic-module-files", "-fd-lines-as-code", "-fd-lines-as-comments")
	if b.rereadsSource() && b.Trait(trait.FlangRereadsAsFixedForm) && !b.Sees("-ffixed-form", "-ffree-form") {
		b.words.Add(nil, "-ffixed-form")
	}
}

func colour(b *builder) {
	a := b.Last("-fcolor-diagnostics", "-fno-color-diagnostics", "-fdiagnostics-color=")
	switch {
	case a.Is("-fcolor-diagnostics") || a.Value() == "always":
		b.words.Add(a, "-fcolor-diagnostics")
	case a.Is("-fno-color-diagnostics") || a.Value() == "never":
		b.addOn(fact.Switch{On: b.Trait(trait.NoColourIsPassedOn), From: a}, "-fno-color-diagnostics")
	case a != nil && a.Value() != "auto":
		b.Log.Errorf("invalid argument '%s' to -fdiagnostics-color=", a.Value())
	}
}

func remarks(b *builder) {
	for a := range b.AllIn(class.Remark) {
		b.pass(a)
	}
	asked := b.OptimizationRecord()
	if asked == nil {
		return
	}
	format, stem := "yaml", planner.Stem(b.job.Source)
	if a := b.Peek("-fsave-optimization-record="); a != nil {
		format = a.Value()
	}
	if out := b.Peek("-o"); out != nil && b.Global("-c", "-S") != nil {
		stem = strings.TrimSuffix(out.Value(), path.Ext(out.Value()))
	}
	if a := b.Peek("-foptimization-record-file="); a != nil {
		b.words.Add(a, "-opt-record-file", a.Value())
	} else {
		b.words.Add(asked, "-opt-record-file", stem+".opt."+format)
	}
	if a := b.Peek("-foptimization-record-passes="); a != nil {
		b.words.Add(a, "-opt-record-passes", a.Value())
	}
	b.words.Add(asked, "-opt-record-format", format)
}

func otherOptions(b *builder) {
	b.passSwitches("unsigned enumeration-type openacc-multiple-names-in-routine openacc-default-none-scalars-strict",
		"-std=", "-pedantic", "-W", "-module-dir", "-fintrinsic-modules-path", "-fconvert=", "-fpass-plugin=", "-finstrument-functions")
}

func warnings(b *builder) {
	b.pass(b.Last("-w"))
	b.passAll("-fprofile-generate", "-fprofile-use=")
	if a := b.Last("-fprofile-sample-use=", "-fno-profile-sample-use"); a.Is("-fprofile-sample-use=") {
		b.pass(a)
	}
	b.passIfOn("pseudo-probe-for-profiling")
	// The table names gfortran's warnings one by one. All others start with its -W.
	for a := range b.Where(func(a *options.Arg) bool { return a.In(class.Warning) && !a.Is("-W", "-Wall") }) {
		b.Ignore(a, "the warning option '%s' is not supported", a.Name).Code = ""
	}
	for a := range b.All("-fbuiltin", "-fno-builtin") {
		b.Ignore(a, "'%s' is not valid for Fortran", a).Code = ""
	}
}

func handedOn(b *builder) {
	for i, a := range slices.Collect(b.All("-Xflang")) {
		if i == 0 && !strings.HasPrefix(a.Value(), "-") {
			b.Unmodelled(a) // it is no option, nor the value of one that the user gave
		}
		b.words.Add(a, a.Value())
	}
	shared(cc1.FramePointer)(b)
	b.passAll("-mllvm")
	b.passAll("-mmlir")
}

func files(b *builder) {
	if out := b.job.Output(); out.Name != "" {
		b.words.Add(out.Arg, "-o", out.Name)
	}
	b.pass(b.Peek("-save-temps="))
	in := b.job.Inputs[0]
	b.words.Add(nil, "-x", in.Type.String())
	b.words.Add(in.Arg, in.Name)
}

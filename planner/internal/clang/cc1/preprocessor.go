package cc1

import (
	"cmp"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// preprocessorRules apply to jobs whose input has not been preprocessed.
var preprocessorRules = rules{
	step(comments),
	step(dependencies),
	step(offloadHeaders),
	step(systemIncludes),
	within{trait.DefinesCUDAArchList, step(cudaArchList)},
	step(macrosAndIncludes),
	step(preprocessorWords),
	step(systemRoot),
	prefixMap("-fmacro-prefix-map="),
	prefixMap("-fcoverage-prefix-map="),
}

func comments(b *builder) {
	if a := b.Peek("-C", "-CC"); a != nil && !b.Sees("-E") {
		b.RefuseWithout(a.String(), "-E")
	}
	lastOfEach{"-C", "-CC"}.apply(b)
}

func standardIncludes(b *builder) {
	none := b.Last("-nostdinc")
	b.addIf(none, "-nostdsysteminc", "-nobuiltininc")
	b.only(none == nil, fewerIncludeRules)
}

var fewerIncludeRules = rules{becomes{"-nostdlibinc", "", "-nostdsysteminc"}, lastOfEach{"-nostdinc++", "-nobuiltininc"}}

func systemIncludes(b *builder) {
	for a := range b.Where(func(a *options.Arg) bool {
		return a.In(class.SystemInclude) && !a.Is("-stdlib++-isystem", "-ibuiltininc", "-isystem-after")
	}) {
		b.pass(a)
	}
}

func macrosAndIncludes(b *builder) {
	for a := range b.Where(func(a *options.Arg) bool { return a.In(class.Include) || a.Is("-D", "-U", "-F") }) {
		if a.Name == "-I-" {
			b.Log.Errorf("'%s' not supported, please use -iquote instead", "-I-")
		}
		b.pass(a)
	}
}

func preprocessorWords(b *builder) {
	for a := range b.All("-Wp,", "-Xpreprocessor") {
		if !namesDependencyFile(a) {
			b.add(a, a.Values...)
		}
	}
}

func systemRoot(b *builder) {
	if a := b.Last("--sysroot="); a.Value() != "" && !b.Sees("-isysroot") {
		b.add(a, "-isysroot", a.Value())
	}
}

// A prefixMap hands on an option that rewrites paths, and -ffile-prefix-map= as it.
type prefixMap string

func (name prefixMap) apply(b *builder) {
	for a := range b.All("-ffile-prefix-map=", string(name)) {
		if !strings.Contains(a.Value(), "=") {
			b.Log.Errorf("invalid argument '%s' to %s", a.Value(), a.Name)
		}
		b.add(a, string(name)+a.Value())
	}
}

// namesDependencyFile reports whether a is -Wp,-MD,FILE or -Wp,-MMD,FILE, which
// the driver reads as -MD or -MMD with -MF.
func namesDependencyFile(a *options.Arg) bool {
	return a.Name == "-Wp," && (a.Value() == "-MD" || a.Value() == "-MMD")
}

// A dependencyRequest is the outcome of the -M options.
type dependencyRequest struct {
	only    *options.Arg // -M or -MM, which write nothing else
	from    *options.Arg // the option in force
	system  bool         // system headers are listed too
	file    string       // as named by an option, or ""
	fileArg *options.Arg
}

func readDependencies(b *builder) dependencyRequest {
	var d dependencyRequest
	var all, user *options.Arg
	b.overlook("-MD", "-MF") // they are unused unless they come to count
	for _, a := range b.Args {
		switch {
		case a.Name == "-MF":
			d.file, d.fileArg = a.Value(), a
			continue
		case a.Name == "-MD" && b.Sees("-MMD") && !b.Sees("-M", "-MM"):
			b.Override(a, b.Peek("-MMD"))
			continue
		case !a.Is("-MD", "-MMD") && !namesDependencyFile(a):
			continue
		case a.Name == "-MD", a.Value() == "-MD":
			all = a
		default:
			user = a
		}
		b.Take(a)
		if len(a.Values) == 2 {
			d.file, d.fileArg = a.Values[1], a
		}
	}
	d.only = cmp.Or(b.Last("-MM"), b.Last("-M"))
	d.from = cmp.Or(user, all, d.only)
	d.system = d.only.Is("-M") || d.only == nil && user == nil
	return d
}

func dependencies(b *builder) {
	d := readDependencies(b)
	b.addIf(d.only, "-w")
	b.only(d.from != nil, step(func(b *builder) {
		if !isHIPDevice(b) || !b.Trait(trait.HIPDeviceWritesNoDependencyFile) {
			dependencyFile(b, d)
		}
		dependencyTargets(b, d)
		b.addOn(fact.Switch{On: d.system, From: d.from}, "-sys-header-deps")
	}))
	if a := b.Last("-MG"); a != nil && (d.only == nil || d.from != d.only) {
		b.Log.Errorf("option '%s' requires '-M' or '-MM'", "-MG")
	}
	lastOfEach{"-MG", "-MP", "-MV"}.apply(b)
}

func dependencyFile(b *builder, d dependencyRequest) {
	b.Has("-MF")
	switch output := b.Peek("-o"); {
	case d.fileArg != nil:
		b.add(d.fileArg, "-dependency-file", d.file)
	case b.out == options.Dependencies:
		b.perFile(func(r *job.Request, w *planner.Words) { w.Add(d.from, "-dependency-file", r.Output().Name) })
	case d.from == d.only:
		b.add(d.from, "-dependency-file", "-")
	case output != nil:
		b.add(d.from, "-dependency-file", planner.WithExtension(output.Value(), ".d"))
	default:
		b.perFile(func(r *job.Request, w *planner.Words) { w.Add(d.from, "-dependency-file", planner.Stem(r.Source)+".d") })
	}
}

func dependencyTargets(b *builder, d dependencyRequest) {
	for a := range b.All("-MT", "-MQ") {
		if a.Name == "-MQ" {
			b.add(a, "-MT", quoteForMake(a.Value()))
		} else {
			b.pass(a)
		}
	}
	switch output := b.Peek("-o"); {
	case b.Sees("-MT", "-MQ"):
	case output != nil && b.out != options.Dependencies:
		b.add(d.from, "-MT", quoteForMake(output.Value()))
	default:
		b.perFile(func(r *job.Request, w *planner.Words) {
			w.Add(d.from, "-MT", quoteForMake(planner.Stem(r.Source)+".o"))
		})
	}
}

// quoteForMake escapes what would end a target's name in a Makefile.
func quoteForMake(target string) string {
	if !strings.ContainsAny(target, " \t$#") {
		return target
	}
	var quoted strings.Builder
	for i := range len(target) {
		switch target[i] {
		case ' ', '\t':
			// Make halves the backslashes in front of an escaped blank.
			quoted.WriteString(target[len(strings.TrimRight(target[:i], `\`)):i] + `\`)
		case '$':
			quoted.WriteByte('$')
		case '#':
			quoted.WriteByte('\\')
		}
		quoted.WriteByte(target[i])
	}
	return quoted.String()
}

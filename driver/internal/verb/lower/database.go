package lower

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// database translates a build as its entries are asked for.
func (t *translator) database(b *build.Build) *report.Lowered {
	lowered := new(report.Lowered)
	lowered.Entries = func(yield func(report.Entry) bool) {
		losses := tally{index: map[string]int{}}
		wanted := true
		newWorker := func() func(build.Entry) translated {
			return (&worker{translator: t, build: b, verdicts: map[string]verdict{}, templates: map[string]translated{}}).entry
		}
		build.Parallel(b.Entries(), newWorker, func(one translated) {
			losses.add(one)
			for _, e := range one.entries {
				wanted = wanted && yield(e)
			}
		})
		lowered.Status, lowered.Diagnostics = losses.report(b)
	}
	return lowered
}

// A translated is what becomes of one entry of a build.
type translated struct {
	file        string
	entries     []report.Entry // one for each source
	diagnostics []diag.Diagnostic
	forGPU      bool // it was nvcc's or hipcc's, or had offdrv's spellings
}

// A worker translates a batch of entries, most of which resemble their neighbours.
type worker struct {
	*translator
	build     *build.Build
	verdicts  map[string]verdict
	templates map[string]translated
}

func (w *worker) entry(e build.Entry) translated {
	c := w.build.Command(e)
	kept := translated{file: c.File.Name}
	if e.File != "" && !build.IsLink(e) && !e.IsPhony() && (e.Command != nil || len(e.Arguments) > 0) {
		kept.entries = []report.Entry{{Directory: w.absolute(e.Directory), File: e.File, Output: e.Output, Arguments: e.Arguments}}
		if e.Command != nil {
			kept.entries[0].Command = *e.Command
		}
	}
	switch {
	case build.IsLink(e) && e.Line == 0, c.Fault != nil && e.File == "" && e.Line == 0:
		return translated{} // the tools have no use for a link
	case c.Fault != nil:
		kept.diagnostics = report.Errorf("%v", c.Fault).Diagnostics
		return kept
	case c.IsOther() && (e.Line > 0 || !options.IsSource(e.File)): // nor for a build's other programs
		return translated{}
	case c.IsOther() || !needsTranslating(c):
		return kept
	}
	one := w.fromTemplate(c, e)
	if one.file, one.forGPU = c.File.Name, true; diag.FirstError(one.diagnostics) != nil {
		one.entries = kept.entries
	} else if lacksIncludes(c, e) {
		one.diagnostics = append(slices.Clip(one.diagnostics), diag.Diagnostic{
			Severity: diag.Warning, Code: diag.Dropped, Message: "the include folders are lost: CMake's includes_CUDA.rsp is not there",
			Notes: []string{"translate the database in the build folder where CMake wrote it"},
		})
	}
	return one
}

func needsTranslating(c *build.Command) bool {
	if c.Kind == options.HIPCC || c.Release.Family == release.NVCC && c.Kind != options.NotModelled {
		return true
	}
	own := options.OwnSpellings()
	return c.Release.Family == release.Clang && c.Lowered && slices.ContainsFunc(c.Args(), func(word string) bool { return spell.HasPrefix(word, own...) })
}

// absolute returns a folder as Clang's tools need it. A log may name none.
func (w *worker) absolute(dir string) string {
	if spell.IsAbs(dir) {
		return dir
	}
	abs, err := filepath.Abs(filepath.Join(w.build.Settings.Dir, dir))
	if err != nil {
		return dir
	}
	return abs
}

// lacksIncludes reports whether the build's reader went on without the file in which CMake keeps nvcc's include folders.
func lacksIncludes(c *build.Command, e build.Entry) bool {
	names := func(word string) bool { return strings.Contains(word, "includes_CUDA.rsp") }
	return (e.Command != nil && names(*e.Command) || slices.ContainsFunc(e.Arguments, names)) && !slices.ContainsFunc(c.Words, names)
}

// sources returns an entry for each source of a command. A link of objects has none.
func (w *worker) sources(c *build.Command, output string) (one translated) {
	line := c.Line()
	line.Settings.Lowered = true
	all, err := w.TranslateSources(line.Args(), line.Settings)
	if err != nil {
		return translated{diagnostics: report.Errorf("%v", err).Diagnostics}
	}
	for _, tr := range all {
		args, diagnostics := w.finish(c, tr)
		if diag.FirstError(diagnostics) != nil {
			return translated{diagnostics: refusedFor(diagnostics).Diagnostics}
		}
		entry := report.Entry{Directory: w.absolute(line.Settings.Dir), File: fileName(c, tr.Source), Arguments: args}
		if len(all) == 1 {
			entry.Output = output
		}
		one.entries, one.diagnostics = append(one.entries, entry), append(one.diagnostics, diagnostics...)
	}
	one.diagnostics = spell.DistinctBy(one.diagnostics, func(d diag.Diagnostic) string { return d.Message })
	return one
}

// fileName returns a source as the build's entry names it, if that is the same file.
func fileName(c *build.Command, source string) string {
	if source != c.File.Name && spell.IsAbs(c.File.Name) && c.Path(c.File.Name) == c.Path(source) {
		return c.File.Name
	}
	return source
}

// finish checks a translation with Clang's planner, and lowers what it has of offdrv's spellings.
func (w *worker) finish(c *build.Command, tr *cmdline.Translation) ([]string, []diag.Diagnostic) {
	if diag.FirstError(tr.Diagnostics) != nil {
		return nil, tr.Diagnostics
	}
	key := c.CacheKey(nil).Text + path.Ext(tr.Source)
	v, ok := w.verdicts[key]
	if !ok {
		v = w.check(tr)
		w.verdicts[key] = v
	}
	args, diagnostics := append([]string{w.program(tr.From)}, v.mend(tr.Args)...), slices.Concat(tr.Diagnostics, v.diagnostics)
	if tr.From.Release.Family == release.Clang && slices.ContainsFunc(tr.From.Args, (*options.Arg).IsOwn) {
		lowered, err := Command(args, w.settingsFor(tr))
		if err != nil {
			return nil, report.Errorf("%v", err).Diagnostics
		}
		args, diagnostics = lowered.Args, append(diagnostics, lowered.Diagnostics...)
	}
	return args, diagnostics
}

// A tally counts the commands that have each diagnostic.
type tally struct {
	kinds  []counted
	index  map[string]int // into kinds, by message
	forGPU bool
}

type counted struct {
	diag.Diagnostic
	first    string // the file of the first command
	commands int
}

// maxKinds bounds the report of a build in which every command has a fault of its own.
const maxKinds = 200

func (t *tally) add(one translated) {
	t.forGPU = t.forGPU || one.forGPU
	for _, d := range one.diagnostics {
		i, known := t.index[d.Message]
		if !known && len(t.kinds) >= maxKinds {
			d = diag.Diagnostic{Severity: d.Severity, Message: fmt.Sprintf("more kinds of %s are not shown", d.Severity)}
			i, known = t.index[d.Message]
		}
		if !known {
			i, t.index[d.Message] = len(t.kinds), len(t.kinds)
			t.kinds = append(t.kinds, counted{Diagnostic: d, first: one.file})
		}
		t.kinds[i].commands++
	}
}

func (t *tally) report(b *build.Build) (status report.Status, list []diag.Diagnostic) {
	for _, kind := range t.kinds {
		d := kind.Diagnostic
		where := fmt.Sprintf("in %s, such as that of %s", label.Count(kind.commands, "command"), kind.first)
		if kind.commands == 1 {
			where = "in 1 command, that of " + kind.first
		}
		if d.Severity == diag.Error {
			status, where = report.No, where+"; such an entry is not translated"
		}
		d.Notes, d.Fixes = append([]string{where}, d.Notes...), nil
		list = append(list, d)
	}
	if err := b.Err(); err != nil {
		return report.Unknown, append(list, report.Errorf("%v", err).With("the database holds only the entries before this place").Diagnostics...)
	}
	if !t.forGPU && status == report.Yes {
		list = append(list, diag.Diagnostic{Severity: diag.Note, Message: b.Name + " has no command of nvcc or hipcc, so its entries are as they were"})
	}
	return status, list
}

// Package links follows the objects of a build into its links. A link's own
// line does not tell what it builds, nor a compile's what becomes of its code.
//
// The contents of each library are worked out once, with its like objects in one
// batch. So the time grows with links plus members, and not with their product.
package links

import (
	"iter"
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
)

// A Ledger gathers the parts of a build's commands. The zero Ledger is empty.
type Ledger struct {
	plain   []report.File // the results that hold nothing for a device link
	written []*file       // the others
	links   []*link
	objects map[string]*Object         // one of each key
	firsts  map[*Object]*build.Command // the first command that wrote each of them
	partial bool                       // the commands are only some of their build's

	files   map[string]*file // by path; most databases have no links, and never need it
	last    replanned        // neighbouring links mostly have one cache key
	cursor  map[batchInSet]int
	retried map[string]retried // by [Link.retryKey]

	libraries map[string][]string // the paths of the libraries that have each name
	searches  map[string]*search  // by the names that were looked for
}

// A file is the result of a command.
type file struct {
	path     string
	source   report.File
	object   *Object
	makes    product
	operands []operand // what it is made of, unless it is a program

	contents *contents // nil until they are needed
	holders  []*file   // the libraries and merged objects that it is in
	taken    bool      // a link of the build decides what becomes of it
}

// A link is a command that makes a program, or that links device code.
type link struct {
	*linker
	command  *build.Command
	name     report.File
	operands []operand
}

// Add adds the part of a command, which may run no compiler.
func (l *Ledger) Add(c *build.Command, part Part) {
	l.partial = c.IsWithoutItsBuild()
	f := file{source: c.File, object: l.shared(part.Object, c)}
	if k := part.link; k != nil {
		operands := operandsOf(c.ExpandFiles(c.Args(), c.Path(".")), c.Path("."), k.isNVCC)
		if k.makes == program || k.makes == linkedObject {
			l.links = append(l.links, &link{k, c, c.File, operands})
		}
		if k.makes != program {
			f.makes, f.operands = k.makes, operands
		}
	}
	for _, result := range resultsOf(c, part) {
		if f.object == nil && f.operands == nil {
			l.plain = append(l.plain, result)
		} else {
			f.path = result.Path()
			l.written = append(l.written, new(f))
		}
	}
	for _, run := range part.tools {
		if run.makes == program {
			l.plain = append(l.plain, report.File{Directory: path.Dir(run.output), Name: path.Base(run.output)})
			l.links = append(l.links, &link{new(linker), c, report.File{Directory: path.Dir(run.output), Name: path.Base(run.output), Line: c.File.Line}, run.operands})
		} else {
			l.written = append(l.written, &file{path: run.output, makes: run.makes, operands: run.operands})
		}
	}
}

// shared returns the first object that is like this one, so that the others can be freed.
func (l *Ledger) shared(o *Object, c *build.Command) *Object {
	if o == nil {
		return nil
	}
	if l.objects == nil {
		l.objects, l.firsts = map[string]*Object{}, map[*Object]*build.Command{}
	}
	if l.objects[o.key] == nil {
		l.objects[o.key], l.firsts[o] = o, c
	}
	return l.objects[o.key]
}

// resultsOf returns the files that a command writes.
func resultsOf(c *build.Command, part Part) (results report.Files) {
	switch {
	case c.Output != "":
		return report.Files{c.Result()}
	case part.link != nil && part.link.isNVCC && part.link.makes == linkedObject:
		return report.Files{{Directory: c.Path("."), Name: "a_dlink.o"}}
	case part.link != nil || c.IsOther():
		return nil
	}
	for _, word := range c.Args() {
		if !options.IsOptionWord(word) && options.IsSource(word) {
			name := spell.Base(word)
			results = append(results, report.File{Directory: c.Path("."), Name: strings.TrimSuffix(name, path.Ext(name)) + ".o"})
		}
	}
	if results == nil {
		return report.Files{c.Result()}
	}
	return results
}

// Links yields every link, once all commands have been added. After them comes
// a [Link] that is Missing for each source whose relocatable code no link takes.
func (l *Ledger) Links() iter.Seq[*Link] {
	return func(yield func(*Link) bool) {
		if len(l.links) > 0 {
			l.index()
		}
		for _, k := range l.links {
			if !yield(l.resolve(k)) {
				return
			}
		}
		for _, f := range l.written {
			if l.lacksLink(f) && f.object.isRelocatableByChoice() && !yield(&Link{File: f.source, Missing: true, Unread: missingLink}) {
				return
			}
		}
	}
}

var missingLink = &report.Cause{
	Message: "no link of the build takes this relocatable device code, and the link decides which GPUs can run it",
	Notes:   []string{"name a build folder with its build.ninja or CMake's Makefiles, or a log that has the links; or ask about the built program"},
}

// lacksLink reports whether a file has device code that no link takes. A later command may have written its path again.
func (l *Ledger) lacksLink(f *file) bool {
	return f.object != nil && !l.partial && (l.files == nil || !l.files[f.path].taken)
}

// isRelocatableByChoice tells CUDA and HIP from the models whose every object waits for a link.
// A build gives the link of those the flags of their compiles, so [Ledger.Assumption] is enough.
func (o *Object) isRelocatableByChoice() bool { return o.Model&(options.CUDA|options.HIP) != 0 }

// Assumption says what is assumed of OpenMP or SYCL code that no link takes, or is "". It is valid after [Ledger.Links].
func (l *Ledger) Assumption() string {
	for _, f := range l.written {
		if l.lacksLink(f) && !f.object.isRelocatableByChoice() {
			return "the build has no link for " + f.source.Name + "; this assumes that you " + f.object.HowToLink
		}
	}
	return ""
}

// index finds each file by its path. ar adds to a library, and any other command replaces its file.
func (l *Ledger) index() {
	l.files, l.cursor = make(map[string]*file, len(l.plain)+len(l.written)), map[batchInSet]int{}
	plain := &file{contents: new(contents)}
	for _, name := range l.plain {
		l.files[name.Path()] = plain
	}
	for _, f := range l.written {
		if old := l.files[f.path]; old != nil && old.makes == archive && f.makes == archive && f.object == nil {
			old.operands = append(old.operands, f.operands...)
		} else {
			l.files[f.path] = f
		}
	}
	l.retried = map[string]retried{}
	l.indexLibraries()
}

// take notes that a link takes a file and all that it holds.
func (l *Ledger) take(f *file) {
	if f == nil || f.taken {
		return
	}
	f.taken = true
	for _, o := range f.operands {
		l.take(l.find(o))
	}
}

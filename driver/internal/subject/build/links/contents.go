package links

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/spell"
)

// The contents of a file are what it brings to a link.
type contents struct {
	waiting []*Batch // the device code that is still to be linked
	linked  *fileSet // the files whose device code it holds, linked; or nil
	foreign string   // the path of an object in it that no command writes, or ""
	merged  string   // the path of an object in it that ld -r made of several with device code, or ""
}

// A Batch is objects of one file that every link treats alike.
type Batch struct {
	*Object
	files     []*file
	generated bool // a link has listed its sources in [Link.Generated]
}

// Sources returns the sources of the objects.
func (b *Batch) Sources() (sources report.Files) {
	for _, f := range b.files {
		sources = append(sources, f.source)
	}
	return sources
}

// A fileSet holds the inputs of device links. A library stands for its members.
type fileSet struct{ has map[*file]bool }

func (s *fileSet) covers(f *file) bool {
	return s.has[f] || slices.ContainsFunc(f.holders, func(holder *file) bool { return s.has[holder] })
}

func covered(f *file, sets []*fileSet) bool {
	return slices.ContainsFunc(sets, func(s *fileSet) bool { return s.covers(f) })
}

// union returns one set for several, or nil for none.
func union(sets []*fileSet) *fileSet {
	switch len(sets) {
	case 0:
		return nil
	case 1:
		return sets[0]
	}
	all := &fileSet{map[*file]bool{}}
	for _, s := range sets {
		maps.Copy(all.has, s.has)
	}
	return all
}

// fewSets joins the small sets, of which a link may have one for each object.
// Copying a large set for every link would cost more than searching it apart.
func fewSets(sets []*fileSet) (few []*fileSet) {
	const small = 64
	var joined []*fileSet
	for _, s := range sets {
		if len(s.has) <= small {
			joined = append(joined, s)
		} else {
			few = append(few, s)
		}
	}
	if joined != nil {
		few = append(few, union(joined))
	}
	return few
}

// isForeign reports whether an operand is an object from outside the build. The C library's own have no device code.
func isForeign(o operand) bool {
	return !o.byName && build.IsObject(o.paths[0]) && !spell.HasPrefix(path.Base(o.paths[0]), "crt", "Scrt")
}

// contentsOf works out a file's contents once.
func (l *Ledger) contentsOf(f *file) *contents {
	if f.contents != nil {
		return f.contents
	}
	f.contents = new(contents) // it ends the search if a file holds itself
	var objects []*file
	if f.object != nil {
		objects = append(objects, f)
	}
	if f.makes == linkedObject {
		f.contents.linked = l.deviceInputs(f)
	} else {
		objects = append(objects, l.gatherMembers(f)...)
	}
	if f.makes == mergedObject && len(objects) > 1 {
		f.contents.merged = f.path
	}
	f.contents.waiting = batchesOf(objects)
	return f.contents
}

// deviceInputs returns the files that the device link of an object was given.
func (l *Ledger) deviceInputs(f *file) *fileSet {
	set := &fileSet{map[*file]bool{}}
	for _, o := range f.operands {
		if in := l.find(o); in != nil && !o.hostOnly {
			l.contentsOf(in) // so that its members know their holder
			set.has[in] = true
		}
	}
	return set
}

// gatherMembers fills in the contents of a library, and returns the objects that no other member has linked.
func (l *Ledger) gatherMembers(f *file) (objects []*file) {
	var sets []*fileSet
	for _, o := range f.operands {
		member := l.find(o)
		if member == nil {
			if f.contents.foreign == "" && isForeign(o) {
				f.contents.foreign = o.paths[0]
			}
			continue
		}
		inner := l.contentsOf(member)
		if inner.linked != nil {
			sets = append(sets, inner.linked)
		}
		f.contents.foreign, f.contents.merged = cmp.Or(f.contents.foreign, inner.foreign), cmp.Or(f.contents.merged, inner.merged)
		for _, b := range inner.waiting {
			for _, object := range b.files {
				if n := len(object.holders); n == 0 || object.holders[n-1] != f {
					object.holders, objects = append(object.holders, f), append(objects, object)
				}
			}
		}
	}
	if f.contents.linked = union(sets); f.contents.linked != nil {
		objects = slices.DeleteFunc(objects, f.contents.linked.covers)
	}
	return objects
}

// batchesOf groups like objects. The batches stand in the order of their last
// objects, since of the flags that objects store, the last one wins.
func batchesOf(objects []*file) (batches []*Batch) {
	byObject := map[*Object]*Batch{}
	for _, f := range slices.Backward(objects) {
		b := byObject[f.object]
		if b == nil {
			b = &Batch{Object: f.object}
			byObject[f.object], batches = b, append(batches, b)
		}
		b.files = append(b.files, f)
	}
	for _, b := range batches {
		slices.Reverse(b.files)
	}
	slices.Reverse(batches)
	return batches
}

type batchInSet struct {
	batch *Batch
	set   *fileSet
}

// firstUnlinked returns the first object of a batch that is in none of the sets, or nil.
// It remembers how far each set covers the batch, since many links may share both.
func (l *Ledger) firstUnlinked(b *Batch, sets []*fileSet) *file {
	start := 0
	for _, s := range sets {
		n, known := l.cursor[batchInSet{b, s}]
		for !known && n < len(b.files) && s.covers(b.files[n]) {
			n++
		}
		if n > 1 {
			l.cursor[batchInSet{b, s}] = n
		}
		start = max(start, n)
	}
	if i := slices.IndexFunc(b.files[start:], func(f *file) bool { return !covered(f, sets) }); i >= 0 {
		return b.files[start+i]
	}
	return nil
}

package diff

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/spell"
)

// pairs yields the entries of two builds side by side. It holds the first build and
// streams the second, whose source and build folders may both lie elsewhere.
func pairs(builds [2]*build.Build) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		var held, late []*build.Entry
		// A bare database lists no links. That is no difference from a folder, which adds them.
		var hasLinks [2]bool
		for e := range builds[0].Entries() {
			if !e.IsPhony() {
				held, hasLinks[0] = append(held, &e), hasLinks[0] || build.IsLink(e)
			}
		}
		if builds[0].Err() != nil {
			return
		}
		waiting, sameTree := newQueues(held, keyInBuild), false
		for e := range builds[1].Entries() {
			if e.IsPhony() || e.FromFolder && !hasLinks[0] {
				continue
			}
			hasLinks[1] = hasLinks[1] || build.IsLink(e)
			if old := waiting.take(&e); old == nil {
				late = append(late, &e)
			} else if sameTree = sameTree || isSourceOutside(old) && sourceOf(old) == sourceOf(&e); !yield(pair{old, &e}) {
				return
			}
		}
		// What is left has changed its target or its object's name.
		held = waiting.left(held)
		if waiting = newQueues(held, sourceName); sameTree {
			waiting = newQueues(held, sourceOf)
		}
		for _, e := range late {
			if !yield(pair{waiting.take(e), e}) {
				return
			}
		}
		for _, e := range waiting.left(held) {
			if (hasLinks[1] || !e.FromFolder) && !yield(pair{e, nil}) {
				return
			}
		}
	}
}

func sourceOf(e *build.Entry) string   { return build.FileOf(*e).Path() }
func sourceName(e *build.Entry) string { return path.Base(sourceOf(e)) }
func objectOf(e *build.Entry) string   { return spell.Path(e.Directory, build.OutputOf(*e)) }

// isSourceOutside tells a source from what the build itself makes.
func isSourceOutside(e *build.Entry) bool { return e.File != "" && !build.IsLink(*e) }

// keyInBuild names an entry in a way that does not depend on where its trees lie.
func keyInBuild(e *build.Entry) string {
	if target, within := build.CMakeTarget(objectOf(e)); target != "" {
		return target + "\x00" + within
	}
	if build.IsLink(*e) {
		return sourceName(e)
	}
	return path.Base(path.Dir(sourceOf(e))) + "\x00" + sourceName(e) + "\x00" + path.Base(build.OutputOf(*e))
}

// Queues hold the entries that wait for a partner with their key.
type queues struct {
	keyOf func(*build.Entry) string
	byKey map[string][]*build.Entry
	taken map[*build.Entry]bool
}

func newQueues(entries []*build.Entry, keyOf func(*build.Entry) string) queues {
	q := queues{keyOf, map[string][]*build.Entry{}, map[*build.Entry]bool{}}
	for _, e := range entries {
		key := keyOf(e)
		q.byKey[key] = append(q.byKey[key], e)
	}
	return q
}

// take returns the waiting entry whose source and object end most like e's, or nil.
func (q queues) take(e *build.Entry) *build.Entry {
	const maxTried = 64 // builds list their entries in much the same order
	key := q.keyOf(e)
	queue := q.byKey[key]
	if len(queue) == 0 {
		return nil
	}
	best, top := 0, -1
	for i, other := range queue[:min(len(queue), maxTried)] {
		if len(queue) == 1 {
			break
		}
		if likeness := commonEnd(sourceOf(other), sourceOf(e)) + commonEnd(objectOf(other), objectOf(e)); likeness > top {
			best, top = i, likeness
		}
	}
	partner := queue[best]
	copy(queue[1:], queue[:best])
	q.byKey[key], q.taken[partner] = queue[1:], true
	return partner
}

func (q queues) left(entries []*build.Entry) []*build.Entry {
	return slices.DeleteFunc(entries, func(e *build.Entry) bool { return q.taken[e] })
}

// commonEnd returns the length of the whole folders and name that two paths end with.
func commonEnd(a, b string) int {
	length := 0
	for {
		slash := strings.LastIndexByte(a[:len(a)-length], '/')
		if slash < 0 || !strings.HasSuffix(b, a[slash:]) {
			return length
		}
		length = len(a) - slash
	}
}

// A move is a tree that lies at one path in the first build and at another in the second.
type move struct{ from, to string }

// Moves are those of the build folder and the source folder.
type moves []move

func movesOf(a, b *build.Command) (found moves) {
	for _, paths := range [...][2]string{{a.Path(a.Output), b.Path(b.Output)}, {a.File.Path(), b.File.Path()}} {
		if common := commonEnd(paths[0], paths[1]); paths[0] != paths[1] {
			from, to := paths[0][:len(paths[0])-common], paths[1][:len(paths[1])-common]
			if from == "" || to == "" {
				top, _, _ := strings.Cut(paths[0][len(from)+1:], "/")
				from, to = from+"/"+top, to+"/"+top
			}
			found = append(found, move{from, to})
		}
	}
	// A build folder may lie within the source folder.
	slices.SortFunc(found, func(a, b move) int { return len(b.to) - len(a.to) })
	return found
}

// back returns a word of the second build as the first would spell it.
func (list moves) back(word string) string {
	for _, m := range list {
		if before, after, ok := strings.Cut(word, m.to); ok && (after == "" || strings.ContainsAny(after[:1], `/\"':;,= `)) {
			return list.back(before) + m.from + list.back(after)
		}
	}
	return word
}

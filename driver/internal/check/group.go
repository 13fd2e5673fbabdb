package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// A group is the sources that end up in one program or library, as far as a
// database tells.
type group struct {
	model  options.Model
	target string // the CMake target, or ""
}

// cmakeTarget returns the NAME of the last NAME.dir in an object's path, or "".
func cmakeTarget(object string) string {
	end := strings.LastIndex(object, ".dir/")
	if end < 0 {
		return ""
	}
	return object[strings.LastIndexByte(object[:end], '/')+1 : end]
}

// members are the sources of one group, sorted by what they must agree on.
type members struct {
	group
	byTargets          list[string, faction]
	plain, relocatable []File
}

// A faction is the sources of a group that are built for the same targets.
type faction struct {
	targets string
	files   []File
}

func (g group) String() string {
	if g.target == "" {
		return "the " + label.Model(g.model) + " sources"
	}
	return fmt.Sprintf("the %s sources of '%s'", label.Model(g.model), g.target)
}

// join adds an entry that compiles device code to its group.
func (t *tally) join(o outcome) {
	s, file, object := o.source, o.file, compdb.Path(o.file.Directory, o.output)
	g := group{s.model, cmakeTarget(object + "/")} // with no -o, the object is its folder
	m := t.groups.get(g, members{group: g})
	f := m.byTargets.get(s.targets, faction{targets: s.targets})
	f.files = append(f.files, file)
	if s.relocatable {
		m.relocatable = append(m.relocatable, file)
	} else {
		m.plain = append(m.plain, file)
	}
	if s.linkedLater {
		t.objects[object] = s.model
	}
}

// mostFactions bounds the notes of one finding.
const mostFactions = 8

// compareTargets blames the sources that differ from most, or on a tie from
// those with the most targets.
func (t *tally) compareTargets(m *members) {
	factions := m.byTargets.items
	if len(factions) < 2 {
		return
	}
	slices.SortStableFunc(factions, func(a, b *faction) int {
		return cmp.Or(len(b.files)-len(a.files), strings.Count(b.targets, ",")-strings.Count(a.targets, ","))
	})
	var notes []string
	var odd []File
	for i, f := range factions {
		if i < mostFactions {
			notes = append(notes, fmt.Sprintf("%s for %s", sample(f.files), f.targets))
		}
		if i > 0 {
			odd = append(odd, f.files...)
		}
	}
	notes = append(notes, "a GPU needs an image in every source; give them all the same targets, such as --offload-arch="+
		strings.ReplaceAll(factions[0].targets, ", ", " --offload-arch="))
	t.find(diag.ArchMismatch, m.String()+" are built for different targets", notes, odd...)
}

func (t *tally) compareRelocation(m *members) {
	if m.model&(options.CUDA|options.HIP) == 0 || len(m.plain) == 0 || len(m.relocatable) == 0 {
		return
	}
	odd := m.plain
	if len(m.relocatable) < len(m.plain) {
		odd = m.relocatable
	}
	t.find(diag.RDCMismatch, m.String()+" mix relocatable and plain device code", []string{
		fmt.Sprintf("%s with -fgpu-rdc, and %s without", sample(m.relocatable), sample(m.plain)),
		"device code can call across sources only if both are relocatable; give -fgpu-rdc to all of them, or to none",
	}, odd...)
}

// sample names a file and counts the others.
func sample(files []File) string {
	if len(files) == 1 {
		return files[0].Name
	}
	return fmt.Sprintf("%s and %d more", files[0].Name, len(files)-1)
}

// checkLinks finds the links that take relocatable device code and do not link it.
func (t *tally) checkLinks() {
	for _, l := range t.links {
		var models options.Model
		for _, object := range l.objects {
			models |= t.objects[object]
		}
		if models == 0 {
			continue
		}
		fix := "add --offload-link"
		if models&options.HIP != 0 {
			fix = "add --hip-link -fgpu-rdc, and the --offload-arch flags of the compiles"
		}
		t.find(diag.RDCMismatch, fmt.Sprintf("a link takes relocatable %s device code, but plans no device link", label.Model(models)), []string{fix}, l.file)
	}
}

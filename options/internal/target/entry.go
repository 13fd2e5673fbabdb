package target

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// An Entry is one element of a list that adds or removes targets. Every
// spelling becomes entries, so that one fold serves them all.
type Entry struct {
	Arg     *options.Arg
	Written string         // the element as it was typed: "mi300x", "amdgcn-gfx906"
	Arch    string         // the ID in it, not yet checked; or "native", "all" or nothing
	Triple  options.Triple // the triple in it, if it has one
	Remove  bool
	Pattern *Pattern // for --no-offload=, what to remove
	Own     bool     // it is from --offload=, so its vendor picks the triple even where triples are named
	Native  bool     // it came from "native"
	PTX     bool     // its PTX is to be embedded
}

// Removes reports whether a removal names a target, which the element addedAs added.
func (e Entry) Removes(t options.Target, addedAs string) bool {
	if e.Pattern != nil {
		return e.Pattern.Matches(t)
	}
	return e.Arch == "all" || e.Arch == t.Arch || e.Arch == "native" && addedAs == e.Arch
}

// A NamedTriple is an element of a list that names a triple and no ID.
type NamedTriple struct {
	Arg     *options.Arg
	Written string
	Triple  options.Triple
}

// Lists is the elements of all lists of a command, in order.
type Lists struct {
	Entries []Entry
	Triples []NamedTriple
}

// listOptions are the options that hold a list of IDs or triples.
var listOptions = []string{"--offload-arch=", "--no-offload-arch=", "--no-offload=", "--offload-targets=", "-fsycl-targets=", "--offload="}

// IsList reports whether an argument is one that [Names.ReadLists] reads.
func IsList(a *options.Arg) bool { return a.Known() && a.Is(listOptions...) }

// ReadLists reads the arguments that hold lists of targets. If they pass a
// limit, it says so and returns nothing.
func (n *Names) ReadLists(args options.Args, log *diag.Log) Lists {
	var l Lists
	for _, a := range args {
		if IsList(a) && !(a.Inert && a.FromConfig) && !n.readList(&l, a, log) {
			return Lists{}
		}
	}
	return l
}

func (n *Names) readList(l *Lists, a *options.Arg, log *diag.Log) bool {
	if !l.fits(strings.Count(a.Words[0], ","), log) {
		return false
	}
	elements := a.Values
	if a.Is("--offload-arch=", "--no-offload-arch=") {
		// Some releases refuse an empty element, so it is kept.
		elements = strings.Split(a.Words[0][len(a.Spelling()):], ",")
	}
	for _, text := range elements {
		if n.readElement(l, a, text, log); !l.fits(0, log) {
			return false
		}
	}
	return true
}

func (n *Names) readElement(l *Lists, a *options.Arg, text string, log *diag.Log) {
	e := Entry{Arg: a, Written: text, Arch: text, Remove: a.Is("--no-offload-arch=", "--no-offload=")}
	switch {
	case a.Is("--no-offload=") && text != "all":
		e.Pattern = n.ParsePattern(a, text, log)
	case a.Is("--offload="):
		n.readOwnElement(l, e)
		return
	case a.Is("--offload-targets=", "-fsycl-targets="):
		l.addTriple(a, text)
		return
	}
	l.Entries = append(l.Entries, e)
}

// readOwnElement reads one element of --offload=.
func (n *Names) readOwnElement(l *Lists, e Entry) {
	ids := n.Friendly(e.Written)
	if ids == nil {
		if e.Triple, e.Arch = SplitTriple(e.Written); e.Arch == "" {
			l.addTriple(e.Arg, e.Written)
			return
		}
		ids = []string{e.Arch}
	}
	e.Own = true
	for _, id := range ids {
		e.Arch, e.PTX = RealArch(id)
		l.Entries = append(l.Entries, e)
	}
}

func (l *Lists) addTriple(a *options.Arg, text string) {
	t := options.Triple(text).Complete()
	a.Triples = append(a.Triples, t)
	l.Triples = append(l.Triples, NamedTriple{a, text, t})
}

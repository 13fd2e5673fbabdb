package gcc

import (
	"cmp"
	"path"
	"strconv"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// names gives the files between jobs their names.
type names struct {
	keep   *options.Arg // -save-temps
	output *options.Arg // -o
	links  bool
	alone  bool           // there is one input
	stems  map[string]int // how many sources have had each
}

func newNames(c *options.Command) names {
	files := 0
	for _, in := range c.Inputs {
		if in.Arg.IsInput() {
			files++
		}
	}
	return names{keep: c.Globals.Last("-save-temps"), output: c.Globals.Last("-o"), links: lastStage(c) == link, alone: files == 1, stems: map[string]int{}}
}

// base returns what the names of kept files start with: the output's folder and name.
func (n names) base() string {
	name := cmp.Or(n.output.Value(), "a")
	if !n.links || path.Ext(name) == ".exe" || path.Base(name) == "a.out" {
		name = planner.WithExtension(name, "")
	}
	if n.keep.Value() == "cwd" {
		return path.Base(name)
	}
	return name
}

// forSource returns what the names of the files that are made of a source start with.
func (n names) forSource(source string) string {
	stem := planner.Stem(source)
	switch {
	case n.keep == nil:
		if n.stems[stem]++; n.stems[stem] > 1 {
			stem += "-" + strconv.Itoa(n.stems[stem])
		}
		return "/tmp/cc-" + stem
	case !n.links && n.output == nil:
		return stem
	case !n.links || n.alone && path.Base(n.base()) == stem:
		return n.base()
	}
	return n.base() + "-" + stem
}

// forDevice returns what the names of a device's files start with.
func (n names) forDevice(t options.Target) string {
	if n.keep == nil {
		return "/tmp/cc.x" + string(t.Triple)
	}
	return n.base() + ".x" + string(t.Triple)
}

// between returns a file that one job makes for another.
func (n names) between(name string, fileType options.FileType, t options.Target, holds string) planner.File {
	return planner.File{Name: name, Type: fileType, Target: t, Arg: n.keep, Temporary: n.keep == nil, Holds: holds}
}

// result returns the file that a command is run for: that of -o, or one with a default name.
func (n names) result(name string, fileType options.FileType, t options.Target, holds string) planner.File {
	return planner.File{Name: cmp.Or(n.output.Value(), name), Type: fileType, Target: t, Arg: n.output, Holds: holds}
}

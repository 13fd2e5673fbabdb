package log

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options/spell"
)

// omitted keeps the signs that a log does not show all of its GPU commands.
type omitted struct {
	clippedAt int       // where a service cut the log short
	hidden    fileIndex // the GPU objects and sources that the log names, with no command so far
	built     fileIndex // the sources and outputs of the commands that it shows
}

// progressLines match what quiet builds print in place of a GPU command. The last group that matches is the file.
var progressLines = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?:Building|Compiling) (?:CUDA|Cuda|HIP|HIPCC|NVCC \(Device\)) object ([^"']+?\.o(?:bj)?\b|[^\s"']+)(?:$|[\s"'])`),
		regexp.MustCompile(`(?:Building|Compiling) \S+ object ([^\s"']+\.(?:cu|hip)\.o(?:bj)?)\b`),
		regexp.MustCompile(`Compiling +(?:CUDA source file )?([^\s"']+\.(?:cu|hip))(?: +-?> +(\S+\.o(?:bj)?)\b|$|[\s"',;]|\.\.\.)`),
		regexp.MustCompile(`(?:^|\s)\[?(?:NVCC|HIPCC)\]? +([^\s"'=]+\.(?:cu|hip|cpp|cc|c|o))$`),
	}
})

func (o *omitted) read(text string, number int) {
	if containsAny(text, "[output clipped, log limit", "log exceeded limit of") {
		o.clippedAt = number
		return
	}
	// The patterns are slow, and ptxas alone prints "Compiling" for every kernel.
	if !containsAny(text, " object ", ".cu", ".hip", "NVCC", "HIPCC") {
		return
	}
	text = messageIn(text)
	for _, pattern := range progressLines() {
		if match := pattern.FindStringSubmatch(text); match != nil && !namesProbe(text) {
			if name := cleanPath(cmp.Or(match[len(match)-1], match[1])); !o.built.has(name) {
				o.hidden.add(name, number)
			}
			return
		}
	}
}

// shown notes a compile that the log shows.
func (o *omitted) shown(c *call) {
	source := spell.Base(c.entry.File)
	output := cmp.Or(c.entry.Output, strings.TrimSuffix(source, path.Ext(source))+".o")
	for _, word := range c.Words[c.Program+1:] {
		if word == c.entry.File || isGPUSource(word) {
			o.addBuilt(spell.Path(c.Dir, word))
		}
	}
	o.addBuilt(spell.Path(c.Dir, output))
}

func (o *omitted) addBuilt(name string) {
	name = cleanPath(name)
	o.hidden.remove(name)
	o.built.add(name, 0)
}

// entries returns those that stand for the commands which are missing, in the log's order.
func (o *omitted) entries() (entries []build.Entry) {
	add := func(name string, line int, why string) {
		entries = append(entries, build.Entry{Directory: ".", File: name, Line: line, Fault: &build.Limit{Message: why, ForGPU: true}})
	}
	for _, files := range o.hidden.byBase {
		for _, f := range files {
			add(f.name, f.line, "the log names GPU objects without their commands; build with 'make VERBOSE=1' or 'ninja -v'")
		}
	}
	if o.clippedAt > 0 {
		add("the commands that are not shown", o.clippedAt, "the log is cut short, so it may lack commands")
	}
	slices.SortFunc(entries, func(a, b build.Entry) int { return cmp.Or(a.Line-b.Line, strings.Compare(a.File, b.File)) })
	return entries
}

// A fileIndex is a set of files whose paths may start in different folders. Once it is full, it takes no more.
type fileIndex struct {
	byBase map[string][]namedFile
	size   int // in about bytes
}

type namedFile struct {
	name string
	line int
}

const bytesPerFile = 100 // beside its name

func (x *fileIndex) has(name string) bool {
	return slices.ContainsFunc(x.byBase[path.Base(name)], func(f namedFile) bool { return isSameFile(f.name, name) })
}

func (x *fileIndex) add(name string, line int) {
	const maxSize, maxPerBase = 16 << 20, 256
	files := x.byBase[path.Base(name)]
	if x.size > maxSize || len(files) == maxPerBase || slices.ContainsFunc(files, func(f namedFile) bool { return f.name == name }) {
		return
	}
	if x.byBase == nil {
		x.byBase = map[string][]namedFile{}
	}
	name = strings.Clone(name)
	x.byBase[path.Base(name)], x.size = append(files, namedFile{name, line}), x.size+len(name)+bytesPerFile
}

// remove removes one file that a path may stand for, since a command builds only one.
func (x *fileIndex) remove(name string) {
	base := path.Base(name)
	files := x.byBase[base]
	i := slices.IndexFunc(files, func(f namedFile) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(files, func(f namedFile) bool { return isSameFile(f.name, name) })
	}
	if i < 0 {
		return
	}
	x.size -= len(files[i].name) + bytesPerFile
	if x.byBase[base] = slices.Delete(files, i, i+1); len(files) == 1 {
		delete(x.byBase, base)
	}
}

// cleanPath returns a path with forward slashes, and without the steps up at its start.
func cleanPath(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}

// isSameFile reports whether one clean path is the end of another.
func isSameFile(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	start, ok := strings.CutSuffix(a, b)
	return ok && (start == "" || strings.HasSuffix(start, "/"))
}

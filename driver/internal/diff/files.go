package diff

import (
	"cmp"
	"path"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// A file is an output of a job.
type file struct {
	origin
	maker *job
}

func (p *pipeline) addOutputs(j *job) {
	if j.tool != bundler {
		if name := cmp.Or(j.value("-o"), j.value("--output-file"), j.value("--create"), j.value("-dependency-file")); name != "" && name != "-" {
			p.files[name] = &file{j.origin, j}
			if dir, _ := path.Split(name); len(p.jobs) == 0 && dir != "" && isDrawn(name) {
				p.tempDir = dir
			}
		}
		return
	}
	entries := strings.Split(strings.Join(j.joined("-targets="), ","), ",")
	for i, name := range j.joined("-output=") {
		f := &file{j.origin, j}
		if j.step == planner.Unbundle && i < len(entries) {
			f.target = host
			if t := bundleTarget(entries[i]); t.Model != host {
				f.target = p.addTarget(t)
			}
		}
		p.files[name] = f
	}
}

// bundleTarget reads an entry such as "hipv4-amdgcn-amd-amdhsa--gfx906:xnack+".
func bundleTarget(entry string) Target {
	kind, rest, _ := strings.Cut(entry, "-")
	t := Target{Model: strings.TrimSuffix(kind, "v4")}
	for _, start := range [...]string{"-gfx", "-sm_", "-amdgcnspirv", "-generic"} {
		if i := strings.Index(rest, start); i >= 0 {
			rest, t.ID = rest[:i], canonical(rest[i+1:])
			break
		}
	}
	fields := strings.SplitN(rest, "-", 4)
	t.Triple = strings.Join(fields[:min(3, len(fields))], "-")
	if t.ID == "generic" {
		t.ID = ""
	}
	return t
}

// canonical returns the canonical form of a target ID, which Clang may echo as it was typed.
func canonical(text string) string {
	if id, err := gpu.ParseID(text); err == nil {
		return id.String()
	}
	return text
}

// fileIn finds a job's output in a word: all of it, or a value as in
// -input=FILE and --image=file=FILE,triple=….
func (p *pipeline) fileIn(word string) (name string, f *file) {
	const mostKeys = 5
	name, _, _ = strings.Cut(word, ",triple=")
	for keys, more := 0, true; more && keys < mostKeys; keys++ {
		if f := p.files[name]; f != nil {
			return name, f
		}
		_, name, more = strings.Cut(name, "=")
	}
	return "", nil
}

// anonymous replaces a temporary file's name in a word of j by what the file is
// for, as "<gfx906>" or "<a.hip host>". It also returns the file, if there is one.
func (p *pipeline) anonymous(word string, j *job) (string, *file) {
	name, f := p.fileIn(word)
	switch {
	case f == nil:
		return p.withoutScratchName(word), nil
	case !isDrawn(name) || f.maker == p.jobs[len(p.jobs)-1]: // the last job's file is the user's, whatever its name
		return word, f
	case f.source == j.source || f.source == "" || f.maker.joinsSources():
		return strings.Replace(word, name, "<"+f.target+">", 1), f
	}
	return strings.Replace(word, name, "<"+f.source+" "+f.target+">", 1), f
}

// withoutScratchName replaces the name of a temporary file that is no job's
// output, such as a stub that the driver itself writes.
func (p *pipeline) withoutScratchName(word string) string {
	dir, name := path.Split(word)
	if before, ok := strings.CutSuffix(dir, p.tempDir); ok && path.Ext(name) != "" && isDrawn(name) {
		return before + "<temporary>"
	}
	return word
}

// isDrawn reports whether a name has the six hexadecimal digits that a driver
// draws for a temporary file. offdrv may add a count after them.
func isDrawn(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	fields := strings.Split(stem, "-")
	for _, field := range fields[max(1, len(fields)-2):] {
		if len(field) == 6 && strings.Trim(field, "0123456789abcdef") == "" {
			return true
		}
	}
	return false
}

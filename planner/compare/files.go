package compare

import (
	"path"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// A file is an output of a job.
type file struct {
	origin
	maker *job
}

// addOutput records that a job makes a file.
func (p *pipeline) addOutput(j *job, name string) {
	if name == "" || name == "-" {
		return
	}
	p.files[name] = &file{j.origin, j}
	if dir, _ := path.Split(name); len(p.jobs) == 0 && dir != "" && p.dialect.isTemporary(name) {
		p.tempDir = dir
	}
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
	const maxKeys = 5
	name, _, _ = strings.Cut(word, ",triple=")
	for keys, more := 0, true; more && keys < maxKeys; keys++ {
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
	case !p.dialect.isTemporary(name) || f.maker == p.jobs[len(p.jobs)-1] && !p.dialect.endsInTemporary(): // the last job's file is the user's, whatever its name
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
	if before, ok := strings.CutSuffix(dir, p.tempDir); ok && path.Ext(name) != "" && p.dialect.isTemporary(name) {
		return before + "<temporary>"
	}
	return word
}

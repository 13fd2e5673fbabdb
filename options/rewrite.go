package options

import (
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
)

// ParseLenient is [Parse] for a command line that a real compiler will judge.
// It lets pass what has no bearing on targets and patterns: options and GPUs
// that the release lacks, a lack of inputs, a configuration file that only the
// compiler can find. Args holds every argument even if the command is refused.
func ParseLenient(args []string, defaults Settings, log *diag.Log) (*Command, error) {
	return (&parser{Command: &Command{}, log: log, lenient: true}).parse(args, defaults)
}

// excuse runs a step whose complaints a lenient parser leaves to the compiler.
func (p *parser) excuse(step func()) {
	log := p.log
	if p.lenient {
		p.log = new(diag.Log)
	}
	step()
	p.log = log
}

// withUncheckedID gives patterns what can be read of an ID that the release lacks.
func withUncheckedID(t Target) Target {
	if id, err := gpu.ParseID(t.Arch); err == nil {
		t.ID, t.Arch = id, id.String()
	} else if _, features, ok := strings.Cut(t.Arch, ":"); ok {
		t.ID.Settings, _ = gpu.ParseSettings(features)
	}
	return t
}

// A Span is the places of the first and last word of the command line that hold
// an argument. A word that names a file holds the arguments in that file.
type Span struct{ First, Last int }

// InConfig is the place of all that configuration files hold.
const InConfig = -1

// IsOwn reports whether a is written in one of offdrv's spellings. An --offload=
// that names only triples is Clang's.
func (a *Arg) IsOwn() bool {
	if a.Carries != nil {
		return a.Carries.IsPattern()
	}
	return a.Known() && a.option.Releases == 0 && !(a.Is("--offload=") && len(a.Triples) == len(a.Values))
}

// OneWord returns the argument as a single word that a release reads the same
// way, "-mllvm=X" for "-mllvm X". It reports false if there is no such word.
func (a *Arg) OneWord(r *release.Profile) (string, bool) {
	if len(a.Words) == 1 {
		return a.Words[0], true
	}
	if len(a.Values) != 1 {
		return "", false
	}
	// Joining can make another option: "-I", "-" is not "-I-".
	joins := func(spelling string) bool {
		o := table.Match(spelling+a.Value(), r)
		return o != nil && o.Spelling == spelling && o.Name == a.Name && o.Implied == "" &&
			(o.Kind == table.Joined || o.Kind == table.JoinedOrSeparate && a.Value() != "")
	}
	if joins(a.Spelling()) {
		return a.Spelling() + a.Value(), true
	}
	for _, o := range table.All() {
		if o.Name == a.Name && joins(o.Spelling) {
			return o.Spelling + a.Value(), true
		}
	}
	return "", false
}

// OwnSpellings returns the options that offdrv adds to Clang's.
func OwnSpellings() []string {
	spellings := make([]string, len(ownOptions))
	for i := range ownOptions {
		spellings[i] = ownOptions[i].Spelling
	}
	return spellings
}

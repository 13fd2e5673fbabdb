package options

import (
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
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

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/probed"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

var (
	// Listings leave out fixed housekeeping, unless it is what was asked for.
	housekeepingUnit = regexp.MustCompile(`^-(disable-free|clear-ast-before-backend|disable-llvm-verifier|discard-value-names|faddrsig|fdeprecated-macro` +
		`|fskip-odr-check-in-gmf|D__GCC_HAVE_DWARF2_CFI_ASM=1|mconstructor-aliases|emit-llvm-uselists|fno-implicit-modules|debugger-tuning=.*|fms-compatibility-version=.*)$`)
	// A word that holds a file's name, a path, a triple or a GPU is not the same in every command.
	variableUnit = regexp.MustCompile(stem + `|-triple|[=\x00]/|gfx\d|sm_\d| |[{}]`)
	// An error about a file or the machine says nothing of the one that offdrv assumes.
	machineError = regexp.MustCompile(`(?i)no such file|not found|cannot (find|open|read|determine)|does not exist|unable to|failed to|invalid linker name|<clang>|<cwd>|/tmp/|` + stem)
	warningGroup = regexp.MustCompile(`^(.*) \[-W([^]]*)\]$`)
)

// Listings also leave out what describes the machine.
var machineFlags = []string{
	"-internal-", "-resource-dir", "-dumpdir", "-main-file-name", "-dwarf-debug-flags", "-dwarf-debug-producer",
	"-record-command-line", "-object-file-name", "-coverage-notes-file", "-coverage-data-file",
}

func describesMachine(unit string) bool {
	return strings.Contains(unit, oracle.InstallDir) || strings.Contains(unit, oracle.WorkDir) ||
		slices.ContainsFunc(machineFlags, func(flag string) bool { return strings.HasPrefix(unit, flag) })
}

// isLeftOut reports whether offdrv's listings lack a unit, unless the user wrote it.
func isLeftOut(unit string) bool { return describesMachine(unit) || housekeepingUnit.MatchString(unit) }

// troubled reports whether an outcome says nothing of the machine that offdrv assumes.
func (o *outcome) troubled() bool {
	return o.crashed || slices.ContainsFunc(slices.Concat(o.errors, o.warnings), machineError.MatchString)
}

// effect returns what an argument did to one job when it was tried alone.
func (b *bench) effect(o *outcome, a *options.Arg, job int) probed.Effect {
	e := probed.Effect{Use: probed.Used, Elsewhere: o.toolsChanged}
	errors := o.errors
	if b.unused(o, a) {
		e.Use, errors = probed.Unused, nil
	}
	if o.troubled() {
		return probed.Effect{}
	}
	if e.Messages = b.messages(errors, true, a, job); len(e.Messages) > 0 {
		return probed.Effect{Use: probed.Used, Messages: e.Messages}
	}
	e.Messages = b.messages(o.warnings, false, a, job)
	if o.reshaped || len(o.jobs) > 0 && !addWords(&e, o.jobs[job], a) {
		return probed.Effect{}
	}
	return e
}

// addWords reports whether a job's difference is one that an effect can hold.
func addWords(e *probed.Effect, d difference, a *options.Arg) bool {
	own := strings.Join(a.Render(), "\x00")
	for _, u := range d.added {
		switch {
		case u.Words == own:
			e.Add = append(e.Add, probed.Unit{Words: probed.TheArg, Before: u.Before})
		case isLeftOut(u.Words):
		case variableUnit.MatchString(u.Words):
			return false
		default:
			e.Add = append(e.Add, probed.Unit{Words: strings.ReplaceAll(u.Words, "\x00", " "), Before: u.Before})
		}
	}
	for _, unit := range d.removed {
		switch {
		case isLeftOut(unit):
		case variableUnit.MatchString(unit):
			return false
		default:
			e.Remove = append(e.Remove, strings.ReplaceAll(unit, "\x00", " "))
		}
	}
	return true
}

// messages returns those of the texts that can come from a job: the driver
// does not say which job it means, except by naming a triple.
func (b *bench) messages(texts []string, isError bool, a *options.Arg, job int) []probed.Message {
	triple := b.triple(job)
	generalise := strings.NewReplacer("'"+fact.Echo(a)+"'", "'"+probed.TheArg+"'", "'"+a.Spelling()+"'", "'"+probed.TheSpelling+"'", triple, probed.TheTriple)
	var messages []probed.Message
	for _, text := range texts {
		m := probed.Message{Error: isError, Text: generalise.Replace(text)}
		ofAnother := slices.ContainsFunc(b.compiles, func(c compile) bool { return strings.Contains(m.Text, c.triple) })
		if b.arch != "" && strings.Contains(m.Text, b.arch) {
			ofAnother = ofAnother || strings.Contains(triple, "linux")
			m.Text = strings.ReplaceAll(m.Text, b.arch, probed.TheArch)
		}
		if parts := warningGroup.FindStringSubmatch(m.Text); parts != nil && !isError {
			m.Text, m.Group = parts[1], parts[2]
		}
		if !ofAnother && !strings.HasPrefix(text, unusedWarning(a)) && !slices.Contains(messages, m) {
			messages = append(messages, m)
		}
	}
	return messages
}

// refusesValue reports whether an effect is an error that another value might avoid.
func refusesValue(e probed.Effect) bool {
	return slices.ContainsFunc(e.Messages, func(m probed.Message) bool {
		return m.Error && (!strings.HasPrefix(m.Text, "unsupported option '") || strings.Contains(m.Text, "target '"+probed.TheValue))
	})
}

// mentionsValue reports whether an effect hands its value on.
func mentionsValue(e probed.Effect) bool {
	text := fmt.Sprint(e.Add)
	return strings.Contains(text, probed.TheArg) || strings.Contains(text, probed.TheValue)
}

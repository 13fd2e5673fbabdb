package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/buildrunson"
	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// buildFlag declares --build for the help and the completion; package verb reads it.
type buildFlag struct {
	Build string `placeholder:"DIR" help:"Take the command from this build's compile_commands.json. The arguments are then a source and any flags to add."`
}

// openBuild opens a database, its folder, or - for standard input. The function
// that it returns closes the build and clears the progress line.
func (e *env) openBuild(name string) (*build.Build, func(), error) {
	config := build.Config{Settings: e.settings, Flags: e.settingFlags}
	if err := config.CheckSettings(nil); err != nil {
		return nil, nil, err
	}
	var meter progress
	if isTerminal(os.Stderr) {
		meter.next, config.Progress = time.Now().Add(500*time.Millisecond), meter.show
	}
	if name == "-" {
		return build.New(os.Stdin, build.Stdin, config), meter.clear, nil
	}
	b, err := build.Open(name, config)
	return b, func() { b.Close(); meter.clear() }, err
}

// A progress is a counter that stays hidden unless the work is long.
type progress struct {
	next  time.Time
	shown bool
}

const clearLine = "\r\x1b[K"

func (p *progress) show(entries int) {
	if now := time.Now(); now.After(p.next) {
		p.next, p.shown = now.Add(100*time.Millisecond), true
		fmt.Fprintf(os.Stderr, "%sread %d commands", clearLine, entries)
	}
}

func (p *progress) clear() {
	if p.shown {
		os.Stderr.WriteString(clearLine)
	}
}

// isBuild reports whether a word names a build folder or a database, be it there or not.
func isBuild(word string) bool {
	if info, err := os.Stat(word); err == nil && info.IsDir() {
		return true
	}
	return strings.HasSuffix(word, "/") && !strings.ContainsAny(word, " =") || filepath.Base(word) == build.DatabaseName || build.IsDatabase(word)
}

// A selection is what --build and the arguments ask about: the entries of one
// source or of the whole build, and the flags to add to each.
type selection struct {
	*build.Build
	source string
	found  []compdb.Entry // of the source
	extra  []string
	finish func()
}

// selectIn opens a build. The source, if there is one, is the first word that is not a flag.
func (e *env) selectIn(name string, args []string) (s selection, err error) {
	if s.Build, s.finish, err = e.openBuild(name); err != nil {
		return s, err
	}
	at := sourcePlace(args)
	if s.extra = args; at < 0 {
		return s, s.CheckSettings(args)
	}
	s.source, s.extra = args[at], slices.Concat(args[:at], args[at+1:])
	s.found, err = s.Find(s.source)
	s.finish()
	s.finish = func() {}
	if cause, ok := errors.AsType[*build.Cause](err); ok {
		err = e.trouble(cause)
	}
	return s, err
}

// sourcePlace returns the place of the first word that is no flag and no value of one, or -1.
func sourcePlace(args []string) int {
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case cmdline.SettingWords(args[i:]) == 2, strings.HasPrefix(word, "-X") && !strings.Contains(word, "="), word == "-x":
			i++
		case !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "@"):
			return i
		}
	}
	return -1
}

// trouble reports a cause with its notes.
func (e *env) trouble(cause *build.Cause) error {
	e.report([]diag.Diagnostic{{Severity: diag.Error, Message: cause.Message, Notes: cause.Notes}})
	return statusTrouble
}

func (s selection) entries() iter.Seq[compdb.Entry] {
	if s.found != nil {
		return slices.Values(s.found)
	}
	return s.Entries()
}

// chooseCommand returns the command of a source. Of several it takes the first
// for GPU code, and says how to ask for the others.
func (e *env) chooseCommand(s selection) (*build.Command, error) {
	commands := make([]*build.Command, len(s.found))
	for i, entry := range s.found {
		commands[i] = s.Command(entry)
	}
	chosen := commands[max(0, slices.IndexFunc(commands, func(c *build.Command) bool { return c.ForGPU() }))]
	if chosen.Fault != nil {
		return nil, fmt.Errorf("%s: %s: %w", s.Name, chosen.File.Name, chosen.Fault)
	}
	others := slices.DeleteFunc(commands, func(c *build.Command) bool { return slices.Equal(c.Words, chosen.Words) })
	if len(others) > 0 {
		e.report([]diag.Diagnostic{severalCommands(s.source, chosen, others)})
	}
	return chosen, nil
}

func severalCommands(source string, chosen *build.Command, others []*build.Command) diag.Diagnostic {
	const shown = 5
	d := diag.Diagnostic{Severity: diag.Warning, Message: fmt.Sprintf("the build has %s for '%s'; this is the first", label.Count(len(others)+1, "command"), source)}
	if chosen.Output != "" {
		d.Message = strings.TrimSuffix(d.Message, "first") + "one that writes " + chosen.Output
	}
	for _, c := range others[:min(len(others), shown)] {
		if c.Path(c.Output) != chosen.Path(chosen.Output) {
			d.Notef("for another, name its output: %s", c.Output)
		}
	}
	return d
}

// planInBuild plans the command of the source that the arguments name.
func (e *env) planInBuild(args []string) (*driver.Result, error) {
	if sourcePlace(args) < 0 {
		return nil, fmt.Errorf("--build needs a source, as in --build=%s kernel.hip; 'offdrv check %[1]s' covers the whole build", e.build)
	}
	s, err := e.selectIn(e.build, args)
	if err != nil {
		return nil, err
	}
	return e.planSelection(s)
}

func (e *env) planSelection(s selection) (*driver.Result, error) {
	c, err := e.chooseCommand(s)
	if err != nil {
		return nil, err
	}
	return c.With(s.extra).Plan()
}

// buildSubject selects what --build or a first argument that is a build names.
func (e *env) buildSubject(args []string) (s selection, ok bool, err error) {
	name := e.build
	if name == "" {
		at := 0
		for cmdline.SettingWords(args[at:]) > 0 {
			at += cmdline.SettingWords(args[at:])
		}
		rest := args[at:]
		if len(rest) == 0 || !isBuild(rest[0]) && path.Ext(rest[0]) != ".json" && !slices.Equal(rest, []string{"-"}) || strings.HasPrefix(rest[0], "--") {
			return s, false, nil
		}
		name, args = rest[0], slices.Concat(args[:at], rest[1:])
	}
	s, err = e.selectIn(name, args)
	return s, true, err
}

// runsOnBuild judges a whole build, or every command of one source.
func (e *env) runsOnBuild(s selection, gpus []gpu.ID) error {
	s.Extra = s.extra
	report := buildrunson.Judge(s.Build, s.entries(), gpus)
	if s.finish(); s.Err() != nil {
		return s.Err()
	}
	if report.Commands == 0 {
		return fmt.Errorf("%s has no command that runs a compiler", s.Name)
	}
	switch report.Write(e.stdout, colourOf(os.Stdout)); {
	case !report.Complete():
		return statusTrouble
	case !report.Runs():
		return statusRefused
	}
	return nil
}

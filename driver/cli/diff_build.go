package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/builddiff"
	"github.com/offdrv/offdrv/driver/internal/diff"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/diag"
)

// compareBuilds compares two builds.
func (c diffCmd) compareBuilds(e *env, names [2]string, rest []string) error {
	switch {
	case !isBuild(names[0]) || !isBuild(names[1]):
		return errors.New("a build can be compared only with a build; for one of its sources, or for a flag over all of it, write 'offdrv diff A B --build=DIR [SOURCE]'")
	case e.build != "":
		return errors.New("both sides are builds, so leave out --build")
	case len(rest) > 0:
		return fmt.Errorf("both sides are builds, so nothing takes the argument '%s'", rest[0])
	}
	var builds [2]*build.Build
	var finish [2]func()
	for i, name := range names {
		var err error
		if builds[i], finish[i], err = e.openBuild(name); err != nil {
			return err
		}
	}
	// The first build stays in memory, so the heap must not grow to several times its size.
	debug.SetGCPercent(100)
	report := builddiff.Builds(names, builds)
	finish[0]()
	finish[1]()
	if err := errors.Join(builds[0].Err(), builds[1].Err()); err != nil {
		return err
	}
	return c.writeBuilds(e, report)
}

// compareInBuild adds each side to the command of one source, or to every command.
func (c diffCmd) compareInBuild(e *env, names [2]string, args []string) error {
	s, err := e.selectIn(e.build, args)
	if err != nil {
		return err
	}
	if s.source == "" {
		return c.compareVariants(e, names, s)
	}
	command, err := e.chooseCommand(s)
	if err != nil {
		return err
	}
	return c.compare(e, names, func(side []string) (*driver.Result, error) { return command.With(side).With(s.extra).Plan() })
}

func (c diffCmd) compareVariants(e *env, names [2]string, s selection) error {
	var words [2][]string
	for i, name := range names {
		if isFileName(name) {
			return fmt.Errorf("the side '%s' is taken for a saved plan of one command; name a source after --build, or give flags such as --emulate=22", name)
		}
		side, err := diff.SplitSide(name)
		if err != nil {
			return err
		}
		words[i] = append(side, s.extra...)
		if err := s.CheckSettings(words[i]); err != nil {
			return err
		}
	}
	report := builddiff.Variants(s.Build, names, words)
	if s.finish(); s.Err() != nil {
		return s.Err()
	}
	return c.writeBuilds(e, report)
}

func (c diffCmd) writeBuilds(e *env, report *builddiff.Report) (err error) {
	for _, cause := range report.PassedOver() {
		e.report([]diag.Diagnostic{{Severity: diag.Warning, Message: fmt.Sprintf("%s of host code, such as %s, not compared: %s",
			label.Count(len(cause.Files), "file"), cause.Files[0].Name, cause.Message)}})
	}
	if c.Format == "json" {
		err = report.WriteJSON(e.stdout)
	} else {
		report.WriteText(e.stdout, colourOf(os.Stdout))
	}
	switch {
	case err != nil:
		return err
	case !report.Complete():
		return statusTrouble
	case report.Empty():
		return errors.New("no command could be compared")
	case report.Differs():
		return statusRefused
	}
	return nil
}

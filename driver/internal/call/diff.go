package call

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/render"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// Diff is the flags of diff.
type Diff struct {
	Format string `enum:"text,json" default:"text" help:"The format: ${enum}."`
	subjectFlags
	A    string   `arg:"" optional:"" help:"A quoted command line, a saved JSON plan, a compiler, a saved dry run, a build, built files, or - for standard input."`
	B    string   `arg:"" optional:"" help:"The other side, likewise."`
	Args []string `arg:"" optional:"" help:"The compiler's arguments, which follow each side that is a command line."`
}

// Help adds to the verb's help.
func (Diff) Help() string {
	return `The status is 0 if the plans are the same, 1 if they differ, and 2 for any trouble.

The first two words are the sides, even if they are settings. A setting for both sides goes before the verb, or after the sides.

Examples:

    offdrv diff --emulate=22 --emulate=23 --offload-arch=gfx906 -c a.hip
    offdrv diff -O2 '-O2 -offload=gfx906,-DVEGA' --offload=gfx906,gfx90a -c a.hip
    offdrv diff gcc-14 gcc-16 -fopenmp -foffload=amdgcn-amdhsa a.c
    offdrv diff clang.log '--offload-arch=gfx90a -c a.hip'
    offdrv diff --format=json old.json new.json
    offdrv diff --emulate=22 --emulate=23 --build=build/
    offdrv diff build-old/ build-new/`
}

func (v Diff) answer(words []string, c driver.Config) (*Answer, error) {
	if len(words) < 2 {
		return nil, errors.New("diff needs two sides; see 'offdrv diff --help'")
	}
	if cmdline.SettingWords(words) == 2 {
		return nil, fmt.Errorf("a side is one word; write %s=%s", words[0], words[1])
	}
	warnings := warnOfSettingAsSide(words[0], words[1])
	a, b, err := driver.OpenSides(words[0], words[1], words[2:], v.configure(c))
	if err != nil {
		return nil, asError(err).After(warnings)
	}
	defer a.Close()
	defer b.Close()
	d, err := driver.Diff(a, b)
	if err != nil {
		return nil, asError(err).After(warnings)
	}
	return &Answer{Value: d, Status: d.Status, Diagnostics: append(warnings, d.Diagnostics...), Write: func(w *bufio.Writer, colour term.Colour) error {
		return render.Diff(w, d, v.Format, colour)
	}}, nil
}

// warnOfSettingAsSide warns if the first side is a setting that was likely meant for both.
func warnOfSettingAsSide(a, b string) []diag.Diagnostic {
	flag, _, _ := strings.Cut(a, "=")
	if strings.Contains(a, " ") || cmdline.SettingWords([]string{a}) == 0 || b == "" || strings.Contains(b, flag) {
		return nil
	}
	return []diag.Diagnostic{{
		Severity: diag.Warning, Message: fmt.Sprintf("the two sides are '%s' and '%s'", a, b),
		Notes: []string{"a setting for both sides goes before the verb: offdrv " + a + " diff A B"},
	}}
}

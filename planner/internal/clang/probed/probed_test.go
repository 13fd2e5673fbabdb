package probed

import (
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/release"
)

// parse returns a command whose first arguments are the given words.
func parse(t *testing.T, words string) *options.Command {
	t.Helper()
	log := new(diag.Log)
	c, err := cmdline.Parse(strings.Fields(words+" a.cpp"), options.Settings{}, log)
	if err != nil || log.Failed() {
		t.Fatalf("%s: %v %v", words, err, log.All())
	}
	return c
}

func TestTablesAreSorted(t *testing.T) {
	if !slices.IsSortedFunc(rows[:], func(a, b row) int { return strings.Compare(a.spelling, b.spelling) }) {
		t.Error("rows are not sorted by spelling")
	}
	if !slices.IsSortedFunc(pairings[:], func(a, b pairing) int { return strings.Compare(a.name, b.name) }) {
		t.Error("pairings are not sorted by name")
	}
}

func TestEverySpellingWasProbed(t *testing.T) {
	for _, r := range release.All() {
		probed := map[string]bool{}
		for _, row := range &rows {
			probed[row.spelling] = probed[row.spelling] || r.Has(row.releases)
		}
		for a := range options.Catalog(r) {
			if Tried(a) && !probed[a.Spelling()] {
				t.Fatalf("%s of %s is missing: regenerate the table", a, r)
			}
		}
	}
}

func TestNoEffectNamesTheSandbox(t *testing.T) {
	for _, e := range &effects {
		texts := slices.Clone(e.Remove)
		for _, u := range e.Add {
			texts = append(texts, u.Words)
		}
		for _, m := range e.Messages {
			texts = append(texts, m.Text)
		}
		for _, mark := range []string{"qzword", "qzinput", "700000001", "/tmp/", "/root/", "/home/", "<clang>", "<cwd>"} {
			if text := strings.Join(texts, " "); strings.Contains(text, mark) {
				t.Errorf("an effect holds %s: %s", mark, text)
			}
		}
	}
}

func TestEffect(t *testing.T) {
	const x86, arm = "x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"
	for _, c := range []struct {
		arg    string
		triple options.Triple
		input  options.FileType
		use    Use
		added  string
	}{
		{"-fno-elide-constructors", x86, options.CXX, Used, "-fno-elide-constructors"},
		{"-ftabstop=4", x86, options.C, Used, "-ftabstop 4"},
		{"-fmax-type-align=16", x86, options.HIPSource, Used, "-fmax-type-align=16"},
		{"-dead_strip", x86, options.C, Unused, ""},
		{"-ffixed-x9", x86, options.C, Unused, ""},
		{"-ffixed-x9", arm, options.C, Used, "-target-feature +reserve-x9"},
		{"-fbasic-block-sections=all", x86, options.C, Used, "-fbasic-block-sections=all"},
		{"-fbasic-block-sections=list=x", x86, options.C, Unknown, ""},
		{"-fno-elide-constructors", "riscv64-unknown-linux-gnu", options.CXX, Unknown, ""},
	} {
		command := parse(t, c.arg)
		a := command.Args[0]
		e := Setting{Target: options.Target{Triple: c.triple}, Input: c.input}.Effect(a, command.Release)
		var added []string
		for _, u := range e.Add {
			added = append(added, Occurrence{Arg: a}.Words(u.Words)...)
		}
		if e.Use != c.use || strings.Join(added, " ") != c.added {
			t.Errorf("%s on %s: use %d adding %q, want %d adding %q", c.arg, c.triple, e.Use, added, c.use, c.added)
		}
	}
}

func TestRelation(t *testing.T) {
	for words, want := range map[string]Relation{
		"-fno-elide-constructors -ftabstop=4":             Independent,
		"-fno-elide-constructors -felide-constructors":    Loses,
		"-fno-elide-constructors -fno-elide-constructors": Independent,
		"-ftabstop=2 -ftabstop=4":                         Loses,
		"-fms-extensions -fms-compatibility":              Independent,
	} {
		args := parse(t, words).Globals
		if got := NewField(args, args).Relation(args[0]); got != want {
			t.Errorf("%s: the first has relation %d, want %d", words, got, want)
		}
	}
}

func TestCarried(t *testing.T) {
	for _, c := range [][4]uint16{{5, 1, 1, 5}, {1, 1, 2, 2}, {2, 1, 2, 2}, {5, 1, 2, 0}} {
		if got := carried(c[0], c[1], c[2]); got != c[3] {
			t.Errorf("carried%v = %d, want %d", c[:3], got, c[3])
		}
	}
}

package ninja

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

func entriesOf(text string, included map[string]string) (entries []build.Entry, err error) {
	files := fstest.MapFS{}
	for name, text := range included {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	m, err := parse(strings.NewReader(text), "build.ninja", files, ".")
	for r := (&reader{manifest: m}); err == nil; {
		var e build.Entry
		if e, err = r.Next(); err == nil {
			entries = append(entries, e)
		}
	}
	if err == io.EOF {
		err = nil
	}
	return entries, err
}

const compileRule = "rule cc\n  command = cc $flags $in -o $out\n"

func TestResponseFileOfNVCC(t *testing.T) {
	entries, err := entriesOf("rule link\n command = nvcc --options-file $out.rsp -o $out\n rspfile = $out.rsp\n rspfile_content = $in\nbuild app: link a.o b.o\n", nil)
	if want := "nvcc a.o b.o -o app"; err != nil || len(entries) != 1 || *entries[0].Command != want {
		t.Errorf("got %+v, %v; want %s", entries, err, want)
	}
}

func TestMistakes(t *testing.T) {
	included := map[string]string{"loop.ninja": "\ninclude loop.ninja\n", "bad.ninja": "\n\nbuild a.o\n"}
	for i := range 30 {
		included[fmt.Sprint(i)] = fmt.Sprintf("include %d\ninclude %[1]d\n", i+1)
	}
	included["30"] = ""
	for text, want := range map[string]string{
		"a = $(b)\n":                                  "build.ninja:1: bad escape '$(b)'",
		"a = 1\rb = 2\r":                              "build.ninja:1: a carriage return",
		"a = b $\n":                                   "build.ninja:1: the file ends after a '$'",
		"a = 1\n  b = 2\n":                            "build.ninja:2: expected a variable",
		"rule cc\n  flags = x\n\na = 1\n":             "build.ninja:1: the rule 'cc' has no command",
		compileRule + "\tdepfile = x\n":               "build.ninja:3: expected a variable",
		"subninja bad.ninja\n":                        "bad.ninja:3: a build statement needs an output, and then a colon",
		"include loop.ninja\n":                        "loop.ninja:2: 'loop.ninja' includes itself",
		"include 0\n":                                 "include each other too often",
		"include none.ninja\n":                        "build.ninja:1: cannot read 'none.ninja'",
		"rule a\n command = $command\nbuild x: a y\n": "build.ninja:3: the rule's variable 'command' refers to itself",
		"a = 0123456789\n" + strings.Repeat("a = $a$a\n", 64):                                                                       "limit of 32 MiB",
		"a = 0123456789\n" + strings.Repeat("a = $a$a\n", 20) + strings.Repeat("b = $a.\n", 99):                                     "far more text",
		"flags = 0123456789\n" + strings.Repeat("flags = $flags$flags\n", 20) + compileRule + strings.Repeat("build x: cc y\n", 99): "far more text",
	} {
		if _, err := entriesOf(text, included); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %s", text, err, want)
		}
	}
}

func TestMatches(t *testing.T) {
	for text, want := range map[string]bool{
		"# comment\r\n\r\ncxx = c++\r\n" + compileRule:                                 true,
		"\ufeffninja_required_version = 1.3\n":                                         true,
		"a = 1\nb = 2\nflags = " + strings.Repeat("-DA ", 20_000) + "\n" + compileRule: true,
		"CC = gcc\nbuild : a.o\n\t$(CC) a.o\n":                                         false,
		"[1/2] nvcc -c k.cu\nrule cc\n":                                                false,
		"CUDA = 12\n":                                                                  false,
		"":                                                                             false,
	} {
		if got := Matches(input.OfText("text", text)); got != want {
			t.Errorf("%.50q: got %v", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("a = 1 $\n 2\n" + compileRule + "build a$ b.o | c: cc ${a}.c | d || e |@ f\n  flags = $a$$\ndefault a\npool p\n depth = 1\n")
	f.Add("subninja other\ninclude other\nbuild all: phony || x\n")
	f.Fuzz(func(t *testing.T, text string) {
		startsAsNinja(text)
		entries, err := entriesOf(text, map[string]string{"other": text})
		if err != nil && !strings.Contains(err.Error(), ":") {
			t.Errorf("the error has no place: %v", err)
		}
		for _, e := range entries {
			if e.File == "" || e.Output == "" {
				t.Errorf("an entry lacks a file: %+v", e)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	text.WriteString(compileRule)
	for i := range 5000 {
		fmt.Fprintf(&text, "build k%d.o: cc /src/k%[1]d.cu || order\n  flags = %s\n  depfile = k%[1]d.o.d\n\n", i, strings.Repeat("-I/src/include ", 40))
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if entries, err := entriesOf(text.String(), nil); len(entries) != 5000 {
			b.Fatal(err)
		}
	}
}

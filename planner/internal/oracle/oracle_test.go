package oracle

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options/release"
)

// fakeClang opens a script that says it is Clang 23, and otherwise runs body.
func fakeClang(t *testing.T, body string) *Sandbox {
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip("the stand-in compiler needs a shell")
	}
	program := filepath.Join(t.TempDir(), "bin", "clang")
	script := "#!/bin/sh\ntest \"$1\" = --version && echo 'clang version 23.1.3' && exit\n" + body
	if err := errors.Join(os.Mkdir(filepath.Dir(program), 0o777), os.WriteFile(program, []byte(script), 0o777)); err != nil {
		t.Fatal(err)
	}
	s, err := Open(program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestSandboxHidesItsPaths(t *testing.T) {
	s := fakeClang(t, `test -f a.c && test -f "$3" && echo "$0 $3 $TMPDIR"; exit 1`)
	if err := s.Touch("a.c"); err != nil {
		t.Fatal(err)
	}
	if s.Touch("../a.c") == nil {
		t.Error("Touch wrote outside the working directory")
	}
	got, err := s.Run("/opt/rocm/amdgcn/bitcode/ocml.bc")
	if want := (Run{1, "<clang>/bin/clang /opt/rocm/amdgcn/bitcode/ocml.bc /tmp\n"}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestJudge(t *testing.T) {
	r := release.Newest()
	for _, c := range []struct {
		line, answer, report string
		err                  error
	}{
		{"-c -fbogus k.c", "clang: error: unknown argument: '-fbogus'\n", "", nil},
		{"-c -fbogus k.c", "", "errors:\n  + unknown argument: '-fbogus'\n", nil},
		{"-c k.c", "clang: error: no\n", "errors:\n  - no\n", nil},
		{"-c k.c", Crashed, "", ErrNotJudged},
		{"-c k.c", "clang: error: cannot determine amdgcn architecture: no tool\n", "", ErrNotJudged},
	} {
		if report, err := Judge(r, c.line, c.answer); report != c.report || err != c.err {
			t.Errorf("%s against %q: got %q, %v", c.line, c.answer, report, err)
		}
	}
	const line = "-c k.hip"
	answer := strings.ReplaceAll(recorded(t, r)[line], "gfx906", "gfx908")
	if report, _ := Judge(r, line, answer); !strings.Contains(report, "phases:") || !strings.Contains(report, "gfx908") {
		t.Errorf("another arch gives the report %q", report)
	}
}

func TestPoolsAreSeeded(t *testing.T) {
	for _, f := range families {
		r := f.releases()[0]
		for _, pool := range f.Pools {
			lines := pool.Lines(r, 1, 20)
			if !slices.Equal(lines[:5], pool.Lines(r, 1, 5)) || slices.Equal(lines, pool.Lines(r, 2, 20)) {
				t.Errorf("%s %s: the seed does not decide the lines", f.Name, pool.Name)
			}
			for _, line := range lines {
				if _, err := f.plan(r, line); err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}

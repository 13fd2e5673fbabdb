package oracle

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	got := Parse(`clang version 23.1.3
clang-23: warning: odd [-Wodd]
error: bad: error: worse
clang-23: note: not a warning: this
 "/bin/clang" "-cc1" "-D" "A=\"b c\\\"" "" "#\$"
`)
	want := Listing{
		Jobs:     [][]string{{"/bin/clang", "-cc1", "-D", `A="b c\"`, "", "#$"}},
		Errors:   []string{"bad: error: worse"},
		Warnings: []string{"odd [-Wodd]"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnits(t *testing.T) {
	got := Units([]string{"-cc1", "-mllvm", "-x", "-O2", "-x", "c", "a.c"})
	want := [][]string{{"-cc1"}, {"-mllvm", "-x"}, {"-O2"}, {"-x", "c", "a.c"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSandboxHidesItsPaths(t *testing.T) {
	driver := filepath.Join(t.TempDir(), "bin", "clang")
	if err := write(driver, "#!/bin/sh\ntest -f a.c && test -f \"$3\" && echo \"$0 $3 $TMPDIR\"; exit 1\n"); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("/bin/sh"); err != nil {
		t.Skip("the stand-in driver needs a shell")
	}
	s, err := New(driver, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Touch("a.c"); err != nil {
		t.Fatal(err)
	}
	if s.Touch("../a.c") == nil {
		t.Error("Touch wrote outside the working directory")
	}
	got, err := s.Run("/opt/rocm/amdgcn/bitcode/ocml.bc")
	if want := (Answer{1, "<clang>/bin/clang /opt/rocm/amdgcn/bitcode/ocml.bc /tmp\n"}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

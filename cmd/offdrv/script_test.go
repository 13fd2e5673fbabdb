package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/driver/cli"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts")

const (
	scripts      = "../../testdata/scripts"
	builtFiles   = "../../driver/internal/subject/binary/testdata/built"  // $BUILT in a script
	shippedFiles = "../../driver/internal/subject/files/testdata/shipped" // $SHIPPED
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"offdrv": cli.Main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: scripts, UpdateScripts: *update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Setup: func(env *testscript.Env) error {
			folder, err := filepath.Abs(builtFiles)
			env.Setenv("BUILT", folder)
			if err == nil {
				folder, err = filepath.Abs(shippedFiles)
				env.Setenv("SHIPPED", folder)
			}
			return err
		},
	})
}

// status runs a command and requires an exit status: "status 2 offdrv --emulate=7".
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program [arguments]")
	}
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// In a script an unquoted # starts a comment, so -### would silently run "offdrv -".
func TestScriptsQuoteTheDryRunFlag(t *testing.T) {
	unquoted := regexp.MustCompile(`(?m)^[^#'\n]*('[^'\n]*'[^#'\n]*)*-###.*`)
	names, err := filepath.Glob(scripts + "/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if line := unquoted.Find(txtar.Parse(data).Comment); line != nil {
			t.Errorf("%s: write '-###' in quotes: %s", name, line)
		}
	}
}

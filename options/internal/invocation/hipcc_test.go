package invocation

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/shell"
)

var realHIPCC = flag.String("record-hipcc", "", "ask this hipcc again, and rewrite the recorded answers")

// recorded holds lines of "VARIABLES ARGUMENTS => what hipcc gave to clang++".
const recorded = "testdata/hipcc-7.0.txt"

func TestHIPCCAsRecorded(t *testing.T) {
	text, err := os.ReadFile(recorded)
	if err != nil {
		t.Fatal(err)
	}
	var again strings.Builder
	for line := range strings.Lines(string(text)) {
		asked, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		words := strings.Fields(asked)
		first := slices.IndexFunc(words, func(word string) bool { return !shell.IsAssignment(word) })
		if *realHIPCC != "" {
			want = askHIPCC(t, words[:first], words[first:])
			fmt.Fprintln(&again, asked, "=>", want)
		}
		if got := texts(read(t, new(diag.Log), options.Settings{}, slices.Insert(words, first, "hipcc")...).Words); got != want {
			t.Errorf("hipcc %s\n got %s\nwant %s", asked, got, want)
		}
	}
	if *realHIPCC != "" {
		if err := os.WriteFile(recorded, []byte(again.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// askHIPCC runs hipcc over a Clang that only prints its words.
func askHIPCC(t *testing.T, env, args []string) string {
	dir := t.TempDir()
	for _, name := range []string{"clang", "clang++"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\nprintf '%s ' \"$@\"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command(*realHIPCC, args...)
	cmd.Env = slices.Concat(os.Environ(), env, []string{"HIP_PLATFORM=amd", "HIP_CLANG_PATH=" + dir})
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("hipcc %s: %v", args, err)
	}
	return strings.TrimSpace(string(output))
}

package main

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
)

var update = flag.Bool("update", false, "take the README's picture again")

const playwright = "node_modules/@playwright/test/cli.js"

func TestBrowser(t *testing.T) {
	runInBrowser(t, playwright, "test", "--config", "browser")
}

func TestPicture(t *testing.T) {
	if !*update {
		t.Skip("it only writes docs/playground.png, under -update")
	}
	runInBrowser(t, "browser/picture.js", "../../docs/playground.png")
}

// runInBrowser runs Node.js with the written site served below a path of a plain host.
func runInBrowser(t *testing.T, args ...string) {
	node, chromium := need(t, "node"), need(t, "chromium")
	if _, err := os.Stat(playwright); err != nil {
		lack(t, "the test's packages; run 'npm ci' in cmd/playground")
	}
	dir := t.TempDir()
	if err := write(builtSite(t), dir); err != nil {
		t.Fatal(err)
	}
	const path = "/some/where/"
	server := httptest.NewServer(http.StripPrefix(path, http.FileServer(http.Dir(dir))))
	defer server.Close()

	cmd := exec.CommandContext(t.Context(), node, args...)
	cmd.Env = append(os.Environ(), "PLAYGROUND_URL="+server.URL+path, "PLAYGROUND_BROWSER="+chromium, "PLAYGROUND_SCRATCH="+t.TempDir())
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	if err := cmd.Run(); err != nil {
		t.Error(err)
	}
}

func need(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		lack(t, program)
	}
	return path
}

func lack(t *testing.T, what string) {
	if os.Getenv("OFFDRV_TEST_REQUIRE_TOOLS") != "" {
		t.Fatal("needs " + what)
	}
	t.Skip("needs " + what)
}

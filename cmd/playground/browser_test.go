package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"flag"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	update    = flag.Bool("update", false, "take the README's picture again")
	wheelSize = flag.Int64("wheel", 20, "the megabytes of the wheel that the browsers read")
	only      = flag.String("grep", ".", "the browser tests to run, as a pattern")
)

const playwright = "node_modules/@playwright/test/cli.js"

func TestBrowser(t *testing.T) {
	runInBrowser(t, playwright, "test", "--config", "browser", "--grep", *only)
}

func TestPicture(t *testing.T) {
	if !*update {
		t.Skip("it only writes docs/playground.png, under -update")
	}
	runInBrowser(t, "browser/picture.js", "../../docs/playground.png")
}

// runInBrowser runs Node.js with the written site served below a path of a plain host.
func runInBrowser(t *testing.T, args ...string) {
	node, chromium, firefox := need(t, "node"), need(t, "chromium"), need(t, "firefox-esr")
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
	cmd.Env = append(os.Environ(), "PLAYGROUND_URL="+server.URL+path, "PLAYGROUND_SCRATCH="+t.TempDir(),
		"PLAYGROUND_CHROMIUM="+chromium, "PLAYGROUND_FIREFOX="+firefox, "PLAYGROUND_WHEEL="+writeWheel(t))
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	if err := cmd.Run(); err != nil {
		t.Error(err)
	}
}

// writeWheel makes a wheel of two small libraries, of which one is followed by megabytes that hardly compress.
func writeWheel(t *testing.T) string {
	const built = "../../driver/internal/subject/binary/testdata/built/"
	name := filepath.Join(t.TempDir(), "kernels-1.0-cp312-linux_x86_64.whl")
	file, err := os.Create(name)
	if err != nil {
		t.Fatal(err)
	}
	wheel := zip.NewWriter(file)
	wheel.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.HuffmanOnly) })
	add := func(member, library string, padding int64) {
		data, readErr := os.ReadFile(built + library)
		w, createErr := wheel.Create(member)
		if err := cmp.Or(readErr, createErr); err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(w, io.MultiReader(bytes.NewReader(data), io.LimitReader(rand.NewChaCha8([32]byte{}), padding))); err != nil {
			t.Fatal(err)
		}
	}
	add("kernels/libattention.so", "libcuda.so", *wheelSize<<20)
	add("kernels/<img src=x onerror=alert(1)>.so", "libcuda-mixed.so", 0)
	if err := cmp.Or(wheel.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	return name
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

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var buildOnce = sync.OnceValues(build)

func builtSite(t *testing.T) files {
	t.Helper()
	site, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return site
}

func TestDownloadIsSmall(t *testing.T) {
	const limit = 5_000_000
	size := 0
	for _, file := range builtSite(t) {
		size += len(file.Data)
	}
	if t.Logf("%d bytes, as a plain server sends them", size); size >= limit {
		t.Errorf("the limit is %d", limit)
	}
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"index.html", "CNAME"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := write(builtSite(t), dir); err != nil {
		t.Fatal(err)
	}
	index, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	other, _ := os.ReadFile(filepath.Join(dir, "CNAME"))
	if !bytes.Contains(index, []byte("One source, many compilations")) || string(other) != "mine" {
		t.Errorf("index.html holds %.40q, and CNAME %q", index, other)
	}
}

func TestBuildOutsideTheRepositorySaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	if _, err := build(); err == nil || !strings.Contains(err.Error(), "inside offdrv's repository") {
		t.Errorf("got %v", err)
	}
}

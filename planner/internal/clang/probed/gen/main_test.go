package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedIsCurrent(t *testing.T) {
	want, err := generate("..")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../generated.go"); !bytes.Equal(got, want) {
		t.Error("generated.go does not follow from the facts: run go generate ./...")
	}
}

package database

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const goodEntry = `{"directory": "/b", "file": "é.hip", "command": "clang -c é.hip"}`

func TestByteOrderMarks(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("[" + goodEntry + "]\r\n")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"\ufeff[" + goodEntry + "]", utf16} {
		r := NewReader(strings.NewReader(text), "db.json")
		e, err := r.Next()
		if _, end := r.Next(); e.File != "é.hip" || err != nil || end != io.EOF {
			t.Errorf("%q: got %+v, %v and then %v", text, e, err, end)
		}
	}
}

func TestDamageFarIntoTheFile(t *testing.T) {
	start := "[\n" + strings.Repeat(goodEntry+",\n", 5000)
	for rest, want := range map[string]string{
		"{\n\"file\":\n oops}]":      "db.json:5004: invalid character 'o'",
		goodEntry + "\n" + goodEntry: "db.json:5003: expected comma",
		"]":                          "db.json:5002: a comma follows the last entry",
		goodEntry:                    "db.json:5002: the file ends too soon",
		"{\"file\": \"a\n\"}]":       "db.json:5002: invalid character '\\n'",
		strings.Repeat("[", 1<<20):   "db.json:5002: invalid character '[' exceeded max depth",
	} {
		r := NewReader(strings.NewReader(start+rest), "db.json")
		_, err := r.Next()
		for err == nil {
			_, err = r.Next()
		}
		if !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", rest, err, want)
		}
	}
}

// An endless reads as its text, over and over.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat(string(e), len(p))), nil }

func TestEndlessEntry(t *testing.T) {
	for start, rest := range map[string]endless{`{"command": "`: "a", `{"arguments": [`: `"a",`, "": " "} {
		r := NewReader(io.MultiReader(strings.NewReader("[\n"+goodEntry+",\n"+start), rest), "db.json")
		_, first := r.Next()
		if _, err := r.Next(); first != nil || err == nil || !strings.HasPrefix(err.Error(), "db.json:3: an entry passes the limit of 32 MiB") {
			t.Errorf("%s: got %v and then %v", start, first, err)
		}
	}
}

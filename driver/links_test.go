package driver_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/report"
)

func databaseOf(t testing.TB, lines []string) []byte {
	entries := make([]map[string]string, len(lines))
	for i, line := range lines {
		entries[i] = map[string]string{"directory": "/b", "file": line[strings.LastIndexByte(line, ' ')+1:], "command": line}
	}
	data, err := json.Marshal(entries)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A linkStyle is a way to get one library's device code into each of many programs. A # is a number.
type linkStyle struct {
	name, compile, once string // once follows the library; MEMBERS are its objects
	links               []string
}

var linkStyles = []linkStyle{
	{"nvcc", "nvcc -arch=sm_80 -dc", "", []string{"nvcc -arch=sm_80 k0.o -L. -lk -o app#"}},
	{"dlink-each", "nvcc -arch=sm_80 -dc", "", []string{"nvcc -arch=sm_80 -dlink libk.a -o link#.o", "g++ link#.o libk.a -o app#"}},
	{"dlink-once", "nvcc -arch=sm_80 -dc", "nvcc -arch=sm_80 -dlink MEMBERS -o link.o", []string{"g++ link.o libk.a -o app#"}},
	{"gcc", "gcc-14 -fopenmp -foffload=nvptx-none -foffload-options=-march=sm_80 -c -x c", "", []string{"gcc-14 -fopenmp -foffload=nvptx-none libk.a -o app#"}},
}

// database has a library of n members, and n programs that take it.
func (s linkStyle) database(t testing.TB, n int) []byte {
	var lines, members []string
	for i := range n {
		members = append(members, fmt.Sprintf("k%d.o", i))
		lines = append(lines, fmt.Sprintf("%s -o k%d.o k%[2]d.cu", s.compile, i))
	}
	lines = append(lines, "ar rc libk.a "+strings.Join(members, " "))
	if s.once != "" {
		lines = append(lines, strings.ReplaceAll(s.once, "MEMBERS", strings.Join(members, " ")))
	}
	for i := range n {
		for _, link := range s.links {
			lines = append(lines, strings.ReplaceAll(link, "#", fmt.Sprint(i)))
		}
	}
	return databaseOf(t, lines)
}

func mustRun(t testing.TB, data []byte) {
	audit, err := driver.Check(open(t, data), driver.CheckOptions{RunsOn: []string{"a100"}})
	if err != nil {
		t.Fatal(err)
	}
	if audit.Status != report.Yes {
		t.Fatalf("the first finding is %s", audit.Findings[0].Message)
	}
}

// BenchmarkLinks shows that ten times the links and the members take about ten times as long.
func BenchmarkLinks(b *testing.B) {
	for _, style := range linkStyles {
		for _, n := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", style.name, n), func(b *testing.B) {
				data := style.database(b, n)
				b.ReportAllocs()
				for b.Loop() {
					mustRun(b, data)
				}
			})
		}
	}
}

func TestLinksOfOneLibrary(t *testing.T) {
	for _, style := range linkStyles {
		t.Run(style.name, func(t *testing.T) { mustRun(t, style.database(t, 100)) })
	}
}

// FuzzLinks gives the links any lines, in which libraries may hold each other.
func FuzzLinks(f *testing.F) {
	f.Add("ar rc liba.a k.o libb.a\nar -r -c libb.a liba.a\nld -r --whole-archive liba.a -o m.o\ng++ m.o -L . -la -Wl,-Bstatic,-l:libb.a -o app")
	f.Add("nvcc -dlink k.o link.o -o link.o\npython3 w.py nvcc link.o -Xlinker k.o @a -o app\nlib /OUT:k.lib k.o")
	f.Fuzz(func(t *testing.T, text string) {
		data := databaseOf(t, append(strings.Split(text, "\n"), "nvcc -arch=sm_80 -dc k.cu"))
		if _, err := driver.Check(open(t, data), driver.CheckOptions{RunsOn: []string{"a100"}}); err != nil {
			t.Error(err)
		}
	})
}

package check

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/database"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/verb/runson"
	"github.com/offdrv/offdrv/options/diag"
)

func TestSharingAPlanChangesNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var entries []build.Entry
	for i := range 768 {
		file := fmt.Sprintf("k%d.%s", i, pick("hip", "hip", "cpp", "o"))
		entries = append(entries, build.Entry{Directory: pick("/a", "/b.dir"), File: file, Command: new(strings.Join([]string{
			pick("clang++-22", "clang++-22", "g++"), pick("-c", "-c", "-c", ""), file, "--offload-arch=gfx90a",
			pick("", "", "-fgpu-rdc", "-Werror", "-Xarch_device -DNAME=1", "-offload=amd,-U,NAME", `'--Xoffload=amd -DN"A"ME=1'`),
			pick("-DNAME=2", "-DOTHER"),
			pick("", fmt.Sprintf("-o %s.dir/k%d.o", pick("x", "y"), i), fmt.Sprintf("-o k%d.o", i+1)),
		}, " "))})
	}
	data, err := json.Marshal(entries)
	if err != nil {
		t.Fatal(err)
	}
	b, err := database.Open(input.OfText("db.json", string(data)), input.Config{})
	if err != nil {
		t.Fatal(err)
	}
	shared, err := ofBuild(b, runson.Question{})
	if err != nil {
		t.Fatal(err)
	}
	tally := newTally(runson.Question{}, func(diag.Code) bool { return false })
	tally.report.Source = "db.json"
	for _, e := range entries {
		c := new(build.Build).Command(e)
		tally.add(c, tally.examine(c))
	}
	alone := tally.finish()
	if len(alone.Findings) < 5 || !reflect.DeepEqual(shared, alone) {
		a, _ := json.Marshal(shared.Findings)
		b, _ := json.Marshal(alone.Findings)
		t.Errorf("shared: %s\nalone: %s", a, b)
	}
}

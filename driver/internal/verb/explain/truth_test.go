package explain_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/driver/internal/verb/explain"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the random lines")
	lines = flag.Int("lines", 150, "how many lines to try for each compiler")
)

// A pool is a file in testdata: the commands that lines start with, the flags that
// put a one-word option in a rule, and the options. Options that interact share
// a line, between bars, and each must be one row of explain.
type pool map[string][]string

func (p pool) draw(r *rand.Rand) (command []string, added [][]string) {
	pick := func(list []string) string { return list[r.IntN(len(list))] }
	for range 1 + r.IntN(4) {
		kin := strings.Split(pick(p["options"]), "|")
		for range 1 + r.IntN(3) {
			words := strings.Fields(pick(kin))
			if len(words) == 1 && len(p["rules"]) > 0 && r.IntN(4) == 0 {
				words = append(strings.Fields(pick(p["rules"])), words...)
			}
			added = append(added, words)
		}
	}
	r.Shuffle(len(added), func(i, j int) { added[i], added[j] = added[j], added[i] })
	return strings.Fields(pick(p["commands"])), added
}

func plan(t *testing.T, command []string, added ...[]string) *compilers.Result {
	result, err := compilers.Plan(slices.Concat(command, slices.Concat(added...)), options.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// argvs lists a target's own jobs, or with shared, those that may work for several targets.
func argvs(r *compilers.Result, t options.Target, shared bool) (list []string) {
	for _, j := range r.Jobs {
		isShared := j.Target.Device && !slices.Contains(r.Targets, j.Target) || !j.Target.Device && j.LinksDevices
		if isShared == shared && (shared || j.Target == t || !j.Target.Device && !t.Device) {
			list = append(list, strings.Join(j.Argv(), " "))
		}
	}
	return list
}

// isTrue holds a cell against the plan of the line without its option.
func isTrue(with, without *compilers.Result, o report.Option, column int) bool {
	t, e := with.Plan.Sides()[column], o.Effects[column]
	// Shared jobs change with the list of targets, but not for a target that stays.
	stays := !without.Refused() && !slices.Equal(with.Targets, without.Targets) && (!t.Device || slices.Contains(without.Targets, t))
	switch {
	case e.Outcome == planner.Overridden && len(e.Uses) > 0: // both are handed on, and the tool keeps the last
		return slices.ContainsFunc(with.Jobs, func(j *planner.Job) bool {
			return slices.ContainsFunc(slices.Collect(j.Words()), func(w planner.Word) bool { return slices.Contains(w.From, e.By) })
		})
	case !slices.Equal(argvs(with, t, false), argvs(without, t, false)):
		return e.Acts()
	case !stays && !slices.Equal(argvs(with, t, true), argvs(without, t, true)):
		return slices.ContainsFunc(o.Effects, func(e planner.Effect) bool { return e.Acts() || len(e.Uses) > 0 })
	}
	return !e.Acts() && (e.Outcome == planner.Elsewhere || e.Why != "" || e.By != nil)
}

func TestCellsAreTrue(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p := pool{}
			for _, section := range archive.Files {
				p[section.Name] = strings.FieldsFunc(string(section.Data), func(r rune) bool { return r == '\n' || r == '\r' })
			}
			checkCells(t, p)
		})
	}
}

// TestCellsAreTrueOfRareOptions draws from every switch that Clang knows.
func TestCellsAreTrueOfRareOptions(t *testing.T) {
	p := pool{
		"commands": {"--offload-arch=gfx906,gfx90a a.hip", "--emulate=20 --offload-arch=sm_80 -c a.cu", "-fopenmp --offload-arch=gfx90a,sm_80 a.c"},
		"rules":    {"-Xarch_device", "-Xarch_host"},
	}
	for a := range options.Catalog(release.Newest()) {
		if name := a.Spelling(); strings.HasPrefix(name, "-f") && !strings.HasSuffix(name, "=") {
			p["options"] = append(p["options"], name+"|"+strings.Replace(name, "-fno-", "-f", 1))
		}
	}
	checkCells(t, p)
}

func checkCells(t *testing.T, p pool) {
	r := rand.New(rand.NewPCG(*seed, 0))
	cells, untrue := 0, 0
	for range *lines {
		command, added := p.draw(r)
		with := plan(t, command, added...)
		rows := len(explain.Listed(with.Plan)) - len(added)
		if with.Refused() || rows != len(explain.Listed(plan(t, command).Plan)) {
			continue
		}
		for i, o := range slices.Collect(explain.Options(with.Plan, "", false))[rows:] {
			without := plan(t, command, slices.Delete(slices.Clone(added), i, i+1)...)
			for column, target := range with.Plan.Sides() {
				if cells++; !isTrue(with, without, o, column) || !(cell{o.Effects[column], o.Arg, target, with, without}).hasTrueReason() {
					untrue++
					t.Logf("%s %s: %s is %q for %s: %s", command, added, o.Text, o.Effects[column].Outcome, target, o.Effects[column].Why)
				}
			}
		}
	}
	if t.Logf("%d of %d cells are untrue", untrue, cells); cells < *lines || untrue > 0 {
		t.Fail()
	}
}

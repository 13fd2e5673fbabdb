package playground

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/planner"
)

const hip = "clang++ --offload-arch=gfx906,gfx90a -Xarch_gfx90a -DWAVE=64 -O2 -c a.hip"

func ask(cmd string) *Answer { return new(Page).Ask(Question{Line: Line{Cmd: cmd}}) }

// shown returns all the text that an answer shows beside the graph.
func shown(a *Answer) string {
	text := fmt.Sprintln(a.Diagnostics, a.Targets, a.Table)
	if r := a.Report; r != nil {
		text += fmt.Sprintln(r.Title, r.Diagnostics, r.Cut)
		for _, span := range r.Text {
			text += span.Text
		}
	}
	return text
}

func TestBoxTakesWhatTheCommandTakes(t *testing.T) {
	for _, c := range []struct{ line, view, want string }{
		{"--offload-arch=gfx906 -c a.hip", detailsView, "added by --offload-arch=gfx906"},
		{"offdrv -### --offload-arch=gfx906 -c a.hip", outputView, `"-target-cpu" "gfx906"`},
		{"offdrv -ccc-print-phases --offload-arch=gfx906 -c a.hip", outputView, `input, "a.hip"`},
		{"offdrv plan --format json --offload-arch=gfx906 -c a.hip", outputView, `"release": "clang-23"`},
		{"--format=dot --offload-arch=gfx906 -c a.hip", outputView, "digraph"},
		{"explain --offload=fiji -c a.hip", optionsView, "fiji is another name for gfx803"},
		{"offdrv --emulate=22 diff -DA -DB --offload-arch=gfx906 -c a.hip", compareView, "- -DA\n  + -DB"},
		{"offdrv diff --emulate=22 --emulate=23 clang++ --offload-arch=gfx906 -c a.hip", compareView, "(clang-22)"},
		{"offdrv runs-on mi250x --offload-arch=gfx906 -c a.hip", runsOnView, "does not run"},
		{"offdrv lower --offload=mi250x -c a.hip", outputView, "--offload-arch=gfx90a -c a.hip"},
		{"offdrv run clang++ --offload=mi250x -c a.hip", detailsView, "mi250x stands for gfx90a"},
		{"$ offdrv explain --only=-DB -DA -DB -x hip a.c | head -n 5", optionsView, "[{{-DB -DB false}"},
		{"offdrv a.hip 2>&1 | head -n 5", detailsView, "the default of Clang"},
		{"a.hip b.hip", detailsView, "the default of Clang"},
		{": && cd b && ccache hipcc \\\n --offload-arch=gfx1032 -c k.cpp && :", detailsView, "added by --offload-arch=gfx1032"},
		{`C:\ROCm\bin\hipcc.bat --offload-arch=gfx1031 k.hip`, detailsView, "windows"},
		{"clang++ $FLAGS -c a.hip", detailsView, "$FLAGS is planned as it is written"},
		{"explain $FLAGS -c a.hip", optionsView, "$FLAGS is planned as it is written"},
		{"cd b && nvcc -arch=sm_80 -c a.cu", detailsView, "added by -arch=sm_80"},
		{"runs-on 'NVIDIA H100 PCIe' nvcc -arch=sm_80 -c a.cu", runsOnView, "loads compute_80"},
		{"diff '' -parallel-jobs=4 amdclang++ --offload-arch=gfx90a -c a.hip", compareView, "may not be"},
		{"diff nvcc-12.9 nvcc-13.2 -c a.cu", compareView, "sm_75"},
		{"offdrv lower gcc -fopenmp --offload=mi250x a.c", outputView, "-march=gfx90a"},
		{"offdrv gpus mi300x", outputView, "gfx942"},
	} {
		if a := ask(c.line); a.View != c.view || !strings.Contains(shown(a), c.want) {
			t.Errorf("%s: want %q in the view %s, got the view %s with\n%s", c.line, c.want, c.view, a.View, shown(a))
		}
	}
}

func TestLinesWithNoPlanSayWhy(t *testing.T) {
	for line, want := range map[string]string{
		"clang++ 'a.hip":                   "quote",
		"offdrv explian a.hip":             "did you mean 'explain'",
		"offdrv plan --build=b a.hip":      "there is no b",
		"icpx -fsycl a.cpp":                "icpx",
		"offdrv check build":               "build",
		"offdrv plan --format=svg a.hip":   `"svg"`,
		"offdrv plan --format":             "--format: expected",
		"offdrv diff -O2":                  "two sides",
		"offdrv runs-on gfx90a":            "no input files",
		"offdrv gpus nosuch":               "nosuch",
		"--emulate=7 a.hip":                "unknown release '7'",
		"--offload-options=gpus.yaml a.cu": "only the one file",
		"clang++ @flags.rsp a.cu":          "only the one file",
	} {
		if a := ask(line); a.Planned != nil || !strings.Contains(shown(a), want) {
			t.Errorf("%q: want only %q, got\n%s", line, want, shown(a))
		}
	}
}

func TestOlderPlanStandsInOnlyForARefusedLine(t *testing.T) {
	older := &Line{Cmd: hip, Release: "clang-19"}
	a := new(Page).Ask(Question{Line: Line{Cmd: hip + " --offload-arch=gfx"}, Older: older})
	if !a.Stale || *a.Planned != *older || !strings.HasPrefix(a.Graph.Title, "Clang 19") || a.Diagnostics[0].Severity != "error" {
		t.Errorf("a typing mistake gives %+v", a)
	}
	a = new(Page).Ask(Question{Line: Line{Cmd: hip + " --offload-arch=gfx"}, Older: older, View: runsOnView, GPU: "gfx90a"})
	if a.Report != nil || a.Tabs != nil {
		t.Errorf("a refused line has the verdict %+v", a.Report)
	}
	if a := new(Page).Ask(Question{Line: Line{Cmd: hip}, Older: older}); a.Stale || a.Planned.Release != "" {
		t.Errorf("a good line gives %+v", a)
	}
}

func TestChosenReleaseYieldsToTheLineWithANote(t *testing.T) {
	a := new(Page).Ask(Question{Line: Line{Cmd: hip + " --emulate=20", Release: "22"}})
	if !strings.HasPrefix(a.Graph.Title, "Clang 20") || !strings.Contains(shown(a), "Clang 22 does not count") {
		t.Errorf("got %s and %s", a.Graph.Title, shown(a))
	}
}

var pipelines = []string{
	hip,
	"--offload-arch=sm_70,sm_80 a.cu b.cu c.o",
	"--emulate=19 -fgpu-rdc --offload-arch=gfx906,gfx90a a.hip b.hip c.o",
	"-fopenmp --offload-arch=gfx90a,sm_80 -save-temps a.c b.c",
	"--offload-host-only --offload-arch=gfx906 -O2 -O2 -c a.hip",
	"-fsycl -c a.cpp",
	"a.c",
	"hipcc --offload-arch=gfx90a,gfx1100 -fgpu-rdc main.cpp kernels.cpp -o app",
	"nvcc -gencode arch=compute_80,code=sm_80 -arch=sm_90 --use_fast_math -Xptxas -v -c saxpy.cu",
	"gcc -fopenmp -O2 -foffload=amdgcn-amdhsa,nvptx-none -foffload-options=amdgcn-amdhsa=-march=gfx90a saxpy.c",
}

func TestGraphLayout(t *testing.T) {
	for _, line := range pipelines {
		g := ask(line).Graph
		taken := map[[3]int]bool{}
		for i, j := range g.Jobs {
			cell := [3]int{j.Lane, j.Track, j.Rank}
			if j.ID != i || j.Track >= g.Lanes[j.Lane].Tracks || taken[cell] {
				t.Errorf("%s: %+v has no place of its own", line, j)
			}
			taken[cell] = true
			if slices.ContainsFunc(j.Needs, func(id int) bool { return g.Jobs[id].Rank >= j.Rank }) {
				t.Errorf("%s: %+v does not follow all that it needs", line, j)
			}
		}
	}
}

func TestSourcesKeepToTheirOwnTracks(t *testing.T) {
	var got []string
	g := ask("--offload-arch=sm_80 a.cu b.cu").Graph
	for _, j := range g.Jobs {
		got = append(got, fmt.Sprintf("%s.%d@%d", g.Lanes[j.Lane].Name, j.Track, j.Rank))
	}
	want := "sm_80.0@0 sm_80.0@1 devices.0@2 host.0@3 sm_80.1@0 sm_80.1@1 devices.1@2 host.1@3 host.0@4"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestJobsAndOptionsAgree(t *testing.T) {
	for _, line := range pipelines {
		g := ask(line).Graph
		reached := map[string][]int{}
		for _, j := range g.Jobs {
			for _, key := range new(Page).Ask(Question{Line: Line{Cmd: line}, Job: fmt.Sprint(j.ID)}).Job.Options {
				reached[key] = append(reached[key], j.ID)
			}
		}
		for _, o := range g.Options {
			details := new(Page).Ask(Question{Line: Line{Cmd: line}, Option: o.Value}).Option
			if !slices.Equal(details.Jobs, reached[o.Value]) {
				t.Errorf("%s: %s says that it reached %v, and the jobs say %v", line, o.Value, details.Jobs, reached[o.Value])
			}
			acts := slices.ContainsFunc(details.Outcomes, func(o Outcome) bool { return planner.Effect{Outcome: o.Outcome}.Acts() })
			if acts != (len(details.Jobs) > 0) {
				t.Errorf("%s: %s is %v, and marks the jobs %v", line, o.Value, details.Outcomes, details.Jobs)
			}
		}
	}
}

func TestJobShowsItsWholeCommand(t *testing.T) {
	job := new(Page).Ask(Question{Line: Line{Cmd: hip + " '-DTEXT=a b'"}, Job: "1"}).Job
	var pieces []string
	for _, w := range job.Words {
		pieces = append(pieces, w.Text)
	}
	if strings.Join(pieces, " ") != job.Command || !slices.Contains(job.Words, Words{"-D 'TEXT=a b'", "-DTEXT=a b"}) {
		t.Errorf("the command is\n%s\nand its pieces are\n%q", job.Command, job.Words)
	}
}

func TestTheChosenJobOutlastsTyping(t *testing.T) {
	before := ask(hip).Graph.Jobs[1]
	after := new(Page).Ask(Question{Line: Line{Cmd: hip + " --offload-arch=gfx1030"}, Job: before.Key}).Job
	if after == nil || after.ID == before.ID || !strings.Contains(after.Title, "compile, for gfx90a") {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestTheLineWinsOverEarlierChoices(t *testing.T) {
	a := new(Page).Ask(Question{Line: Line{Cmd: "offdrv runs-on h100 /usr/local/cuda-12.4/bin/nvcc -c a.cu", Release: "nvcc-13.0"}, GPU: "T4"})
	if text := shown(a); a.Release != "nvcc 12.4" || !strings.Contains(text, "sm_90: runs") || strings.Contains(text, "sm_75") || !a.Report.Named {
		t.Errorf("as %s, it shows\n%s", a.Release, text)
	}
}

func TestComparisons(t *testing.T) {
	for with, want := range map[string]string{
		"":                 "(clang-22)",
		"Clang 22":         "--- --emulate=clang-22  (clang-22)\n+++ ''  (clang-23)\n\nPipeline",
		"Clang 23":         "the same",
		"ROCm 6.4":         "planned as clang-19",
		"-DX":              "- -DX",
		"19":               "(clang-19)",
		"clang-23":         "the same",
		"gcc-14":           "not for GCC",
		hip + " -DX":       "- -DX",
		hip + " -fno-such": "unknown argument",
	} {
		if got := shown(new(Page).Ask(Question{Line: Line{Cmd: hip}, View: compareView, With: with})); !strings.Contains(got, want) {
			t.Errorf("with %q: want %q in\n%s", with, want, got)
		}
	}
}

var commandViews = []string{detailsView, listingView, optionsView, compareView, runsOnView, coverView}

func TestAnswersAreBounded(t *testing.T) {
	for name, line := range map[string]string{
		"jobs":     hip + strings.Repeat(" b.hip", maxJobs/4),
		"options":  hip + strings.Repeat(" -Ia", maxOptions+1),
		"errors":   hip + " -fno-such-" + strings.Join(strings.Split(strings.Repeat("abcdefghijklmnopqrstuvwxyz0123456789", 9), ""), " -fno-such-"),
		"one word": hip + " -D" + strings.Repeat("é", 100_000),
	} {
		for _, view := range commandViews {
			a := new(Page).Ask(Question{Line: Line{Cmd: line}, View: view, Option: "-O2", GPU: "gfx90a"})
			a.Planned = nil
			if data, _ := json.Marshal(a); len(data) > 2*maxText {
				t.Errorf("%s: the view %s has %d bytes", name, view, len(data))
			}
			if view == listingView && a.Graph != nil && name != "options" && a.Report.Cut == "" {
				t.Errorf("%s: the listing is cut in silence", name)
			}
		}
	}
}

func FuzzAsk(f *testing.F) {
	for i, line := range pipelines {
		f.Add(line, "mi250x", uint8(i))
		f.Add(line+" '-DX=\x1b[31m\u202e' '\x1b[1m.c'", "\x1b[1m", uint8(i))
	}
	f.Fuzz(func(t *testing.T, line, other string, n uint8) {
		a := new(Page).Ask(Question{Line: Line{Cmd: line}, View: commandViews[int(n)%len(commandViews)], Job: fmt.Sprint(n / 8), Option: other, With: other, GPU: other})
		if a.View == "" && len(a.Diagnostics) == 0 && strings.Trim(line, " \t\r\n\uFEFF$ofdrv") != "" {
			t.Error("no plan and no reason")
		}
		if text := fmt.Sprint(shown(a), a.Graph); strings.ContainsAny(text, "\x1b\u202e") {
			t.Errorf("a control character is shown in %q", text)
		}
	})
}

// BenchmarkKeystroke measures from the question's JSON to the answer's. docs/playground.md
// says how to run it as WebAssembly.
func BenchmarkKeystroke(b *testing.B) {
	const line = "clang++ --offload-arch=gfx900,gfx906,gfx908,gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O3 -ffast-math -DN=4 a.hip"
	for _, view := range commandViews {
		question, _ := json.Marshal(Question{Line: Line{Cmd: line}, View: view, Job: "3", GPU: "MI300X"})
		b.Run(view, func(b *testing.B) {
			for b.Loop() {
				if answer, err := new(Page).AskJSON(string(question)); err != nil || !strings.Contains(answer, "gfx1201") {
					b.Fatal(answer, err)
				}
			}
		})
	}
}

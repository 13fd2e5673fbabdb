package cc1

import (
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
)

const typicalLine = "-c --offload-arch=gfx90a -O3 -g -gsplit-dwarf -std=c++17 -fPIC -ffast-math -Wall -DNDEBUG -Iinclude -isystem third -MD a.hip b.hip"

// deviceRequests returns a request for each input of a line, for its first device.
func deviceRequests(tb testing.TB, line string) []*job.Request {
	log := new(diag.Log)
	command, err := cmdline.Parse(strings.Fields(line), options.Settings{}, log)
	if err != nil || log.Failed() {
		tb.Fatal(err, log.All())
	}
	session, target := job.NewSession(planner.NewBuilder(nil, command, log)), command.Targets[0]
	var requests []*job.Request
	for _, in := range command.Inputs {
		name := in.Arg.Value()
		requests = append(requests, &job.Request{
			Session: session, Target: target, Args: command.ArgsFor(target), Phase: job.Backend, Source: name, CUID: "id-" + name,
			Inputs:  []planner.File{{Name: name, Type: in.Type, Arg: in.Arg}},
			Outputs: []planner.File{{Name: name + ".o", Type: options.LTOBitcode}},
		})
	}
	return requests
}

func texts(line planner.Line) (words []string) {
	for w := range line.Words() {
		words = append(words, w.Text)
	}
	return words
}

func TestSharedTemplateGivesTheSameLines(t *testing.T) {
	var shared Renderer
	requests := deviceRequests(t, typicalLine)
	lines := []planner.Line{shared.Compile(requests[0]), shared.Compile(requests[1])}
	for i, r := range requests {
		if got, want := texts(lines[i]), texts(new(Renderer).Compile(r)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", r.Source, got, want)
		}
	}
	if &lines[0].Runs[0][0] != &lines[1].Runs[0][0] {
		t.Error("the jobs do not share their first run of words")
	}
}

func TestWordsKnowTheirArguments(t *testing.T) {
	r := deviceRequests(t, "-c --offload-arch=gfx1100 -O1 -O3 -ffast-math -fhonor-nans -fno-honor-nans -mwavefrontsize64 a.hip")[0]
	behind := map[string]string{}
	for w := range new(Renderer).Compile(r).Words() {
		var args []string
		for _, a := range w.From {
			args = append(args, a.String())
		}
		behind[w.Text] = strings.Join(args, " ")
	}
	for word, want := range map[string]string{
		"-vectorize-loops":   "-O3",
		"-menable-no-nans":   "-fno-honor-nans",
		"-ffinite-math-only": "-ffast-math -fno-honor-nans",
		"+wavefrontsize64":   "-mwavefrontsize64",
		"-fcuda-is-device":   "",
		"/opt/rocm/amdgcn/bitcode/oclc_unsafe_math_on.bc": "-ffast-math",
	} {
		if got, ok := behind[word]; !ok || got != want {
			t.Errorf("%s: present %v, from %q; want it from %q", word, ok, got, want)
		}
	}
}

func BenchmarkFirstJob(b *testing.B) {
	r := deviceRequests(b, typicalLine)[0]
	for b.Loop() {
		new(Renderer).Compile(r)
	}
}

func BenchmarkLaterJob(b *testing.B) {
	var c Renderer
	r := deviceRequests(b, typicalLine)[0]
	for b.Loop() {
		c.Compile(r)
	}
}

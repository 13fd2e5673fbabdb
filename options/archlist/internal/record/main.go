// Record asks the real CMake and the real PyTorch about seeded lists of archs, valid
// and not, and writes their answers for the tests of package archlist.
//
//	micromamba create -p /tmp/torch -c conda-forge --no-deps 'pytorch=*=cpu*' 'libtorch=*=cpu*'
//	go run ./options/archlist/internal/record -torch /tmp/torch
//
// It needs cmake, ninja, nvcc and python3 on PATH. PyTorch is not imported, so its dependencies are not needed.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// A recording is one file of answers.
type recording struct {
	Tools   string   `json:"tools"`
	Answers []answer `json:"-"`
}

// An answer is what a real reader made of one value.
type answer struct {
	Value     string   `json:"value"`
	RefusedBy string   `json:"refusedBy,omitempty"`
	Flags     []string `json:"flags,omitempty"`
}

func main() {
	torch := flag.String("torch", "", "the folder in which pytorch and libtorch are installed")
	out := flag.String("out", "options/archlist/testdata", "the folder for the recordings")
	seed := flag.Uint64("seed", 1, "the seed of the lists")
	count := flag.Int("n", 200, "the number of lists for each reader")
	flag.Parse()
	log.SetFlags(0)
	scratch, err := os.MkdirTemp("", "record")
	check(err)
	defer os.RemoveAll(scratch)

	random := rand.New(rand.NewPCG(*seed, 0))
	cmakeLists, torchLists := cmakeStyle.lists(random, *count), torchStyle.lists(random, *count)
	write(filepath.Join(*out, "recorded-torch-python.jsonl"), askTorchPython(*torch, torchLists))
	write(filepath.Join(*out, "recorded-torch-cmake.jsonl"), askTorchCMake(*torch, scratch, torchLists))
	write(filepath.Join(*out, "recorded-cmake.jsonl"), askCMake(scratch, cmakeLists))
}

// write puts the tools' versions on the first line, and then an answer on each.
func write(name string, r recording) {
	var text bytes.Buffer
	lines := json.NewEncoder(&text)
	lines.SetEscapeHTML(false)
	check(lines.Encode(r))
	for _, a := range r.Answers {
		check(lines.Encode(a))
	}
	check(os.WriteFile(name, text.Bytes(), 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

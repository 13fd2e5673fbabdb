// Record stores what real Clang drivers answer for the project's own command
// lines, so that tests can replay the answers with no Clang installed.
//
//	go run ./planner/internal/oracle/record driver/testdata DRIVER...
//
// It reads cases/*.txt in the given folder and writes recorded/clang-N.txtar.gz,
// with one section a command line. Nothing else writes those files.
package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner/internal/oracle"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: record FOLDER DRIVER...")
	}
	lines, err := readCases(os.Args[1])
	for _, driver := range os.Args[2:] {
		if err == nil {
			err = record(driver, lines, filepath.Join(os.Args[1], "recorded"))
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

func readCases(folder string) ([]string, error) {
	names, err := filepath.Glob(filepath.Join(folder, "cases", "*.txt"))
	var lines []string
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, line)
			}
		}
	}
	return lines, err
}

func record(driver string, lines []string, folder string) error {
	dir, err := os.MkdirTemp("", "record")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sandbox, err := oracle.New(driver, dir)
	if err != nil {
		return err
	}
	banner, err := sandbox.Run("--version")
	version := regexp.MustCompile(`clang version (\d+)\S*`).FindStringSubmatch(banner.Output)
	if version == nil {
		return fmt.Errorf("%s does not say that it is Clang: %v", driver, err)
	}
	archive := txtar.Archive{Comment: []byte(version[0])}
	for _, line := range lines {
		answer, err := ask(sandbox, line)
		if err != nil {
			return fmt.Errorf("%s: %w", line, err)
		}
		archive.Files = append(archive.Files, txtar.File{Name: line, Data: []byte(answer)})
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	zipper.Write(txtar.Format(&archive)) // writing to memory cannot fail
	zipper.Close()
	return os.WriteFile(filepath.Join(folder, "clang-"+version[1]+".txtar.gz"), packed.Bytes(), 0o666)
}

var (
	missingInput = regexp.MustCompile(`no such file or directory: '([^']*)'`)
	graphLine    = regexp.MustCompile(`(?m)^([ |+-]*\d+: |# ").*\n`)
)

// ask returns all that -### prints, then the lines of the other two listings.
func ask(sandbox *oracle.Sandbox, line string) (string, error) {
	args, err := options.Split(line)
	if err != nil {
		return "", err
	}
	crashed := false
	run := func(flag string) oracle.Answer {
		var answer oracle.Answer
		if err == nil {
			answer, err = sandbox.Run(append([]string{flag}, args...)...)
		}
		crashed = crashed || answer.Status != 0 && answer.Status != 1
		return answer
	}
	jobs := run("-###")
	if missing := missingInput.FindAllStringSubmatch(jobs.Output, -1); missing != nil {
		for _, name := range missing {
			if err := sandbox.Touch(name[1]); err != nil {
				return "", err
			}
		}
		jobs = run("-###")
	}
	graphs := run("-ccc-print-phases").Output + run("-ccc-print-bindings").Output
	if crashed {
		return "crashed\n", err
	}
	return jobs.Output + strings.Join(graphLine.FindAllString(graphs, -1), ""), err
}

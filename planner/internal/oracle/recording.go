package oracle

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/offdrv/offdrv/options/release"
)

// Folder is where the recordings lie, from the repository's root.
const Folder = "planner/internal/oracle/testdata/recorded"

//go:embed testdata/cases testdata/files
var testdata embed.FS

// caseFiles returns the files that lines may name: every sandbox starts with them.
func caseFiles() fs.FS {
	files, _ := fs.Sub(testdata, "testdata/files") // the name is valid
	return files
}

// cases returns the lines whose answers are recorded for a family.
func (f *Family) cases() (lines []string) {
	names, _ := fs.Glob(testdata, "testdata/cases/"+f.Name+"/*.txt")
	for _, name := range names {
		data, _ := testdata.ReadFile(name) // it was just listed
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func recordingOf(folder string, r *release.Profile) string {
	return filepath.Join(folder, r.String()+".txtar.gz")
}

// readRecording returns a release's answers by line.
func readRecording(folder string, r *release.Profile) (map[string]string, error) {
	file, err := os.Open(recordingOf(folder, r))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	data, err := io.ReadAll(unzipped)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	answers := map[string]string{}
	for _, section := range txtar.Parse(data).Files {
		answers[section.Name] = string(section.Data)
	}
	return answers, nil
}

// Record brings the recording of the sandbox's release up to date with the
// cases. It asks only about the lines that the recording lacks.
func (s *Sandbox) Record(folder string) error {
	known, err := readRecording(folder, s.Release)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	archive := txtar.Archive{Comment: []byte(s.Banner)}
	for _, line := range s.Family.cases() {
		answer, ok := known[line]
		if !ok {
			if answer, err = s.Ask(line); err != nil {
				return err
			}
		}
		archive.Files = append(archive.Files, txtar.File{Name: line, Data: []byte(answer)})
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	zipper.Write(txtar.Format(&archive)) // writing to memory cannot fail
	zipper.Close()
	return os.WriteFile(recordingOf(folder, s.Release), packed.Bytes(), 0o666)
}

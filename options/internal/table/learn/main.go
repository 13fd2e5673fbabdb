// Learn writes options.txt and frontend.txt from Clang's own option tables.
//
//	go run ./options/internal/table/learn CLANG...
//
// It takes one driver for each emulated release, oldest first. Up to Clang 19 it
// reads include/clang/Driver/Options.inc beside the driver's folder, and from
// then on the records in lib/libclang-cpp.so.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A source is the option table of one release.
type source struct {
	release *release.Profile
	records []record
	spelled map[string]bool
}

// The header of later releases has another form.
const lastFromHeader = 19

func main() {
	log.SetFlags(0)
	log.SetPrefix("learn: ")
	out := flag.String("o", "options/internal/table", "the folder to write in")
	flag.Parse()
	if flag.NArg() != len(release.All()) {
		log.Fatalf("need the drivers of %v, in that order", release.All())
	}
	var sources []*source
	for i, r := range release.All() {
		s, err := read(flag.Arg(i), r)
		if err != nil {
			log.Fatal(err)
		}
		sources = append(sources, s)
	}
	err := errors.Join(
		os.WriteFile(filepath.Join(*out, "options.txt"), text(optionsHeader, rows(sources)), 0o666),
		os.WriteFile(filepath.Join(*out, "frontend.txt"), text(frontendHeader, frontendRows(sources)), 0o666))
	if err != nil {
		log.Fatal(err)
	}
}

func read(driver string, r *release.Profile) (*source, error) {
	version, err := exec.Command(driver, "-dumpversion").Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", driver, err)
	}
	if got := strings.TrimSpace(string(version)); got != r.Version {
		return nil, fmt.Errorf("%s is Clang %s, not %s", driver, got, r.Version)
	}
	s := &source{release: r, spelled: map[string]bool{}}
	if r.Number <= lastFromHeader {
		s.records, err = readHeader(filepath.Join(filepath.Dir(driver), "../include/clang/Driver/Options.inc"))
	} else {
		s.records, err = readLibrary(driver)
	}
	if err != nil {
		return nil, err
	}
	for _, rec := range s.records {
		for _, spelling := range rec.spellings {
			s.spelled[spelling] = true
		}
	}
	return s, s.checkAgainstCompletion(driver)
}

// checkAgainstCompletion guards against a new record layout being misread:
// whatever the driver offers to shell completion must be in the table.
func (s *source) checkAgainstCompletion(driver string) error {
	listing, err := exec.Command(driver, "--autocomplete=-").Output()
	if err != nil {
		return fmt.Errorf("%s: %w", driver, err)
	}
	for line := range strings.Lines(string(listing)) {
		spelling, _, _ := strings.Cut(strings.TrimSpace(line), "\t")
		// The names of warnings are values of -W, and not options.
		if strings.HasPrefix(spelling, "-") && !strings.HasPrefix(spelling, "-W") && !s.spelled[spelling] {
			return fmt.Errorf("%s completes %s, which its option records lack", driver, spelling)
		}
	}
	return nil
}

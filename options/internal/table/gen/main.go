// Gen writes the option table from the real Clang drivers.
//
//	go run ./options/internal/table/gen CLANG-19 CLANG-20 CLANG-21 CLANG-22 CLANG-23
//
// It takes one driver for each emulated release, oldest first, and reads the
// option records in the libclang-cpp.so that each is linked with.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A source is the option table of one release.
type source struct {
	release *release.Profile
	records []record
	visible map[string]*record // the first option of the driver with each spelling
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("gen: ")
	out := flag.String("o", "options/internal/table/generated.go", "the file to write")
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
	text, err := render(rows(sources), frontendRows(sources))
	if err == nil {
		err = os.WriteFile(*out, text, 0o666)
	}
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
	s := &source{release: r, visible: map[string]*record{}}
	if s.records, err = readRecords(driver); err != nil {
		return nil, err
	}
	for i, rec := range slices.Backward(s.records) {
		for _, spelling := range rec.spellings {
			if rec.visibility&inDriver != 0 {
				s.visible[spelling] = &s.records[i]
			}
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
		if strings.HasPrefix(spelling, "-") && !strings.HasPrefix(spelling, "-W") && s.visible[spelling] == nil {
			return fmt.Errorf("%s completes %s, which its option records lack", driver, spelling)
		}
	}
	return nil
}

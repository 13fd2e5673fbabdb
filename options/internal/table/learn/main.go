// Learn writes options.txt and frontend.txt from Clang's own option tables.
//
//	go run ./options/internal/table/learn CLANG...
//	go run ./options/internal/table/learn -flang DRIVER...
//
// With -flang it writes flang-options.txt and flang-frontend.txt. flang shares
// Clang's driver library, so either program of a release will do.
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
	"regexp"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

// A mode is one of the ways in which the driver runs. Each sees a part of the one table.
type mode struct {
	family           release.Family
	prefix           string   // of the files that are written
	driver, frontend uint32   // the bits of visibility
	list             []string // the arguments that make the driver list its options
}

var (
	clang = mode{release.Clang, "", inDriver, inFrontend, []string{"--autocomplete=-"}}
	flang = mode{release.Flang, "flang-", inFlangDriver, inFlangFrontend, []string{"--driver-mode=flang", "--help-hidden"}}
)

// A source is the option table of one release.
type source struct {
	mode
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
	forFlang := flag.Bool("flang", false, "learn flang's options")
	flag.Parse()
	m := clang
	if *forFlang {
		m = flang
	}
	releases := m.family.Releases()
	if flag.NArg() != len(releases) {
		log.Fatalf("need the drivers of %v, in that order", releases)
	}
	var sources []*source
	for i, r := range releases {
		s, err := read(flag.Arg(i), r, m)
		if err != nil {
			log.Fatal(err)
		}
		sources = append(sources, s)
	}
	err := errors.Join(
		os.WriteFile(filepath.Join(*out, m.prefix+"options.txt"), text(optionsHeader, m.family, rows(sources)), 0o666),
		os.WriteFile(filepath.Join(*out, m.prefix+"frontend.txt"), text(frontendHeader, m.family, frontendRows(sources)), 0o666))
	if err != nil {
		log.Fatal(err)
	}
}

func read(driver string, r *release.Profile, m mode) (*source, error) {
	version, err := exec.Command(driver, "-dumpversion").Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", driver, err)
	}
	if got := strings.TrimSpace(string(version)); got != r.Version {
		return nil, fmt.Errorf("%s is %s %s, not %s", driver, r.Family, got, r.Version)
	}
	if driver, err = filepath.EvalSymlinks(driver); err != nil {
		return nil, err
	}
	s := &source{mode: m, release: r, spelled: map[string]bool{}}
	if r.Number <= lastFromHeader {
		s.records, err = readHeader(filepath.Join(filepath.Dir(driver), "../include/clang/Driver/Options.inc"))
	} else {
		s.records, err = readLibrary(driver)
	}
	if err != nil {
		return nil, err
	}
	if m.family == release.Flang && !r.Has(release.FlangSuggestsXflang) {
		s.frontend = inFrontend
	}
	for _, rec := range s.records {
		for _, spelling := range rec.spellings {
			s.spelled[spelling] = s.spelled[spelling] || m.family == release.Clang || rec.visibility&m.driver != 0
		}
	}
	return s, s.checkAgainstListing(driver)
}

// listed matches the spelling that starts a line of completion or of help, if any does.
var listed = regexp.MustCompile(`^(?:  )?([^\s<]*)`)

// checkAgainstListing guards against a new record layout being misread:
// whatever the driver lists must be in the table.
func (s *source) checkAgainstListing(driver string) error {
	listing, err := exec.Command(driver, s.list...).Output()
	if err != nil {
		return fmt.Errorf("%s: %w", driver, err)
	}
	for line := range strings.Lines(string(listing)) {
		spelling := listed.FindStringSubmatch(line)[1]
		// The names of warnings are values of -W, and not options.
		if strings.HasPrefix(spelling, "-") && !strings.HasPrefix(spelling, "-W") && !s.spelled[spelling] {
			return fmt.Errorf("%s lists %s, which its option records lack", driver, spelling)
		}
	}
	return nil
}

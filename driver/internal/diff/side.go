// Package diff compares two plans, each of which may be fresh, saved as JSON, or
// saved as the -### listing of offdrv or of a real Clang.
//
// A listing holds nothing but command lines, so every side is first reduced to
// those. What a job is for is then read from its words, in one way for all sides,
// which is what makes a log comparable with a plan.
package diff

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/offdrv/offdrv/driver/internal/planjson"
	"github.com/offdrv/offdrv/planner"
)

// A Side is one of the two things compared.
type Side struct {
	Name    string `json:"name"`    // the command line or the file, as the user wrote it
	Release string `json:"release"` // such as "clang-22", or "" if a listing does not say
	// Real says that a real Clang wrote it, so that it also describes a machine.
	Real bool `json:"real"`

	jobs         [][]string
	installedDir string // of a real Clang
}

// FromPlan returns the side for a plan.
func FromPlan(name string, p *planner.Plan) *Side {
	return fromDocument(name, planjson.New(p, nil))
}

func fromDocument(name string, d *planjson.Document) *Side {
	s := &Side{Name: name, Release: d.Release}
	for _, j := range d.Jobs {
		s.jobs = append(s.jobs, j.Argv)
	}
	return s
}

// Read returns the side for the content of a saved plan or listing. That of a
// refused command is an error.
func Read(name string, data []byte) (*Side, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return readListing(name, string(data))
	}
	d, err := planjson.Read(name, data)
	if err != nil {
		return nil, err
	}
	if message := d.Refusal(); message != "" {
		return nil, fmt.Errorf("%s: the saved command was refused: %s", name, message)
	}
	return fromDocument(name, d), nil
}

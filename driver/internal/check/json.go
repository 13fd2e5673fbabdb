package check

import (
	"io"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options/diag"
)

// A document is a report as docs/check.schema.json describes it.
type document struct {
	Version    int           `json:"version"`
	Commands   int           `json:"commands"`
	Offload    int           `json:"offload"`
	HostOnly   int           `json:"host_only"`
	Refused    int           `json:"refused"`
	Skipped    int           `json:"skipped"`
	Compiles   int           `json:"device_compilations"`
	Builds     []jsonBuild   `json:"builds"`
	Skips      []*Skip       `json:"skipped_compilers"`
	Findings   []jsonFinding `json:"findings"`
	Unmodelled []jsonFinding `json:"unmodelled"`
}

type jsonBuild struct {
	Model    string   `json:"model"`
	Targets  []string `json:"targets"`
	Commands int      `json:"commands"`
	Compiles int      `json:"device_compilations"`
}

type jsonFinding struct {
	Code    diag.Code `json:"code"`
	Message string    `json:"message"`
	Notes   []string  `json:"notes"`
	Files   []string  `json:"files"`
}

// JSON writes the whole report, with every file of each finding.
func (r *Report) JSON(w io.Writer) error {
	d := document{
		Version: 1, Commands: r.Commands, Offload: r.Offload, HostOnly: r.HostOnly, Refused: r.Refused, Skipped: r.skipped(),
		Compiles: r.compiles(), Builds: []jsonBuild{}, Skips: append([]*Skip{}, r.Skipped...),
		Findings: jsonFindings(r.Findings), Unmodelled: jsonFindings(r.Unmodelled),
	}
	for _, b := range r.Builds {
		d.Builds = append(d.Builds, jsonBuild{b.Model.String(), strings.Split(b.Targets, ", "), b.Commands, b.Compiles})
	}
	return term.JSON(w, d)
}

func jsonFindings(findings []*Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{f.Code, f.Message, append([]string{}, f.Notes...), make([]string, len(f.Files))}
		for j, file := range f.Files {
			list[i].Files[j] = file.Name
		}
	}
	return list
}

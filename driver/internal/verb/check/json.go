package check

import (
	"io"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/render/term"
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
	Links      int           `json:"links"`
	Other      int           `json:"no_compiler"`
	Releases   []jsonRelease `json:"releases"`
	Upgrades   []jsonUpgrade `json:"upgrades"`
}

type jsonUpgrade struct {
	Release  string   `json:"release"`
	Drops    []string `json:"drops"`
	Commands int      `json:"commands"`
}

type jsonRelease struct {
	Release  string `json:"release"`
	Fork     string `json:"stands_for"`
	Assumed  bool   `json:"assumed"`
	Commands int    `json:"commands"`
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
		Version: 1, Commands: r.Commands, Offload: r.Offload, HostOnly: r.HostOnly + r.Links + r.Other, Refused: r.Refused, Skipped: r.skipped(),
		Compiles: r.compiles(), Builds: []jsonBuild{}, Skips: append([]*Skip{}, r.Skipped...),
		Findings: jsonFindings(r.Findings), Unmodelled: jsonFindings(r.Unmodelled),
		Links: r.Links, Other: r.Other, Releases: []jsonRelease{}, Upgrades: []jsonUpgrade{},
	}
	for _, u := range r.Upgrades {
		d.Upgrades = append(d.Upgrades, jsonUpgrade{u.Release.String(), u.Targets, u.Commands})
	}
	for _, u := range r.Releases {
		d.Releases = append(d.Releases, jsonRelease{u.Release.String(), u.Fork, u.Assumed, u.Commands})
	}
	for _, b := range r.Builds {
		d.Builds = append(d.Builds, jsonBuild{b.Model.String(), strings.Split(b.Targets, ", "), b.Commands, b.Compiles})
	}
	return term.JSON(w, d)
}

func jsonFindings(findings []*Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{f.Code, f.Message, append([]string{}, f.Notes...), f.Files.Names()}
	}
	return list
}

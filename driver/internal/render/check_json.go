package render

import (
	"io"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
)

// An auditDocument is a report as docs/check.schema.json describes it.
type auditDocument struct {
	Version    int              `json:"version"`
	Commands   int              `json:"commands"`
	Offload    int              `json:"offload"`
	HostOnly   int              `json:"host_only"`
	Refused    int              `json:"refused"`
	Skipped    int              `json:"skipped"`
	Compiles   int              `json:"device_compilations"`
	Builds     []jsonBuild      `json:"builds"`
	Skips      []jsonSkip       `json:"skipped_compilers"`
	Findings   []jsonFinding    `json:"findings"`
	Unmodelled []jsonFinding    `json:"unmodelled"`
	Links      int              `json:"links"`
	Other      int              `json:"no_compiler"`
	Releases   []jsonRelease    `json:"releases"`
	Upgrades   []jsonUpgrade    `json:"upgrades"`
	Verdict    string           `json:"verdict"`
	Failures   []report.Failure `json:"failures,omitempty"`
}

type jsonSkip struct {
	Compiler string `json:"compiler"`
	Commands int    `json:"commands"`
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
	Lines   []int     `json:"lines,omitempty"`
}

// auditJSON writes the whole report, with every file of each finding.
func auditJSON(w io.Writer, r *report.Audit) error {
	d := auditDocument{
		Version: 1, Commands: r.Commands, Offload: r.Offload, HostOnly: r.HostOnly + r.Links + r.Other, Refused: r.Refused, Skipped: skippedCommands(r),
		Compiles: deviceCompiles(r), Builds: []jsonBuild{}, Skips: []jsonSkip{},
		Findings: jsonFindings(r.Findings), Unmodelled: jsonFindings(r.Unmodelled),
		Links: r.Links, Other: r.Other, Releases: []jsonRelease{}, Upgrades: []jsonUpgrade{},
		Failures: r.Failures,
		Verdict:  [...]string{report.Yes: "clean", report.No: "findings", report.Unknown: "unknown"}[r.Status],
	}
	for _, s := range r.Skipped {
		d.Skips = append(d.Skips, jsonSkip(*s))
	}
	for _, u := range r.Upgrades {
		d.Upgrades = append(d.Upgrades, jsonUpgrade{u.Release.String(), u.Targets, u.Commands})
	}
	for _, u := range r.Releases {
		d.Releases = append(d.Releases, jsonRelease{u.Release.String(), u.Fork, u.Assumed, u.Commands})
	}
	for _, b := range r.Builds {
		d.Builds = append(d.Builds, jsonBuild{b.Model.String(), b.Targets, b.Commands, b.Compiles})
	}
	return term.JSON(w, d)
}

func jsonFindings(findings []*report.Finding) []jsonFinding {
	list := make([]jsonFinding, len(findings))
	for i, f := range findings {
		list[i] = jsonFinding{f.Code, f.Message, append([]string{}, f.Notes...), f.Files.Names(), logLines(f.Files)}
	}
	return list
}

// logLines returns the line of each file's command in a log, or nil if the build is no log.
func logLines(files report.Files) (lines []int) {
	if !slices.ContainsFunc(files, func(f report.File) bool { return f.Line > 0 }) {
		return nil
	}
	for _, f := range files {
		lines = append(lines, f.Line)
	}
	return lines
}

package render

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// An object is a JSON object. SARIF nests too deeply for a type a level to read better.
type object = map[string]any

// maxResults is as many results as GitHub's code scanning keeps of one run. It
// would choose among more by their severity, and so lose whole kinds of finding.
const maxResults = 5_000

// A place is a file of a finding.
type place struct {
	uri     string
	logLine int
}

// auditSARIF writes SARIF 2.1.0, with one result for each file of a finding, since
// GitHub shows only a result's first location. Files under the root folder get
// relative URIs, which is how services match them to a checkout.
func auditSARIF(w io.Writer, r *report.Audit, root string) error {
	root = spell.Path("", root)
	findings := slices.Concat(failureFindings(r.Failures), r.Findings, r.Unmodelled)
	source := uriOf(cmp.Or(r.Source, "compile_commands.json"), root)
	places, total := make([][]place, len(findings)), 0
	for i, f := range findings {
		places[i] = placesOf(f, source, root)
		total += len(places[i])
	}
	var rules label.Groups[diag.Code, object]
	results := []object{}
	for i, count := range shareResults(findings, places) {
		f := findings[i]
		rule := slices.Index(rules.Items, rules.Get(f.Code, sarifRuleOf(f.Code).sarif()))
		for _, at := range places[i][:count] {
			results = append(results, sarifResult(f, rule, at, source))
		}
	}
	return term.JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "offdrv", "rules": append([]*object{}, rules.Items...)}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications(r, total-len(results))}},
			"results":     results,
		}},
	})
}

// failureFindings gives each error of a log the form of a finding at its line.
func failureFindings(failures []report.Failure) (findings []*report.Finding) {
	for _, f := range failures {
		cause := report.Cause{Message: f.Message, Notes: append([]string{f.Cause}, f.Fixes...), Files: report.Files{{Line: f.Line}}}
		findings = append(findings, &report.Finding{Code: logFailure, Cause: cause})
	}
	return findings
}

// shareResults returns how many results each finding gets. The codes share the
// room evenly, and so do the findings of a code, so that a widespread mistake hides no other.
func shareResults(findings []*report.Finding, places [][]place) []int {
	type code struct{ findings, sizes []int }
	var codes label.Groups[diag.Code, code]
	for i, f := range findings {
		c := codes.Get(f.Code, code{})
		c.findings, c.sizes = append(c.findings, i), append(c.sizes, len(places[i]))
	}
	totals := make([]int, len(codes.Items))
	for i, c := range codes.Items {
		for _, size := range c.sizes {
			totals[i] += size
		}
	}
	counts := make([]int, len(findings))
	for i, room := range fairShares(totals, maxResults) {
		for j, count := range fairShares(codes.Items[i].sizes, room) {
			counts[codes.Items[i].findings[j]] = count
		}
	}
	return counts
}

// fairShares divides some room among demands. What a small demand leaves goes to the larger ones.
func fairShares(demands []int, room int) []int {
	order := make([]int, len(demands))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return demands[a] - demands[b] })
	shares := make([]int, len(demands))
	for served, i := range order {
		waiting := len(demands) - served
		shares[i] = min(demands[i], (room+waiting-1)/waiting)
		room -= shares[i]
	}
	return shares
}

func notifications(r *report.Audit, leftOut int) []object {
	list := []object{}
	add := func(level, text string) { list = append(list, object{"level": level, "message": sarifMessage(text)}) }
	for _, s := range r.Skipped {
		add("note", "skipped "+label.Count(s.Commands, "command")+" of "+s.Compiler+", which offdrv cannot plan")
	}
	if leftOut > 0 {
		add("warning", fmt.Sprintf("left out %s beyond the limit of %d; --format=json has every file", label.Count(leftOut, "result"), maxResults))
	}
	return list
}

// placesOf returns the places of a finding. What has no file is placed in the build's own file.
func placesOf(f *report.Finding, source, root string) []place {
	if len(f.Files) == 0 {
		return []place{{uri: source}}
	}
	places := make([]place, len(f.Files))
	for i, file := range f.Files {
		places[i] = place{source, file.Line}
		if file.Directory != "" {
			places[i].uri = uriOf(file.Path(), root)
		}
	}
	return spell.DistinctBy(places, func(p place) string { return p.uri })
}

func uriOf(name, root string) string {
	name = spell.Path(root, name)
	if relative, ok := strings.CutPrefix(name, strings.TrimSuffix(root, "/")+"/"); ok {
		return (&url.URL{Path: relative}).String()
	}
	u := url.URL{Scheme: "file", Path: path.Join("/", name)}
	if share, ok := strings.CutPrefix(name, "//"); ok {
		server, rest, _ := strings.Cut(share, "/")
		u.Host, u.Path = server, "/"+rest
	}
	return u.String()
}

func sarifResult(f *report.Finding, rule int, at place, source string) object {
	// All of a file's results stand on its first line, so the line cannot tell them apart.
	identity := fnv.New64a()
	fmt.Fprintln(identity, f.Code, f.Message, at.uri)
	result := object{
		"ruleId": f.Code, "ruleIndex": rule, "level": sarifRuleOf(f.Code).level,
		"message":             sarifMessage(strings.Join(append([]string{f.Message}, f.Notes...), "\n")),
		"locations":           []object{sarifLocation(at.uri, 1)},
		"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%016x:1", identity.Sum64())},
	}
	switch {
	case at.logLine == 0:
	case at.uri == source:
		result["locations"] = []object{sarifLocation(source, at.logLine)}
	default:
		result["relatedLocations"] = []object{sarifLocation(source, at.logLine)}
	}
	return result
}

func sarifLocation(uri string, line int) object {
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": uri},
		"region":           object{"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1},
	}}
}

func (r sarifRule) sarif() object {
	return object{
		"id":               r.code,
		"shortDescription": object{"text": r.summary},
		"fullDescription":  object{"text": r.summary + " " + r.harm},
		"help": object{"text": fmt.Sprintf("%s The notes of each result give the change to make; "+
			"'offdrv explain --build=DIR FILE' shows the file's options, and -Wno-offdrv-%s leaves this finding out.", r.harm, r.code)},
	}
}

// sarifMessage keeps users' text from being read as a [link](target) or a {placeholder}.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

package check

import (
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/compdb"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options/diag"
)

// An object is a JSON object. SARIF nests too deeply for a type a level to read better.
type object = map[string]any

// locationsShown bounds the files of one result; its occurrenceCount counts them all.
const locationsShown = 1000

// SARIF writes the report as SARIF 2.1.0, with one result a finding. Files under
// the root folder get relative URIs, which is how services match them to a checkout.
func (r *Report) SARIF(w io.Writer, root string) error {
	var codes []diag.Code
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, f := range slices.Concat(r.Findings, r.Unmodelled) {
		if !slices.Contains(codes, f.Code) {
			codes, rules = append(codes, f.Code), append(rules, object{"id": f.Code})
		}
		results = append(results, f.result(slices.Index(codes, f.Code), compdb.Path("", root)))
	}
	for _, s := range r.Skipped {
		text := "skipped " + label.Count(s.Commands, "command") + " of " + s.Compiler + ", which offdrv cannot plan"
		notifications = append(notifications, object{"level": "note", "message": sarifMessage(text)})
	}
	return term.JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "offdrv", "rules": rules}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
			"results":     results,
		}},
	})
}

func (f *Finding) result(rule int, root string) object {
	level := "warning"
	switch f.Code {
	case diag.Refused, diag.WrongCompiler, diag.HostFlag, diag.CodeObjectVersion, diag.NoImage:
		level = "error"
	case diag.Unmodelled:
		level = "note"
	}
	locations := []object{}
	for _, file := range f.Files[:min(len(f.Files), locationsShown)] {
		locations = append(locations, object{"physicalLocation": object{"artifactLocation": object{"uri": file.uri(root)}}})
	}
	return object{
		"ruleId": f.Code, "ruleIndex": rule, "level": level, "locations": locations, "occurrenceCount": max(1, len(f.Files)),
		"message": sarifMessage(strings.Join(append([]string{f.Message}, f.Notes...), "\n")),
	}
}

// sarifMessage keeps users' text from being read as a [link](target) or a {placeholder}.
func sarifMessage(text string) object {
	return object{"text": strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}").Replace(text)}
}

func (f File) uri(root string) string {
	name := compdb.Path(root, compdb.Path(f.Directory, f.Name))
	if relative, ok := strings.CutPrefix(name, root+"/"); ok {
		return (&url.URL{Path: relative}).String()
	}
	return (&url.URL{Scheme: "file", Path: path.Join("/", name)}).String()
}

package check

import (
	"fmt"
	"hash/fnv"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/database"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/spell"
)

// An object is a JSON object. SARIF nests too deeply for a type a level to read better.
type object = map[string]any

// maxResults is as many results as GitHub's code scanning takes in one run.
const maxResults = 25_000

// SARIF writes the report as SARIF 2.1.0, with one result for each file of a
// finding, since GitHub shows only a result's first location. Files under the root
// folder get relative URIs, which is how services match them to a checkout.
func (r *Report) SARIF(w io.Writer, root string) error {
	root = spell.Path("", root)
	findings := slices.Concat(r.Findings, r.Unmodelled)
	var rules label.Groups[string, object]
	results, share, total := []object{}, fairShare(findings), 0
	for _, f := range findings {
		rule := rules.Get(string(f.Code), ruleOf(f.Code).sarif())
		uris := r.urisOf(f, root)
		for _, uri := range uris[:min(len(uris), share, maxResults-len(results))] {
			results = append(results, f.result(slices.Index(rules.Items, rule), uri))
		}
		total += len(uris)
	}
	return term.JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "offdrv", "rules": append([]*object{}, rules.Items...)}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": r.notifications(total - len(results))}},
			"results":     results,
		}},
	})
}

// fairShare returns how many results one finding may have, so that a widespread
// one leaves room for the others.
func fairShare(findings []*Finding) int {
	sizes := make([]int, len(findings))
	for i, f := range findings {
		sizes[i] = max(1, len(f.Files))
	}
	slices.Sort(sizes)
	room := maxResults
	for i, size := range sizes {
		if share := room / (len(sizes) - i); size > share {
			return max(1, share)
		}
		room -= size
	}
	return maxResults
}

func (r *Report) notifications(leftOut int) []object {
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

// urisOf returns the places of a finding. What has no file is placed in the database.
func (r *Report) urisOf(f *Finding, root string) []string {
	place := uriOf(r.Database, root)
	if r.Database == input.StdinName {
		place = database.FileName
	}
	if len(f.Files) == 0 {
		return []string{place}
	}
	var uris []string
	for _, file := range f.Files {
		if file.Directory == "" {
			uris = append(uris, place)
		} else {
			uris = append(uris, uriOf(file.Path(), root))
		}
	}
	return spell.Distinct(uris)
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

func (f *Finding) result(rule int, uri string) object {
	// All of a file's results stand on its first line, so the line cannot tell them apart.
	identity := fnv.New64a()
	fmt.Fprintln(identity, f.Code, f.Message, uri)
	return object{
		"ruleId": f.Code, "ruleIndex": rule, "level": ruleOf(f.Code).level,
		"message": sarifMessage(strings.Join(append([]string{f.Message}, f.Notes...), "\n")),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": object{"uri": uri},
			"region":           object{"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1},
		}}},
		"partialFingerprints": object{"primaryLocationLineHash": fmt.Sprintf("%016x:1", identity.Sum64())},
	}
}

func (r rule) sarif() object {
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

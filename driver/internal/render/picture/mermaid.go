package picture

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Mermaid writes the graph as a Mermaid flowchart.
func Mermaid(w *bufio.Writer, p *planner.Plan) {
	g := build(p)
	fmt.Fprintf(w, "flowchart LR\n  %%%% %s\n", g.title)
	for _, f := range g.files {
		fmt.Fprintf(w, "  %s[/\"%s\"/]:::file\n", f.id, f.text(escapeMermaid, "<br>"))
	}
	for i, group := range g.groups.Items {
		fmt.Fprintf(w, "  subgraph group%d [\"%s\"]\n", i, escapeMermaid(group.name))
		for _, j := range group.jobs {
			fmt.Fprintf(w, "    %s(\"%s\")\n", j.id, j.text(escapeMermaid, "<br>"))
		}
		fmt.Fprintf(w, "  end\n  style group%d fill:%s,stroke:none,color:%s\n", i, group.fill(), ink)
	}
	for _, e := range g.edges {
		if e.text == "" {
			fmt.Fprintf(w, "  %s --> %s\n", e.from, e.to)
		} else {
			fmt.Fprintf(w, "  %s -->|\"%s\"| %s\n", e.from, escapeMermaid(e.text), e.to)
		}
	}
	fmt.Fprintf(w, "  classDef file fill:%s,stroke:%s,color:%[2]s\n", fileFill, ink)
}

// escapeMermaid writes as an entity code every character that is not known to be
// harmless, since Mermaid finds HTML, Markdown, formulas and icons in labels.
func escapeMermaid(text string) string {
	var escaped strings.Builder
	text = spell.Safe(text)
	for i, r := range text {
		if isHarmless(r, text[:i], text[i:]) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

// isHarmless judges the first character of rest.
func isHarmless(r rune, before, rest string) bool {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch r {
	case '.', '/':
		return true
	case ' ', '-', '+', ',':
		return before != ""
	case '_': // inside a word it is no emphasis
		previous, _ := utf8.DecodeLastRuneInString(before)
		next, _ := utf8.DecodeRuneInString(rest[1:])
		return isWord(previous) && isWord(next)
	case ':':
		return strings.HasPrefix(rest, ":xnack") || strings.HasPrefix(rest, ":sramecc")
	}
	return isWord(r)
}

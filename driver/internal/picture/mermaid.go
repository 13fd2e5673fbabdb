package picture

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// Mermaid writes the graph as a Mermaid flowchart.
func Mermaid(w *bufio.Writer, p *planner.Plan) {
	g := build(p)
	fmt.Fprintf(w, "flowchart LR\n  %%%% %s\n", g.title)
	for _, f := range g.files {
		fmt.Fprintf(w, "  %s[/\"%s\"/]:::file\n", f.id, f.text(escapeMermaid, "<br>"))
	}
	for i, group := range g.groups {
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
	for i, r := range term.Safe(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("./()", r) || i > 0 && strings.ContainsRune(" -+,", r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "#%d;", r)
		}
	}
	return escaped.String()
}

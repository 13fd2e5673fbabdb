package picture

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Dot writes the graph in Graphviz's language.
func Dot(w *bufio.Writer, p *planner.Plan) {
	// Graphviz reads backslash escapes and HTML entities in every label.
	replacer := strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)
	escape := func(text string) string { return replacer.Replace(spell.Safe(text)) }
	g := build(p)
	fmt.Fprintf(w, `digraph plan {
  graph [label="%s", labelloc=t, rankdir=LR, ranksep=0.3, fontname=Helvetica, fontsize=12]
  node [shape=box, style="filled,rounded", fillcolor=white, color="%[2]s", fontname=Helvetica, fontsize=11]
  edge [color="%[2]s", arrowsize=0.7, fontname=Helvetica, fontsize=10]
`, escape(g.title), ink)
	for _, f := range g.files {
		fmt.Fprintf(w, "  %s [label=\"%s\", shape=note, style=filled, fillcolor=%q]\n", f.id, f.text(escape, `\n`), fileFill)
	}
	for i, group := range g.groups.Items {
		fmt.Fprintf(w, "  subgraph cluster%d {\n    graph [label=\"%s\", style=\"filled,rounded\", color=%q]\n", i, escape(group.name), group.fill())
		for _, j := range group.jobs {
			fmt.Fprintf(w, "    %s [label=\"%s\"]\n", j.id, j.text(escape, `\n`))
		}
		w.WriteString("  }\n")
	}
	for _, e := range g.edges {
		fmt.Fprintf(w, "  %s -> %s", e.from, e.to)
		if e.text != "" {
			fmt.Fprintf(w, ` [label="%s"]`, escape(e.text))
		}
		w.WriteByte('\n')
	}
	w.WriteString("}\n")
}

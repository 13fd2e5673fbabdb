package listing

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// Bindings writes what -ccc-print-bindings shows: each tool with its files.
func Bindings(w *bufio.Writer, p *planner.Plan) {
	for _, b := range p.Bindings {
		fmt.Fprintf(w, `# "%s" - "%s", inputs: [%s], `, term.Safe(string(b.Triple)), b.Tool, fileList(b.Inputs))
		if len(b.Outputs) == 1 {
			fmt.Fprintf(w, "output: %s\n", fileList(b.Outputs))
		} else {
			fmt.Fprintf(w, "outputs: [%s] \n", fileList(b.Outputs))
		}
	}
}

func fileList(files []planner.File) string {
	names := make([]string, len(files))
	for i, f := range files {
		switch {
		case f.Name != "":
			names[i] = `"` + term.Safe(f.Name) + `"`
		case f.Arg != nil && !f.Arg.Is("-o"):
			names[i] = "(input arg)"
		default:
			names[i] = "(nothing)"
		}
	}
	return strings.Join(names, ", ")
}

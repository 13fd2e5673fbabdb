package action

import (
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A Binding is a tool with its files, as -ccc-print-bindings shows it. It
// stands for one job, or now and then for a few.
type Binding struct {
	Triple  options.Triple
	Tool    string
	Inputs  []planner.File
	Outputs []planner.File
}

// Bindings returns the lines that -ccc-print-bindings shows: each tool with its files.
func Bindings(bindings []*Binding) (lines []string) {
	for _, b := range bindings {
		outputs := "output: " + fileList(b.Outputs)
		if len(b.Outputs) != 1 {
			outputs = "outputs: [" + fileList(b.Outputs) + "] "
		}
		lines = append(lines, fmt.Sprintf(`# "%s" - "%s", inputs: [%s], %s`, b.Triple, b.Tool, fileList(b.Inputs), outputs))
	}
	return lines
}

func fileList(files []planner.File) string {
	names := make([]string, len(files))
	for i, f := range files {
		switch {
		case f.Name != "":
			names[i] = `"` + f.Name + `"`
		case f.Arg != nil && !f.Arg.Is("-o"):
			names[i] = "(input arg)"
		default:
			names[i] = "(nothing)"
		}
	}
	return strings.Join(names, ", ")
}

package runson

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/planner"
)

// Write says what the GPU loads and why, or why it loads nothing and what to change.
func (v Verdict) Write(w *bufio.Writer, p *planner.Plan, colour term.Colour) {
	if v.Runs() {
		fmt.Fprintf(w, "%s: %s\n", v.GPU, colour.Paint(term.Green, "runs"))
	} else {
		fmt.Fprintf(w, "%s: %s\n", v.GPU, colour.Paint(term.Red, "does not run"))
	}
	for _, l := range v.loads {
		if l.image != nil {
			_, why := fit(*l.image, l.mode)
			fmt.Fprintf(w, "  %s loads %s: %s\n", l.mode, colour.Paint(term.Bold, term.Safe(l.image.String())), why)
			continue
		}
		fmt.Fprintf(w, "  %s finds no image\n", l.mode)
		if len(v.images) == 0 {
			w.WriteString("    the command compiles no code for a GPU\n")
		}
		for _, image := range v.images {
			_, why := fit(image, l.mode)
			fmt.Fprintf(w, "    not %s: %s\n", term.Safe(image.String()), why)
		}
	}
	if !v.Runs() {
		fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Cyan, "fix:"), term.Safe(v.Fix(p)))
	}
}

// Complaint says in one line what the GPU lacks.
func (v Verdict) Complaint() string {
	lacking := v.unserved()
	if len(lacking) == len(v.loads) {
		lacking = append(lacking[:0], v.GPU)
	}
	return fmt.Sprintf("%s finds no image in code built for %s", join(lacking, " or "), join(v.images, ", "))
}

func join[T fmt.Stringer](list []T, separator string) string {
	return strings.Join(slices.Compact(label.Names(list)), separator)
}

package load

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

const (
	width = 100
	// Past this many images, those that fail for one reason share a line.
	imagesListed = 6
)

// Write says what the GPU loads and why, or why it loads nothing and what to change.
func (v Verdict) Write(w *bufio.Writer, colour term.Colour) {
	outcome := v.Outcome()
	fmt.Fprintf(w, "%s: %s\n", v.GPU, v.heading(colour))
	labelled := func(label, text string) {
		fmt.Fprintf(w, "  %s %s\n", colour.Paint(term.Cyan, label), spell.Safe(text))
	}
	if obstacle, _ := v.code.obstacle(); obstacle != "" {
		fmt.Fprintf(w, "  %s\n", spell.Safe(obstacle))
	} else if outcome == HostOnly {
		fmt.Fprintf(w, "  %s finds no image\n    %s\n", v.GPU, v.code.nothing())
	} else {
		for _, l := range v.loads {
			v.code.writeLoad(w, l, colour)
		}
	}
	for _, why := range v.code.unread {
		labelled("not read:", why)
	}
	if outcome == DoesNotRun && v.code.plan == nil {
		v.code.writeServed(w, colour)
		if v.isPartial() {
			labelled("note:", "a library that picks its kernels by GPU may never ask for the rest")
		}
	}
	if outcome == DoesNotRun || outcome == HostOnly {
		labelled("fix:", v.fix())
	}
}

func (v Verdict) heading(colour term.Colour) string {
	switch outcome := v.Outcome(); {
	case outcome == Runs:
		return colour.Paint(term.Green, "runs")
	case outcome == Unread:
		return colour.Paint(term.Yellow, "no verdict")
	case v.isPartial():
		return colour.Paint(term.Red, "does not run") + " in full"
	}
	return colour.Paint(term.Red, "does not run")
}

// isPartial reports whether some sets serve the GPU in every mode, and others do not.
func (v Verdict) isPartial() bool {
	return len(v.unserved()) > 0 && !slices.ContainsFunc(v.loads, func(l load) bool { return len(l.chosen) == 0 })
}

func (c Code) writeLoad(w *bufio.Writer, l load, colour term.Colour) {
	for _, image := range l.chosen {
		_, why := c.fit(image, l.mode)
		fmt.Fprintf(w, "  %s loads %s: %s\n", l.mode, colour.Paint(term.Bold, spell.Safe(image.String())), why)
	}
	switch {
	case len(l.unserved) == 0:
		return
	case len(l.chosen) == 0:
		fmt.Fprintf(w, "  %s finds no image\n", l.mode)
	default:
		lacking, noun := sourcesOf(l.unserved), "containers"
		if c.plan != nil {
			noun = "sources"
		}
		fmt.Fprintf(w, "  %s finds no image in %d of %d %s: %s\n", l.mode, len(lacking), len(sourcesOf(c.sets)), noun, spell.Safe(label.List(lacking, width/2)))
	}
	c.writeReasons(w, imagesOf(l.unserved), l)
}

func (c Code) writeReasons(w *bufio.Writer, images []planner.Image, l load) {
	type line struct {
		names []string
		why   string
	}
	var lines []line
	places := map[string]int{}
	for _, image := range images {
		r, why := c.fit(image, l.mode)
		if r > unfit {
			why = "only some of the relocatable code has it"
		}
		i, ok := places[why]
		if !ok || len(images) <= imagesListed {
			i, places[why], lines = len(lines), len(lines), append(lines, line{why: why})
		}
		lines[i].names = append(lines[i].names, image.String())
	}
	for _, line := range lines {
		fmt.Fprintf(w, "    not %s: %s\n", spell.Safe(label.List(spell.Distinct(line.names), width)), line.why)
	}
}

func (c Code) writeServed(w *bufio.Writer, colour term.Colour) {
	write := func(heading string, names []string) {
		indent := "  " + colour.Paint(term.Cyan, heading)
		for _, line := range term.Wrap(names, " ", width) {
			fmt.Fprintln(w, indent, line)
			indent = strings.Repeat(" ", 2+len(heading))
		}
	}
	all, inPart := c.served()
	if len(all)+len(inPart) == 0 {
		write("serves:", []string{"no GPU that offdrv knows"})
	}
	write("serves:", spell.Names(all))
	write("serves in part:", spell.Names(inPart))
}

package render

import (
	"bufio"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/internal/subject/list"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// listSummary shows each setting of a list with its images, and the GPUs that can load each.
func listSummary(w *bufio.Writer, l *list.List, colour term.Colour) {
	for i, p := range l.Parts {
		if i > 0 {
			w.WriteByte('\n')
		}
		title := p.String()
		if needs := fleet.Needs(p.Request); needs != "" && !p.IsTorch && !fleet.Toolkits(p.Request).IsEmpty() {
			title += ", which needs " + needs
		}
		w.WriteString(spell.Safe(title) + "\n")
		var rows [][]term.Cell
		for _, a := range p.Archs {
			rows = append(rows, []term.Cell{
				{Text: a.String(), Style: term.Green}, {Text: formTitle(a)},
				{Text: label.Hardware(options.DeviceFor(a.ID)), Style: term.Faint}, {Text: reach(l.Toolchain, a)},
			})
		}
		if p.Unknown != "" {
			rows = append(rows, []term.Cell{{Text: "unknown", Style: term.Yellow}})
		}
		colour.Section(w, "Images", rows)
	}
}

// reach says which GPUs can load an arch.
func reach(t fleet.Toolchain, a options.Arch) string {
	switch p := a.ID.Processor; {
	case p.SPIRV:
		return "compiled at load time for any of AMD's GPUs"
	case a.Form == options.PTX && p.Variant == gpu.Baseline:
		return "compiled at load time for " + p.Name + " and later"
	case a.Form == options.LTO:
		return "needs a device link"
	}
	var names []string
	for _, p := range gpu.All() {
		if p.IsHardware() && p.Vendor == a.Vendor() && t.Serves(a, gpu.ID{Processor: p, Settings: a.ID.Settings}) {
			names = append(names, p.Name)
		}
	}
	if a.Form == options.PTX {
		return "compiled at load time for " + strings.Join(names, ", ")
	}
	return "runs on " + strings.Join(names, ", ")
}

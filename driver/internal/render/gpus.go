package render

import (
	"bufio"
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// GPUs writes processors as a table or as JSON.
func GPUs(w *bufio.Writer, list *report.GPUList, format string, colour term.Colour) error {
	if format == "json" {
		return gpusJSON(w, list.GPUs)
	}
	if len(list.GPUs) > 0 {
		gpusText(w, list.GPUs, colour)
	}
	return nil
}

func gpusText(w *bufio.Writer, list []*gpu.Processor, colour term.Colour) {
	var header []term.Cell
	for _, title := range []string{"NAME", "FAMILY", "CLANG", "NVCC", "GCC", "FEATURES", "WAVE", "GENERIC", "PRODUCTS (ALIASES)"} {
		header = append(header, term.Cell{Text: title, Style: term.Bold})
	}
	rows := [][]term.Cell{header}
	for _, p := range list {
		row := []term.Cell{{Text: p.Name, Style: term.Green}}
		for _, text := range []string{p.Family, releaseRange(p.ReleasesOf(release.Clang)), nvccCell(p), gccCell(p),
			strings.Join(spell.Names(p.Features), ","), waves(p), p.CoveredBy, otherNames(p)} {
			row = append(row, term.Cell{Text: cmp.Or(text, "-")})
		}
		rows = append(rows, row)
	}
	colour.Table(w, "", rows)
}

// nvccCell gives the modelled releases that have an arch, or else the later toolkit that adds it.
func nvccCell(p *gpu.Processor) string {
	in := p.ReleasesOf(release.NVCC)
	if first, last := p.Toolkits(); len(in) == 0 && first != 0 && last == 0 {
		return first.String() + "+"
	}
	return releaseRange(in)
}

// gccCell gives the releases that have an arch, with the features that its code
// requires by default, and then those that only map it to an older one.
func gccCell(p *gpu.Processor) string {
	cell := strings.Join(append([]string{releaseRange(p.ReleasesOf(release.GCC))}, gccDefaults(p)...), ":")
	if mapped := releaseRange(p.GCCMapsIn()); mapped != "" {
		return strings.TrimPrefix(cell+",map:"+mapped, ",")
	}
	return cell
}

func gccDefaults(p *gpu.Processor) []string {
	return strings.Split(gpu.ID{Processor: p, Settings: p.GCCDefaults}.String(), ":")[1:]
}

func releaseRange(in []*release.Profile) string {
	if len(in) == 0 {
		return ""
	}
	first, last := label.Number(in[0]), label.Number(in[len(in)-1])
	if first == last {
		return first
	}
	return first + "-" + last
}

func waves(p *gpu.Processor) string {
	var sizes []string
	for _, size := range p.WaveSizes {
		sizes = append(sizes, strconv.Itoa(size))
	}
	return strings.Join(sizes, ",")
}

func otherNames(p *gpu.Processor) string {
	names := strings.Join(p.Products, " ")
	if len(p.Aliases) > 0 {
		names += " (" + strings.Join(p.Aliases, " ") + ")"
	}
	return strings.TrimSpace(names)
}

// A gpuRow is a processor as docs/gpus.schema.json describes it.
type gpuRow struct {
	Name        string     `json:"name"`
	Vendor      gpu.Vendor `json:"vendor"`
	Family      string     `json:"family"`
	Aliases     []string   `json:"aliases"`
	Products    []string   `json:"products"`
	Features    []string   `json:"features"`
	WaveSizes   []int      `json:"wave_sizes"`
	ELFMach     int        `json:"elf_mach"`
	CoveredBy   string     `json:"covered_by"`
	Generic     bool       `json:"generic"`
	Releases    []string   `json:"releases"`
	NVCC        []string   `json:"nvcc_releases"`
	GCC         []string   `json:"gcc_releases"`
	GCCMaps     []string   `json:"gcc_map_releases"`
	GCCName     string     `json:"gcc_name"`
	GCCDefaults []string   `json:"gcc_defaults"`
}

func gpusJSON(w io.Writer, list []*gpu.Processor) error {
	rows := []gpuRow{}
	for _, p := range list {
		r := gpuRow{
			Name: p.Name, Vendor: p.Vendor, Family: p.Family, Features: spell.Names(p.Features), ELFMach: p.ELFMach, CoveredBy: p.CoveredBy, Generic: p.Generic,
			Aliases: append([]string{}, p.Aliases...), Products: append([]string{}, p.Products...), WaveSizes: append([]int{}, p.WaveSizes...),
			Releases: spell.Names(p.ReleasesOf(release.Clang)), NVCC: spell.Names(p.ReleasesOf(release.NVCC)), GCC: spell.Names(p.ReleasesOf(release.GCC)),
			GCCMaps: spell.Names(p.GCCMapsIn()), GCCName: p.GCCName(), GCCDefaults: gccDefaults(p),
		}
		rows = append(rows, r)
	}
	return term.JSON(w, struct {
		Version int      `json:"version"`
		GPUs    []gpuRow `json:"gpus"`
	}{1, rows})
}

// Package gpus shows the GPU table.
package gpus

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/term"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// Select returns the processors that a rule with the pattern could match, and
// those with a family, product or alias that it matches as a glob. If there are
// none, the pattern may be a GPU's full name.
func Select(pattern string) ([]*gpu.Processor, error) {
	list, err := matching(pattern)
	if len(list) > 0 {
		return list, nil
	}
	if named, unknown := gpu.Hardware(pattern); unknown == nil {
		return named, nil
	}
	return nil, err
}

func matching(pattern string) ([]*gpu.Processor, error) {
	pattern = strings.ToLower(cmp.Or(pattern, "*"))
	var targets []options.Target
	for _, p := range gpu.All() {
		for _, id := range (gpu.ID{Processor: p}).Modes() {
			targets = append(targets, options.DeviceFor(id))
		}
	}
	matched, ok := cmdline.Matching(pattern, targets)
	if !ok {
		return nil, fmt.Errorf("invalid pattern '%s'; write one such as gfx90a, 'gfx11*', cdna3, nvidia or '*:xnack+'", pattern)
	}
	return slices.DeleteFunc(gpu.All(), func(p *gpu.Processor) bool {
		return !slices.ContainsFunc(matched, func(t options.Target) bool { return t.ID.Processor == p }) && !alsoCalled(p, pattern)
	}), nil
}

func alsoCalled(p *gpu.Processor, pattern string) bool {
	return slices.ContainsFunc(slices.Concat(p.Products, p.Aliases, []string{p.Family}), func(name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	})
}

// Text writes processors as a table.
func Text(w *bufio.Writer, list []*gpu.Processor, colour term.Colour) {
	var header []term.Cell
	for _, title := range []string{"NAME", "FAMILY", "CLANG", "NVCC", "GCC", "FEATURES", "WAVE", "GENERIC", "PRODUCTS (ALIASES)"} {
		header = append(header, term.Cell{Text: title, Style: term.Bold})
	}
	rows := [][]term.Cell{header}
	for _, p := range list {
		row := []term.Cell{{Text: p.Name, Style: term.Green}}
		for _, text := range []string{p.Family, releaseRange(p.ReleasesOf(release.Clang)), releaseRange(p.ReleasesOf(release.NVCC)), gccCell(p),
			strings.Join(label.Names(p.Features), ","), waves(p), p.CoveredBy, otherNames(p)} {
			row = append(row, term.Cell{Text: cmp.Or(text, "-")})
		}
		rows = append(rows, row)
	}
	colour.Table(w, "", rows)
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

// A row is a processor as docs/gpus.schema.json describes it.
type row struct {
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

// JSON writes processors as a JSON document.
func JSON(w io.Writer, list []*gpu.Processor) error {
	rows := []row{}
	for _, p := range list {
		r := row{
			Name: p.Name, Vendor: p.Vendor, Family: p.Family, Features: label.Names(p.Features), ELFMach: p.ELFMach, CoveredBy: p.CoveredBy, Generic: p.Generic,
			Aliases: append([]string{}, p.Aliases...), Products: append([]string{}, p.Products...), WaveSizes: append([]int{}, p.WaveSizes...),
			Releases: label.Names(p.ReleasesOf(release.Clang)), NVCC: label.Names(p.ReleasesOf(release.NVCC)), GCC: label.Names(p.ReleasesOf(release.GCC)),
			GCCMaps: label.Names(p.GCCMapsIn()), GCCName: p.GCCName(), GCCDefaults: gccDefaults(p),
		}
		rows = append(rows, r)
	}
	return term.JSON(w, struct {
		Version int   `json:"version"`
		GPUs    []row `json:"gpus"`
	}{1, rows})
}

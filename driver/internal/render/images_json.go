package render

import (
	"io"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// These types are an inventory as docs/images.schema.json describes it.
type (
	imagesDocument struct {
		Version   int             `json:"version"`
		Files     []builtFileRow  `json:"files"`
		HostFiles int             `json:"files_without_gpu_code"`
		Totals    []imageCountRow `json:"totals"`
		Without   *pruningRow     `json:"without,omitempty"`
	}
	builtFileRow struct {
		File       string          `json:"file"`
		Package    string          `json:"package,omitempty"`
		NeededBy   string          `json:"needed_by,omitempty"`
		Images     []imageCountRow `json:"images"`
		Containers int             `json:"containers"`
		Idle       int             `json:"idle_containers"`
		Consumed   []imageCountRow `json:"consumed"`
		Unread     []string        `json:"unread"`
		Error      string          `json:"error,omitempty"`
	}
	imageCountRow struct {
		Kind   string `json:"kind"`
		Target string `json:"target"`
		Count  int    `json:"count"`
		Bytes  uint64 `json:"bytes"`
		Stored uint64 `json:"stored"`
		Idle   int    `json:"idle"`
	}
	pruningRow struct {
		Targets []string       `json:"targets"`
		Saved   uint64         `json:"saved"`
		Stored  uint64         `json:"stored"`
		Files   []savingRow    `json:"files"`
		GPUs    []gpuEffectRow `json:"gpus"`
	}
	savingRow struct {
		Name  string `json:"file"`
		Saved uint64 `json:"saved"`
	}
	gpuEffectRow struct {
		GPU    string        `json:"gpu"`
		Effect report.Effect `json:"effect"`
		Files  []string      `json:"files"`
	}
)

func imagesJSON(w io.Writer, all *report.Inventory) error {
	document := imagesDocument{Version: 1, Files: []builtFileRow{}, HostFiles: all.HostFiles, Totals: imageCountRows(all.Totals)}
	for _, f := range all.Files {
		document.Files = append(document.Files, builtFileRow{
			File: f.Name, Package: f.Package, NeededBy: f.NeededBy, Images: imageCountRows(f.Images), Containers: f.Containers, Idle: f.IdleContainers,
			Consumed: imageCountRows(f.Consumed), Unread: append([]string{}, f.Unread...), Error: f.Error,
		})
	}
	if p := all.Without; p != nil {
		row := &pruningRow{Targets: p.Targets, Saved: p.Saved, Stored: p.Stored, Files: []savingRow{}, GPUs: []gpuEffectRow{}}
		for _, f := range p.Files {
			row.Files = append(row.Files, savingRow(f))
		}
		for _, g := range p.GPUs {
			row.GPUs = append(row.GPUs, gpuEffectRow{g.GPU.String(), g.Effect, g.Files})
		}
		document.Without = row
	}
	return term.JSON(w, document)
}

func imageCountRows(counts []report.ImageCount) []imageCountRow {
	rows := []imageCountRow{}
	for _, c := range counts {
		rows = append(rows, imageCountRow{string(c.Kind), c.Target, c.Count, c.Bytes, c.Stored, c.Idle})
	}
	return rows
}

package playground

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options/gpu"
)

// A Matrix is the verdict of each library on each GPU, the worst library first.
type Matrix struct {
	GPUs []string    `json:"gpus"`
	Rows []MatrixRow `json:"rows,omitempty"`
	Cut  string      `json:"cut,omitempty"`
}

// A MatrixRow is one library.
type MatrixRow struct {
	Name  string `json:"name"`
	Cells []Cell `json:"cells"`

	worst report.Outcome
}

// A Cell is one library's verdict on one GPU.
type Cell struct {
	Verdict string `json:"verdict"`
	JIT     bool   `json:"jit,omitempty"`
	Reason  string `json:"reason"`
}

func matrixOf(v *report.Verdict) *Matrix {
	m := new(Matrix)
	var rows label.Groups[string, MatrixRow]
	for column, g := range v.GPUs {
		m.GPUs = append(m.GPUs, gpuTitle(g.GPU))
		for _, part := range g.Parts {
			row := rows.Get(part.Name, MatrixRow{Name: clip(cmp.Or(part.Short, part.Name), maxName), Cells: make([]Cell, len(v.GPUs))})
			row.Cells[column] = Cell{part.Outcome.String(), part.JIT, clip(part.Reason, maxSentence)}
			row.worst = max(row.worst, part.Outcome)
		}
	}
	slices.SortStableFunc(rows.Items, func(a, b *MatrixRow) int { return cmp.Compare(b.worst, a.worst) })
	shown, more := first(rows.Items, maxFiles)
	for _, row := range shown {
		m.Rows = append(m.Rows, *row)
	}
	if more > 0 {
		m.Cut = "The page leaves out " + label.Count(more, "more file") + ", none of which is worse."
	}
	return m
}

// gpuTitle names a GPU by its arch, after a common product if it is one.
func gpuTitle(id gpu.ID) string {
	for _, name := range slices.Concat(commonGPUs[:]...) {
		if found, _ := gpu.Hardware(name); slices.Contains(found, id.Processor) {
			return name + " " + id.String()
		}
	}
	return id.String()
}

// A Size is the bytes that the images of one kind and target take in a file.
type Size struct {
	Target string  `json:"target"`
	Kind   string  `json:"kind"`
	Text   string  `json:"text"`
	Share  float64 `json:"share"` // of the largest
}

func sizesOf(inventory *report.Inventory) (sizes []Size) {
	largest := uint64(1)
	for _, total := range inventory.Totals {
		largest = max(largest, total.Stored)
	}
	totals, _ := first(inventory.Totals, maxLanes)
	for _, total := range totals {
		sizes = append(sizes, Size{clip(total.Target, maxName), string(total.Kind), label.Bytes(total.Stored), float64(total.Stored) / float64(largest)})
	}
	return sizes
}

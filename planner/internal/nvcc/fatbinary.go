package nvcc

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A piece is a file on its way into a fat binary.
type piece struct {
	planner.File
	kind planner.ImageKind
}

// word returns the word that gives a piece to fatbinary.
func (p piece) word() string {
	kind := "elf"
	switch p.kind {
	case planner.PTX:
		kind = "ptx"
	case planner.LTO:
		kind = "nvvm"
	case planner.TileIR:
		kind = "tileir"
	}
	return "--image3=kind=" + kind + ",sm=" + number(p.Target) + ",file=" + p.Name
}

// A packing is what one fat binary is made from.
type packing struct {
	pieces []piece
	result string // its default name if the command ends with it; otherwise it becomes C source to embed
	suffix string // tells it from another fat binary of the same source

	recorded, mode, last planner.Words // in the order of fatbinary's line
}

// fatbinary adds the job that packs the pieces of a source, or those of the device link.
func (n namer) fatbinary(p packing) planner.File {
	whole := n.archs[0].WholeTriple()
	job, first, files := planner.Job{Step: planner.FatBinary, Target: whole}, n.line(), n.line()
	for _, piece := range p.pieces {
		job.Inputs = append(job.Inputs, piece.File)
		files.add(piece.word())
	}
	binary := n.file(p.suffix+".fatbin", options.CUDAFatbin, whole, "")
	if p.result != "" {
		binary = n.result(binary, p.result)
	} else {
		job.Outputs = append(job.Outputs, n.file(p.suffix+".fatbin.c", options.CUDAFatbin, whole, ""))
		files.add("--embedded-fatbin=" + job.Outputs[0].Name)
	}
	if !binary.Temporary || n.has("-fatbin") {
		job.Outputs = append(job.Outputs, binary)
		first.words.Add(binary.Arg, "--create="+binary.Name)
	}
	n.Add(job, planner.Run("fatbinary", first.words, n.device.passed, p.recorded, n.device.packing, p.mode, files.words, p.last))
	return job.Outputs[0]
}

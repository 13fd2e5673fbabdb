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
	}
	return "--image3=kind=" + kind + ",sm=" + number(p.Target) + ",file=" + p.Name
}

// fatbinary adds the job that packs the pieces of a source, or those of the
// device link. It writes a result of the given name, or with no name C source to embed.
func (n namer) fatbinary(name string, mode planner.Words, linked bool, pieces []piece) planner.File {
	whole := n.archs[0].WholeTriple()
	job, first, last := planner.Job{Step: planner.FatBinary, Target: whole}, n.line(), n.line()
	for _, p := range pieces {
		job.Inputs = append(job.Inputs, p.File)
		last.add(p.word())
	}
	binary := n.file(".fatbin", options.CUDAFatbin, whole, "")
	if name != "" {
		binary = n.result(binary, name)
	} else {
		job.Outputs = append(job.Outputs, n.file(".fatbin.c", options.CUDAFatbin, whole, ""))
		last.add("--embedded-fatbin=" + job.Outputs[0].Name)
	}
	if !binary.Temporary || n.has("-fatbin") {
		job.Outputs = append(job.Outputs, binary)
		first.words.Add(binary.Arg, "--create="+binary.Name)
	}
	if !linked {
		last.relocatable("--device-c")
	}
	n.Add(job, planner.Run("fatbinary", first.words, n.device.packing, mode, last.words))
	return job.Outputs[0]
}

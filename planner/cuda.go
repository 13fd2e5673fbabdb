package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

// CUDAArchList returns the value of __CUDA_ARCH_LIST__ for those of some targets that are NVIDIA's.
func CUDAArchList(targets ...options.Target) string {
	var numbers []int
	for _, t := range targets {
		if p := cmp.Or(gpu.Lookup(t.Name()), t.ID.Processor); p != nil && p.Vendor == gpu.NVIDIA {
			numbers = append(numbers, 10*p.Capability)
		}
	}
	slices.Sort(numbers)
	var list []string
	for _, n := range slices.Compact(numbers) {
		list = append(list, strconv.Itoa(n))
	}
	return strings.Join(list, ",")
}

// IsZstd reports whether the plan's fat binaries hold its images of one kind
// compressed with zstd, which older drivers cannot load. It is false if no toolkit is known.
func (p *Plan) IsZstd(kind ImageKind) bool {
	i := slices.IndexFunc(p.Jobs, func(j *Job) bool { return j.Step == FatBinary && j.Target.Triple.IsNVPTX() })
	if i < 0 {
		return false
	}
	mode, all, off := "default", p.Relocatable, false
	// An outline has the options as nvcc got them, so both spellings count.
	for word := range p.Jobs[i].Words() {
		switch flag, value, _ := strings.Cut(strings.TrimLeft(word.Text, "-"), "="); flag {
		case "compress-mode":
			mode = value
		case "compress-all", "g", "G", "device-c", "ewp":
			all = true
		case "no-compress":
			off = true
		case "compress":
			off = value == "false"
		}
	}
	const firstWithZstd, firstWithZstdByDefault gpu.CUDAVersion = 1206, 1300
	switch toolkit := p.Toolkit(); {
	case off || toolkit < firstWithZstd:
		return false
	case mode == "balance" || mode == "default" && toolkit >= firstWithZstdByDefault:
		return all || kind != Code
	}
	return mode == "size"
}

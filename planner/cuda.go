package planner

import (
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
		if p := gpu.Lookup(t.Name()); p != nil && p.Vendor == gpu.NVIDIA {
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

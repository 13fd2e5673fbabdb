package runson

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// ParseGPUs reads a comma-separated list of IDs, products and families, in any
// letter case.
func ParseGPUs(list string) ([]gpu.ID, error) {
	var ids []gpu.ID
	for text := range strings.SplitSeq(list, ",") {
		name, features, hasFeatures := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
		processors, err := hardware(name)
		for _, p := range processors {
			id := gpu.ID{Processor: p}
			if hasFeatures && err == nil {
				id, err = gpu.ParseID(p.Name + ":" + features)
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("'%s' is not a GPU: %w", text, err)
		}
	}
	return ids, nil
}

// hardware returns the real GPUs that a name stands for.
func hardware(name string) ([]*gpu.Processor, error) {
	switch p := gpu.Lookup(name); {
	case p == nil:
	case p.Generic || p.SPIRV:
		return nil, errors.New("it is a target for several; name one of them")
	case p.Variant != gpu.Baseline:
		return []*gpu.Processor{gpu.Lookup(name[:len(name)-1])}, nil
	default:
		return []*gpu.Processor{p}, nil
	}
	// Products are sold as "RTX 4090" and "MI-250X".
	if found := gpu.Friendly(strings.NewReplacer(" ", "", "-", "").Replace(name)); found != nil {
		return found, nil
	}
	return nil, errors.New("name an ID or a product, such as gfx90a, sm_80 or mi300x; 'offdrv gpus' lists them")
}

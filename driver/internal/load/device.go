package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// ParseGPUs reads a comma-separated list of the names that [gpu.Hardware]
// takes, each of which may end in features.
func ParseGPUs(list string) ([]gpu.ID, error) {
	// lspci writes a comma in AMD's name.
	list = strings.ReplaceAll(strings.TrimSpace(list), "Devices, Inc", "Devices Inc")
	var ids []gpu.ID
	for text := range strings.SplitSeq(strings.ReplaceAll(list, "\n", ","), ",") {
		name, settings := cutFeatures(strings.TrimSpace(text))
		processors, err := gpu.Hardware(name)
		if err != nil {
			return nil, err
		}
		for _, p := range processors {
			id, err := gpu.ParseID(p.Name + strings.ToLower(settings))
			if err != nil {
				return nil, fmt.Errorf("'%s' is not a GPU: %w", text, err)
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids, nil
}

// cutFeatures parts a name from its features. Those have no digit or space,
// unlike what follows the colons in a line of lspci or rocminfo.
func cutFeatures(text string) (name, features string) {
	start := strings.LastIndexAny(text, "0123456789 ") + 1
	last, _, _ := strings.Cut(text[start:], ":")
	return text[:start+len(last)], text[start+len(last):]
}

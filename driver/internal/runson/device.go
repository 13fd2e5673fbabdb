package runson

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
)

// ParseGPUs reads a comma-separated list of the names that [gpu.Hardware]
// takes, each of which may end in features.
func ParseGPUs(list string) ([]gpu.ID, error) {
	// lspci writes a comma in AMD's name, and colons in its addresses.
	list = strings.ReplaceAll(strings.TrimSpace(list), "Devices, Inc", "Devices Inc")
	features := regexp.MustCompile(`(:[A-Za-z_=+-]*)*\s*$`)
	var ids []gpu.ID
	for text := range strings.SplitSeq(strings.ReplaceAll(list, "\n", ","), ",") {
		settings := features.FindString(text)
		processors, err := gpu.Hardware(strings.TrimSuffix(text, settings))
		if err != nil {
			return nil, err
		}
		for _, p := range processors {
			id, err := gpu.ParseID(p.Name + strings.ToLower(strings.TrimSpace(settings)))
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

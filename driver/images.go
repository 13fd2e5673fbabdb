package driver

import (
	"github.com/offdrv/offdrv/driver/internal/verb/images"
	"github.com/offdrv/offdrv/driver/report"
)

// ImagesOptions change the question of [Images].
type ImagesOptions struct {
	// Without is a comma-separated list of targets. The answer then says what dropping their images would save and lose.
	Without string
}

// Images counts the GPU images in built files, folders and packages.
func Images(s *Subject, o ImagesOptions) (*report.Inventory, error) {
	return images.Of(s.held, o.Without)
}

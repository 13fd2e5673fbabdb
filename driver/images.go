package driver

import "github.com/offdrv/offdrv/driver/internal/verb/images"

// Images counts the GPU images in built files.
func Images(s *Subject) ([]images.Summary, error) { return images.Of(s.held) }

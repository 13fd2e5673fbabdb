package files

import "github.com/offdrv/offdrv/driver/internal/load"

// Code returns what a GPU must load of the file, with what its name tells.
func (f File) Code() load.Code { return f.File.Code().Named(f.Name) }

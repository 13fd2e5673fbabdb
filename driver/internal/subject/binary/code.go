package binary

import "github.com/offdrv/offdrv/driver/internal/load"

// Code returns what a GPU must load of the file.
func (f *File) Code() load.Code {
	needed := load.File{Unread: f.Unread}
	for _, i := range f.Images {
		switch {
		case i.Idle:
		case i.Linked:
			needed.Linked = append(needed.Linked, i.Image)
		default:
			needed.Images = append(needed.Images, i.Image)
		}
	}
	for _, i := range f.Consumed {
		needed.Relocatable = append(needed.Relocatable, i.Image)
	}
	return load.OfFile(needed)
}

package binary

import (
	"slices"

	"github.com/offdrv/offdrv/driver/internal/load"
)

// Code returns what a GPU must load of the file.
func (f *File) Code() load.Code {
	needed := load.File{Emptied: f.Emptied, Names: f.Names, Unlinked: f.Unlinked, Unread: f.Unread, Toolkit: f.Toolkit}
	for _, i := range f.Consumed {
		if !i.Idle {
			needed.Relocatable = append(needed.Relocatable, i.forLoad())
		}
	}
	// In an archive, the objects stand beside the result of their device link.
	hasLink := slices.ContainsFunc(f.Images, func(i Image) bool { return i.Linked })
	var linked, idleLinked []load.Image
	for _, i := range f.Images {
		switch {
		case i.Linked && i.Idle:
			idleLinked = append(idleLinked, i.forLoad())
		case i.Linked:
			linked = append(linked, i.forLoad())
		case i.Idle:
		case i.NeedsLink && hasLink:
			needed.Relocatable = append(needed.Relocatable, i.forLoad())
		default:
			needed.Images = append(needed.Images, i.forLoad())
		}
	}
	// An empty result is the stub that every link of nvcc adds, unless there was code to link.
	needed.Linked = linked
	if len(linked) == 0 && len(needed.Relocatable) > 0 {
		needed.Linked = idleLinked
	}
	if !hasLink {
		needed.Images, needed.Relocatable = append(needed.Images, needed.Relocatable...), nil
	}
	return load.OfFile(needed)
}

func (i Image) forLoad() load.Image { return load.Image{Image: i.Image, Format: i.Format} }

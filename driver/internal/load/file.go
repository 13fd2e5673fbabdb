package load

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/planner"
)

// A File is the GPU code of a built file. The Source of an image stands for its container.
type File struct {
	Images      []Image
	Linked      []Image // what a device link made of Relocatable
	Relocatable []Image
	Emptied     []string          // the containers that have no image left
	Names       map[string]string // for people, the source or a kernel of some containers
	Unlinked    []string          // the sources whose relocatable code no device link took
	Unread      []string
	Toolkit     Toolkit
}

// A Toolkit is the release of CUDA that built some code.
type Toolkit struct {
	Version gpu.CUDAVersion // 0 if nothing tells
	Assumed bool            // it is the newest nvcc, since nothing names one
	OrLater bool            // the evidence only rules out earlier ones
}

// OfFile returns the code of a built file.
func OfFile(f File) Code {
	c := Code{Unread: f.Unread, Toolkit: f.Toolkit, Sets: setsOf(f.Linked), relocatable: setsOf(f.Relocatable)}
	for i := range c.Sets {
		c.Sets[i].linked = true
	}
	for i := range c.relocatable {
		c.relocatable[i].relocatable = true
	}
	c.Sets = append(c.Sets, setsOf(f.Images)...)
	if len(f.Emptied) > 0 {
		c.Sets = append(c.Sets, Set{Sources: slices.Clone(f.Emptied)})
	}
	for _, s := range c.allSets() {
		var named, numbered []string
		for _, source := range s.Sources {
			if name := f.Names[source]; name != "" {
				named = append(named, name)
			} else {
				numbered = append(numbered, source)
			}
		}
		copy(s.Sources, append(named, numbered...))
	}
	if len(f.Unlinked) > 0 {
		c.Fault = &planner.Fault{
			Why: fmt.Sprintf("no device link took the relocatable code of %s, so the file cannot be loaded", label.List(f.Unlinked, 40)),
			Fix: "link it with nvcc, or add the object that 'nvcc -dlink' makes of all its objects",
		}
	}
	c.library = surveyLibrary(c)
	return c
}

func (c Code) allSets() []Set { return slices.Concat(c.Sets, c.relocatable) }

// Package load says which images a GPU would load. It reads no file and prints nothing.
//
// [Loads] answers for one list of images. [Code] answers for a command or a built
// file, which may have many such lists.
package load

import (
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Loads returns the image that a GPU takes from one bundle or fat binary. If the ID leaves
// out a feature, there must be an image for both settings, and it returns the first.
func Loads(images []planner.Image, device gpu.ID) (planner.Image, bool) {
	v := Code{Sets: []Set{{Images: images}}}.Judge(device)
	if len(v.Unserved()) > 0 {
		return planner.Image{}, false
	}
	return v.Modes[0].Chosen[0], true
}

// Code is the GPU code that a command makes or that a built file holds.
type Code struct {
	Plan   *planner.Plan // nil for a file
	Sets   []Set
	Unread []string // what may hold more code, each with what would work
	Rules
}

// Rules are what the user says of the machine, beside its GPU.
type Rules struct {
	NoJIT bool // code that is compiled at load time does not count
}

// Under returns the code, to be judged by some rules.
func (c Code) Under(r Rules) Code {
	c.Rules = r
	return c
}

// IsEmpty reports whether there is surely no code for any GPU.
func (c Code) IsEmpty() bool { return len(c.Sets) == 0 && len(c.Unread) == 0 }

// A Set is the images of a bundle or fat binary, of which a GPU needs one.
type Set struct {
	Images  []planner.Image
	Sources []string // all the sources or containers that have just these images
	// relinks are the sets that the driver links at load time, if no image here fits and each of them has one.
	relinks *[]Set
}

// A File is the GPU code of a built file. The Source of an image names its container.
type File struct {
	Images      []planner.Image
	Linked      []planner.Image // what a device link made of Relocatable
	Relocatable []planner.Image
	Unread      []string
}

// OfFile returns the code of a built file.
func OfFile(f File) Code {
	c := Code{Unread: f.Unread}
	relocatable := setsOf(f.Relocatable)
	for _, s := range setsOf(f.Linked) {
		s.relinks = &relocatable
		c.Sets = append(c.Sets, s)
	}
	c.Sets = append(c.Sets, setsOf(f.Images)...)
	return c
}

// setsOf groups images by their source, and joins the sources that are alike.
func setsOf(images []planner.Image) (sets []Set) {
	var bySource, alike label.Groups[string, Set]
	for _, image := range images {
		s := bySource.Get(image.Source, Set{Sources: []string{image.Source}})
		image.Source = ""
		s.Images = append(s.Images, image)
	}
	for _, s := range bySource.Items {
		images := spell.Distinct(s.Images)
		joined := alike.Get(spell.Join(images), Set{Images: images})
		joined.Sources = append(joined.Sources, s.Sources...)
	}
	for _, s := range alike.Items {
		sets = append(sets, *s)
	}
	return sets
}

// ImagesOf returns the images of some sets, each once.
func ImagesOf(sets []Set) []planner.Image {
	var all []planner.Image
	var last *[]Set
	for _, s := range sets {
		all = append(all, s.Images...)
		if s.relinks != nil && s.relinks != last {
			all, last = append(all, ImagesOf(*s.relinks)...), s.relinks
		}
	}
	return spell.Distinct(all)
}

// SourcesOf returns the sources or containers of some sets.
func SourcesOf(sets []Set) []string {
	var all []string
	for _, s := range sets {
		all = append(all, s.Sources...)
	}
	return all
}

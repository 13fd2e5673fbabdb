// Package load says which images a GPU would load. It reads no file and prints nothing.
//
// [Loads] answers for one list of images. [Code] answers for a command or a built
// file, which may have many such lists.
package load

import (
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Loads returns the image that a GPU takes from one bundle or fat binary. If the ID leaves
// out a feature, there must be an image for both settings, and it returns the first.
func Loads(images []planner.Image, device gpu.ID) (planner.Image, bool) {
	return LoadsFrom(0, images, device)
}

// LoadsFrom is [Loads] for the images of one toolkit, or of an unknown one if that is 0.
func LoadsFrom(toolkit gpu.CUDAVersion, images []planner.Image, device gpu.ID) (planner.Image, bool) {
	v := Code{Sets: []Set{{Images: images}}, Toolkit: Toolkit{Version: toolkit}}.Judge(device)
	if len(v.Unserved()) > 0 {
		return planner.Image{}, false
	}
	return v.Modes[0].Chosen[0], true
}

// Code is the GPU code that a command makes or that a built file holds.
type Code struct {
	Plan    *planner.Plan // nil for a file
	Sets    []Set
	Unread  []string       // what may hold more code, each with what would work
	Fault   *planner.Fault // why no GPU will ever get the images, or nil
	Toolkit Toolkit
	Rules

	relocatable []Set // what the linked sets were made of
	library     library
}

// Rules are what the user says of the machine, beside its GPU.
type Rules struct {
	NoJIT  bool              // code that is compiled at load time does not count
	Driver gpu.DriverVersion // NVIDIA's, or 0 if it is not known
}

// Under returns the code, to be judged by some rules. A command's own --cuda-driver wins over theirs.
func (c Code) Under(r Rules) Code {
	c.Rules = r
	if c.Plan != nil && c.Plan.CUDADriver != 0 {
		c.Driver = c.Plan.CUDADriver
	}
	return c
}

// IsEmpty reports whether there is surely no code for any GPU.
func (c Code) IsEmpty() bool { return len(c.Sets) == 0 && len(c.Unread) == 0 }

// A Set is the images of a bundle or fat binary, of which a GPU needs one.
type Set struct {
	Images  []planner.Image
	Sources []string // all the sources or containers that have just these images

	formats     []Format // of each image, or nil
	linked      bool     // a device link made it
	relocatable bool     // a device link took it
}

// An Image is an image with what NVIDIA's driver must know to read it.
type Image struct {
	planner.Image
	Format
}

// A Format is how an image is written.
type Format struct {
	PTX  gpu.PTXVersion // 0 if it is no PTX, or nothing tells
	Zstd bool
}

// setsOf groups images by their source, and joins the sources that are alike.
func setsOf(images []Image) (sets []Set) {
	var bySource label.Groups[string, []Image]
	for _, image := range images {
		list := bySource.Get(image.Source, nil)
		*list = append(*list, image)
	}
	var alike label.Groups[string, Set]
	for _, list := range bySource.Items {
		source := (*list)[0].Source
		s, key := setOf(*list)
		joined := alike.Get(key, s)
		joined.Sources = append(joined.Sources, source)
	}
	for _, s := range alike.Items {
		sets = append(sets, *s)
	}
	return sets
}

// setOf returns the set of one source's images, and a key that equal sets share.
func setOf(images []Image) (s Set, key string) {
	for i := range images {
		images[i].Source = ""
	}
	var keys []string
	for _, image := range spell.Distinct(images) {
		s.Images, s.formats = append(s.Images, image.Image), append(s.formats, image.Format)
		keys = append(keys, string(image.Kind)+image.Image.String()+image.PTX.String()+strconv.FormatBool(image.Zstd))
	}
	slices.Sort(keys)
	return s, strings.Join(keys, " ")
}

// ImagesOf returns the images of some sets, each once.
func ImagesOf(sets []Set) []planner.Image {
	var all []planner.Image
	for _, s := range sets {
		all = append(all, s.Images...)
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

func countSources(sets []Set) (count int) {
	for _, s := range sets {
		count += len(s.Sources)
	}
	return count
}

// Package load says which images of a plan or of a built file a GPU would
// load, and what to change if there is none.
package load

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner"
)

// Code is the GPU code that a command makes or that files hold.
type Code struct {
	plan   *planner.Plan // nil for files
	sets   []set
	unread []string // what may hold more code, each with what would work
}

// A set is the images of a bundle or fat binary, of which a GPU needs one.
type set struct {
	images  []planner.Image
	sources []string // all that have just these images
	// relinks are the sets that the driver links at load time, if no image here fits and each of them has one.
	relinks *[]set
}

// A File is the GPU code of a built file.
type File struct {
	Images      []planner.Image
	Linked      []planner.Image // what a device link made of Relocatable
	Relocatable []planner.Image
	Idle        []planner.Image // they have no kernel, and count only if there is nothing else
	Unread      []string
}

// OfFiles returns the code of the files of one program.
func OfFiles(files ...File) (c Code) {
	var images, idle []planner.Image
	for _, f := range files {
		images, idle, c.unread = append(images, f.Images...), append(idle, f.Idle...), append(c.unread, f.Unread...)
		relocatable := setsOf(f.Relocatable)
		for _, s := range setsOf(f.Linked) {
			s.relinks = &relocatable
			c.sets = append(c.sets, s)
		}
	}
	if c.sets = append(c.sets, setsOf(images)...); len(c.sets) == 0 && len(c.unread) == 0 {
		c.sets = setsOf(idle)
	}
	return c
}

const askAboutTheResult = "ask about the file that it builds, with 'offdrv runs-on GPU FILE'"

// OfPlan returns the code that a command makes, when nothing else is known.
func OfPlan(p *planner.Plan) Code {
	c := InBuild(p)
	if linked := unreadInputs(p); len(linked) > 0 {
		c.unread = append(c.unread, fmt.Sprintf("the link takes %s, which planning does not open; ask about the compiles, or about the built files with 'offdrv runs-on GPU FILE...'", label.List(linked, 60)))
		// What a link alone is told says nothing sure about what its objects hold.
		if !p.HasSource() {
			c.sets = nil
		}
	} else if inv := &p.Invocation; inv.Kind == options.Guessed && len(p.Images) == 0 {
		c.unread = append(c.unread, fmt.Sprintf("offdrv cannot tell what %s adds to the command; %s", inv.Name, askAboutTheResult))
	}
	return c
}

// InBuild returns the code of one command of a build, whose other commands
// answer for the objects that it links.
func InBuild(p *planner.Plan) Code {
	if i := slices.IndexFunc(p.Inputs, isPlaceholder); i >= 0 {
		return Code{plan: p, unread: []string{p.Inputs[i].Arg.Value() + " may stand for any flags; write its value in its place"}}
	}
	if p.Invocation.Kind == options.HIPCC && len(p.Images) > 0 && !slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Arg != nil }) {
		return Code{plan: p, unread: []string{"with no arch, hipcc builds for the GPUs of the machine that it runs on; add --offload-arch=, or " + askAboutTheResult}}
	}
	if len(p.Images) > 0 && LacksNative(p) {
		return Code{plan: p, unread: []string{UnknownNative}}
	}
	if i := slices.IndexFunc(p.Images, lacksArch); i >= 0 && p.ToolFails == "" {
		return Code{plan: p, unread: []string{fmt.Sprintf("the code for %s has no arch yet; name one, or %s", p.Images[i], askAboutTheResult)}}
	}
	images := slices.Clone(p.Images)
	for i, image := range images {
		if g := image.Target.ID.Processor; image.Kind == planner.LTO && g != nil {
			images[i].Kind = p.Compiler.Builds(p, g)
		}
	}
	return Code{plan: p, sets: setsOf(images)}
}

// isPlaceholder reports whether an input is a variable or an ellipsis of a pasted line, and no file.
func isPlaceholder(in options.Input) bool {
	name := in.Arg.Value()
	return in.Type == options.Object && (name == "..." || name == "…" || strings.IndexAny(name, "$`%") == 0 && !strings.Contains(name, "."))
}

// UnknownNative is why nothing is known of the targets of a plan that [LacksNative].
const UnknownNative = "'native' stands for the GPUs of the build machine, which offdrv does not look at; say which it has, as in --native=sm_86"

// LacksNative reports whether a plan has a default in the place of the build machine's GPUs.
func LacksNative(p *planner.Plan) bool {
	return slices.ContainsFunc(p.Choices, func(c options.Choice) bool { return c.Native && c.Filled })
}

// lacksArch reports whether an image is for a vendor's GPUs, and leaves the arch to a later step.
func lacksArch(i planner.Image) bool {
	return i.Target.ID.Processor == nil && (i.Target.Triple.IsNVPTX() || i.Target.Triple.IsAMDGPU())
}

// unreadInputs returns what a link takes from elsewhere. Most -l libraries have
// no GPU code, so they count only where nothing else could have any.
func unreadInputs(p *planner.Plan) []string {
	names := p.Unread()
	if len(names) > 0 || len(p.Images) > 0 || !p.Runs(planner.Link) {
		return names
	}
	for _, a := range p.Globals {
		if a.Is("-l", "--library") {
			names = append(names, "-l"+a.Value())
		}
	}
	return names
}

// setsOf groups images by their source, and joins the sources that are alike.
func setsOf(images []planner.Image) (sets []set) {
	var bySource, alike label.Groups[string, set]
	for _, image := range images {
		s := bySource.Get(image.Source, set{sources: []string{image.Source}})
		image.Source = ""
		s.images = append(s.images, image)
	}
	for _, s := range bySource.Items {
		images := spell.Distinct(s.images)
		joined := alike.Get(spell.Join(images), set{images: images})
		joined.sources = append(joined.sources, s.sources...)
	}
	for _, s := range alike.Items {
		sets = append(sets, *s)
	}
	return sets
}

// imagesOf returns the images of some sets, each once.
func imagesOf(sets []set) []planner.Image {
	var all []planner.Image
	var last *[]set
	for _, s := range sets {
		if all = append(all, s.images...); s.relinks != nil && s.relinks != last {
			all, last = append(all, imagesOf(*s.relinks)...), s.relinks
		}
	}
	return spell.Distinct(all)
}

func sourcesOf(sets []set) []string {
	var all []string
	for _, s := range sets {
		all = append(all, s.sources...)
	}
	return all
}

package lower

import (
	"cmp"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/load"
	"github.com/offdrv/offdrv/driver/internal/subject"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/command"
	"github.com/offdrv/offdrv/driver/internal/subject/files"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/compilers"
)

// partArchs are the archs of one setting, command or container.
type partArchs struct {
	options.Request
	others []string // the targets that are no GPU of AMD or NVIDIA
	unread []string // why there may be more
}

// HoldsFor lets commands that differ only in their files share their archs.
func (p partArchs) HoldsFor(*build.CacheKey) bool { return len(p.unread) == 0 }

// foundArchs are the archs of all the parts of a subject.
type foundArchs struct {
	partArchs
	noun        string // what a part is
	parts       map[gpu.Vendor]int
	count       map[options.Arch]int // the parts that have each arch
	diagnostics []diag.Diagnostic
}

func (f *foundArchs) add(p partArchs) {
	f.Add(p.Archs...)
	f.Relocatable = f.Relocatable || p.Relocatable
	f.others, f.unread = append(f.others, p.others...), append(f.unread, p.unread...)
	for _, a := range p.Archs {
		f.count[a]++
	}
	for _, v := range fleet.Vendors {
		if len(p.For(v).Archs) > 0 {
			f.parts[v]++
		}
	}
}

// archsOf gathers the archs of any subject.
func archsOf(s *subject.Subject) (f *foundArchs, err error) {
	f = &foundArchs{parts: map[gpu.Vendor]int{}, count: map[options.Arch]int{}, diagnostics: s.Warnings}
	switch {
	case s.List != nil:
		f.noun, f.diagnostics, f.unread = "setting", s.List.Diagnostics(), s.List.Unknown()
		for _, p := range s.List.Parts {
			f.add(partArchs{Request: p.Request})
		}
		return f, nil
	case s.Files != nil:
		err = f.addFiles(s.Files)
	case s.Kind == subject.Build:
		err = f.addBuild(s.Build)
	default:
		return f, f.addPlan(s)
	}
	f.Request = fleet.Sorted(f.Request)
	return f, err
}

func (f *foundArchs) addFiles(set *files.Set) error {
	f.noun = "container"
	for _, file := range set.Read().Files {
		if file.Origin == files.Needed {
			continue // it is another project's, and has a list of its own
		}
		if file.Err != nil {
			return input.CannotRead(file.Name, file.Err)
		}
		code := file.Code()
		f.unread = append(f.unread, code.Unread...)
		for _, set := range code.Sets {
			for range set.Sources {
				f.add(ofImages(set.Images))
			}
		}
	}
	return nil
}

func (f *foundArchs) addBuild(b *build.Build) error {
	f.noun = "command"
	build.Walk(b, b.Entries(), func(c *build.Command) partArchs {
		if c.IsOther() {
			return partArchs{}
		}
		result, cause := c.Understand()
		switch {
		case cause != nil && !c.ForGPU():
			return partArchs{} // it is host code, whichever compiler builds it
		case cause != nil:
			return partArchs{unread: []string{c.File.Name + ": " + cause.Message}}
		case result == nil || !result.HasSource():
			return partArchs{}
		}
		return ofPlan(result.Plan, load.InBuild(result.Plan))
	}, func(_ *build.Command, p partArchs) { f.add(p) })
	return b.Err()
}

func (f *foundArchs) addPlan(s *subject.Subject) error {
	result, err := s.Plan("lower --to")
	if err != nil {
		return err
	}
	if s.Command != nil && !result.HasSource() && len(result.Unread()) == 0 {
		result = cmp.Or(withSource(*s.Command), result)
	}
	// The advice on a command is for plan to give. Here only a default is worth a word.
	for _, d := range result.Diagnostics {
		if d.Severity == diag.Error || d.Code == diag.DefaultArch {
			f.diagnostics = append(f.diagnostics, d)
		}
	}
	f.add(ofPlan(result.Plan, load.OfPlan(result.Plan)))
	return nil
}

// withSource plans flags that came without a source, as people copy them from a Makefile. It returns nil if no source makes them build GPU code.
func withSource(c command.Command) *compilers.Result {
	words := c.Words
	if split, err := cmdline.Split(words[0]); err == nil && len(words) == 1 {
		words = split
	}
	for _, line := range [][]string{
		slices.Concat(words, []string{"-c", "k.cu"}), slices.Concat(words, []string{"-c", "k.hip"}),
		slices.Concat(words, []string{"-c", "k.c"}), slices.Concat([]string{"nvcc"}, words, []string{"-c", "k.cu"}),
	} {
		c.Words = line
		if result, err := c.Plan(); err == nil && !result.Refused() && len(result.Images) > 0 {
			return result
		}
	}
	return nil
}

// ofPlan returns what a command builds. Only nvcc's flags say more than the images do: from which arch each is made.
func ofPlan(p *planner.Plan, code load.Code) partArchs {
	part := ofImages(p.Images)
	if p.Release.Family == release.NVCC && p.Runs(planner.FatBinary) && len(p.Args) > 0 {
		part.Request = fleet.Sorted(cmdline.Request(p.Command))
	}
	part.Relocatable, part.unread = p.Relocatable, code.Unread
	return part
}

func ofImages(images []planner.Image) (p partArchs) {
	for _, image := range images {
		if a, ok := fleet.ArchOf(image); ok {
			p.Add(a)
		} else {
			p.others = append(p.others, image.String())
		}
	}
	return p
}

package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner/internal/plan"
)

// join adds the jobs that take the objects of all inputs.
func (s *session) join(objects []plan.File) {
	var result plan.File
	switch s.Phase {
	case "-lib":
		s.archive(objects)
		return
	case "-dlink":
		result = s.deviceLink(objects)
	case "-link":
		if s.skipsDeviceLink() == nil {
			objects = slices.Insert(objects, 0, s.deviceLink(objects))
		} else if s.Relocatable && len(s.Images) > 0 {
			s.NoDeviceLink = s.skipsDeviceLink().Quoted() + " leaves the device link out; remove it, or link an object from nvcc -dlink too"
		}
		result = s.result(plan.File{Type: options.Image, Target: s.Host}, "a.out")
		s.Add(plan.Job{Step: plan.Link, Target: s.Host, Inputs: objects, Outputs: []plan.File{result}}, s.hostLink(objects, result))
	default:
		return
	}
	if s.has("-run") {
		l, program := s.line(), result.Name
		if l.raw("-run-args", ""); !strings.Contains(program, "/") {
			program = "./" + program
		}
		s.Add(plan.Job{Step: run, Target: s.Host, Inputs: []plan.File{result}}, plan.Run(program, l.words))
	}
}

// skipsDeviceLink returns the option that keeps the device link out of a link, or nil.
func (s *session) skipsDeviceLink() *options.Arg {
	return cmp.Or(s.last("-nodlink"), s.set("-cudart", "none"))
}

func (s *session) archive(objects []plan.File) {
	out, l := s.result(plan.File{Type: options.Image, Target: s.Host, Holds: "static library"}, "a.a"), s.line()
	l.add("cr")
	l.raw("-Xarchive", "")
	l.words.Add(out.Arg, out.Name)
	l.words.AddFiles("", objects...)
	program := "`" + s.host.compiler + " -print-prog-name=ar`" // for the shell that runs the job
	if a := s.last("-arbin"); a != nil {
		program = a.Value()
	}
	s.Add(plan.Job{Step: plan.Archive, Target: s.Host, Inputs: objects, Outputs: []plan.File{out}}, plan.Run(program, l.words))
}

// deviceLink links the objects' relocatable code for each real arch, and
// returns the object that holds the result. nvcc cannot know whether there is
// any such code, so every link has one.
func (s *session) deviceLink(objects []plan.File) plan.File {
	name := "a_dlink"
	if out := s.last("-o"); out != nil && s.stopsAt("-dlink") {
		name = plan.Stem(out.Value())
	} else if out != nil {
		name = plan.Stem(out.Value()) + "_dlink"
	}
	n, form := s.newNamer(0, name), s.linkedForm()
	pieces := n.linkEach(objects, form)
	s.recordLinked(pieces, form)
	if form == ".cubin" || form == ".lto.ptx" {
		return plan.File{}
	}
	l := s.line()
	l.add("-link")
	l.words = append(l.words, s.device.compression...)
	for _, f := range objects {
		l.option("-reloc-ptx", "--image2=kind=reloc,file="+f.Name)
	}
	if form == ".fatbin" {
		return n.fatbinary(name+form, l.words, true, pieces)
	}
	fatbin, object := n.fatbinary("", l.words, true, pieces), n.file(".o", options.Object, s.Host, "")
	if s.stopsAt("-dlink") {
		object = s.result(object, name+".o")
	}
	s.Add(plan.Job{Step: plan.Compile, Target: s.Host, Inputs: []plan.File{fatbin}, Outputs: []plan.File{object}}, s.stub("link.stub", fatbin, object))
	return object
}

// linkedForm returns the suffix of the file that the device link ends in.
func (s *session) linkedForm() string {
	switch {
	case s.has("-ptx"):
		return ".lto.ptx"
	case s.has("-cubin"):
		return ".cubin"
	case s.has("-fatbin"):
		return ".fatbin"
	}
	return ".o"
}

// linkEach adds an nvlink for each machine code, or one that writes no code if there is none.
func (n namer) linkEach(objects []plan.File, form string) []piece {
	var pieces []piece
	for _, a := range n.archs {
		for _, g := range a.codes {
			if g.Form != machine {
				continue
			}
			p, name := piece{n.cubin(a, g), plan.Code}, toolArch(g)
			if !n.Release.HasNVCC(release.NVCCLinksVariants) {
				name = strings.TrimSuffix(name, "a")
			}
			if form == ".lto.ptx" {
				p.Type, p.kind = options.Assembly, plan.PTX
			}
			alone := form == ".cubin" || form == ".lto.ptx"
			if alone {
				p.File = n.result(p.File, "a_dlink"+form)
			}
			n.Add(plan.Job{Step: plan.Link, Target: p.Target, Inputs: objects, Outputs: []plan.File{p.File}}, n.nvlink(name, objects, p.File))
			if pieces = append(pieces, p); alone {
				return pieces
			}
		}
	}
	if g := n.Gencodes[0]; len(pieces) == 0 {
		name := g.Form + "_" + number(g.Code)
		if strings.HasSuffix(name, "a") && n.Release.HasNVCC(release.NVCCDoublesVariantSuffix) {
			name += "a"
		}
		n.Add(plan.Job{Step: plan.Link, Target: g.Built(), Inputs: objects}, n.nvlink(name, objects, plan.File{}))
	}
	return pieces
}

// recordLinked puts the linked code in the place of the sources' relocatable
// images. Their PTX stays of use: the GPU's driver compiles and links it at load time.
func (s *session) recordLinked(pieces []piece, form string) {
	if !s.Relocatable {
		return
	}
	s.Images = nil
	add := func(image plan.Image) {
		if !slices.Contains(s.Images, image) {
			s.Images = append(s.Images, image)
		}
	}
	for _, p := range pieces {
		add(plan.Image{Kind: p.kind, Target: p.Target})
	}
	for _, g := range s.Gencodes {
		if g.Form == virtual && form == ".o" {
			add(plan.Image{Kind: plan.PTX, Target: g.Code})
		}
	}
}

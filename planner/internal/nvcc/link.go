package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// join adds the jobs that take the objects of all inputs.
func (s *session) join(objects []planner.File) {
	var result planner.File
	switch s.Phase {
	case "-lib":
		s.archive(objects)
		return
	case "-dlink":
		result = s.deviceLink(objects)
	case "-link":
		if s.skipsDeviceLink() == nil {
			linked := s.deviceLink(objects)
			objects = slices.Insert(s.prune(objects), 0, linked)
		} else if s.Relocatable && len(s.Images) > 0 {
			s.NoDeviceLink = &planner.Fault{Why: s.skipsDeviceLink().Quoted() + " leaves the device link out", Fix: "remove it, or link an object from nvcc -dlink too"}
		}
		result = s.result(planner.File{Type: options.Image, Target: s.Host}, s.platform().program)
		s.Add(planner.Job{Step: planner.Link, Target: s.Host, Inputs: objects, Outputs: []planner.File{result}}, s.hostLink(objects, result))
	default:
		return
	}
	if s.has("-run") {
		l, program := s.line(), result.Name
		if l.raw("-run-args", ""); !strings.Contains(program, "/") {
			program = "./" + program
		}
		s.Add(planner.Job{Step: run, Target: s.Host, Inputs: []planner.File{result}}, planner.Run(program, l.words))
	}
}

// skipsDeviceLink returns the option that keeps the device link out of a link, or nil.
func (s *session) skipsDeviceLink() *options.Arg {
	return cmp.Or(s.last("-nodlink"), s.set("-cudart", "none"))
}

func (s *session) archive(objects []planner.File) {
	out, l := s.result(planner.File{Type: options.Image, Target: s.Host, Holds: "static library"}, s.platform().archive), s.line()
	l.add("cr")
	l.raw("-Xarchive", "")
	l.words.Add(out.Arg, out.Name)
	l.words.AddFiles("", objects...)
	program := "`" + s.host.compiler + " -print-prog-name=ar`" // for the shell that runs the job
	if a := s.last("-arbin"); a != nil {
		program = a.Value()
	}
	s.Add(planner.Job{Step: planner.Archive, Target: s.Host, Inputs: objects, Outputs: []planner.File{out}}, planner.Run(program, l.words))
}

// deviceLink links the objects' relocatable code for each real arch, and
// returns the object that holds the result. nvcc cannot know whether there is
// any such code, so every link has one.
func (s *session) deviceLink(objects []planner.File) planner.File {
	name := "a_dlink"
	if out := s.last("-o"); out != nil && s.stopsAt("-dlink") {
		name = s.stemOf(out.Value())
	} else if out != nil {
		name = s.stemOf(out.Value()) + "_dlink"
	}
	n, form := s.newNamer(0, name), s.linkedForm()
	pieces := n.linkEach(objects, form)
	s.recordLinked(pieces, form)
	if form == ".cubin" || form == ".lto.ptx" {
		return planner.File{}
	}
	l := s.line()
	l.add("-link")
	l.words = append(l.words, s.device.compression...)
	for _, f := range objects {
		l.option("-reloc-ptx", "--image2=kind=reloc,file="+f.Name)
	}
	if form == ".fatbin" {
		return n.fatbinary(packing{pieces: pieces, mode: l.words, result: name + form})
	}
	fatbin, object := n.fatbinary(packing{pieces: pieces, mode: l.words}), n.file(s.platform().object, options.Object, s.Host, "")
	if s.stopsAt("-dlink") {
		object = s.result(object, name+s.platform().object)
	}
	s.Add(planner.Job{Step: planner.Compile, Target: s.Host, Inputs: []planner.File{fatbin}, Outputs: []planner.File{object}}, s.stub("link.stub", fatbin, object))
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
func (n namer) linkEach(objects []planner.File, form string) []piece {
	var pieces []piece
	for _, a := range n.archs {
		for _, g := range a.codes {
			if g.Form != machine {
				continue
			}
			p, name := piece{n.cubin(a, g), planner.Code}, toolArch(g)
			if !n.Release.HasNVCC(trait.NVCCLinksVariants) {
				name = strings.TrimSuffix(name, "a")
			}
			if form == ".lto.ptx" {
				p.Type, p.kind = options.Assembly, planner.PTX
			}
			alone := form == ".cubin" || form == ".lto.ptx"
			if alone {
				p.File = n.result(p.File, "a_dlink"+form)
			}
			n.Add(planner.Job{Step: planner.Link, Target: p.Target, Inputs: objects, Outputs: []planner.File{p.File}}, n.nvlink(name, objects, p.File))
			if pieces = append(pieces, p); alone {
				return pieces
			}
		}
	}
	if g := n.Gencodes[0]; len(pieces) == 0 {
		name := g.Form + "_" + number(g.Code)
		if strings.HasSuffix(name, "a") && n.Release.HasNVCC(trait.NVCCDoublesVariantSuffix) {
			name += "a"
		}
		n.Add(planner.Job{Step: planner.Link, Target: g.Built(), Inputs: objects}, n.nvlink(name, objects, planner.File{}))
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
	add := func(image planner.Image) {
		if !slices.Contains(s.Images, image) {
			s.Images = append(s.Images, image)
		}
	}
	for _, p := range pieces {
		add(planner.Image{Kind: p.kind, Target: p.Target})
	}
	for _, g := range s.Gencodes {
		if g.Form == virtual && form == ".o" {
			add(planner.Image{Kind: planner.PTX, Target: g.Code})
		}
	}
}

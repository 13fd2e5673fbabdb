package nvcc

import (
	"path"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
)

// A namer names the files on the way from one input, or of the device link.
type namer struct {
	*session
	prefix    string // a folder and a stem
	temporary bool
}

// newNamer returns the namer of a stem. Its place keeps temporary files apart;
// nvcc's own hold its process ID there.
func (s *session) newNamer(place int, stem string) namer {
	switch {
	case s.has("-keep") && s.has("-keep-dir"):
		return namer{s, inFolder(s.last("-keep-dir").Value(), stem), false}
	case s.has("-keep"):
		return namer{s, stem, false}
	case s.has("-objtemp") && s.stopsAt("-c"):
		return namer{s, s.result(planner.File{}, stem+s.platform().object).Name, false}
	}
	return namer{s, s.platform().temporary + "tmpxft_" + strconv.Itoa(place) + "_" + stem, true}
}

// file returns an intermediate file.
func (n namer) file(suffix string, t options.FileType, target options.Target, holds string) planner.File {
	return planner.File{Name: n.prefix + suffix, Type: t, Target: target, Temporary: n.temporary, Holds: holds}
}

// archSuffix tells the files of several virtual archs apart.
func (s *session) archSuffix(a *arch) string {
	if len(s.archs) > 1 {
		return "." + a.name()
	}
	return ""
}

// cubin returns the file of one machine code.
func (n namer) cubin(a *arch, g nvcc.Gencode) planner.File {
	suffix := n.archSuffix(a)
	if len(a.codes) > 1 {
		suffix += "." + g.Code.Arch
	}
	return n.file(suffix+".cubin", options.Object, g.Built(), "")
}

// result turns a file into one that the command is run for. Unless -o names it, it has a default name.
func (s *session) result(f planner.File, name string) planner.File {
	f.Temporary = false
	if f.Arg = s.last("-o"); f.Arg != nil {
		f.Name = f.Arg.Value()
	} else {
		f.Name = s.inOutputDirectory(name)
	}
	return f
}

func (s *session) inOutputDirectory(name string) string {
	isLinkedCode := s.stopsAt("-dlink") && name == "a_dlink"+s.linkedForm() && path.Ext(name) != ".o" // nvcc overlooks -odir for that
	if dir := s.last("-odir"); dir != nil && name != "-" && !isLinkedCode {
		return inFolder(dir.Value(), name)
	}
	return name
}

// inFolder joins two names as nvcc does, which tidies only the end of the folder's.
func inFolder(dir, name string) string { return strings.TrimRight(dir, "/") + "/" + name }

// dependencies returns the file that nvcc itself writes a source's dependencies to.
func (s *session) dependencies(stem string) planner.File {
	f := planner.File{Type: options.Dependencies, Target: s.Host, Name: s.inOutputDirectory(stem + ".d")}
	switch out, named := s.last("-o"), s.last("-MF"); {
	case s.stopsAt("-M") && (out != nil || named == nil):
		return s.result(f, "-")
	case named != nil:
		f.Name = named.Value()
	case out != nil:
		f.Name = planner.WithExtension(out.Value(), ".d")
	}
	return f
}

package nvcc

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/planner"
)

// prune adds the jobs of -prune, which remove from each object the code that the
// link's archs do not ask for. It returns the files that the host links.
func (s *session) prune(objects []planner.File) []planner.File {
	asked := s.last("-prune")
	if asked == nil {
		return objects
	}
	s.Log.Advisef(diag.Unmodelled, "%s also prunes the static libraries that nvcc finds on the machine; those jobs are not modelled", asked.Quoted())
	l := s.line()
	l.when(asked, "--allow-no-device-code")
	for _, g := range slices.Backward(s.Gencodes) {
		l.when(asked, "-gencode", "arch="+virtual+"_"+number(g.Arch)+",code="+g.Form+"_"+number(g.Code))
	}
	l.raw("-Xnvprune", "")
	pruned := slices.Clone(objects)
	for i, in := range objects {
		if path.Ext(in.Name) != ".o" {
			continue
		}
		n := s.newNamer(i+1, strings.NewReplacer("/", "_", ".", "_").Replace(in.Name))
		pruned[i] = n.file(".pruned.o", options.Object, s.Host, "")
		job := planner.Job{Step: prune, Target: s.Host, Inputs: []planner.File{in}, Outputs: []planner.File{pruned[i]}}
		s.Add(job, planner.Run("nvprune", l.words, fixed("-o", pruned[i].Name, in.Name)))
	}
	return pruned
}

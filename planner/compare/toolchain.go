package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	nvccoptions "github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// A Toolchain is what builds a plan, where its jobs do not show it. offdrv plans
// toolchains that differ here alike, so it cannot call their results the same.
type Toolchain struct {
	Compiler string `json:"compiler,omitempty"` // if the release only stands in for it: "nvcc 11.4", "ROCm 6.2"
	CUDA     string `json:"cuda,omitempty"`     // the toolkit that is named for a compiler other than nvcc
	Host     string `json:"host,omitempty"`     // nvcc's host compiler, if it is not the default
	Folder   string `json:"folder,omitempty"`   // of the compiler, if the release does not tell which build of it this is
	GCC      string `json:"gcc,omitempty"`      // the installation whose headers and libraries Clang is told to use
	Fails    string `json:"fails,omitempty"`    // why the build is known to fail
}

// ToolchainOf returns the toolchain of a plan.
func ToolchainOf(p *planner.Plan) Toolchain {
	t := Toolchain{Compiler: cmp.Or(p.Invocation.Named, p.Invocation.Fork)}
	if p.Release.Family == release.NVCC {
		t.Host = nvccoptions.Of(p.Command).HostCompiler.String()
	} else if p.CUDA != 0 && slices.ContainsFunc(p.Targets, func(t options.Target) bool { return t.Triple.IsNVPTX() }) {
		t.CUDA = p.CUDA.String()
	}
	if inv := &p.Invocation; (inv.Assumed || inv.Fork != "") && slices.ContainsFunc(p.Targets, func(t options.Target) bool { return t.Device }) {
		t.Folder = inv.Compiler[:strings.LastIndexAny(inv.Compiler, `/\`)+1]
	}
	if a := p.Globals.Last("--gcc-toolchain=", "--gcc-install-dir="); a != nil {
		t.GCC = a.Value()
	}
	if p.ToolFails != nil {
		t.Fails = p.ToolFails.Why
	}
	return t
}

// IsZero reports whether there is nothing to tell, so that JSON leaves the toolchain out.
func (t *Toolchain) IsZero() bool { return t == nil || *t == Toolchain{} }

// Label names the compiler of a side: "clang-22", or "nvcc 11.4, planned as nvcc-12.0, host GCC 10".
func (s *Side) Label() string {
	if s.Toolchain == nil {
		return s.Release
	}
	label := s.Release
	if s.Toolchain.Compiler != "" {
		label = s.Toolchain.Compiler + ", planned as " + label
	}
	if s.Toolchain.CUDA != "" {
		label += ", CUDA " + s.Toolchain.CUDA
	}
	if s.Toolchain.Host != "" {
		label += ", host " + s.Toolchain.Host
	}
	return label
}

// doubts returns the reasons not to call two sides the same, though their jobs are.
func doubts(a, b *Side) (list []string) {
	if a.unmodelled != nil && b.unmodelled != nil {
		for _, sides := range [...][2]*Side{{a, b}, {b, a}} {
			for _, warning := range slices.Sorted(maps.Keys(sides[0].unmodelled)) {
				if !sides[1].unmodelled[warning] {
					list = append(list, warning)
				}
			}
		}
	}
	if a.Toolchain == nil || b.Toolchain == nil {
		return list
	}
	x, y := a.Toolchain, b.Toolchain
	differ := func(what, first, second, unnamed string) {
		if first != second {
			list = append(list, fmt.Sprintf("%s are %s and %s, whose difference is not modelled", what, cmp.Or(first, unnamed), cmp.Or(second, unnamed)))
		}
	}
	if x.Compiler != y.Compiler {
		differ("the compilers", cmp.Or(x.Compiler, a.Release), cmp.Or(y.Compiler, b.Release), "")
	} else if x.Folder != "" && y.Folder != "" {
		differ("the compilers' folders", x.Folder, y.Folder, "")
	}
	differ("the installations of GCC", x.GCC, y.GCC, "the default")
	differ("the CUDA toolkits", x.CUDA, y.CUDA, "the default")
	differ("the host compilers", x.Host, y.Host, "the default")
	if x.Fails != y.Fails {
		list = append(list, "on one side "+cmp.Or(x.Fails, y.Fails))
	}
	return list
}

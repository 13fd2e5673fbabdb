// Package toolchain warns of a command that the compiler's driver accepts, and that the
// toolkit or the host compiler behind it cannot build. It needs no jobs, so a command
// that is only lowered gets the same warnings as one that is planned.
package toolchain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/clang"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

type checker struct{ planner.Adviser }

// Check gives the warnings, and sets the plan's ToolFails and Assumes. The plan may have no jobs.
func Check(p *planner.Plan, log *diag.Log) {
	c := checker{planner.Adviser{Plan: p, Log: log}}
	switch p.Release.Family {
	case release.GCC:
		c.offloadCompilers()
	case release.NVCC:
		c.nvccArchs()
		c.hostCompiler()
	default:
		c.ptxasArchs()
		c.oldFatBinary()
	}
}

// nvccArchs checks the toolkit that is named. The reader refuses the archs that a
// modelled release lacks, unless it leaves that to the real compiler.
func (c checker) nvccArchs() {
	for _, g := range nvcc.Of(c.Command).Gencodes {
		c.checkArch(g.Arg, g.Arch, "nvcc")
		c.checkArch(g.Arg, g.Code, "nvcc")
	}
}

func (c checker) ptxasArchs() {
	for _, t := range c.Targets {
		if c.assembles(t) {
			c.checkArch(c.addedBy(t), t, "ptxas")
		}
	}
	if c.assembles(c.Host) { // code straight for a GPU
		c.checkArch(nil, c.Host, "ptxas")
	}
}

// assembles reports whether Clang runs ptxas for a target. Without jobs it goes by the flags.
func (c checker) assembles(t options.Target) bool {
	switch has := c.Globals.Has; {
	case c.CUDA == 0 || !t.Triple.IsNVPTX():
		return false
	case len(c.Jobs) > 0:
		return slices.ContainsFunc(c.Images, func(i planner.Image) bool { return i.Target == t && i.Kind == planner.Code })
	default:
		stopsAtPTX := (c.DeviceOnly || !t.Device) && has("-S", "-emit-llvm")
		return !c.HostOnly && !stopsAtPTX && !has("-E", "-M", "-MM", "-fsyntax-only", "-foffload-lto", "-foffload-lto=")
	}
}

func (c checker) addedBy(t options.Target) *options.Arg {
	for _, choice := range slices.Backward(c.Choices) {
		if !choice.Remove && slices.Contains(choice.Targets, t) {
			return choice.Arg
		}
	}
	return nil
}

func (c checker) checkArch(about *options.Arg, t options.Target, tool string) {
	p := t.ID.Processor
	if c.CUDA == 0 || p == nil || p.Vendor != gpu.NVIDIA || p.InToolkit(c.CUDA) || gpu.Lookup(p.Name) == nil {
		return
	}
	d := c.Warn(diag.Toolchain, about, "the build fails, since CUDA %s's %s does not know %s", c.CUDA, tool, p.Name)
	switch first, last := p.Toolkits(); {
	case about == nil && t.Device:
		d.Notef("%s is only the default of %s; name the GPUs to build for", p.Name, c.Release.Title())
	case c.CUDA < first:
		d.Notef("take that arch away, or use CUDA %s or later", first)
		if older := newestPortableArch(c.CUDA); older != nil && older.Capability < p.Capability {
			d.Notef("CUDA %s reaches that GPU through the PTX of compute_%d", c.CUDA, older.Capability)
		}
	default:
		d.Notef("take that arch away, or use CUDA %s", last)
	}
	c.Fails(d)
}

// newestPortableArch returns the last major arch of a toolkit, whose PTX every later GPU compiles.
func newestPortableArch(toolkit gpu.CUDAVersion) (newest *gpu.Processor) {
	for _, p := range gpu.All() {
		if p.InToolkit(toolkit) && p.IsHardware() && p.Capability%10 == 0 {
			newest = p
		}
	}
	return newest
}

// oldFatBinary warns of a Clang that gives fatbinary an option which CUDA 13 removed.
func (c checker) oldFatBinary() {
	const firstWithoutImageFlag gpu.CUDAVersion = 1300
	if c.CUDA < firstWithoutImageFlag || c.Release.Has(trait.FatBinaryUsesImage3) || !c.runsFatBinary() {
		return
	}
	needs := "CUDA 13 " + trait.FatBinaryUsesImage3.Availability(c.Release)
	c.Warn(diag.ClangBug, nil, "%s gives fatbinary --image=, which CUDA %s refuses, so the compile will fail", c.Release.Title(), c.CUDA).Notef("%s; or use CUDA 12", needs)
	c.ToolFails = cmp.Or(c.ToolFails, &planner.Fault{
		Why: fmt.Sprintf("the build fails, since CUDA %s's fatbinary refuses the --image that %s gives it", c.CUDA, c.Release.Title()),
		Fix: "use CUDA 12, or another release, as " + needs,
	})
}

func (c checker) runsFatBinary() bool {
	if len(c.Jobs) > 0 {
		return slices.ContainsFunc(c.Jobs, func(j *planner.Job) bool { return j.Step == planner.FatBinary && j.Target.Triple.IsNVPTX() })
	}
	return c.Host.Model == options.CUDA && slices.ContainsFunc(c.Targets, c.assembles) && !c.DeviceOnly && !(clang.Of(c.Command).NewDriver && c.Relocatable)
}

func (c checker) assume(format string, args ...any) {
	c.Assumes = append(c.Assumes, fmt.Sprintf(format, args...))
}

package toolchain

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/nvcc"
)

// hostCompiler checks what the toolkit's crt/host_config.h does, which every CUDA source includes.
func (c checker) hostCompiler() {
	host, toolkit := nvcc.Of(c.Command).HostCompiler, c.Toolkit()
	isCUDA := func(in options.Input) bool { return in.Type == options.CUDASource }
	if host.Version == 0 || !slices.ContainsFunc(c.Inputs, isCUDA) || slices.ContainsFunc(c.Globals, turnsCheckOff) {
		return
	}
	// Each toolkit accepts compilers at least as new as the one before it does. So where
	// its own limit is not known, its neighbours may still decide.
	var accepted, refused bool
	for _, t := range gpu.Toolkits() {
		if !t.Unconfirmed && newestHost(t, host.Maker).Version != 0 {
			accepted = accepted || t.Version <= toolkit && accepts(t, host)
			refused = refused || t.Version >= toolkit && !accepts(t, host)
		}
	}
	if refused {
		c.refuseHost(host)
	} else if !accepted {
		c.assume("CUDA %s accepts %s as its host compiler", toolkit, host)
	}
}

func (c checker) refuseHost(host nvcc.HostCompiler) {
	instead := "an older " + string(host.Maker)
	row, _ := c.Toolkit().Toolkit()
	if newest := newestHost(row, host.Maker); newest.Version != 0 {
		instead = newest.String() + " or older"
	}
	d := c.Warn(diag.Toolchain, host.Arg, "the build fails, since CUDA %s refuses %s as its host compiler (%q)", c.Toolkit(), host, realError(host.Maker))
	all, fix := gpu.Toolkits(), "name "+instead+" in -ccbin"
	if i := slices.IndexFunc(all, func(t gpu.Toolkit) bool { return !t.Unconfirmed && accepts(t, host) }); i >= 0 {
		fix += ", or use CUDA " + all[i].Version.String() + " or later"
	}
	d.Notef("%s", fix).Notef("-allow-unsupported-compiler turns the check off, but the compile may still fail")
	c.Fails(d.Offer(diag.Fix{Add: []string{"-allow-unsupported-compiler"}}))
}

// realError returns the words of the real error, which people search for.
func realError(maker nvcc.HostMaker) string {
	switch maker {
	case nvcc.GCC:
		return "unsupported GNU version"
	case nvcc.Clang:
		return "unsupported clang version"
	}
	return "unsupported Microsoft Visual Studio version"
}

// turnsCheckOff reports whether an option defines the macro that skips the check.
func turnsCheckOff(a *options.Arg) bool {
	defines := func(value string) bool { return strings.Contains(value, "__NV_NO_HOST_COMPILER_CHECK") }
	return a.Is("-allow-unsupported-compiler") || a.Is("-D", "-Xcompiler") && slices.ContainsFunc(a.Values, defines)
}

// newestHost returns the newest compiler of a maker that a toolkit accepts. Its version is 0 if that is not known.
func newestHost(t gpu.Toolkit, maker nvcc.HostMaker) nvcc.HostCompiler {
	h := nvcc.HostCompiler{Maker: maker, Version: t.MSVC}
	switch maker {
	case nvcc.GCC:
		h.Version = t.GCC
	case nvcc.Clang:
		h.Version = t.Clang
	}
	return h
}

func accepts(t gpu.Toolkit, host nvcc.HostCompiler) bool {
	return host.Version <= newestHost(t, host.Maker).Version
}

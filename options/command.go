// Package options is the one model of a command line, whichever compiler it is
// for: its arguments, inputs, targets and rules. Package cmdline reads and writes it.
//
// Most programs need only [Settings], and the types that a plan is made of:
// [Command], [Target], [Arg] and [FileType].
package options

import (
	"strings"
	"sync"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A Command is a command line, understood.
type Command struct {
	Release        *release.Profile
	DefaultRelease bool // nothing chose Release, so it is only assumed

	// CUDA is the toolkit that a setting, a path or a build's record names, or 0. It
	// may differ from nvcc's Release, which is only the nearest one that is modelled.
	CUDA       gpu.CUDAVersion
	CUDADriver gpu.DriverVersion // NVIDIA's driver where the code runs, or 0

	CXXMode bool // the driver was called as clang++ or g++

	HostOnly    bool // --offload-host-only: no source is compiled for a device
	DeviceOnly  bool // --offload-device-only: nothing is built for the host
	Relocatable bool // -fgpu-rdc: device code is linked across sources

	// Args holds every argument in order. The flag that carries a rule is
	// followed by the arguments inside the rule.
	Args    Args
	Globals Args     // the options outside any rule
	Scopes  []*Scope // the rules, in order
	Inputs  []Input

	Host    Target   // its Model holds every model that the command offloads to
	Targets []Target // the devices, in the order in which the release builds them
	Choices []Choice // how Targets came about, in order

	EmbedPTX []Target // the targets that were named as compute_80 and its kind

	// Unverified holds the options and archs that Release refuses, and that the newer
	// release which is named may accept. With any, the build may fail or give other images.
	Unverified Args

	// Details is what only this compiler has. Its own package reads it: options/clang, options/nvcc or options/gcc.
	Details any

	Layout     Layout
	Invocation Invocation

	dialect  Dialect
	silenced map[diag.Code]bool
	cache    *argsCache
}

// Toolkit returns the CUDA toolkit that builds the command: the one that is named,
// or else that of nvcc's assumed release. It is 0 if neither tells.
func (c *Command) Toolkit() gpu.CUDAVersion {
	if c.CUDA == 0 && c.Release.Family == release.NVCC {
		return gpu.CUDAVersion(100*c.Release.Number + c.Release.Minor)
	}
	return c.CUDA
}

// Sides returns the host, and then the devices.
func (c *Command) Sides() []Target { return append([]Target{c.Host}, c.Targets...) }

// A Choice is one step in choosing the targets.
type Choice struct {
	Arg     *Arg     // the argument that made it, or nil for the release's default
	Written string   // the element of the argument's list, as it was typed
	Remove  bool     // it takes targets away
	Native  bool     // it added a GPU of the build machine
	Filled  bool     // it gave a target to a triple that no list gave an ID
	Targets []Target // what it added or took away; none if it removed nothing
}

// A Dialect is what a command must remember of the compiler that it was read for.
// Any field may be nil.
type Dialect struct {
	// Resolve fills in the host, inputs, targets and rules of a command whose arguments are read.
	Resolve func(*Command, *diag.Log)
	// Narrow removes from a target's arguments those that the compiler keeps from it.
	Narrow func(*Command, Target, Args) Args
	// Hint adds notes and fixes to any diagnostic about an argument.
	Hint func(*Command, *Arg, *diag.Diagnostic)
}

// NewCommand returns the command of an invocation, with no argument read yet.
func NewCommand(inv Invocation) *Command {
	c := &Command{Invocation: inv, cache: new(argsCache)}
	c.Release, c.DefaultRelease, c.Layout.Compiler = inv.Release, inv.Assumed, inv.Compiler
	c.CXXMode, c.Host.Triple = inv.CXX, inv.Host
	return c
}

// SetDialect says how a command was read.
func SetDialect(c *Command, d Dialect) { c.dialect = d }

// SilencePrefix starts the flags that turn offdrv's own warnings off.
const SilencePrefix = "-Wno-offdrv-"

// Silence reports whether a word is a -Wno-offdrv- flag, and obeys it.
func Silence(c *Command, word string) bool {
	code, ok := strings.CutPrefix(word, SilencePrefix)
	if ok {
		if c.silenced == nil {
			c.silenced = map[diag.Code]bool{}
		}
		c.silenced[diag.Code(code)] = true
	}
	return ok
}

// An argsCache holds the answers of ArgsFor, which goroutines may ask for at once.
type argsCache struct {
	sync.Mutex
	byTarget map[Target]Args
}

// ArgsFor returns the options that a job for t sees, in order: the global ones
// and those whose scope reaches t. Input files are left out. The result is
// shared and must not be changed.
func (c *Command) ArgsFor(t Target) Args {
	if c.cache == nil {
		return c.gather(t)
	}
	key := Target{Triple: t.Triple, Arch: t.Arch}
	if t.Device {
		key = t
	}
	c.cache.Lock()
	defer c.cache.Unlock()
	args, ok := c.cache.byTarget[key]
	if !ok {
		if c.cache.byTarget == nil {
			c.cache.byTarget = map[Target]Args{}
		}
		args = c.gather(t)
		c.cache.byTarget[key] = args
	}
	return args
}

func (c *Command) gather(t Target) Args {
	args := make(Args, 0, len(c.Globals))
	for _, a := range c.Args {
		if !a.IsInput() && a.Carries == nil && !a.Inert && (a.Scope == nil || a.Scope.Reaches(t)) {
			args = append(args, a)
		}
	}
	if c.dialect.Narrow != nil {
		return c.dialect.Narrow(c, t, args)
	}
	return args
}

// Without returns the command that the same line gives with one argument gone,
// or nil if that is refused. A rule's flag takes the rule's arguments with it.
// The arguments are copies, in the same order, and no file is read again.
func (c *Command) Without(gone *Arg) *Command {
	if c.dialect.Resolve == nil {
		return nil
	}
	d := NewCommand(c.Invocation)
	d.CUDA, d.CUDADriver, d.Layout, d.dialect, d.silenced = c.CUDA, c.CUDADriver, c.Layout, c.dialect, c.silenced
	copies, globals := make([]Arg, len(c.Args)), c.Globals
	for i, old := range c.Args {
		isGlobal := len(globals) > 0 && globals[0] == old
		if isGlobal {
			globals = globals[1:]
		}
		if old == gone || old.Scope != nil && (old.Scope.Flag == gone || old.Scope.isOnly(gone)) || old.Carries.isOnly(gone) {
			continue
		}
		copies[i] = *old
		d.adopt(&copies[i], isGlobal)
	}
	var log diag.Log
	if d.dialect.Resolve(d, &log); log.Failed() {
		return nil
	}
	return d
}

func (s *Scope) isOnly(a *Arg) bool { return s != nil && len(s.Args) == 1 && s.Args[0] == a }

// adopt appends the copy of another command's argument, as it was before that was resolved.
func (c *Command) adopt(a *Arg, isGlobal bool) {
	a.Index, a.Triples = len(c.Args), nil
	c.Args = append(c.Args, a)
	switch old := a.Carries; {
	case isGlobal:
		c.Globals = append(c.Globals, a)
	case old != nil:
		SetPattern(NewScope(a, old.Pattern, old.own), old.matches)
		c.Scopes = append(c.Scopes, a.Carries)
	case a.Scope != nil:
		a.Scope = c.Scopes[len(c.Scopes)-1]
		a.Scope.Args = append(a.Scope.Args, a)
	}
}

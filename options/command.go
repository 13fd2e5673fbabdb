// Package options turns the words of a command line into one model: the
// inputs, the targets, and the arguments of each target.
//
// [Parse] reads words into arguments, opens the rules that scope arguments,
// classifies the inputs, folds every way of naming a target into one list, and
// last works out which targets each rule reaches.
//
// Most programs call driver.Plan, and need from this package only [Settings]
// and the types that a plan is made of: [Command], [Target], [Arg] and [FileType].
// The rest serves programs that work on command lines themselves:
//
//   - [Split], [IsClang], [IsLauncher], [IsSource] and [SettingWords] tell the
//     words of a pasted command apart.
//   - [ParseLenient], [Layout] and [Arg.OneWord] serve to rewrite one.
//   - [Catalog] and [OwnSpellings] list the options, and a [Class] groups them.
//   - [Matching] applies a pattern to any targets, such as those of [DeviceFor].
package options

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/release"
)

// A Command is a command line, understood.
type Command struct {
	Release        *release.Profile
	DefaultRelease bool // no setting or compiler's name chose Release

	CUDA      gpu.CUDAVersion // the toolkit to check against, or 0
	CXXMode   bool            // the driver was called as clang++
	NewDriver bool            // the new offload driver, not the legacy one, shapes the graph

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

	Layout Layout

	argsByTarget map[Target]Args
	silenced     map[diag.Code]bool
}

// Parse understands a command line. What Clang would refuse goes to the log,
// and the command is then incomplete. The error reports a bad setting.
func Parse(args []string, defaults Settings, log *diag.Log) (*Command, error) {
	return (&parser{Command: &Command{}, log: log}).parse(args, defaults)
}

func (p *parser) parse(args []string, defaults Settings) (*Command, error) {
	p.files, p.passUnknown = argfile.Reader{FS: defaults.Files, Dir: defaults.Dir}, defaults.PassUnknown
	words, err := p.applySettings(p.expand(args), defaults)
	if err != nil {
		return nil, err
	}
	if p.lenient || !p.log.Failed() {
		p.readAllArgs(words)
		p.readSides()
	}
	for _, step := range []func(){
		func() { p.excuse(p.readHost) },
		func() { p.excuse(p.readInputs) },
		p.chooseTargets,
		p.resolveScopes,
	} {
		if p.log.Failed() {
			break
		}
		step()
	}
	return p.Command, nil
}

// readSides settles which sides are built, and how their code is joined.
func (p *parser) readSides() {
	side := p.Globals.Last("--offload-host-only", "--offload-device-only", "--offload-host-device")
	p.HostOnly, p.DeviceOnly = side.Is("--offload-host-only"), side.Is("--offload-device-only")
	p.Relocatable = p.Globals.Enabled("-fgpu-rdc", "-fno-gpu-rdc", false)
}

// A parser is a Command under construction.
type parser struct {
	*Command
	log     *diag.Log
	lenient bool     // see ParseLenient
	native  []string // what "native" stands for

	passUnknown bool // see Settings
	answers     []answer

	files          argfile.Reader
	filesFailed    bool // an options file was refused, so no more are read
	definedAliases []argfile.Alias
	aliases        map[string][]string // the IDs of each alias
	hinted         int                 // how many errors have been given hints
}

// ArgsFor returns the options that a job for t sees, in order: the global ones
// and those whose scope reaches t. Input files are left out. The result is
// shared and must not be changed.
func (c *Command) ArgsFor(t Target) Args {
	key := Target{Triple: t.Triple, Arch: t.Arch}
	if t.Device {
		key = t
	}
	if args, ok := c.argsByTarget[key]; ok {
		return args
	}
	args := make(Args, 0, len(c.Globals))
	for _, a := range c.Args {
		if c.reaches(a, t) {
			args = append(args, a)
		}
	}
	if off := args.Last("-fgpu-sanitize", "-fno-gpu-sanitize"); off.Is("-fno-gpu-sanitize") && c.Release.Has(release.NoGPUSanitizeDropsOptions) &&
		t.Device && t.Model == HIP && t.Triple.vendor() == gpu.AMD {
		args = Args{off}
	}
	if c.argsByTarget == nil {
		c.argsByTarget = map[Target]Args{}
	}
	c.argsByTarget[key] = args
	return args
}

func (c *Command) reaches(a *Arg, t Target) bool {
	switch {
	case a.IsInput() || a.Carries != nil || a.Inert:
		return false
	case a.Scope != nil:
		return a.Scope.Reaches(t)
	case t.Device && t.Model == OpenMP && t.Triple != c.Host.Triple:
		// -m options describe the host's machine, so OpenMP keeps them from others.
		return !a.In(Machine) || a.Is("-mcode-object-version=")
	}
	return true
}

package gcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/target"
)

// A device is one of GCC's targets, with the one arch that it is built for.
type device struct {
	options.Target
	asked   gpu.ID       // what one of offdrv's lists asks for, if any
	list    *options.Arg // that list
	choices []int        // its places in Command.Choices
	args    options.Args // what its compiler is given, in order
}

// archOptions choose a device's arch.
var archOptions = []string{"-march=", "-misa=", "-march-map="}

func (c *chooser) newDevice(triple options.Triple, asked gpu.ID, list *options.Arg) *device {
	d := &device{Target: options.Target{Model: c.Host.Model, Device: true, Triple: triple}, asked: asked, list: list}
	if asked.Processor != nil {
		d.args = d.askedArgs()
	} else {
		d.args = c.argsByGCC(triple)
	}
	c.identify(d)
	return d
}

// argsByGCC returns the options with which GCC's own flags choose a target's ID.
// Lists may be long, so it looks once.
func (c *chooser) argsByGCC(triple options.Triple) options.Args {
	i := slices.Index(configured[:], triple)
	if c.byGCC[i] == nil {
		var all options.Args
		for _, s := range c.Scopes {
			if names(s, triple) {
				all = append(all, s.Args...)
			}
		}
		c.byGCC[i] = slices.DeleteFunc(options.Args{all.Last(archOptions...), all.Last("-mxnack="), all.Last("-msram-ecc=")}, func(a *options.Arg) bool { return a == nil })
	}
	return c.byGCC[i]
}

// askedArgs returns the options that offdrv's list stands for. They are in no command.
func (d *device) askedArgs() (args options.Args) {
	for _, word := range d.asked.GCCOptions() {
		a, _ := options.ReadArg(match(word), []argfile.Word{{Text: word, At: d.list.At}})
		args = append(args, a)
	}
	return args
}

// identify gives a device the ID that its options choose. If the release lacks that arch it gets none.
func (r *resolver) identify(d *device) {
	name := r.Release.DefaultAMDArch
	if d.Triple.IsNVPTX() {
		name = r.Release.DefaultNVIDIAArch
	}
	d.ID = gpu.ID{Processor: gpu.Lookup(name)}
	if a := d.args.Last(archOptions...); a != nil {
		d.ID.Processor = r.archOf(a, d.Triple)
	}
	if p := d.ID.Processor; p != nil {
		for _, f := range p.Features {
			switch d.args.Last(f.GCCOption()).Value() {
			case "on":
				d.ID.Settings[f] = gpu.On
			case "off":
				d.ID.Settings[f] = gpu.Off
			}
		}
	}
	d.Arch = d.ID.String()
}

// archOf returns the arch that an option makes a target build, or nil if it is refused.
func (r *resolver) archOf(a *options.Arg, triple options.Triple) *gpu.Processor {
	switch p := gpu.Lookup(a.Value()); {
	case p == nil || p.GCCName() != a.Value() || p.Vendor != options.VendorOf(triple) || triple.IsAMDGPU() && !a.Is("-march="):
		return nil
	case a.Is("-march-map=") || p.KnownTo(r.Release):
		return p.GCCBuilds(r.Release)
	}
	return nil
}

// names reports whether a rule is one of GCC's, and is for a target.
func names(s *options.Scope, triple options.Triple) bool {
	return !s.IsPattern() && (s.Pattern == everyDevice || slices.Contains(strings.Split(s.Pattern, ","), string(triple)))
}

// matches reports whether one of offdrv's patterns picks a device: by GCC's
// triple or Clang's, and by the arch that was asked for or the one that is built.
func (d *device) matches(text string, pattern *target.Pattern) bool {
	return text == string(d.Triple) || pattern.Matches(d.Target) ||
		d.ID.Processor != nil && pattern.Matches(options.DeviceFor(d.ID)) ||
		d.asked.Processor != nil && pattern.Matches(options.DeviceFor(d.asked))
}

// resolveRules gives each device its options, and with them its final ID.
func (r *resolver) resolveRules(devices []*device) {
	reached := make([][]*device, len(r.Scopes))
	for _, d := range devices {
		d.args = nil
	}
	next := 0
	for _, a := range r.Args {
		for _, d := range devices {
			if a == d.list && d.asked.Processor != nil {
				d.args = append(d.args, d.askedArgs()...)
			}
		}
		if a.Carries != nil {
			reached[next] = r.applyRule(a.Carries, devices)
			next++
		}
	}
	for _, d := range devices {
		r.identify(d)
		r.Targets = append(r.Targets, d.Target)
		for _, i := range d.choices {
			r.Choices[i].Targets = []options.Target{d.Target}
		}
		if a := d.args.Last(archOptions...); a != nil && a.Scope != nil {
			r.Choices = append(r.Choices, options.Choice{Arg: a, Written: a.Value(), Filled: true, Targets: []options.Target{d.Target}})
		}
	}
	for i, s := range r.Scopes {
		reaches := func(t options.Target) bool {
			return !t.Device && s.IsPattern() && s.Pattern == "host" || slices.ContainsFunc(reached[i], func(d *device) bool { return d.Target == t })
		}
		options.Match(r.Command, s, reaches, reaches)
	}
}

// applyRule gives a rule's options to the devices that it reaches, and returns those.
func (r *resolver) applyRule(s *options.Scope, devices []*device) (reached []*device) {
	var pattern *target.Pattern
	if s.IsPattern() {
		pattern = r.Hints.ParsePattern(s.Flag, s.Pattern, new(diag.Log))
	}
	for _, d := range devices {
		if names(s, d.Triple) || pattern != nil && d.matches(s.Pattern, pattern) {
			reached = append(reached, d)
		}
	}
	for _, a := range s.Args {
		if s.IsPattern() && s.Pattern == "host" && len(devices) > 0 {
			r.checkHostRule(a)
		}
		for _, d := range reached {
			if s.IsPattern() {
				r.checkDeviceRule(a, d)
			}
			if !a.Inert {
				d.args = append(d.args, a)
			}
		}
	}
	return reached
}

const cannotConfine = "GCC cannot confine '%s' in %s to %s"

// checkHostRule refuses what would also reach the devices: all but the machine's options and the linker's.
func (r *resolver) checkHostRule(a *options.Arg) {
	if !strings.HasPrefix(a.Name, "-m") && !a.In(class.Link|class.LinkerInput) {
		d := r.ErrorAt(a, cannotConfine, a, a.Quoted(), "the host").
			Notef("one compile makes the code of the host and of the devices; only -m options and the linker's stay with the host")
		if a.Is("-fcf-protection=") {
			d.Notef("write %s %s-fcf-protection=none", a, optionsFlag)
		}
	}
}

// checkDeviceRule refuses what no device job reads. It lets a rule repeat its
// GPU, which then says nothing new, and refuses another.
func (r *resolver) checkDeviceRule(a *options.Arg, d *device) {
	name := cmp.Or(d.Arch, string(d.Triple))
	switch {
	case a.In(parses):
		r.ErrorAt(a, cannotConfine, a, a.Quoted(), name).
			Notef("it preprocesses and parses a source once, for the host and all devices; write the option outside the rule")
	case !a.Is(archOptions...):
	case d.ID.Processor != nil && r.archOf(a, d.Triple) == d.ID.Processor:
		a.Inert = true
	default:
		r.ErrorAt(a, "'%s' in %s names another processor than the target %s", a, a.Quoted(), name).
			Notef("a rule says how to compile, never what; choose the target with --offload=%s", a.Value())
	}
}

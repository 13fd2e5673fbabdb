package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/target"
)

// configured are the targets that Debian's GCC has, in the order in which it builds them.
var configured = [...]options.Triple{options.GCCNVPTX, options.GCCAMDGCN}

func isTriple(name string) bool { return slices.Contains(configured[:], options.Triple(name)) }

func isListElement(name string) bool { return isTriple(name) || name == "default" || name == "disable" }

// A chooser folds GCC's lists and offdrv's into the devices to build.
type chooser struct {
	*resolver
	devices []*device
	named   bool         // a list has replaced the default, which is every target
	cleared bool         // the last word was "disable"
	broken  *options.Arg // a list that GCC added to the nothing that "disable" left
	mended  bool         // one of offdrv's lists is there, so lowering writes the whole list afresh

	byGCC [len(configured)]options.Args // see argsByGCC
}

// chooseDevices returns the devices in the order in which they are built.
func (r *resolver) chooseDevices() []*device {
	if r.Host.Model == 0 {
		return nil
	}
	c := &chooser{resolver: r}
	lists := r.Hints.ReadLists(r.Args, r.Log)
	for _, a := range r.Args {
		switch {
		case a.Scope != nil || r.Log.Failed():
		case a.Is(selectFlag):
			c.readList(a)
		case target.IsList(a):
			c.mended, a.Triples = true, nil // GCC takes no triple of Clang's, so even such a list is offdrv's own
			c.readOwnList(a, &lists)
		}
	}
	c.fillDefault()
	c.checkOneArch()
	if c.broken != nil && !c.mended {
		c.fail(c.broken, "could not find accel//mkoffload").
			Notef("GCC takes a target after -foffload=disable as an addition to one with no name; put -foffload=default between them")
	}
	return c.devices
}

// readList applies one -foffload=. Lists add up; "default" starts afresh, and "disable" also ends its list.
func (c *chooser) readList(a *options.Arg) {
	list, _, _ := cutOffload(a)
	for _, name := range list {
		switch name {
		case "default":
			c.remove(a, name, nil)
			c.named, c.cleared, c.broken = false, false, nil
			continue
		case "disable":
			c.fillDefault()
			c.remove(a, name, nil)
			c.cleared, c.broken = true, nil
			return
		}
		if c.cleared && c.broken == nil {
			c.broken = a
		}
		if isTriple(name) {
			c.add(options.Choice{Arg: a, Written: name}, options.Triple(name), gpu.ID{})
		}
	}
}

// readOwnList applies the elements of one of offdrv's lists, which start the lists, as they were written.
func (c *chooser) readOwnList(a *options.Arg, lists *target.Lists) {
	for {
		hasEntry := len(lists.Entries) > 0 && lists.Entries[0].Arg == a
		hasTriple := len(lists.Triples) > 0 && lists.Triples[0].Arg == a
		switch {
		case c.Log.Failed() || !hasEntry && !hasTriple:
			return
		case hasTriple && (!hasEntry || slices.Index(a.Values, lists.Triples[0].Written) < slices.Index(a.Values, lists.Entries[0].Written)):
			c.addTriple(lists.Triples[0])
			lists.Triples = lists.Triples[1:]
		default:
			c.apply(lists.Entries[0])
			lists.Entries = lists.Entries[1:]
		}
	}
}

func (c *chooser) addTriple(named target.NamedTriple) {
	if triple := options.GCCTriple(options.VendorOf(named.Triple)); triple != "" && !named.Triple.IsSPIRV() {
		c.add(options.Choice{Arg: named.Arg, Written: named.Written}, triple, gpu.ID{})
		return
	}
	d := c.ErrorAt(named.Arg, unknownTarget, named.Written)
	c.Hints.ExplainID(d, hint.BadID{Text: named.Written, List: named.Arg, Own: true})
}

func (c *chooser) apply(e target.Entry) {
	switch {
	case e.Remove:
		c.fillDefault()
		c.remove(e.Arg, e.Written, func(d *device) bool {
			return e.Arch == "all" || e.Pattern != nil && d.matches(e.Written, e.Pattern) || e.Arch == d.asked.String() || e.Arch == d.Arch
		})
	case e.Arch == "native":
		for _, e.Arch = range c.Hints.NativeIDs(e.Arg, "", c.Log) {
			e.Native = true
			c.addID(e)
		}
	case e.Arch != "":
		c.addID(e)
	}
}

func (c *chooser) addID(e target.Entry) {
	id, err := gpu.ParseID(e.Arch)
	if err != nil || id.Processor.SPIRV || e.Triple != "" && options.VendorOf(e.Triple) != id.Processor.Vendor {
		d := c.ErrorAt(e.Arg, unknownArgument, "-march="+e.Arch)
		c.Hints.ExplainID(d, hint.BadID{Text: e.Arch, List: e.Arg, Vendor: options.VendorOf(e.Triple), Own: true})
		return
	}
	c.add(options.Choice{Arg: e.Arg, Written: e.Written, Native: e.Native}, options.GCCTriple(id.Processor.Vendor), id)
}

// add chooses a target, with the ID that one of offdrv's lists asks for or with none.
func (c *chooser) add(choice options.Choice, triple options.Triple, asked gpu.ID) {
	c.named = true
	d := c.newDevice(triple, asked, choice.Arg)
	i := slices.IndexFunc(c.devices, func(old *device) bool {
		return old.Triple == triple && (old.asked.Processor == nil || asked.Processor == nil || old.ID == d.ID)
	})
	switch {
	case i < 0:
		c.devices = append(c.devices, d)
	case asked.Processor != nil && c.devices[i].asked.Processor == nil:
		d.choices, c.devices[i] = c.devices[i].choices, d
	default:
		d, asked = c.devices[i], gpu.ID{}
	}
	if asked.Processor != nil {
		c.ArchOptions[len(c.Choices)] = asked.GCCOptions()
	}
	d.choices = append(d.choices, len(c.Choices))
	c.Choices = append(c.Choices, choice)
}

// fillDefault chooses every target, unless a list has named some.
func (c *chooser) fillDefault() {
	if !c.named {
		for _, triple := range configured {
			c.add(options.Choice{}, triple, gpu.ID{})
		}
	}
}

// remove takes away the devices that match. With no test it is one of GCC's
// words that start afresh, and those are no mistake if there is nothing to take.
func (c *chooser) remove(a *options.Arg, written string, matches func(*device) bool) {
	choice := options.Choice{Arg: a, Written: written, Remove: true}
	c.devices = slices.DeleteFunc(c.devices, func(d *device) bool {
		if matches != nil && !matches(d) {
			return false
		}
		for _, i := range d.choices {
			c.Choices[i].Targets = []options.Target{d.Target}
			delete(c.ArchOptions, i)
		}
		choice.Targets = append(choice.Targets, d.Target)
		return true
	})
	if matches != nil || len(choice.Targets) > 0 {
		c.Choices = append(c.Choices, choice)
	}
}

// checkOneArch refuses two archs for one target.
func (c *chooser) checkOneArch() {
	for _, triple := range configured {
		var names []string
		var processors []*gpu.Processor
		var last *device
		for _, d := range c.devices {
			if d.Triple == triple {
				names, processors, last = append(names, d.asked.String()), append(processors, d.asked.Processor), d
			}
		}
		if len(names) > 1 {
			c.ErrorAt(last.list, oneArch, triple, strings.Join(names, ", ")).
				Notef("%s", gpu.OneForAll(c.Release, "--offload=", processors...))
		}
	}
}

const oneArch = "GCC builds one arch for %s, and cannot build all of %s"

package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/internal/trait"
	"github.com/offdrv/offdrv/options/nvcc"
)

// A chooser folds -arch, -code, -gencode and offdrv's lists into codes, left to right.
type chooser struct {
	*resolver
	requests []request
	batch    int
	fromArch bool
	removes  bool      // some list takes archs away
	lacking  []lacking // what the release lacks, and such a list may yet take away
}

type lacking struct {
	arg    *options.Arg
	name   string
	target options.Target
}

func (r *resolver) chooseCodes() {
	if r.stopsAt("-V") {
		return
	}
	c := &chooser{resolver: r}
	lists := r.Hints.ReadLists(r.Globals, r.Log)
	for _, t := range lists.Triples {
		c.checkTriple(t.Arg, t.Triple)
	}
	c.removes = slices.ContainsFunc(lists.Entries, func(e target.Entry) bool { return e.Remove })
	arch := r.Globals.Last("-arch")
	if arch != nil && !slices.Contains(archSets, arch.Value()) {
		c.parse(arch, arch.Value())
	}
	c.checkLTO()
	c.checkArch(arch)
	entries := lists.Entries
	for _, a := range r.Globals {
		switch c.fromArch = a == arch; {
		case r.Log.Failed():
			return
		case a == arch:
			c.addArch(a)
		case a.Is("-gencode"):
			c.addGencode(a)
		}
		for ; len(entries) > 0 && entries[0].Arg == a && !r.Log.Failed(); entries = entries[1:] {
			c.follow(entries[0])
		}
	}
	c.checkRemoved()
	if len(c.requests) == 0 {
		c.addDefault(options.Choice{})
	}
	r.Gencodes = inOrder(c.requests)
	c.checkFamilies()
}

// choose records one step, and lets it ask for codes.
func (c *chooser) choose(choice options.Choice) {
	c.Choices = append(c.Choices, choice)
	c.batch++
}

// ask adds a code to the last step.
func (c *chooser) ask(arch options.Target, form string, t options.Target) {
	step := len(c.Choices) - 1
	choice := &c.Choices[step]
	q := request{nvcc.Gencode{Arg: choice.Arg, Arch: arch, Form: form, Code: t}, c.fromArch, c.batch, choice.Written}
	if built := q.Built(); !slices.Contains(choice.Targets, built) {
		choice.Targets = append(choice.Targets, built)
	}
	c.Asked[step] = append(c.Asked[step], q.Gencode)
	if len(c.requests) == target.MaxTargets {
		target.RefuseTooMany(c.Log)
	} else if !slices.ContainsFunc(c.requests, func(old request) bool { return q.same(old) && q.fromArch == old.fromArch }) {
		c.requests = append(c.requests, q)
	}
}

func (c *chooser) addDefault(choice options.Choice) {
	choice.Filled = true
	c.choose(choice)
	c.addShorthand(code{machine, device(c.Release.DefaultNVIDIAArch)})
}

// parse reads the name of an arch, and refuses one that the release lacks.
func (c *chooser) parse(a *options.Arg, name string) (code, bool) {
	parsed, known := parseCode(name, c.Release)
	switch {
	case known || isPlanned(parsed, &c.Invocation):
	case c.removes && parsed.isReal():
		c.lacking = append(c.lacking, lacking{a, name, parsed.target})
	default:
		c.refuseArch(a, name)
		return parsed, false
	}
	if gpu.Lookup(parsed.target.Arch) == nil {
		c.Tolerate(a, name)
	}
	return parsed, true
}

func (c *chooser) parseVirtual(a *options.Arg, name string) options.Target {
	arch, known := c.parse(a, name)
	if known && arch.form == machine {
		c.refuse(a, "Value of -arch option ('%s') must be a virtual code architecture", name).
			Notef("the source is compiled for a virtual arch, and a real one is its code; write compute%s here", name[len(machine):])
	}
	return arch.target
}

func (c *chooser) addArch(a *options.Arg) {
	arch, _ := parseCode(a.Value(), c.Release)
	switch choice := (options.Choice{Arg: a, Written: a.Value()}); {
	case c.Globals.Has("-code"):
		for codes := range c.Globals.All("-code") {
			for _, name := range codes.Values {
				c.choose(options.Choice{Arg: codes, Written: name})
				c.checkLTOCodes(codes, []string{name})
				c.checkCode(codes, a.Value(), arch.target, name)
				c.addCode(arch.target, name)
			}
		}
	case a.Value() == "native":
		c.addNative(choice)
	case slices.Contains(archSets, a.Value()):
		c.choose(choice)
		all, newest := everyIn(c.Toolkit(), a.Value() == "all-major")
		for _, t := range all {
			if t == newest {
				c.ask(t, virtual, t)
			}
			c.ask(t, machine, t)
			c.addLTO(t)
		}
	default:
		c.choose(choice)
		c.addShorthand(arch)
	}
}

// addShorthand adds what -arch stands for alone: the code that it names, and PTX
// for later GPUs. A variant's PTX serves few of those, so the baseline's comes too.
func (c *chooser) addShorthand(arch code) {
	t, embeds := arch.target, !c.stopsAt("-M", "-optix-ir", "-ltoir", "-ptx", "-cubin", "-tilebc", "-tilecubin")
	form := virtual
	if arch.form == lto {
		form = lto
	}
	if base := baseline(t); base != t && embeds {
		c.ask(base, form, base)
		c.addLTO(base)
	}
	if c.ask(t, arch.form, t); embeds {
		c.ask(t, form, t)
	}
	c.addLTO(t)
}

// addLTO adds the intermediate code that -dlto asks a compile for.
func (c *chooser) addLTO(t options.Target) {
	if c.Globals.Has("-dlto") && slices.ContainsFunc(c.Inputs, isCUDA) {
		c.ask(t, lto, t)
	}
}

// addNative adds machine code for the GPUs of the build machine.
func (c *chooser) addNative(choice options.Choice) {
	choice.Native = true
	gpus := slices.DeleteFunc(slices.Clone(c.Hints.Native), func(name string) bool { return !strings.HasPrefix(name, "sm_") })
	if len(gpus) == 0 {
		c.Excusable.Warnf("", "Cannot find valid GPU for '-arch=native', default arch is used").
			Notef("offdrv does not look at this machine; say which GPUs the build machine has, as in --native=sm_86")
		c.addDefault(choice)
		return
	}
	c.choose(choice)
	for _, name := range gpus {
		arch, _ := c.parse(choice.Arg, "compute"+name[len(machine):])
		c.ask(arch.target, machine, arch.target)
		c.addLTO(arch.target)
	}
}

// suggestGencodes names the flags that build some codes, to stand in the place of a.
func (c *chooser) suggestGencodes(d *diag.Diagnostic, a *options.Arg, codes ...string) {
	d.Notef("write %s", gencodesFor(codes))
	if words := gencodeWords(codes, c.Release); words != nil {
		d.Offer(a.Replacement(words...))
	}
}

func (c *chooser) addGencode(a *options.Arg) {
	values := map[string]string{}
	for _, pair := range a.Values {
		keyword, value, _ := strings.Cut(pair, "=")
		if _, repeated := values[keyword]; repeated {
			c.refuse(a, "redefinition of keyword '%s' ", keyword).Notef("give each arch a -gencode of its own, and list its codes as in code=[sm_80,compute_80]")
		}
		values[keyword] = value
	}
	arch, hasArch := values["arch"]
	codes, hasCodes := values["code"]
	switch {
	case !hasArch:
		c.suggestGencodes(c.refuse(a, "Option '--generate-code code=%s', missing architecture", cmp.Or(codes, "(null)")), a, strings.Split(codes, ",")...)
	case !hasCodes:
		c.suggestGencodes(c.refuse(a, "Option '--generate-code arch=%s', missing code", arch), a, strings.Replace(arch, virtual, machine, 1))
	default:
		names := strings.Split(codes, ",")
		c.checkLTOCodes(a, names)
		from := c.parseVirtual(a, arch)
		c.choose(options.Choice{Arg: a, Written: codes})
		for _, name := range slices.Backward(names) {
			c.checkCode(a, arch, from, name)
		}
		for _, name := range names {
			c.addCode(from, name)
		}
	}
}

func (c *chooser) addCode(arch options.Target, name string) {
	made, _ := parseCode(name, c.Release)
	c.ask(arch, made.form, made.target)
}

// follow obeys an entry of one of offdrv's lists. An arch is built from its own virtual arch.
func (c *chooser) follow(e target.Entry) {
	choice := options.Choice{Arg: e.Arg, Written: e.Written, Remove: e.Remove}
	switch {
	case e.Remove:
		c.remove(e, choice)
	case e.Arch == "native":
		c.fromArch = !c.Globals.Has("-arch") // as it is lowered
		c.addNative(choice)
		c.fromArch = false
	case e.Arch == "":
	case !strings.HasPrefix(e.Arch, "sm_") || strings.Trim(e.Arch[len("sm_"):], "0123456789af") != "":
		d := c.ErrorAt(e.Arg, "Unsupported gpu architecture '%s'", e.Arch)
		hintArch(e.Arg, e.Arch, c.Release).addTo(d)
	default:
		c.checkTriple(e.Arg, e.Triple)
		arch, _ := c.parse(e.Arg, "compute"+e.Arch[len(machine):])
		c.choose(choice)
		if c.ask(arch.target, machine, arch.target); e.PTX {
			c.ask(arch.target, virtual, arch.target)
		}
	}
}

func (c *chooser) remove(e target.Entry, choice options.Choice) {
	c.requests = slices.DeleteFunc(c.requests, func(q request) bool {
		t := q.Built()
		named := e.Removes(t, q.written)
		if named && !slices.Contains(choice.Targets, t) {
			choice.Targets = append(choice.Targets, t)
		}
		return named
	})
	c.choose(choice)
}

// chooseTargets lists the GPUs that the codes are for, if any job works for them.
func (r *resolver) chooseTargets() {
	if r.Release.HasNVCC(trait.NVCCDeprecatesOldArchs) && !r.Globals.Has("-Wno-deprecated-gpu-targets") && slices.ContainsFunc(r.Gencodes, isOld) {
		r.Excusable.Warnf("", "Support for offline compilation for architectures prior to '<compute/sm/lto>_75' will be removed in a future release "+
			"(Use -Wno-deprecated-gpu-targets to suppress warning).")
	}
	if !r.hasDeviceSide() {
		return
	}
	r.Host.Model = options.CUDA
	for _, g := range r.Gencodes {
		if t := g.Built(); !slices.Contains(r.Targets, t) {
			r.Targets = append(r.Targets, t)
		}
		if g.Form == virtual {
			r.EmbedPTX = append(r.EmbedPTX, g.Code)
		}
	}
}

func isOld(g nvcc.Gencode) bool {
	p := g.Arch.ID.Processor
	return p != nil && p.Capability < 75
}

package nvcc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/model"
	"github.com/offdrv/offdrv/options/internal/target"
	"github.com/offdrv/offdrv/options/release"
)

// A chooser folds -arch, -code, -gencode and offdrv's lists into codes, left to right.
type chooser struct {
	*resolver
	requests []request
	batch    int
	fromArch bool
}

func (r *resolver) chooseCodes() {
	if r.stopsAt("-V") {
		return
	}
	c := &chooser{resolver: r}
	lists := r.hints.ReadLists(r.Globals, r.log)
	for _, t := range lists.Triples {
		c.checkTriple(t.Arg, t.Triple)
	}
	arch := r.Globals.Last("-arch")
	c.checkArch(arch)
	entries := lists.Entries
	for _, a := range r.Globals {
		switch c.fromArch = a == arch; {
		case r.log.Failed():
			return
		case a == arch && a.Value() != "":
			c.addArch(a)
		case a.Is("-gencode"):
			c.addGencode(a)
		}
		for ; len(entries) > 0 && entries[0].Arg == a && !r.log.Failed(); entries = entries[1:] {
			c.follow(entries[0])
		}
	}
	if len(c.requests) == 0 {
		c.addDefault(model.Choice{})
	}
	r.Gencodes = inOrder(c.requests)
	c.checkFamilies()
}

// choose records one step, and lets it ask for codes.
func (c *chooser) choose(choice model.Choice) {
	c.Choices = append(c.Choices, choice)
	c.batch++
}

// ask adds a code to the last step.
func (c *chooser) ask(arch model.Target, form string, t model.Target) {
	choice := &c.Choices[len(c.Choices)-1]
	q := request{model.Gencode{Arg: choice.Arg, Arch: arch, Form: form, Code: t}, c.fromArch, c.batch, choice.Written}
	if built := q.Built(); !slices.Contains(choice.Targets, built) {
		choice.Targets = append(choice.Targets, built)
	}
	if len(c.requests) == target.MaxTargets {
		target.RefuseTooMany(c.log)
	} else if !slices.ContainsFunc(c.requests, func(old request) bool { return q.same(old) && q.fromArch == old.fromArch }) {
		c.requests = append(c.requests, q)
	}
}

func (c *chooser) addDefault(choice model.Choice) {
	choice.Filled = true
	c.choose(choice)
	c.addShorthand(code{machine, device(c.Release.DefaultNVIDIAArch)})
}

// parse reads the name of an arch, and refuses one that the release lacks.
func (c *chooser) parse(a *model.Arg, name string) (code, bool) {
	parsed, known := parseCode(name, c.Release)
	if !known {
		notes := hintArch(a, name, c.Release)
		if !c.log.Failed() {
			notes = append(notes, c.otherLacking(parsed)...)
		}
		model.AddNotes(c.refuse(a, "Unsupported gpu architecture '%s'", name), notes)
	}
	return parsed, known
}

// otherLacking names the other archs of the line that the release lacks, since nvcc stops at the first.
func (c *chooser) otherLacking(refused code) []string {
	var names []string
	seen := map[*gpu.Processor]bool{nil: true, refused.target.ID.Processor: true}
	for a := range c.Globals.All("-arch", "-code", "-gencode") {
		for name := range strings.FieldsFuncSeq(strings.Join(a.Values, ","), func(r rune) bool { return r == ',' || r == '=' }) {
			if other, known := parseCode(name, c.Release); !known && !seen[other.target.ID.Processor] {
				names, seen[other.target.ID.Processor] = append(names, name), true
			}
		}
	}
	if len(names) == 0 {
		return nil
	}
	return []string{c.Release.Title() + " also lacks " + strings.Join(names, ", ")}
}

func (c *chooser) checkArch(arch *model.Arg) {
	codes := c.Globals.Last("-code")
	switch name := arch.Value(); {
	case name == "" && codes != nil:
		c.refuse(codes, "-arch option not specified").Notef("-code needs the virtual arch to compile for; or write %s", gencodesFor(codes.Values))
	case slices.Contains(archSets, name):
		if codes != nil {
			c.refuse(codes, "Cannot use '-arch=%s' with '--gpu-code (-code)'", name).Notef("add GPUs with %s", gencodesFor(codes.Values))
		}
	case name != "" && codes != nil:
		c.parseVirtual(arch, name)
	case name != "":
		c.parse(arch, name)
	}
}

func (c *chooser) parseVirtual(a *model.Arg, name string) model.Target {
	arch, known := c.parse(a, name)
	if known && arch.form == machine {
		c.refuse(a, "Value of -arch option ('%s') must be a virtual code architecture", name).
			Notef("the source is compiled for a virtual arch, and a real one is its code; write compute%s here", name[len(machine):])
	}
	return arch.target
}

func (c *chooser) addArch(a *model.Arg) {
	arch, _ := parseCode(a.Value(), c.Release)
	switch choice := (model.Choice{Arg: a, Written: a.Value()}); {
	case c.Globals.Has("-code"):
		for codes := range c.Globals.All("-code") {
			for _, name := range codes.Values {
				c.choose(model.Choice{Arg: codes, Written: name})
				c.checkCode(codes, a.Value(), arch.target, name)
				c.addCode(arch.target, name)
			}
		}
	case a.Value() == "native":
		c.addNative(choice)
	case slices.Contains(archSets, a.Value()):
		c.choose(choice)
		all, newest := every(a.Value() == "all-major", c.Release)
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
	t, embeds := arch.target, !c.stopsAt("-M", "-optix-ir", "-ltoir", "-ptx", "-cubin")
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
func (c *chooser) addLTO(t model.Target) {
	if c.Globals.Has("-dlto") && slices.ContainsFunc(c.Inputs, isCUDA) {
		c.ask(t, lto, t)
	}
}

// addNative adds machine code for the GPUs of the build machine.
func (c *chooser) addNative(choice model.Choice) {
	choice.Native = true
	gpus := slices.DeleteFunc(slices.Clone(c.hints.Native), func(name string) bool { return !strings.HasPrefix(name, "sm_") })
	if len(gpus) == 0 {
		c.nvcc.Warnf("", "Cannot find valid GPU for '-arch=native', default arch is used").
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

func (c *chooser) addGencode(a *model.Arg) {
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
		c.refuse(a, "Option '--generate-code code=%s', missing architecture", cmp.Or(codes, "(null)")).Notef("write %s", gencodesFor(strings.Split(codes, ",")))
	case !hasCodes:
		c.refuse(a, "Option '--generate-code arch=%s', missing code", arch).Notef("write %s", gencodesFor([]string{strings.Replace(arch, virtual, machine, 1)}))
	default:
		from := c.parseVirtual(a, arch)
		c.choose(model.Choice{Arg: a, Written: codes})
		names := strings.Split(codes, ",")
		for _, name := range slices.Backward(names) {
			c.checkCode(a, arch, from, name)
		}
		for _, name := range names {
			c.addCode(from, name)
		}
	}
}

func (c *chooser) checkCode(a *model.Arg, archName string, arch model.Target, name string) {
	made, known := c.parse(a, name)
	if known && arch.ID.Processor != nil && !compatible(arch.ID.Processor, made) {
		c.refuse(a, "Incompatible code generation requested: arch='%s', code='%s'", archName, name).
			Notef("%s cannot be made from %s; write %s", name, archName, gencodesFor([]string{name}))
	}
}

func (c *chooser) addCode(arch model.Target, name string) {
	made, _ := parseCode(name, c.Release)
	c.ask(arch, made.form, made.target)
}

// follow obeys an entry of one of offdrv's lists. An arch is built from its own virtual arch.
func (c *chooser) follow(e target.Entry) {
	choice := model.Choice{Arg: e.Arg, Written: e.Written, Remove: e.Remove}
	switch {
	case e.Remove:
		c.remove(e, choice)
	case e.Arch == "native":
		c.fromArch = !c.Globals.Has("-arch") // as it is lowered
		c.addNative(choice)
		c.fromArch = false
	case e.Arch == "":
	case !strings.HasPrefix(e.Arch, "sm_") || strings.Trim(e.Arch[len("sm_"):], "0123456789af") != "":
		d := model.ErrorAt(c.log, e.Arg, "Unsupported gpu architecture '%s'", e.Arch)
		model.AddNotes(d, hintArch(e.Arg, e.Arch, c.Release))
	default:
		c.checkTriple(e.Arg, e.Triple)
		arch, _ := c.parse(e.Arg, "compute"+e.Arch[len(machine):])
		c.choose(choice)
		if c.ask(arch.target, machine, arch.target); e.PTX {
			c.ask(arch.target, virtual, arch.target)
		}
	}
}

func (c *chooser) checkTriple(a *model.Arg, t model.Triple) {
	if t != "" && t != model.NVPTX64 {
		model.ErrorAt(c.log, a, "nvcc cannot build for '%s' in %s", t, a.Quoted()).Notef("name an NVIDIA GPU, as in --offload=sm_80; 'offdrv gpus' lists them")
	}
}

func (c *chooser) remove(e target.Entry, choice model.Choice) {
	c.requests = slices.DeleteFunc(c.requests, func(q request) bool {
		t := q.Built()
		named := e.Arch == "all" || e.Arch == t.Arch || e.Arch == "native" && q.written == e.Arch
		if e.Pattern != nil {
			named = e.Pattern.Matches(t)
		}
		if named && !slices.Contains(choice.Targets, t) {
			choice.Targets = append(choice.Targets, t)
		}
		return named
	})
	c.choose(choice)
}

// checkFamilies refuses machine code that is asked for both with and without a family's features.
func (c *chooser) checkFamilies() {
	for _, g := range c.Gencodes {
		if p := g.Built().ID.Processor; p == nil || p.Variant != gpu.FamilyVariant || g.Form != machine || g.Arch == baseline(g.Arch) {
			continue
		}
		plain := baseline(g.Code)
		if slices.ContainsFunc(c.Gencodes, func(other model.Gencode) bool { return other.Form == machine && other.Built() == plain }) {
			c.refuse(g.Arg, "The same GPU code (`%s`) generated for non family-specific and family-specific GPU arch", plain).
				Notef("a GPU could load either; keep %s or %s", plain, g.Built())
		}
	}
}

// chooseTargets lists the GPUs that the codes are for, if any job works for them.
func (r *resolver) chooseTargets() {
	if r.Release.HasNVCC(release.NVCCDeprecatesOldArchs) && !r.Globals.Has("-Wno-deprecated-gpu-targets") && slices.ContainsFunc(r.Gencodes, isOld) {
		r.nvcc.Warnf("", "Support for offline compilation for architectures prior to '<compute/sm/lto>_75' will be removed in a future release "+
			"(Use -Wno-deprecated-gpu-targets to suppress warning).")
	}
	if !r.hasDeviceSide() {
		return
	}
	r.Host.Model = model.CUDA
	for _, g := range r.Gencodes {
		if t := g.Built(); !slices.Contains(r.Targets, t) {
			r.Targets = append(r.Targets, t)
		}
		if g.Form == virtual {
			r.EmbedPTX = append(r.EmbedPTX, g.Code)
		}
	}
}

func isOld(g model.Gencode) bool {
	p := g.Arch.ID.Processor
	return p != nil && p.Capability < 75
}

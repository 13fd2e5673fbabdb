// Package cover finds the smallest set of images that serves some GPUs.
package cover

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/driver/internal/machine"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/report"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// Options are the flags of cover. They have the fields of driver.CoverOptions, which describes them.
type Options struct {
	To    string
	Exact bool
	NoPTX bool
}

// A coverer works for one vendor's GPUs.
type coverer struct {
	Options
	fleet.Toolchain
	vendor gpu.Vendor
	gpus   []report.NamedGPU
	log    *diag.Log

	request options.Request
}

// Of covers the GPUs of a comma-separated list.
func Of(list string, o Options, c input.Config) (*report.Cover, error) {
	if strings.TrimSpace(list) == "" {
		return nil, errors.New("cover needs the GPUs, as in: offdrv cover t4,a100,h100")
	}
	m, err := machine.Named(list, c)
	if err != nil {
		return nil, err
	}
	gpus := namedGPUs(m, list)
	toolchain, err := fleet.ToolchainOf(c)
	if err != nil {
		return nil, err
	}
	var to fleet.Spelling
	if o.To != "" {
		if to, err = fleet.ParseSpelling(o.To); err != nil {
			return nil, err
		}
	}
	var log diag.Log
	var coverers []*coverer
	for _, vendor := range fleet.Vendors {
		own := slices.DeleteFunc(slices.Clone(gpus), func(g report.NamedGPU) bool { return g.ID.Processor.Vendor != vendor })
		if len(own) > 0 && (to.Vendor == "" || to.Vendor == vendor) {
			c := &coverer{Options: o, Toolchain: to.Choose(toolchain), vendor: vendor, gpus: own, log: &log}
			c.choose()
			coverers = append(coverers, c)
		}
	}
	answer := new(report.Cover)
	if !log.Failed() {
		for _, c := range coverers {
			answer.Lists = append(answer.Lists, c.describe())
		}
		if o.To != "" {
			if answer.Value, err = value(coverers, to, &log); err != nil {
				return nil, err
			}
		}
	}
	if answer.Diagnostics = append(m.Diagnostics(), toolchain.Settings.Report(&log)...); log.Failed() {
		answer.Status, answer.Value = report.No, ""
	}
	return answer, nil
}

// namedGPUs gives each GPU of a machine the names that stand for it alone in the user's list, or else its arch.
func namedGPUs(m *machine.Machine, list string) (gpus []report.NamedGPU) {
	names := map[*gpu.Processor][]string{}
	for _, name := range spell.Distinct(strings.Split(list, ",")) {
		if found, _ := gpu.Hardware(strings.TrimSpace(name)); len(found) == 1 && !strings.Contains(list, "\n") {
			names[found[0]] = append(names[found[0]], strings.TrimSpace(name))
		}
	}
	for _, id := range m.GPUs {
		own := names[id.Processor]
		if own == nil || id.Settings != (gpu.Settings{}) {
			own = []string{id.String()}
		}
		for _, name := range own {
			gpus = append(gpus, report.NamedGPU{Name: name, ID: id})
		}
	}
	return gpus
}

// value returns the cover in the spelling of --to.
func value(coverers []*coverer, to fleet.Spelling, log *diag.Log) (string, error) {
	var all options.Request
	for _, c := range coverers {
		all.Add(c.request.Archs...)
	}
	if _, err := to.Select(all); err != nil {
		return "", err
	}
	written := coverers[0].write(to)
	if len(coverers) > 1 {
		written = to.Write(all, coverers[0].Toolchain)
	}
	fleet.Report(written.Gaps, log)
	if !log.Failed() {
		coverers[0].checkServed(to, written.Value)
	}
	return written.Value, nil
}

// checkServed refuses a value that a build system turns into code which leaves out a GPU.
func (c *coverer) checkServed(to fleet.Spelling, value string) {
	built, ok := to.ReadBack(value, c.vendor, c.Toolchain)
	if !ok {
		return
	}
	for _, g := range c.gpus {
		if _, served := c.Loads(built, g.ID); !served {
			c.log.Errorf("the value %s builds %s, which does not serve %s", value, spell.Join(built.Archs), title(g)).Notef("build once for each GPU")
		}
	}
}

func (c *coverer) ids() []gpu.ID {
	ids := make([]gpu.ID, len(c.gpus))
	for i, g := range c.gpus {
		ids[i] = g.ID
	}
	return ids
}

// choose settles the archs. If no toolkit is named, it takes the newest that serves every GPU.
func (c *coverer) choose() {
	var unserved []gpu.ID
	for _, t := range c.Candidates() {
		if c.request, unserved = c.machineCode(t); len(unserved) > 0 {
			continue
		}
		if c.request = fleet.Sorted(c.request); c.vendor == gpu.NVIDIA && !c.NoPTX {
			c.request.Add(c.request.Archs[len(c.request.Archs)-1].As(options.PTX))
		}
		return
	}
	c.refuse()
}

func (c *coverer) machineCode(t fleet.Toolchain) (r options.Request, unserved []gpu.ID) {
	ids := c.ids()
	if !c.Exact {
		return t.Smallest(ids)
	}
	for _, id := range ids {
		// One build must set a feature for every ID of a processor, or for none.
		if slices.ContainsFunc(ids, id.Conflicts) {
			id.Settings = gpu.Settings{}
		}
		switch best, ok := t.Best(id, options.MachineCode); {
		case ok && best.ID.Processor == id.Processor:
			r.Add(options.Arch{ID: id})
		case ok && best.ID.Processor.OtherCapability == id.Processor.Capability && c.vendor == gpu.NVIDIA:
			r.Add(best)
		default:
			unserved = append(unserved, id)
		}
	}
	return r, unserved
}

// refuse says which GPUs the toolchain cannot serve.
func (c *coverer) refuse() {
	_, unserved := c.machineCode(c.Toolchain)
	if len(unserved) == 0 {
		c.log.Errorf("no one toolkit builds for all these GPUs: %s", fleet.Toolkits(options.RequestOf(options.MachineCode, c.ids()...))).
			Notef("build once with each toolkit")
	}
	for _, g := range c.gpus {
		if !slices.ContainsFunc(unserved, func(id gpu.ID) bool { return id.Processor == g.ID.Processor }) {
			continue
		}
		d := c.log.Errorf("%s %s", title(g), c.Lacks(g.ID.Processor))
		if code, ok := c.Best(g.ID, options.MachineCode); ok {
			d.Notef("without --exact, it can run the code of %s", code)
		} else if ptx, ok := c.Best(g.ID, options.PTX); ok && c.vendor == gpu.NVIDIA {
			d.Notef("this toolchain reaches it only through the PTX of %s, which the driver compiles at load time", ptx)
		}
	}
}

// title returns a GPU's name, and its arch if that is another word.
func title(g report.NamedGPU) string {
	if g.Name == g.ID.String() {
		return g.Name
	}
	return fmt.Sprintf("%s (%s)", g.Name, g.ID)
}

// write returns the cover in one spelling. One that has no generic targets gets each GPU's own.
func (c *coverer) write(s fleet.Spelling) report.Spelling {
	written := s.Write(c.request, c.Toolchain)
	isGeneric := func(g options.Gap) bool { return g.Kind == options.Missing && g.Arch.ID.Processor.Generic }
	if !slices.ContainsFunc(written.Gaps, isGeneric) {
		return written
	}
	var own options.Request
	for _, id := range c.ids() {
		own.Add(options.Arch{ID: gpu.ID{Processor: id.Processor}})
	}
	exact := s.Write(fleet.Sorted(own), c.Toolchain)
	if len(exact.Gaps) > 0 {
		return written
	}
	for _, g := range written.Gaps {
		exact.Gaps.Addf(options.Replaced, g.Arch, "this list has no generic targets, so it names each GPU")
	}
	return exact
}

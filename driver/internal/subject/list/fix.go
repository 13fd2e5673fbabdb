package list

import (
	"fmt"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

// Fix returns the new value of a part that also serves a GPU, and the toolkit that it needs.
// If it can, the value serves all the GPUs that lack an image. They are of one vendor.
func (l *List) Fix(p *Part, device gpu.ID, lacking []gpu.ID) string {
	t, devices := l.Toolchain, []gpu.ID{device}
	switch {
	case p.IsTorch:
		return fixTorch(lacking)
	case !p.IsFor(device.Processor.Vendor) && p.Vendor != "":
		return otherVendor(p, lacking)
	case len(p.Archs) == 0:
		value, _ := p.Write(alone(p.Setting, devices))
		return fmt.Sprintf("replace %s with a list that has %s", p, value)
	}
	for _, devices := range [][]gpu.ID{lacking, devices} {
		if r, ok := extend(p, t, devices, options.MachineCode); ok {
			return set(p, r)
		}
	}
	// The toolchain has no machine code for a GPU. Another may have, and this one may have PTX.
	fix := ownBuild(p, devices)
	for _, devices := range [][]gpu.ID{devices, lacking} {
		if r, ok := extend(p, fleet.Toolchain{}, devices, options.MachineCode); ok {
			fix = set(p, r)
		}
	}
	if r, ok := extend(p, t, devices, options.PTX); ok && device.Processor.Vendor == gpu.NVIDIA {
		value, _ := p.With(r)
		toolkit := "your toolkit"
		if t.CUDA == 0 {
			toolkit = fleet.Needs(r)
		}
		fix += fmt.Sprintf("; or with %s set %s, whose PTX is compiled at load time", toolkit, p.Assign(value))
	}
	return fix
}

// AddMachineCode returns the new value of a part that spares a GPU its PTX, if the toolchain can build one.
func (l *List) AddMachineCode(p *Part, device gpu.ID) (string, bool) {
	r, ok := extend(p, l.Toolchain, []gpu.ID{device}, options.MachineCode)
	switch {
	case p.IsTorch:
		return fixTorch([]gpu.ID{device}), true
	case !ok:
		return "", false
	}
	return set(p, r), true
}

// set words the change of a part to a request.
func set(p *Part, r options.Request) string {
	value, _ := p.With(r)
	fix := "set " + p.Assign(value)
	if p.Name == archlist.Bare {
		fix = "build for " + value
	}
	if needs := fleet.Needs(r); needs != "" {
		fix += ", which needs " + needs
	}
	return fix
}

// extend returns a part's archs and the code that serves more GPUs, in the first toolchain that builds it
// all. It reports false if there is none, or the setting cannot hold the result.
func extend(p *Part, named fleet.Toolchain, devices []gpu.ID, worst options.Form) (options.Request, bool) {
	for _, t := range named.Candidates() {
		r := options.Request{Archs: slices.Clone(p.Archs)}
		served := true
		for _, device := range devices {
			served = addFor(&r, p, t, device, worst) && served
		}
		lacks := slices.ContainsFunc(r.Archs, func(a options.Arch) bool { return t.Lacks(a.ID.Processor) != "" })
		if p.Name == archlist.Bare {
			lacks = false // it may list what several toolkits built
		}
		if _, gaps := p.With(r); served && !lacks && !gaps.Has(options.Missing) {
			return fleet.Sorted(r), true
		}
	}
	return options.Request{}, false
}

// addFor adds the best code for a GPU, and reports whether there is any.
func addFor(r *options.Request, p *Part, t fleet.Toolchain, device gpu.ID, worst options.Form) bool {
	best, ok := t.Best(device, options.MachineCode)
	switch {
	case !ok && worst == options.PTX:
		if best, ok = t.Best(device, options.PTX); ok {
			r.Add(best)
		}
	case !ok:
	case best.Vendor() == gpu.AMD:
		// Code that leaves the features out serves every mode, and cannot stand beside code that sets them.
		r.Archs = slices.DeleteFunc(r.Archs, func(a options.Arch) bool { return a.ID.Processor == best.ID.Processor })
		r.Add(best)
	case !slices.ContainsFunc(p.Archs, func(a options.Arch) bool { return !p.Has(a.As(options.PTX)) }):
		r.Add(p.Usual(best.ID)...) // as the list's other items are written
	default:
		r.Add(best)
	}
	return ok
}

// alone returns the archs for some GPUs, as a setting usually names them.
func alone(s *archlist.Setting, devices []gpu.ID) (r options.Request) {
	for _, device := range devices {
		r.Add(s.Usual(gpu.ID{Processor: device.Processor})...)
	}
	return fleet.Sorted(r)
}

// ownBuild is the fix where one value cannot hold the old archs and the new.
func ownBuild(p *Part, devices []gpu.ID) string {
	r := alone(p.Setting, devices)
	if _, gaps := p.With(r); gaps.Has(options.Missing) {
		return gaps.String()
	}
	both := options.Request{Archs: slices.Concat(p.Archs, r.Archs)}
	why := "the setting takes one arch"
	if in := fleet.Toolkits(both); in.IsEmpty() {
		why = in.String()
	}
	return fmt.Sprintf("in a build of its own, %s; %s", set(p, r), why)
}

// otherVendor names the same tool's setting for the other vendor's GPUs.
func otherVendor(p *Part, devices []gpu.ID) string {
	vendor := devices[0].Processor.Vendor
	fix := fmt.Sprintf("%s is not for this vendor's GPUs", p.Name)
	for i, s := range archlist.Settings() {
		if s.Tool != "" && s.Tool == p.Tool && s.Vendor == vendor {
			other := &archlist.Settings()[i]
			value, _ := other.Write(alone(other, devices))
			fix += "; if the project can be built for them, set " + other.Assign(value)
		}
	}
	return fix
}

// fixTorch is the fix for a PyTorch that is built already.
func fixTorch(devices []gpu.ID) string {
	setting := archlist.Lookup("TORCH_CUDA_ARCH_LIST")
	if devices[0].Processor.Vendor == gpu.AMD {
		setting = archlist.Lookup("PYTORCH_ROCM_ARCH")
	}
	r := alone(setting, devices)
	value, _ := setting.Write(r)
	fix := fmt.Sprintf("install a PyTorch that is built for %s", spell.Join(r.Archs))
	if value != "" {
		fix += ", or build it with " + setting.Assign(value)
	}
	if needs := fleet.Needs(r); needs != "" {
		fix += "; that needs " + needs
	}
	return fix
}

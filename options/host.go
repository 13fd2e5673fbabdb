package options

import (
	"cmp"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// readHost settles the driver's mode and the triple that it compiles for.
func (p *parser) readHost() {
	p.readDriverMode()
	// The compiler's name may have given a triple.
	written := cmp.Or(Triple(p.Globals.Last("--target=").Value()), p.Host.Triple, defaultHost)
	if p.Host.Triple = written; written != defaultHost {
		p.Host.Triple = written.Normal()
		p.checkHost(written)
	}
	switch t := p.Host.Triple; {
	case t.IsAMDGPU():
		p.Host.ID = p.hostID(cmp.Or(p.Globals.Last("-mcpu="), p.Globals.Last("-march=")), gpu.AMD)
	case t.IsNVPTX():
		p.Host.ID = p.hostID(p.Globals.Last("-march="), gpu.NVIDIA)
	}
}

func (p *parser) readDriverMode() {
	a := p.Globals.Last("--driver-mode=")
	if a == nil {
		return
	}
	switch mode := a.Value(); mode {
	case "gcc", "g++", "":
		p.CXXMode = mode == "g++"
	case "cl":
		p.refuseCLMode()
	case "cpp", "flang", "dxc":
		p.errorAt(a, "offdrv does not emulate the driver mode '%s'", mode).Notef("it emulates the modes gcc and g++")
	default:
		p.errorAt(a, "unsupported argument '%s' to option '--driver-mode='", mode)
	}
}

func (p *parser) refuseCLMode() {
	p.log.Errorf("offdrv does not read clang-cl's option syntax").
		Notef("write the command for clang++, with --target=x86_64-pc-windows-msvc")
}

// checkHost says how much of the plan can be trusted for a host.
func (p *parser) checkHost(written Triple) {
	switch t := p.Host.Triple; {
	case t.IsGPU() && !strings.Contains(string(t), "-vulkan"), t.IsLinux() && (t.IsX86() || t.IsAArch64()):
	case t.IsLinux() && t.IsPPC(), t.IsMSVC() && t.IsX86():
		p.log.Advisef(diag.Unmodelled, "for the host '%s' the job graph is modelled, but not every argument", written)
	default:
		p.log.Advisef(diag.Unmodelled, "the host '%s' is not modelled; it is planned like Linux", written)
	}
}

// hostID returns the GPU that an option names when a GPU is the host. The
// compiler's rules report a bad one.
func (p *parser) hostID(a *Arg, vendor gpu.Vendor) gpu.ID {
	texts := []string{a.Value()}
	if a.Value() == "native" {
		texts = p.nativeIDs(a, p.Host.Triple)
	}
	for _, text := range texts {
		if id, err := p.parseID(text); err == nil && id.Processor.Vendor == vendor {
			return id
		}
	}
	return gpu.ID{}
}

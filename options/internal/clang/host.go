package clang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/clang/choose"
	"github.com/offdrv/offdrv/options/internal/target"
)

// readHost settles the driver's mode and the triple that it compiles for.
func readHost(c *options.Command, m *Mode, names *target.Names, log *diag.Log) {
	readDriverMode(c, m, log)
	// The compiler's name may have given a triple.
	written := cmp.Or(options.Triple(c.Globals.Last("--target=").Value()), c.Host.Triple, options.DefaultHost)
	if c.Host.Triple = written; written != options.DefaultHost {
		c.Host.Triple = written.Normal()
		checkHost(written, log)
	}
	switch t := c.Host.Triple; {
	case t.IsAMDGPU():
		c.Host.ID = hostID(cmp.Or(c.Globals.Last("-mcpu="), c.Globals.Last("-march=")), t, names, log)
	case t.IsNVPTX():
		c.Host.ID = hostID(c.Globals.Last("-march="), t, names, log)
	}
}

func readDriverMode(c *options.Command, m *Mode, log *diag.Log) {
	a := c.Globals.Last("--driver-mode=")
	if a == nil || m.Name != "" && a.Value() == m.Name {
		return
	}
	if m.Name != "" && slices.Contains([]string{"gcc", "g++", "", "cl", "cpp", "dxc"}, a.Value()) {
		options.ErrorAt(log, a, "offdrv does not emulate %s in another driver mode", m.Name).Notef("remove %s, or name the compiler that is meant", a)
		return
	}
	switch mode := a.Value(); mode {
	case "gcc", "g++", "":
		c.CXXMode = mode == "g++"
	case "cl":
		log.Errorf("offdrv does not read clang-cl's option syntax").
			Notef("write the command for clang++, with --target=x86_64-pc-windows-msvc")
	case "flang":
		options.ErrorAt(log, a, "offdrv does not take the driver mode 'flang' from a file").Notef("start the command with flang")
	case "cpp", "dxc":
		options.ErrorAt(log, a, "offdrv does not emulate the driver mode '%s'", mode).Notef("it emulates the modes gcc, g++ and flang")
	default:
		options.ErrorAt(log, a, "unsupported argument '%s' to option '--driver-mode='", mode)
	}
}

// checkHost says how much of the plan can be trusted for a host.
func checkHost(written options.Triple, log *diag.Log) {
	switch t := written.Normal(); {
	case t.IsGPU() && !strings.Contains(string(t), "-vulkan"), t.IsLinux() && (t.IsX86() || t.IsAArch64()):
	case t.IsLinux() && t.IsPPC(), t.IsMSVC() && t.IsX86():
		log.Advisef(diag.Unmodelled, "for the host '%s' the job graph is modelled, but not every argument", written)
	default:
		log.Advisef(diag.Unmodelled, "the host '%s' is not modelled; it is planned like Linux", written)
	}
}

// hostID returns the GPU that an option names when a GPU is the host. The
// compiler's rules report a bad one.
func hostID(a *options.Arg, t options.Triple, names *target.Names, log *diag.Log) gpu.ID {
	texts := []string{a.Value()}
	if a.Value() == "native" {
		texts = names.NativeIDs(a, t, log)
	}
	for _, text := range texts {
		if id, err := choose.ParseID(text, names.Release); err == nil && id.Processor.Vendor == options.VendorOf(t) {
			return id
		}
	}
	return gpu.ID{}
}

package clang

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
)

// machines tell a host from the start of its CPUs' names.
var machines = [...]struct {
	title  string
	triple options.Triple
	is     func(options.Triple) bool
	cpus   []string
}{
	{"POWER", "powerpc64le-linux-gnu", options.Triple.IsPPC, []string{"power", "pwr", "ppc"}},
	{"64-bit Arm", "aarch64-linux-gnu", options.Triple.IsAArch64, []string{"armv8", "armv9", "neoverse", "cortex-a", "cortex-x", "grace", "a64fx", "thunderx", "ampere1", "carmel", "olympus"}},
}

// hintMachine explains an option for another kind of host, as a log of a cluster has them.
func hintMachine(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	cpu := a.Value()
	if a.In(class.PPCFeature) {
		cpu = "power"
	}
	for _, m := range &machines {
		if !spell.HasPrefix(cpu, m.cpus...) || m.is(c.Host.Triple) || c.Host.Triple.IsGPU() {
			continue
		}
		flag := "--target=" + string(m.triple)
		d.Notef("%s is for a %s host, and this command is planned for %s; add %s", a.Quoted(), m.title, c.Host.Triple.Arch(), flag)
		d.Offer(diag.Fix{Add: []string{flag}})
	}
}

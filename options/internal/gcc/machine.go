package gcc

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
)

// A machineOption is one -m option of an offload compiler, or some of its values.
// The options that name an arch go by the GPU table instead.
type machineOption struct {
	name     string // with its "=", if it takes a value
	vendor   gpu.Vendor
	releases release.GCCSet
	values   string // between spaces; "" for any
	negates  bool   // it has a -mno- form
}

const (
	amd, nvidia = gpu.AMD, gpu.NVIDIA
	every       = release.EveryGCC
)

var machineOptions = [...]machineOption{
	{name: "-m32", vendor: amd, releases: every},
	{name: "-m64", vendor: amd, releases: every},
	{name: "-mbypass-init-error", vendor: amd, releases: every},
	{name: "-mfake-exceptions", vendor: amd, releases: release.FromGCC15, negates: true},
	{name: "-mgang-private-size=", vendor: amd, releases: every},
	{name: "-mgomp", vendor: amd, releases: every},
	{name: "-msram-ecc=", vendor: amd, releases: every, values: "any off on"},
	{name: "-msram-ecc=", vendor: amd, releases: release.FromGCC14, values: "default"},
	{name: "-mstack-size=", vendor: amd, releases: every},
	{name: "-mxnack", vendor: amd, releases: ^release.GCCSetsXNACK, negates: true},
	{name: "-mxnack=", vendor: amd, releases: release.GCCSetsXNACK, values: "any default off on"},

	{name: "-m64", vendor: nvidia, releases: every},
	{name: "-malias", vendor: nvidia, releases: every, negates: true},
	{name: "-mexperimental", vendor: nvidia, releases: every, negates: true},
	{name: "-mfake-exceptions", vendor: nvidia, releases: release.FromGCC15, negates: true},
	{name: "-mfake-ptx-alloca", vendor: nvidia, releases: release.FromGCC15, negates: true},
	{name: "-mgomp", vendor: nvidia, releases: every, negates: true},
	{name: "-minit-regs=", vendor: nvidia, releases: every},
	{name: "-mmainkernel", vendor: nvidia, releases: every},
	{name: "-moptimize", vendor: nvidia, releases: every, negates: true},
	{name: "-mptx-comment", vendor: nvidia, releases: every, negates: true},
	{name: "-mptx=", vendor: nvidia, releases: every, values: "3.1 6.0 6.3 7.0 _"},
	{name: "-mptx=", vendor: nvidia, releases: release.FromGCC15, values: "4.1 4.2 5.0 7.3 7.8"},
	{name: "-mptx=", vendor: nvidia, releases: release.FromGCC16, values: "4.0"},
	{name: "-msoft-stack", vendor: nvidia, releases: every, negates: true},
	{name: "-msoft-stack-reserve-local=", vendor: nvidia, releases: every},
	{name: "-muniform-simt", vendor: nvidia, releases: every, negates: true},
}

// lookUpMachineOption reports whether a vendor's compiler has a -m option in a
// release, and returns the values that it takes there, if it limits them.
func lookUpMachineOption(word string, vendor gpu.Vendor, r *release.Profile) (values []string, ok bool) {
	name := word
	if i := strings.IndexByte(word, '='); i >= 0 {
		name = word[:i+1]
	}
	for _, o := range &machineOptions {
		if o.vendor == vendor && r.HasGCC(o.releases) && (o.name == name || o.negates && name == "-mno-"+o.name[len("-m"):]) {
			values, ok = append(values, strings.Fields(o.values)...), true
		}
	}
	slices.Sort(values)
	return values, ok
}

// firstPTX returns the first version of PTX that has an arch of GCC's.
func firstPTX(p *gpu.Processor) string {
	return map[int]string{37: "4.1", 50: "4.0", 52: "4.1", 53: "4.2", 61: "5.0", 70: "6.0", 75: "6.3", 80: "7.0", 89: "7.8"}[p.Capability]
}

package binary

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

type target = options.Target

const (
	amdTriple    = "amdgcn-amd-amdhsa"
	nvidiaTriple = "nvptx64-nvidia-cuda"
)

// targets makes each target once, so that equal ones are ==.
type targets map[[2]string]target

// get returns the target of a triple and an ID, which may be empty.
func (known targets) get(triple, text string) target {
	t, ok := known[[2]string{triple, text}]
	if ok {
		return t
	}
	switch id, err := gpu.ParseID(text); {
	case err == nil:
		t = options.DeviceFor(id)
	case text == "" || text == "generic":
		t = target{Device: true, Triple: options.Triple(triple)}
	default:
		t = target{Device: true, Triple: options.Triple(triple), Arch: text, ID: gpu.ID{Processor: unlisted(triple, text)}}
	}
	known[[2]string{triple, text}] = t
	return t
}

// unlisted stands in for a processor that the GPU table lacks. NVIDIA's names
// say enough for the rules of loading.
func unlisted(triple, name string) *gpu.Processor {
	p := &gpu.Processor{Name: name}
	digits := strings.TrimRight(strings.TrimPrefix(name, "sm_"), "af")
	if capability, err := strconv.ParseUint(digits, 10, 16); err == nil && strings.HasPrefix(name, "sm_") {
		p.Vendor, p.Capability = gpu.NVIDIA, int(capability)
		p.Variant = map[byte]gpu.Variant{'a': gpu.ExactVariant, 'f': gpu.FamilyVariant}[name[len(name)-1]]
	} else if options.Triple(triple).IsAMDGPU() {
		p.Vendor = gpu.AMD
	}
	return p
}

func (known targets) nvidia(capability uint64, suffix string) target {
	return known.get(nvidiaTriple, "sm_"+strconv.FormatUint(capability, 10)+suffix)
}

// bundled returns the target of a bundle's ID, KIND-TRIPLE-TARGET, or false for the host's.
func (known targets) bundled(id string) (target, bool) {
	// A target can hold dashes, and the triple's fourth field may be left out.
	fields := strings.SplitN(id, "-", 5)
	if fields[0] == "host" {
		return target{}, false
	}
	triple, arch := strings.Join(fields[1:min(4, len(fields))], "-"), ""
	if len(fields) == 5 {
		if arch = fields[4]; !hasPrefix([]byte(arch), "gfx", "sm_", "amdgcnspirv") {
			_, arch, _ = strings.Cut(arch, "-")
		}
	}
	return known.get(cmp.Or(triple, id), arch), true
}

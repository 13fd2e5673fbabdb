package load

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/planner"
)

// A Need is the oldest NVIDIA driver that can load what a GPU chooses.
type Need struct {
	Driver gpu.DriverVersion // 0 if nothing sets a limit
	For    string            // what sets it: "PTX 9.2, from CUDA 13.2"
	// Doubt says why a newer driver may be needed, or is "". Enough is then a driver that settles it, or 0.
	Doubt  string
	Enough gpu.DriverVersion
}

func (n *Need) raise(driver gpu.DriverVersion, format string, args ...any) {
	if driver > n.Driver {
		n.Driver, n.For = driver, fmt.Sprintf(format, args...)
	}
}

// Need returns the driver that the chosen images need.
func (v Verdict) Need() (n Need) {
	device := v.GPU.Processor
	if device.Vendor != gpu.NVIDIA || len(v.Modes[0].Chosen) == 0 {
		return n
	}
	n.raise(v.Toolkit.Version.MinDriver(), "code from CUDA %d", v.Toolkit.Version.Major())
	v.doubtToolkit(&n)
	for _, format := range v.Modes[0].formats {
		v.needForFormat(&n, format)
	}
	if v.Toolkit.Assumed && n.For != "" {
		n.For += " (that toolkit is only assumed)"
	}
	if toolkit, ok := firstToolkit(device); ok {
		n.raise(toolkit.Driver, "this GPU%s", unconfirmed(toolkit))
	}
	v.needForAnyToolkit(&n)
	if n.Enough != 0 && n.Driver >= n.Enough {
		n.Doubt, n.Enough = "", 0
	}
	return n
}

// firstToolkit returns the toolkit whose driver was the first for a GPU.
func firstToolkit(device *gpu.Processor) (gpu.Toolkit, bool) {
	first, _ := device.Toolkits()
	toolkit, ok := first.Toolkit()
	return toolkit, ok && !device.Jetson
}

// toolkits returns the oldest and the newest toolkit that may have built the code. Either is 0 if nothing limits it.
func (v Verdict) toolkits() (oldest, newest gpu.CUDAVersion) {
	if !hasAnyToolkit(v.Plan) {
		return v.Toolkit.Version, v.Toolkit.Version
	}
	for _, image := range ImagesOf(v.Sets) {
		if p := image.Target.ID.Processor; p != nil && p.Vendor == gpu.NVIDIA {
			first, last := p.Toolkits()
			if oldest = max(oldest, first); last != 0 {
				newest = min(cmp.Or(newest, last), last)
			}
		}
	}
	if newest != 0 && newest < oldest {
		return 0, 0 // a bare list may name what several toolkits built
	}
	return oldest, newest
}

// needForAnyToolkit narrows the need of a list to that of the toolkits which build all its archs.
func (v Verdict) needForAnyToolkit(n *Need) {
	if !hasAnyToolkit(v.Plan) {
		return
	}
	oldest, newest := v.toolkits()
	hasPTX := slices.ContainsFunc(v.Modes[0].Chosen, NeedsJIT)
	n.raise(oldest.MinDriver(), "code from CUDA %s or later, which these archs need", oldest)
	if t, ok := oldest.Toolkit(); ok && hasPTX && !v.GPU.Processor.Jetson {
		n.raise(t.Driver, "PTX from CUDA %s or later, which these archs need%s", oldest, unconfirmed(t))
	}
	if t, ok := newest.Toolkit(); ok && hasPTX {
		n.Enough = t.Driver
	} else if ok {
		n.Enough = newest.MinDriver()
	}
}

// NeedsMachineCode reports whether the driver is too old for the chosen PTX, but would load machine
// code for the GPU. That needs only a driver of the same major version, which knows the GPU.
func (v Verdict) NeedsMachineCode() bool {
	if v.DriverFault() == nil || !slices.ContainsFunc(v.Chosen(), NeedsJIT) {
		return false
	}
	_, retired := v.GPU.Processor.LastDriver(v.Driver)
	first, ok := firstToolkit(v.GPU.Processor)
	oldest, _ := v.toolkits()
	return !retired && (!ok || v.Driver.AtLeast(first.Driver)) && v.Driver.AtLeast(oldest.MinDriver())
}

func unconfirmed(t gpu.Toolkit) string {
	if t.Unconfirmed {
		return " (that driver's number is not confirmed)"
	}
	return ""
}

// doubtToolkit notes what is missing about the toolkit. GCC needs none, and writes old PTX.
func (v Verdict) doubtToolkit(n *Need) {
	known := gpu.Toolkits()
	newest := known[len(known)-1]
	hasPTX := slices.ContainsFunc(v.Modes[0].Chosen, NeedsJIT)
	hasCode := slices.ContainsFunc(v.Modes[0].Chosen, func(i planner.Image) bool { return !NeedsJIT(i) })
	switch t := v.Toolkit; {
	case v.Plan != nil && v.Plan.Release.Family == release.GCC:
	case t.Version.Major() > newest.Version.Major():
		n.Doubt = fmt.Sprintf("offdrv does not know which driver CUDA %s needs", t.Version)
	case v.Plan != nil && t.Version == 0 && hasPTX:
		n.Doubt, n.Enough = "PTX needs one as new as its toolkit, which --cuda-version= names", newest.Driver
	case v.Plan != nil && t.Version == 0:
		n.Doubt, n.Enough = "it depends on the toolkit, which --cuda-version= names", newest.Version.MinDriver()
	case hasCode && (t.Version == 0 || t.OrLater):
		n.Doubt, n.Enough = "the file does not show which major version of CUDA built it", newest.Version.MinDriver()
	}
}

func (v Verdict) needForFormat(n *Need, f Format) {
	known := gpu.Toolkits()
	// Drivers for Jetsons are numbered in their own way within a major version of CUDA.
	if v.GPU.Processor.Jetson {
		if f.PTX != 0 || f.Zstd {
			n.Doubt, n.Enough = "a Jetson's driver does not show which PTX and compression it knows; JetPack must be as new as the toolkit", 0
		}
		return
	}
	if f.Zstd {
		n.raise(gpu.FirstZstdDriver, "an image compressed with zstd")
	}
	switch i := slices.IndexFunc(known, func(t gpu.Toolkit) bool { return t.PTX >= f.PTX }); {
	case f.PTX < known[0].PTX:
	case i >= 0:
		n.raise(known[i].Driver, "PTX %s, which came with CUDA %s%s", f.PTX, known[i].Version, unconfirmed(known[i]))
	default:
		n.raise(known[len(known)-1].Driver, "PTX that is newer than %s", known[len(known)-1].PTX)
		n.Doubt, n.Enough = "offdrv does not know which driver this PTX needs", 0
	}
}

// DriverFault says why the machine's driver cannot load the chosen images, or is nil.
func (v Verdict) DriverFault() *planner.Fault {
	if v.Driver == 0 || v.GPU.Processor.Vendor != gpu.NVIDIA || len(v.Modes[0].Chosen) == 0 {
		return nil
	}
	if last, past := v.GPU.Processor.LastDriver(v.Driver); past {
		return &planner.Fault{Why: fmt.Sprintf("driver %s no longer supports %s", v.Driver, v.GPU), Fix: fmt.Sprintf("use a driver of branch %s, the last that does", last)}
	}
	n := v.Need()
	if v.Driver.AtLeast(n.Driver) {
		return nil
	}
	return &planner.Fault{Why: fmt.Sprintf("driver %s is too old for %s", v.Driver, n.For), Fix: fmt.Sprintf("update the driver to %s or later", n.Driver)}
}

// Doubt says what leaves the verdict open though all was read, or returns "".
func (v Verdict) Doubt() string {
	if v.Driver == 0 {
		return ""
	}
	if n := v.Need(); n.Doubt != "" && (n.Enough == 0 || !v.Driver.AtLeast(n.Enough)) {
		return fmt.Sprintf("driver %s may be too old: %s", v.Driver, n.Doubt)
	}
	return ""
}

// formatsOf returns the images of a plan with the formats that they will have.
func formatsOf(p *planner.Plan, images []planner.Image) []Image {
	var ptx gpu.PTXVersion
	if slices.ContainsFunc(images, func(i planner.Image) bool { return i.Kind == planner.PTX }) {
		ptx = ptxVersion(p)
	}
	list := make([]Image, len(images))
	for i, image := range images {
		list[i].Image, list[i].Zstd = image, image.Target.Triple.IsNVPTX() && !hasAnyToolkit(p) && p.IsZstd(image.Kind)
		if image.Kind == planner.PTX {
			list[i].PTX = ptx
		}
	}
	return list
}

// ptxVersion returns the version of the PTX that a plan embeds, or 0 if nothing tells.
func ptxVersion(p *planner.Plan) (version gpu.PTXVersion) {
	if p.Toolkit() == 0 || hasAnyToolkit(p) || p.Release.Family == release.GCC {
		return 0
	}
	// Clang writes the newest version that both it and the toolkit know, and says so to its own jobs.
	for _, j := range p.Jobs {
		for word := range j.Words() {
			if digits, ok := strings.CutPrefix(word.Text, "+ptx"); ok {
				n, _ := strconv.Atoi(digits)
				version = max(version, gpu.PTXVersion(n))
			}
		}
	}
	if version != 0 {
		return version
	}
	known := gpu.Toolkits()
	if i := slices.IndexFunc(known, func(t gpu.Toolkit) bool { return t.Version >= p.Toolkit() }); i >= 0 {
		return known[i].PTX
	}
	return known[len(known)-1].PTX + 1
}

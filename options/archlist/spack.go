package archlist

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
)

// Spack's cuda_arch is read as its shared helper writes the flags. A package may write its own.
var (
	spackCUDA = grammar{read: readSpackCUDA, write: writeSpackCUDA, plainHasPTX: true}
	spackROCm = grammar{read: readSpackROCm, write: writeSpackROCm}
)

func readSpackCUDA(r *reader, value string) {
	if value == "none" {
		r.Unknown = "with 'none' the package or the compiler's default decides; name the archs, as in cuda_arch=80,90"
		return
	}
	for item := range strings.SplitSeq(value, ",") {
		if !isNumber(item, "af") {
			r.refuse("Spack refuses '%s'", item).Notef("it takes numbers without dots, separated by commas")
		} else if id, ok := r.nvidia(item, item); ok {
			r.Add(withPTX(id)...)
		}
	}
}

func writeSpackCUDA(r options.Request, gaps *options.Gaps) string {
	const who = "Spack"
	return strings.Join(marks{both: "%s"}.items(gaps.Plain(r, who), gaps, who, number), ",")
}

func readSpackROCm(r *reader, value string) {
	items := strings.Split(value, ",")
	for _, item := range items {
		if id, err := gpu.ParseID(item); err != nil || id.String() != item {
			r.refuse("Spack refuses '%s'", item).Notef("it takes target IDs such as gfx90a, separated by commas")
		} else if why := spackLacks(id); why != "" {
			r.refuse("Spack refuses '%s', since it has %s", item, why)
		}
	}
	if !r.refused {
		readTargetIDs(r, items)
	}
}

// spackLacks says why Spack's closed set of targets cannot hold an ID, or returns "".
func spackLacks(id gpu.ID) string {
	switch {
	case id.Processor.Generic || id.Processor.SPIRV:
		return "no generic targets"
	case id.Settings[gpu.SRAMECC] != gpu.Any:
		return "no targets that set sramecc"
	}
	return ""
}

func writeSpackROCm(r options.Request, gaps *options.Gaps) string {
	var taken options.Request
	for _, a := range r.Archs {
		switch why := spackLacks(a.ID); {
		case why == "":
			taken.Add(a)
		case a.ID.Processor.IsHardware():
			gaps.Addf(options.Replaced, a, "Spack has %s, so the code runs with it on or off", why)
			a.ID.Settings[gpu.SRAMECC] = gpu.Any
			taken.Add(a)
		default:
			gaps.Addf(options.Missing, a, "Spack has %s; name each GPU", why)
		}
	}
	return strings.ReplaceAll(writeTargetIDs(taken, gaps), ";", ",")
}

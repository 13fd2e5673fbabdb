package archlist

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

// bazel is the grammar of the CUDA rules that TensorFlow, JAX and XLA share.
var bazel = grammar{read: readBazel, write: writeBazel}

func readBazel(r *reader, value string) {
	if value == "" {
		value = "compute_35,compute_52"
		r.warn("an empty value stands for %s", value)
	}
	items := strings.Split(value, ",")
	allDotted := !slices.ContainsFunc(items, func(item string) bool { return !strings.Contains(item, ".") })
	last := slices.Max(items)
	for _, item := range items {
		digits, hasPTX, ok := bazelItem(item)
		if !ok {
			r.refuse("Bazel's CUDA rules refuse '%s'", item).Notef("they take sm_80 for machine code and compute_80 for that and PTX, separated by commas")
			return
		}
		if id, ok := r.nvidia(digits, item); ok && hasPTX && (!allDotted || item == last) {
			r.Add(withPTX(id)...)
		} else if ok {
			r.Add(options.Arch{ID: id})
		}
	}
	if allDotted && !r.refused {
		warnOfTextOrder(r, last)
	}
}

// bazelItem reads "sm_80", "compute_80" or "8.0".
func bazelItem(item string) (digits string, hasPTX, ok bool) {
	if digits, ok := undot(item, "a"); ok {
		return digits, true, true
	}
	prefix, digits, _ := strings.Cut(item, "_")
	length := len(strings.TrimSuffix(digits, "a"))
	return digits, prefix == "compute", (prefix == "sm" || prefix == "compute") && isNumber(digits, "a") && (length == 2 || length == 3)
}

func warnOfTextOrder(r *reader, last string) {
	newest := slices.MaxFunc(r.Archs, func(a, b options.Arch) int { return a.ID.Processor.Capability - b.ID.Processor.Capability })
	if digits, _ := undot(last, "a"); strings.TrimSuffix(digits, "a") == strings.TrimSuffix(number(newest.ID), "a") {
		return
	}
	meant := options.RequestOf(options.MachineCode, r.IDs()...)
	meant.Add(newest.As(options.PTX))
	r.warn("%s gets the PTX and %s does not, since the numbers are sorted as text", last, dotted(newest.ID)).
		Notef("write %s", r.setting.Assign(writeBazel(meant, new(options.Gaps))))
}

func writeBazel(r options.Request, gaps *options.Gaps) string {
	const who = "Bazel's list"
	return strings.Join(marks{code: "sm_%s", both: "compute_%s"}.items(withoutFamilies(r, gaps, who), gaps, who, number), ",")
}

package compare

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
)

func (clang) takesValue(j *job, flag, next string, nextIsLast bool) bool {
	switch flag {
	case "-o", "-m", "-z", "-u", "-rpath", "-dynamic-linker", "-flavor", "-plugin", "-mllvm", "-mmlir", "--create", "-D", "-U", "-I",
		"-target-feature", "-aux-target-feature", "-dwarf-debug-flags", "-record-command-line", "--gpu-name", "--output-file":
		return true
	}
	return j.isCompiler() && !nextIsLast && strings.HasPrefix(flag, "-") && !strings.HasPrefix(next, "-")
}

func (clang) appendUnit(v *view, units []unit, u unit, j *job) []unit {
	flag, value, _ := strings.Cut(u, "=")
	switch flag {
	case "-cuid":
		// Clang drops the leading zeros of its 16 digits.
		if len(value) > 12 && strings.Trim(value, "0123456789abcdef") == "" {
			u = "-cuid=<hash>"
		}
	case "--should-extract":
		return v.appendEach(units, flag, []string{canonical(value)}, func(id string) string { return id })
	case "-targets":
		return v.appendEach(units, flag, strings.Split(value, ","), func(entry string) string { return bundleTarget(entry).Name() })
	case "--offload-targets", "-fopenmp-targets":
		return v.appendEach(units, flag, strings.Split(value, ","), func(triple string) string { return triple })
	case "-D__CUDA_ARCH_LIST__":
		return v.appendEach(units, flag, strings.Split(value, ","), v.archOfNumber)
	case "--device-compiler", "--device-linker":
		if triple, _, _ := strings.Cut(value, "="); v.own[triple] {
			return units
		}
	case "--image":
		u = canonicalImage(u)
	}
	// A host compile names the first device's triple, whichever that is.
	if triple, ok := strings.CutPrefix(u, "-aux-triple "); ok && j.target == host && options.Triple(triple).IsGPU() && !v.sameTriples() {
		return units
	}
	return append(units, u)
}

// archOfNumber returns the target that 800 and its kind stand for.
func (v *view) archOfNumber(number string) string {
	for _, t := range v.targets {
		if strings.TrimRight(t.ID, "af")+"0" == "sm_"+number && v.other.byName[strings.TrimRight(t.ID, "af")] == nil {
			return t.ID
		}
	}
	return ""
}

func (v *view) sameTriples() bool {
	within := func(some, all []*Target) bool {
		return !slices.ContainsFunc(some, func(t *Target) bool {
			return !slices.ContainsFunc(all, func(u *Target) bool { return u.Triple == t.Triple })
		})
	}
	return within(v.targets, v.other.targets) && within(v.other.targets, v.targets)
}

func canonicalImage(u unit) unit {
	fields := strings.Split(u, ",")
	for i, field := range fields {
		if id, ok := strings.CutPrefix(field, "arch="); ok {
			fields[i] = "arch=" + canonical(id)
		}
	}
	return strings.Join(fields, ",")
}

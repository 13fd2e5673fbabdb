package list

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/fleet"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
)

// readSettings reads every setting of a text that is not overridden by another.
func (l *List) readSettings(text string) error {
	all, err := lastOfEach(text, scan(text, namesArchs))
	if err != nil {
		return err
	}
	if all, err = joinKokkos(text, all); err != nil {
		return err
	}
	all = joinNVCCFlags(all)
	if err := l.noteToolchain(text, all); err != nil {
		return err
	}
	flags := scan(text, isFlagsName)
	platform := lastValue(text, "CMAKE_HIP_PLATFORM")
	for _, a := range all {
		p := &Part{Setting: archlist.Lookup(a.name), Value: a.value}
		if platform == "nvidia" {
			p.Setting = p.OnNVIDIA()
		}
		if a.inCMake || isBeforeCMake(text, a) {
			p.Setting = p.InCMake(a.define)
		}
		t, doubt := l.Toolchain.Toolchain, ""
		if a.name == archlist.Kokkos {
			t = forKokkos(l.Toolchain, text).Toolchain
		}
		t.Flags, doubt = archFlagsFor(p, t, flags, func(other assignment) bool { return inTwoCMakeCalls(text, a, other) })
		if a.unquoted {
			l.log.Advisef(diag.ArchList, "the value of %s has no quotes, so a shell would cut it short", a.name).Notef("write %s", p)
		}
		switch {
		case slices.ContainsFunc(all, func(other assignment) bool { return other.name == p.Yields }):
			l.log.Advisef(diag.Overridden, "%s is ignored, since %s is set", a.name, p.Yields)
		case a.unset:
			l.addUnknown(p, "a later command unsets it; give only the line to ask about")
		case doubt != "":
			l.addUnknown(p, doubt)
		case a.appends || strings.ContainsAny(a.value, "$`%") || strings.Contains(a.value, "{{"):
			l.addUnknown(p, "its value depends on another variable or a command; write the value itself")
		case platform == "spirv" && a.name == "CMAKE_HIP_ARCHITECTURES":
			l.addUnknown(p, "with CMAKE_HIP_PLATFORM=spirv CMake ignores it; ask about the build folder")
		case a.name == archlist.Kokkos && a.value == "":
			l.addUnknown(p, "no GPU is turned on, so Kokkos looks at the build machine; turn one on, as in -DKokkos_ARCH_AMPERE80=ON")
		default:
			l.add(p, t)
		}
	}
	l.mergeNVCCFlags()
	return nil
}

// lastOfEach keeps the last assignment of each name. In one call of cmake that one wins. Other
// values may be for other builds, or depend on conditions that offdrv does not follow, so it refuses those.
func lastOfEach(text string, all []assignment) (last []assignment, err error) {
	if len(all) > maxAssignments {
		return nil, fmt.Errorf("there are more than %d settings of archs; give only the one to ask about", maxAssignments)
	}
	for _, a := range all {
		switch i := slices.IndexFunc(last, func(b assignment) bool { return b.name == a.name }); {
		case len(a.value) > maxValue:
			return nil, fmt.Errorf("the value of %s has more than %d bytes", a.name, maxValue)
		case i < 0:
			last = append(last, a)
		case passesOn(a):
		case a.appends || last[i].appends:
			last[i].appends = true
		case last[i].value != a.value && (!last[i].define || !a.define || inTwoCMakeCalls(text, last[i], a)):
			return nil, fmt.Errorf("%s is set to both '%s' and '%s'; give only the one to ask about", a.name, last[i].value, a.value)
		default:
			last[i] = a
		}
	}
	return last, nil
}

// passesOn reports whether an assignment gives a name its own value, as a Dockerfile's ENV does after ARG.
func passesOn(a assignment) bool {
	return strings.EqualFold(a.value, "$"+a.name) || strings.EqualFold(a.value, "${"+a.name+"}")
}

func lastValue(text string, names ...string) string {
	if found := scan(text, func(name string) bool { return slices.Contains(names, name) }); len(found) > 0 {
		return found[len(found)-1].value
	}
	return ""
}

// joinKokkos makes one assignment of Kokkos's switches, whose value names those that are on.
func joinKokkos(text string, all []assignment) (joined []assignment, err error) {
	var on []string
	var last assignment // of those that are on
	for _, a := range all {
		name, isSwitch := strings.CutPrefix(a.name, archlist.Kokkos)
		switch {
		case !isSwitch:
			joined = append(joined, a)
		case archlist.IsCMakeFalse(a.value):
		case inTwoCMakeCalls(text, last, a):
			return nil, fmt.Errorf("%s and %s are for different calls of cmake; give only the one to ask about", last.name, a.name)
		default:
			on, last = append(on, name), a
		}
	}
	if len(on) > 0 || len(joined) == 0 {
		joined = append(joined, assignment{name: archlist.Kokkos, value: strings.Join(on, ","), at: last.at, define: last.define})
	}
	return joined, nil
}

const (
	prependFlags = "NVCC_PREPEND_FLAGS"
	appendFlags  = "NVCC_APPEND_FLAGS"
)

// joinNVCCFlags makes one value of nvcc's two variables if both name archs, since the last -arch of them wins.
func joinNVCCFlags(all []assignment) []assignment {
	find := func(name string) int {
		return slices.IndexFunc(all, func(a assignment) bool { return a.name == name && hasArchFlag(a.value) })
	}
	if first, last := find(prependFlags), find(appendFlags); first >= 0 && last >= 0 {
		all[last].value = all[first].value + " " + all[last].value
		all = slices.Delete(all, first, first+1)
	}
	// They are often set for other reasons, such as -ccbin.
	withArchs := slices.DeleteFunc(slices.Clone(all), func(a assignment) bool { return isNVCCVariable(a.name) && !hasArchFlag(a.value) })
	if len(withArchs) > 0 {
		return withArchs
	}
	return all
}

func isNVCCVariable(name string) bool { return name == prependFlags || name == appendFlags }

func hasArchFlag(value string) bool { return strings.Contains(value, "arch") }

// mergeNVCCFlags adds the archs of nvcc's own variable to the other lists, since every nvcc of the build reads it.
func (l *List) mergeNVCCFlags() {
	i := slices.IndexFunc(l.Parts, func(p *Part) bool { return isNVCCVariable(p.Name) })
	if i < 0 {
		return
	}
	flags, merged := l.Parts[i], false
	for _, p := range l.Parts {
		if p != flags && p.Vendor == gpu.NVIDIA {
			p.Add(flags.Archs...)
			p.Unknown, merged = cmp.Or(p.Unknown, flags.Unknown), true
			l.log.Advisef(diag.ArchList, "%s adds its archs to those of %s", flags.Name, p.Name)
		}
	}
	if merged {
		l.Parts = slices.Delete(l.Parts, i, i+1)
	}
}

// add reads a part's value, and checks its archs against the toolkit.
func (l *List) add(p *Part, t archlist.Toolchain) {
	var log diag.Log
	p.Reading = p.Read(p.Value, t, &log)
	if !log.Failed() {
		l.checkToolkit(p, &log)
	}
	for _, d := range log.All() {
		if d.Severity == diag.Error && p.Corrected != "" {
			l.offer(d, p)
		}
	}
	l.read = append(l.read, l.Toolchain.Settings.Report(&log)...)
	l.addUnknown(p, p.Unknown)
}

// addUnknown adds a part that is read. If there is a reason, its archs are not known.
func (l *List) addUnknown(p *Part, reason string) {
	if p.Unknown = reason; reason != "" {
		what, help, _ := strings.Cut(reason, "; ")
		l.log.Advisef(diag.Unmodelled, "cannot tell the archs of %s: %s", strings.TrimSuffix(p.Name, "_"), what).Notef("%s", help)
	}
	l.Parts = append(l.Parts, p)
}

// offer adds the corrected value to an error.
func (l *List) offer(d *diag.Diagnostic, p *Part) {
	d.Notef("write %s", p.Assign(p.Corrected))
	for _, word := range slices.Backward(l.words) {
		at := max(0, strings.LastIndex(word, p.Name))
		if p.Value != "" && strings.Contains(word[at:], p.Value) {
			d.Arg = []string{word}
			d.Offer(diag.Fix{Remove: d.Arg, Add: []string{word[:at] + strings.Replace(word[at:], p.Value, p.Corrected, 1)}})
			return
		}
	}
}

// checkToolkit refuses the archs that the named toolkit lacks. With none named, some toolkit must have them all.
func (l *List) checkToolkit(p *Part, log *diag.Log) {
	t := l.Toolchain
	t.ClangForCUDA = false // only CMake's settings can choose Clang, and their reader has asked it
	if p.Corrected = ""; p.Name != archlist.Bare && t.CUDA == 0 && fleet.Toolkits(p.Request).IsEmpty() {
		log.Advisef(diag.Toolchain, "no one toolkit builds %s: %s", p.Name, fleet.Toolkits(p.Request))
	}
	var kept options.Request
	var refusal *diag.Diagnostic
	for _, a := range p.Archs {
		lacking := a.ID.Processor
		if t.Lacks(lacking) == "" {
			lacking = a.Virtual().ID.Processor
		}
		why := t.Lacks(lacking)
		if why == "" || a.Vendor() != gpu.NVIDIA {
			kept.Add(a)
			continue
		}
		if refusal == nil {
			refusal = log.Errorf("CUDA %s cannot build %s", t.CUDA, p)
		}
		refusal.Notef("%s %s", lacking.Name, why)
		kept.Add(substitutes(t, a)...)
	}
	if value, gaps := p.With(fleet.Sorted(kept)); refusal != nil && len(kept.Archs) > 0 && !gaps.Has(options.Missing) {
		p.Corrected = value
	}
}

// substitutes returns what a toolkit can build for the GPU of an arch that it lacks: older machine code, or else PTX.
func substitutes(t fleet.Toolchain, a options.Arch) []options.Arch {
	device := gpu.ID{Processor: gpu.Lookup(strings.TrimRight(a.ID.Processor.Name, "af"))}
	for _, form := range [...]options.Form{a.Form, options.PTX} {
		if best, ok := t.Best(device, form); ok {
			return []options.Arch{best}
		}
	}
	return nil
}

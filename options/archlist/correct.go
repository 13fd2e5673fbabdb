package archlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/release"
)

// correct returns the value that a refused one probably means, or "". It reads every
// tool's spelling, since the usual mistake is a value that was copied from another tool.
func (r *reader) correct(value string) string {
	var meant options.Request
	for _, item := range Items(strings.ReplaceAll(strings.ToLower(value), " +ptx", "+ptx")) {
		for _, a := range r.guess(item) {
			if a, ok := r.writable(a); ok {
				meant.Add(a)
			}
		}
	}
	corrected, _ := r.setting.Write(meant)
	again := &reader{Reading: Reading{setting: r.setting}, Toolchain: r.Toolchain, log: new(diag.Log)}
	if r.setting.grammar.read(again, corrected); again.refused {
		return ""
	}
	return corrected
}

// guess returns the archs that an item in lower case is likely to mean.
func (r *reader) guess(item string) (archs []options.Arch) {
	if _, code, found := strings.Cut(item, "code="); found {
		item = code
	} else if strings.Contains(item, "arch=compute_") {
		return nil // the code that follows says what is built
	}
	item = item[strings.LastIndexByte(item, '=')+1:]
	for _, id := range r.guessGPUs(item) {
		switch {
		case id.Processor.Vendor != gpu.NVIDIA || strings.HasSuffix(item, "-real"):
			archs = append(archs, options.Arch{ID: id})
		case strings.HasSuffix(item, "+ptx"):
			archs = append(archs, withPTX(id)...)
		case strings.HasSuffix(item, "-virtual") || strings.HasPrefix(item, "compute_"):
			archs = append(archs, options.Arch{ID: id, Form: options.PTX})
		default:
			archs = append(archs, r.setting.Usual(id)...)
		}
	}
	return archs
}

func (r *reader) guessGPUs(item string) (ids []gpu.ID) {
	name := strings.TrimSuffix(item, "+ptx")
	for _, n := range &torchNames {
		if strings.EqualFold(n.name, name) {
			for part := range strings.SplitSeq(n.python, " ") {
				ids = append(ids, r.guessGPUs(strings.ToLower(part))...)
			}
			return ids
		}
	}
	name, _, _ = strings.Cut(name, "(")
	// "8" means 8.0, and an "a" or "f" that the arch cannot have is a typing mistake.
	for _, spelling := range []string{name, name + "0", strings.TrimRight(name, "af")} {
		if id, err := gpu.ParseID(hint.RespellID(spelling)); id.Processor != nil {
			if err != nil {
				id.Settings = gpu.Settings{}
			}
			return r.builtFor(id)
		}
	}
	if p, _ := kokkosGPU(name); p != nil {
		return []gpu.ID{{Processor: p}}
	}
	pattern, _, _ := strings.Cut(name, "-")
	prefix, isFamily := strings.CutSuffix(pattern, "x")
	for _, p := range gpu.All() {
		inFamily := isFamily && len(p.Name) == len(pattern) && strings.HasPrefix(p.Name, prefix) && p.KnownTo(cmp.Or(r.Clang, release.Newest()))
		if p.IsHardware() && (inFamily || p.Name == pattern) {
			ids = append(ids, gpu.ID{Processor: p})
		}
	}
	if ids == nil {
		for _, p := range gpu.Friendly(name) {
			ids = append(ids, gpu.ID{Processor: p})
		}
	}
	return ids
}

// builtFor returns an ID itself, or the GPUs of a generic target that the setting has no name for.
func (r *reader) builtFor(id gpu.ID) (ids []gpu.ID) {
	if _, ok := r.writable(options.Arch{ID: id}); ok || !id.Processor.Generic {
		return []gpu.ID{id}
	}
	for _, p := range gpu.All() {
		if p.CoveredBy == id.Processor.Name {
			ids = append(ids, gpu.ID{Processor: p})
		}
	}
	return ids
}

// writable returns an arch that the setting and the release take: the arch itself,
// its name in other toolkits, or the generic target that covers it.
func (r *reader) writable(a options.Arch) (options.Arch, bool) {
	p := a.ID.Processor
	others := slices.DeleteFunc(gpu.All(), func(q *gpu.Processor) bool {
		return q.Name != p.CoveredBy && (p.OtherCapability == 0 || q.Capability != p.OtherCapability || q.Variant != p.Variant)
	})
	for _, a.ID.Processor = range slices.Insert(others, 0, p) {
		_, gaps := r.setting.Write(options.Request{Archs: []options.Arch{a}})
		inRelease := a.Vendor() != gpu.AMD || r.Clang == nil || r.Clang.Has(a.ID.Releases())
		if inRelease && !gaps.Has(options.Missing) {
			return a, true
		}
	}
	return a, false
}

package archlist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// A reader works through one value.
type reader struct {
	Reading
	Toolchain
	log     *diag.Log
	refused bool
	// tookFlags says that the request has what the toolchain's Flags add.
	tookFlags bool
}

// refuse records an error. Only the first is kept, since the corrected value mends them all.
func (r *reader) refuse(format string, args ...any) *diag.Diagnostic {
	if r.refused {
		return new(diag.Diagnostic)
	}
	r.refused = true
	return r.log.Errorf("%s%s", r.prefix(), fmt.Sprintf(format, args...))
}

// warn says that a value does not mean what it seems to.
func (r *reader) warn(format string, args ...any) *diag.Diagnostic {
	return r.log.Advisef(diag.ArchList, "%s%s", r.prefix(), fmt.Sprintf(format, args...))
}

func (r *reader) prefix() string {
	if r.setting.Name == Bare {
		return ""
	}
	return strings.TrimSuffix(r.setting.Name, "_") + ": "
}

// nvidia returns the GPU of a number such as "90a", and refuses one that no toolkit has.
func (r *reader) nvidia(number, written string) (gpu.ID, bool) {
	p := gpu.Lookup("sm_" + number)
	if p == nil && !r.mayBeNewArch(number) {
		r.refuse("'%s' is not an arch of any CUDA toolkit that offdrv knows", written).Notef("'offdrv gpus nvidia' lists the archs")
	}
	return gpu.ID{Processor: p}, p != nil
}

// mayBeNewArch reports whether a number is no known arch, and the toolkit is so new that it may have it. The list is then unknown.
func (r *reader) mayBeNewArch(number string) bool {
	known := gpu.Toolkits()
	if r.CUDA <= known[len(known)-1].Version || !isNumber(number, "af") || gpu.Lookup("sm_"+number) != nil {
		return false
	}
	r.Unknown = fmt.Sprintf("CUDA %s is newer than offdrv knows, and may have sm_%s; leave that arch out to ask about the others", r.CUDA, number)
	return true
}

// native returns the build machine's GPUs of the setting's vendor. If those are not known, neither is the list.
func (r *reader) native(word string) []gpu.ID {
	ids := slices.DeleteFunc(slices.Clone(r.Native), func(id gpu.ID) bool { return id.Processor.Vendor != r.setting.Vendor })
	if len(ids) == 0 {
		example := "sm_86"
		if r.setting.Vendor == gpu.AMD {
			example = "gfx1100"
		}
		r.Unknown = word + " stands for the GPUs of the build machine; say which it has, as in --native=" + example
	}
	return ids
}

// ask reads flags as a compiler does. It takes the first of the settings under which they
// are accepted, and refuses the value with the first one's error if there is none.
func (r *reader) ask(tries []options.Settings, words ...string) *options.Command {
	var refusal *diag.Diagnostic
	var refuser *release.Profile
	for _, settings := range tries {
		var log diag.Log
		settings.Native, settings.Files = strings.Join(spell.Names(r.Native), ","), r.Files
		c, err := cmdline.Parse(words, settings, &log)
		if err != nil {
			r.refuse("%v", err)
			return nil
		}
		if !log.Failed() {
			return c
		}
		if refusal == nil {
			refusal, refuser = diag.FirstError(c.Report(&log)), c.Release
		}
	}
	d := r.refuse("%s refuses it: %s", refuser.Title(), refusal.Message)
	d.Notes = append(d.Notes, refusal.Notes...)
	return nil
}

// clangs returns the release of Clang that is named, or else each one, newest first.
func (r *reader) clangs() (tries []options.Settings) {
	for _, p := range slices.Backward(release.All()) {
		if r.Clang == nil || r.Clang == p {
			tries = append(tries, options.Settings{Emulate: p.String()})
		}
	}
	return tries
}

// toolkits returns the toolkit that is named or the default one, and then every other, newest first.
func (r *reader) toolkits() []options.Settings {
	tries := []options.Settings{{CUDAVersion: r.CUDA.String()}}
	for _, t := range slices.Backward(gpu.Toolkits()) {
		tries = append(tries, options.Settings{CUDAVersion: t.Version.String()})
	}
	return tries
}

// withPTX returns a GPU's machine code and its PTX.
func withPTX(id gpu.ID) []options.Arch {
	return []options.Arch{{ID: id}, {ID: id, Form: options.PTX}}
}

// number returns the 90a of sm_90a.
func number(id gpu.ID) string { return strings.TrimPrefix(id.Processor.Name, "sm_") }

// isNumber reports whether a text is digits, and then at most one of some letters.
func isNumber(text, letters string) bool {
	rest := strings.TrimLeft(text, "0123456789")
	return len(rest) < len(text) && len(rest) <= 1 && strings.Contains(letters, rest)
}

// undot turns "8.6" into "86", and "9.0a" into "90a". It reports false for any other form.
func undot(text, letters string) (string, bool) {
	major, minor, _ := strings.Cut(text, ".")
	oneDigit := len(strings.TrimRight(minor, letters)) == 1
	return major + minor, isNumber(major, "") && isNumber(minor, letters) && oneDigit
}

// dotted turns sm_90a into "9.0a".
func dotted(id gpu.ID) string {
	n := number(id)
	minor := len(strings.TrimRight(n, "af")) - 1
	return n[:minor] + "." + n[minor:]
}

// A marks says how a list writes a GPU that has machine code, PTX, or both. Each has
// a %s for the GPU. One that is empty cannot be written, and both takes its place.
type marks struct{ code, ptx, both string }

// items writes one item for each GPU of a request.
func (m marks) items(r options.Request, gaps *options.Gaps, who string, name func(gpu.ID) string) []string {
	var items []string
	for _, id := range r.IDs() {
		code, ptx, format := options.Arch{ID: id}, options.Arch{ID: id, Form: options.PTX}, m.both
		switch {
		case !r.Has(ptx) && m.code != "":
			format = m.code
		case !r.Has(ptx):
			gaps.Addf(options.Extra, ptx, "%s builds PTX for every arch", who)
		case !r.Has(code) && m.ptx != "":
			format = m.ptx
		case !r.Has(code):
			gaps.Addf(options.Extra, code, "%s builds machine code for every arch that has PTX", who)
		}
		items = append(items, fmt.Sprintf(format, name(id)))
	}
	return items
}

// withoutFamilies puts sm_100 in the place of sm_100f, for the lists that have no such names.
func withoutFamilies(r options.Request, gaps *options.Gaps, who string) options.Request {
	var plain options.Request
	for _, a := range gaps.Plain(r, who).Archs {
		if p := a.ID.Processor; p.Variant == gpu.FamilyVariant {
			base := gpu.Lookup(strings.TrimSuffix(p.Name, "f"))
			gaps.Addf(options.Replaced, a, "%s has no family archs, and %s lacks the family's own instructions", who, base.Name)
			a.ID.Processor = base
		}
		plain.Add(a)
	}
	return plain
}

// firstOnly returns the first GPU of a request, for the settings that take one.
func firstOnly(r options.Request, gaps *options.Gaps, who string) options.Request {
	var first options.Request
	for _, a := range r.Archs {
		if a.ID == r.Archs[0].ID {
			first.Add(a)
		} else {
			gaps.Addf(options.Missing, a, "%s takes one arch", who)
		}
	}
	return first
}

// withoutClashes leaves out the machine code that nvcc refuses beside its family's.
func withoutClashes(r options.Request, gaps *options.Gaps) (kept options.Request) {
	for _, a := range r.Archs {
		if r.Clashes(a) {
			gaps.Addf(options.Replaced, a, "nvcc refuses it beside the code of its family, which serves the same GPUs")
		} else {
			kept.Add(a)
		}
	}
	return kept
}

package clang

import (
	"encoding/binary"
	"encoding/hex"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/clang/action"
	"github.com/offdrv/offdrv/planner/internal/clang/fact"
	"github.com/offdrv/offdrv/planner/internal/clang/job"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A namer names the files of a plan. Where Clang draws a random name, it hashes
// what the file is for, so that a name changes only when its file does.
type namer struct {
	*job.Session
	requested *options.Arg // -o
	saveTemps bool
	besideOut bool // -save-temps=obj

	uses   map[uint32]uint32 // how often each hash has been drawn
	last   uint64            // the hash behind the newest name
	extras []string          // the files that the current tool asked for

	unit *options.Arg // the source whose jobs are being made
	cuid string       // its ID
}

func newNamer(s *job.Session) *namer {
	save := s.Take("-save-temps=")
	return &namer{Session: s, requested: s.Globals.Last("-o"), saveTemps: save != nil, besideOut: save.Value() == "obj", uses: map[uint32]uint32{}}
}

// output returns the result of an action. A final one is a result of the command.
func (n *namer) output(a *action.Action, final bool) planner.File {
	f := planner.File{Name: n.name(a, final), Type: a.Type, Target: a.Target, Temporary: !final && !n.saveTemps && a.Type != options.Nothing}
	if final {
		f.Arg = n.requested
	}
	switch {
	case a.Kind == action.Package:
		f.Holds = "package"
	case a.Kind == action.Preprocess && a.Type != options.Dependencies:
		f.Holds = "preprocessed source"
	}
	return f
}

func (n *namer) name(a *action.Action, final bool) string {
	n.last = hash(a.Source.Value(), string(a.Target.Triple), a.Target.Name(), a.Kind.Name(n.Release), a.Type.String())
	switch {
	case a.Type == options.Nothing:
		return ""
	case final && n.requested != nil:
		return n.requested.Value()
	case final && n.LastPhase == job.Preprocess && a.Kind != action.Link && a.Kind != action.Package:
		return "-"
	case !final && !n.saveTemps:
		stem, _, _ := strings.Cut(path.Base(a.Source.Value()), ".")
		return n.temp(stem+archSuffix(a.Target), n.suffix(a))
	case !final && n.besideOut && n.requested != nil:
		return path.Join(path.Dir(n.requested.Value()), n.derived(a, final))
	}
	return n.derived(a, final)
}

// derived names a file that is kept, after its source and its target.
func (n *namer) derived(a *action.Action, final bool) string {
	stem := planner.Stem(a.Source.Value())
	target := n.sideSuffix(a.Target, final) + archSuffix(a.Target)
	switch {
	case a.Type == options.Image && a.Kind != action.Package && !(a.Target.Device && a.Target.Model == options.HIP && !n.Relocatable):
		return n.defaultImage() + target
	case a.Type == options.PrecompiledHeader:
		return a.Source.Value() + target + "." + n.suffix(a)
	case a.Type == options.HIPFatbin || a.Type == options.CUDAFatbin:
		stem = path.Base(a.Source.Value())
	case a.Type == options.Bitcode && !final && n.shadowsLaterBitcode(a):
		target += ".tmp"
	}
	return stem + target + "." + n.suffix(a)
}

func (n *namer) suffix(a *action.Action) string {
	switch {
	case a.Type == options.PrecompiledHeader && n.Release.Has(trait.PrecompiledHeadersEndInGCH):
		return "gch"
	case a.Type == options.Object && a.Target.Triple.IsNVPTX() && (a.Target.Device && !n.DeviceOnly || n.LastPhase == job.Link) &&
		n.Release.Has(trait.MachineCodeIsNamedCubin):
		return cubin
	}
	return a.Type.Suffix()
}

const cubin = "cubin"

// asBound returns files as -ccc-print-bindings names them.
func (n *namer) asBound(files []planner.File) []planner.File {
	if !n.Release.Has(trait.MachineCodeIsNamedCubin) {
		return files
	}
	files = slices.Clone(files)
	for i, f := range files {
		if stem, ok := strings.CutSuffix(f.Name, "."+cubin); ok && f.Target.Triple.IsNVPTX() && f.Arg == nil {
			files[i].Name = stem + ".o"
		}
	}
	return files
}

func (n *namer) defaultImage() string {
	if n.Host.Triple.IsMSVC() {
		return "a.exe"
	}
	return "a.out"
}

// shadowsLaterBitcode reports whether the front end's bitcode is kept under
// another name, to leave the plain one to the back end's.
func (n *namer) shadowsLaterBitcode(a *action.Action) bool {
	t := a.Target
	keepsIR := t.Model == options.HIP && (n.Relocatable || n.NewDriver && n.Release.Has(trait.DeviceLTOByDefault)) ||
		t.Model == options.OpenMP && t.Triple.IsAMDGPU()
	return n.Global("-emit-llvm") != nil || a.Kind == action.Compile && t.Device && keepsIR
}

func (n *namer) sideSuffix(t options.Target, final bool) string {
	switch {
	case t.Device:
		return "-" + t.Model.String() + "-" + string(fact.CompiledFor(t).Triple.Normal())
	case t.Model == 0 || final:
		return ""
	case n.Release.Has(trait.SavedNamesHoldMSVCVersion):
		return "-host-" + string(fact.Versioned(t.Triple, n.Release))
	}
	return "-host-" + string(t.Triple)
}

func archSuffix(t options.Target) string {
	if t.Arch == "" {
		return ""
	}
	return "-" + t.Arch
}

// temp returns a name under /tmp that no other file of the plan has.
func (n *namer) temp(stem, suffix string) string {
	const digits = 3 // bytes, as Clang draws six hexadecimal digits
	id := uint32(n.last >> 40)
	n.uses[id]++
	var bytes [8]byte
	binary.BigEndian.PutUint32(bytes[:], id<<8)
	binary.BigEndian.PutUint32(bytes[4:], n.uses[id])
	name := hex.EncodeToString(bytes[:digits])
	if n.uses[id] > 1 {
		name += "-" + strings.TrimLeft(hex.EncodeToString(bytes[4:]), "0")
	}
	return "/tmp/" + stem + "-" + name + "." + suffix
}

// extraTemp names a file that a tool needs besides the outputs just named.
func (n *namer) extraTemp(stem, suffix string) string {
	n.last ^= hash(stem, suffix)
	name := stem + "." + suffix
	if !n.saveTemps {
		name = n.temp(stem, suffix)
	}
	n.extras = append(n.extras, name)
	return name
}

// unitID returns the -cuid that ties a source's host and device jobs together.
func (n *namer) unitID(a *action.Action) string {
	legacyOnly := n.Release.Has(trait.CUIDNeedsLegacyDevice)
	if a.Kind > action.Assemble || a.Target.Model&(options.CUDA|options.HIP) == 0 || legacyOnly && (n.NewDriver || n.HostOnly) {
		return ""
	}
	if fixed := n.Take("-cuid=").Value(); fixed != "" {
		n.Take("-fuse-cuid=")
		return fixed
	}
	switch kind := n.Take("-fuse-cuid="); {
	case kind.Value() == "none":
		return ""
	case kind != nil && kind.Value() != "hash" && kind.Value() != "random":
		n.Log.Errorf("invalid value '%s' in '%s'", kind.Value(), kind).Notef("the values are hash, random and none")
	}
	if n.unit != a.Source {
		n.unit, n.cuid = a.Source, hex.EncodeToString(binary.BigEndian.AppendUint64(nil, hash(a.Source.Value(), n.requested.Value())))
	}
	return n.cuid
}

func hash(parts ...string) uint64 {
	h := fnv.New64a()
	for _, part := range parts {
		h.Write([]byte(part))
		h.Write([]byte{0})
	}
	// FNV's high bits barely feel the last bytes, and those are the bits that names use.
	sum := h.Sum64()
	return (sum ^ sum>>32) * 0x9e3779b97f4a7c15
}

package nvcc

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/nvcc"
	"github.com/offdrv/offdrv/planner"
	"github.com/offdrv/offdrv/planner/internal/trait"
)

// A source may hold two kinds of kernel. The usual kind, SIMT, becomes PTX. The same
// cicc turns tile kernels into Tile IR, which tileiras assembles, and those get a fat
// binary of their own.

// tileMode says which kinds of kernel are compiled.
type tileMode struct {
	enabled            *options.Arg // the option that lets a source hold tile kernels, or nil
	simtOnly, tileOnly bool         // both together are refused
}

var tilePhases = []string{"-tilebc", "-tilecubin", "-tilefatbin"}

// firstTileCapability is that of the oldest GPU that runs tile kernels.
const firstTileCapability = 80

func (s *session) tileMode() tileMode {
	if !s.Release.HasNVCC(trait.NVCCHasTileCode) {
		return tileMode{}
	}
	m := tileMode{enabled: cmp.Or(s.last("-enable-tile"), s.last("-tile-only"), s.last("-simt-only"))}
	m.tileOnly = s.has("-tile-only") || s.stopsAt(tilePhases...)
	m.simtOnly = m.enabled == nil || s.has("-simt-only") || s.has("-ptx") || !m.tileOnly && (s.has("-cubin") || s.has("-fatbin"))
	return m
}

// compiles reports whether tile kernels are compiled.
func (m tileMode) compiles() bool { return m.enabled != nil && !m.simtOnly }

func runsTileKernels(t options.Target) bool { return t.ID.Processor.Capability >= firstTileCapability }

func (s *session) refuseTile() (message, note string) {
	const why = "nvcc compiles no tile kernels without -enable-tile, or with -simt-only or -ptx"
	switch {
	case !s.tile.tileOnly && !s.has("-tilebc"):
	case s.tile.simtOnly && !s.has("-tile-only") && s.stopsAt("-tilecubin", "-tilefatbin"):
		return "'-simt-only' is not compatible with '" + s.Phase + "'", why
	case s.tile.simtOnly:
		return "'-tile-only' is not compatible with '-simt-only'", why
	case s.has("-ltoir"):
		return "'-tile-only' is not compatible with '-ltoir'", ""
	case s.stopsAt("-tilebc", "-tilecubin") && len(s.archs) > 1:
		return "Option '-" + s.Phase + " (" + s.Phase + ")' is not allowed when compiling for multiple GPU architectures",
			"it writes one file; name one arch, or write -tilefatbin"
	case !slices.ContainsFunc(s.archs, func(a *arch) bool { return runsTileKernels(a.Target) }):
		return "The option '--tile-only' requires at least one architecture supporting Tile output.", "tile kernels need compute_80 or later"
	}
	return "", ""
}

// tileChoice writes the word that leaves one kind of kernel out.
func (l *line) tileChoice() {
	if l.tile.simtOnly {
		l.words.Add(l.last("-simt-only"), "--simt-only")
	} else if l.tile.tileOnly {
		l.words.Add(l.last("-tile-only"), "--tile-only")
	}
}

func (u *unit) tileIRFile(a *arch) planner.File {
	f := u.file(u.archSuffix(a)+".tilebc", options.LTOBitcode, a.owner(), "Tile IR")
	if u.stopsAt("-tilebc") {
		return u.result(f, u.stem+".tilebc")
	}
	return f
}

// tileHeader returns the word by which cicc names the tile kernels' fat binary, if there is one.
func (u *unit) tileHeader() planner.Words {
	if !u.tile.compiles() {
		return nil
	}
	var w planner.Words
	w.Add(u.tile.enabled, "--include_alt_file_name", path.Base(u.prefix)+".tile.fatbin.c")
	return w
}

// tileIR returns an arch's Tile IR, which the job that makes its PTX writes as well.
func (u *unit) tileIR(a *arch, form string) planner.File {
	ir := u.tileIRFile(a)
	if !u.tile.tileOnly {
		u.compile(a, form)
	} else if _, made := u.compiled[portable{arch: a}]; !made {
		u.cicc(a, ciccMode{}, ir)
		u.compiled[portable{arch: a}] = ir
	}
	return ir
}

// tilePieces adds the jobs that make each code of the tile kernels.
func (u *unit) tilePieces() []piece {
	var pieces []piece
	for _, a := range u.archs {
		for _, g := range a.codes {
			if !runsTileKernels(g.Code) {
				continue
			}
			p := piece{u.tileIR(a, g.Form), planner.TileIR}
			if g.Form == machine {
				p = piece{u.assembleTile(a, g, p.File), planner.Code}
			}
			p.Target = g.Built()
			if pieces = append(pieces, p); u.tile.tileOnly {
				u.addImage(p.kind, p.Target)
			}
			if u.stopsAt("-tilecubin") && g.Form == machine {
				return pieces // nvcc ignores the other codes
			}
		}
	}
	return pieces
}

func (u *unit) assembleTile(a *arch, g nvcc.Gencode, ir planner.File) planner.File {
	cubin := u.file(u.archSuffix(a)+".tile.cubin", options.Object, g.Built(), "")
	if u.stopsAt("-tilecubin") {
		cubin = u.result(cubin, u.stem+".tile.cubin")
	}
	l := u.line()
	l.when(u.werror("all-warnings"), "--Werror")
	l.option("-w", "-w")
	l.add("--host-arch=x86_64", "--host-os=linux", "-arch="+strings.TrimRight(g.Code.Arch, "af"))
	u.add(planner.Assemble, g.Built(), planner.Run("tileiras", l.words, u.tileOptions(), files(ir, cubin)), ir, cubin)
	return cubin
}

// tileOptions returns the options of tileiras, which the fat binary also records for a compile at load time.
func (s *session) tileOptions() planner.Words {
	l := s.line()
	l.raw("-Xtileiras", "")
	l.when(s.debug(), "--device-debug", "--opt-level=0")
	l.when(cmp.Or(s.debug(), s.lineInfo()), "--lineinfo")
	return l.words
}

// packTile adds the jobs that lead to the fat binary of the tile kernels.
func (u *unit) packTile() planner.File {
	p := packing{pieces: u.tilePieces(), mode: u.packingMode(), suffix: ".tile"}
	if u.stopsAt("-tilefatbin") {
		p.result = u.stem + ".tile.fatbin"
	}
	recorded := ""
	for word := range planner.Run("", u.tileOptions()).Words() {
		recorded += word.Text + " "
	}
	if recorded != "" {
		p.recorded = fixed("--tileir-cmdline=" + recorded)
	}
	if !u.tile.tileOnly {
		p.last = fixed("--id-suffix=Alt")
	}
	return u.fatbinary(p)
}

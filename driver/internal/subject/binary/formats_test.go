package binary

import (
	"bytes"
	"debug/elf"
	"os"
	"reflect"
	"testing"

	"github.com/tinylib/msgp/msgp"

	"github.com/offdrv/offdrv/driver/internal/subject/internal/made"
)

func shipped(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("../files/testdata/shipped/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// coffOf returns sections after a header, which ends where their table starts. Names over 8 bytes are not cut.
func coffOf(header []byte, stringsAt int, sections ...made.Item) []byte {
	var table, contents []byte
	names := pack(uint32(0))
	start := len(header) + len(sections)*coffSectionSize
	for _, s := range sections {
		name := s.Name
		if len(name) > 8 {
			name, names = "/"+string(rune('0'+len(names))), pack(names, s.Name, "\x00")
		}
		at := uint32(start + len(contents))
		table = pack(table, (name + "\x00\x00\x00\x00\x00\x00\x00\x00")[:8], uint32(0), at, uint32(len(s.Data)), at, 0, 0)
		contents = pack(contents, s.Data)
	}
	return patched(pack(header, table, contents, names), stringsAt, uint32(start+len(contents)))
}

func dllOf(sections ...made.Item) []byte {
	const imageBase = 0x180000000
	header := pack(patched(pack("MZ", make([]byte, 62)), 60, uint32(64)), "PE\x00\x00\x64\x86", uint16(len(sections)), make([]byte, 12), uint16(32), uint16(0), 0x20b, 0, 0, imageBase)
	return coffOf(header, 76, sections...)
}

func gccProgram(t testing.TB) []made.Item {
	module := func(arch string) string { return gccPreamble + ".version 7.3\n.target " + arch + "\n.entry k\x00\x00" }
	return []made.Item{
		made.Text(".rodata", "host data\x00"+module("sm_52")+module("sm_80")+module("sm_52")),
		{Name: ".data", Data: pack(elfMagic, "host data", fixture(t, "gfx90a.hsaco"), "more")},
		made.Text(".gnu.offload_funcs", "an address"),
	}
}

func messagePack(value map[string]any) []byte {
	data, _ := msgp.AppendIntf(nil, value)
	return data
}

func newerForms(t testing.TB) map[string]madeFile {
	fatbin := fatbinOf(pack(fatbinEntryOf(1, 90, 8, 0, 0), ".entry k"))
	cuda := made.Item{Name: linkedCUDA, Data: fatbin}
	object := pack("\x64\x86", uint16(1), make([]byte, 16))
	big := pack(anonymousMagic, uint16(2), "\x64\x86", uint32(0), bigObjectClass, make([]byte, 16), uint32(1), 0)
	const firstOfThree = 0x180000000 + 120 + 3*coffSectionSize
	wrapper := made.Item{Name: ".nvFatBi", Data: pack(wrapperMagic, uint32(2), firstOfThree, 0)}
	index := messagePack(map[string]any{"toc": map[string]any{
		"lib/liba.so#0": map[string]any{"gfx942": map[string]any{"original_size": 5000}, "gfx90a:xnack+": map[string]any{}},
		"lib/liba.so#1": map[string]any{"gfx942": map[string]any{}},
	}})
	const hip = "code gfx1030, code gfx1100"
	return map[string]madeFile{
		"Clang's object":       {shipped(t, "windows/kernels.obj"), hip},
		"lld's DLL":            {shipped(t, "windows/kernels.dll"), hip},
		"a .lib with imports":  {shipped(t, "windows/static.lib"), hip},
		"lld's EXE":            {shipped(t, "windows/solver.exe"), ""},
		"a cut DLL":            {shipped(t, "windows/kernels.dll")[:1500], "error: cut off"},
		"a CUDA object":        {coffOf(object, 8, cuda), "ptx compute_90"},
		"a big object":         {coffOf(big, 48, cuda), "ptx compute_90"},
		"an object for /GL":    {patched(big, 12, 0), "unread: /GL"},
		"a CUDA DLL":           {dllOf(made.Item{Name: ".nv_fatb", Data: pack(fatbin, 0, 0)}), "ptx compute_90"},
		"a device-linked DLL":  {dllOf(made.Item{Name: ".nv_fatb", Data: fatbin}, made.Item{Name: "__nv_rel", Data: fatbin}, wrapper), "linked ptx compute_90"},
		"a DLL with wrappers":  {dllOf(wrapper), "unread: in another file"},
		"text that starts MZ":  {bytes.Repeat(pack("MZ"), 100), "error: not an object"},
		"GCC's program":        {made.ELF(nil, gccProgram(t)...), "ptx compute_80, code gfx90a:sramecc-:xnack+"},
		"GCC's text, no table": {made.ELF(nil, gccProgram(t)[:2]...), ""},
		"GCC without offload":  {made.ELF(nil, gccProgram(t)[2], made.Text(".dynstr", "GOMP_target_ext\x00")), ""},
		"GCC's unknown images": {made.ELF(nil, gccProgram(t)[2], made.Text(".dynstr", "GOMP_target_ext\x00GOMP_offload_register_ver\x00")), "unread: finds no image"},
		"a kpack":              {pack(kpackMagic, uint32(1), 24, "contents", index), "code gfx90a:xnack+, code gfx942; code gfx942"},
		"a cut kpack":          {pack(kpackMagic, uint32(1), 24, "contents", index[:20]), "error: damaged"},
		"a kpack's huge count": {pack(kpackMagic, uint32(1), 16, "\xdf\x7f\xff\xff\xff"), "error: damaged"},
		"a later kpack":        {pack(kpackMagic, uint32(2), 16), "error: version 2"},
	}
}

func TestNewerForms(t *testing.T) {
	for name, f := range newerForms(t) {
		if got := describe(parse(f.data)); !matches(got, f.want) {
			t.Errorf("%s: got %s\nwant %s", name, got, f.want)
		}
	}
}

func TestCompressedImagesShareTheirBytes(t *testing.T) {
	code := fixture(t, "gfx90a.hsaco")
	plain := bundleOf("hipv4-amdgcn-amd-amdhsa--gfx90a", code)
	for _, data := range [][]byte{compressed(1, 0, len(plain), deflate(plain)), compressed(3, 1, len(plain), made.Zstd(plain)), fixture(t, "v2.hipfb")} {
		if f, err := parse(data); err != nil || f.Images[0].Stored != uint64(len(data)) {
			t.Errorf("got %v, %v; want %d stored bytes", f.Images, err, len(data))
		}
	}
}

func TestNeeds(t *testing.T) {
	for name, want := range map[string]*Needs{
		"app/bin/solver":      {Libraries: []string{"libsolver.so"}, Machine: elf.EM_X86_64, IsProgram: true, RunPath: "$ORIGIN/../lib", HasRunPath: true},
		"windows/solver.exe":  {Libraries: []string{"kernels.dll"}, Windows: true},
		"windows/kernels.obj": nil,
	} {
		data := shipped(t, name)
		if got, err := ReadNeeds(bytes.NewReader(data), int64(len(data))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s needs %+v, %v", name, got, err)
		}
	}
}

func FuzzNewerForms(f *testing.F) {
	for _, file := range newerForms(f) {
		f.Add(file.data)
	}
	f.Add(shipped(f, "app/bin/solver"))
	f.Add(made.ELF(nil, made.Item{Name: kpackMarker, Data: messagePack(map[string]any{"kernel_name": "a", "kpack_search_paths": []any{"b"}})}))
	f.Fuzz(func(t *testing.T, data []byte) {
		ReadNeeds(bytes.NewReader(data), int64(len(data)))
		if found, err := parse(data); err == ErrUnknownFormat && KindOf(data) == Host && len(data) <= magicSize {
			t.Errorf("a file that looks built has no known format, and holds %v", found.Images)
		}
	})
}

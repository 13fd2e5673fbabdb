package binary

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// These tests make the forms that the installed compilers do not write, and damaged ones.

// pack joins strings, bytes and little-endian numbers. An int takes 8 bytes.
func pack(parts ...any) (data []byte) {
	for _, part := range parts {
		switch p := part.(type) {
		case string:
			data = append(data, p...)
		case int:
			data = binary.LittleEndian.AppendUint64(data, uint64(p))
		default:
			data, _ = binary.Append(data, binary.LittleEndian, p)
		}
	}
	return data
}

func bundleOf(id string, image []byte) []byte {
	return pack(bundleMagic, 1, 56+len(id), len(image), len(id), id, image)
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	w.Write(data)
	w.Close()
	return out.Bytes()
}

// zstdOf returns a frame that states no size: some data as it is, then blocks of 128 KiB of zeros.
func zstdOf(data []byte, zeroBlocks int) []byte {
	block := func(size, kind, last int) []byte { return pack(size<<3 | kind<<1 | last)[:3] }
	return pack(zstdMagic, "\x00\x50", block(len(data), 0, 0), data, bytes.Repeat(pack(block(128<<10, 1, 0), "\x00"), zeroBlocks), block(0, 0, 1))
}

func compressed(version, method uint16, size int, data []byte) []byte {
	if version == 1 {
		return pack(compressedMagic, version, method, uint32(size), 0, data)
	}
	return pack(compressedMagic, version, method, 32+len(data), size, 0, data)
}

// deepBitcode returns a compressed bundle in which bitcode stands some way after machine code.
func deepBitcode(code []byte, gap int) []byte {
	const first, second = "hip-amdgcn-amd-amdhsa--gfx90a", "hip-amdgcn-amd-amdhsa--gfx942"
	start := 32 + 2*(24+len(first))
	plain := pack(bundleMagic, 2, start, len(code), len(first), first, start+len(code)+gap, 4, len(second), second, code, make([]byte, gap), bitcodeMagics[0])
	return compressed(3, 0, len(plain), deflate(plain))
}

// offloadBody is what follows the long header of an offload binary with one entry.
func offloadBody(arch string, image []byte) []byte {
	const strings, text = 80, 104
	return pack(uint16(0), uint16(1), uint32(0), strings, 1, text+6+len(arch), len(image), text, text+5, len(arch), "arch\x00", arch, "\x00", image)
}

func offloadOf(body []byte, inflatedSize int) []byte {
	return pack(offloadMagic, uint32(3), 40+len(body), 40, 1, inflatedSize, body)
}

func fatbinOf(entries []byte) []byte {
	return pack(fatbinMagic, uint16(1), uint16(16), len(entries), entries)
}

func fatbinEntryOf(kind uint16, capability uint32, stored, flags, inflated int) []byte {
	return pack(kind, uint16(0x101), uint32(64), stored, 0, uint32(0), capability, 0, flags, 0, inflated)
}

func memberHeader(name string, size int) string {
	return fmt.Sprintf("%-48s%-10d`\n", name, size)
}

func member(name string, data []byte) []byte {
	return pack(memberHeader(name, len(data)), data, strings.Repeat("\n", len(data)%2))
}

// patched returns a copy with a number written at an offset.
func patched(data []byte, at int, value any) []byte {
	data = slices.Clone(data)
	copy(data[at:], pack(value))
	return data
}

type madeFile struct {
	data []byte
	want string
}

func rareForms(t testing.TB) map[string]madeFile {
	code, object := fixture(t, "gfx90a.hsaco"), fixture(t, "hip.o")
	plain, body := bundleOf("hipv4-amdgcn-amd-amdhsa--gfx90a", code), offloadBody("gfx90a", code)
	v1 := pack(compressed(1, 0, len(plain), deflate(plain)), compressed(1, 1, len(plain), zstdOf(plain, 0)))
	return map[string]madeFile{
		"bundles of version 1":      {pack(v1, "\x00\x00", plain), "code gfx90a; code gfx90a; code gfx90a"},
		"an ID with one dash":       {bundleOf("hip-amdgcn-amd-amdhsa-gfx90a:xnack-", code), "code gfx90a:xnack-"},
		"SPIR-V":                    {bundleOf("hipv4-spirv64-amd-amdhsa--amdgcnspirv", pack(spirvMagic, 0)), "spirv amdgcnspirv"},
		"a processor to come":       {bundleOf("hipv4-amdgcn-amd-amdhsa--gfx1999", code), "code gfx1999"},
		"an unknown image":          {bundleOf("hipv4-amdgcn-amd-amdhsa--gfx90a", pack(1)), "unread: no kind of image"},
		"bitcode deep in a bundle":  {deepBitcode(code, 1<<20), "code gfx90a, bitcode gfx942"},
		"bitcode out of reach":      {deepBitcode(code, maxInflated), "code gfx90aunread: its image for gfx942"},
		"offload version 3":         {offloadOf(body, 0), "code gfx90a"},
		"offload with zstd":         {offloadOf(zstdOf(body, 0), 40+len(body)), "code gfx90a"},
		"offload with zlib":         {offloadOf(deflate(body), 40+len(body)), "code gfx90a"},
		"offload of a fat binary":   {offloadOf(offloadBody("sm_90", fixture(t, "cuda-13.fatbin")), 0), holds["cuda-13.fatbin"]},
		"a capability to come":      {fatbinOf(fatbinEntryOf(1, 990, 0, fatbinFamily, 0)), "ptx compute_990f"},
		"PTX with no kernel":        {fatbinOf(pack(fatbinEntryOf(1, 90, 8, 0, 0), ".target\n")), "idle ptx compute_90"},
		"PTX with a kernel":         {fatbinOf(pack(fatbinEntryOf(1, 80, 8, 0, 0), ".target\n", fatbinEntryOf(1, 90, 8, 0, 0), ".entry k")), "ptx compute_80, ptx compute_90"},
		"an unknown kind of entry":  {fatbinOf(fatbinEntryOf(77, 90, 0, 0, 0)), "unread: kind 77"},
		"a long name of GNU":        {pack(archiveMagic, member("//", pack("long-name.o/\n")), member("/0", pack("BC\xc0\xde"))), "unread: long-name.o: it is LLVM bitcode"},
		"a long name of BSD":        {pack(archiveMagic, member("#1/4", pack("k.o\x00", object))), holds["hip.o"]},
		"an archive in an archive":  {pack(archiveMagic, member("a.a/", pack(archiveMagic))), "unread: within an archive"},
		"a macOS file":              {pack("\xcf\xfa\xed\xfe", 0), "unread: macOS"},
		"32-bit ELF":                {patched(object, 4, uint8(1)), "unread: 32-bit"},
		"ELF without sections":      {patched(patched(object, 40, 0), 60, uint32(0)), "unread: stripped"},
		"PTX as Windows saves text": {pack("\ufeff.version 8.0\r\n\r\n.target sm_80\r\n"), "ptx compute_80"},
	}
}

func lies(t testing.TB) map[string]madeFile {
	const huge = 1 << 62
	code := fixture(t, "gfx90a.hsaco")
	plain, body := bundleOf("hipv4-amdgcn-amd-amdhsa--gfx90a", code), offloadBody("gfx90a", code)
	const farEntries = 64 << 20
	// Every entry names the same thousand strings.
	entry := pack(0, 40, 1000, 0, 0)
	circular := pack(offloadMagic, uint32(2), 32+40*1000, 32, 1000, bytes.Repeat(entry, 1000))
	return map[string]madeFile{
		"nothing":                    {nil, "error: not an object"},
		"text":                       {pack("int main() {}\n"), "error: not an object"},
		"a bundle's count":           {patched(plain, 24, huge), "error: cannot have 4611686018427387904 entries"},
		"an image's offset":          {patched(plain, 32, -8), "error: damaged"},
		"an image's size":            {patched(plain, 40, huge), "error: damaged"},
		"an ID's length":             {patched(plain, 48, huge), "error: an ID cannot have"},
		"rubbish after a bundle":     {pack(plain, strings.Repeat("x", 40)), "error: a bundle should start here"},
		"a later version":            {compressed(9, 0, 0, pack(0)), "error: version 9"},
		"a total size of 0":          {patched(compressed(3, 0, len(plain), deflate(plain)), 8, 0), "error: "},
		"zlib that inflates on":      {compressed(3, 0, len(plain), deflate(pack(plain, make([]byte, 1<<20)))), "error: more than"},
		"zlib that cannot":           {compressed(3, 0, 1<<35, deflate(plain)), "error: cannot inflate"},
		"zstd that inflates on":      {compressed(3, 1, len(plain), zstdOf(plain, 10_000)), "error: more than"},
		"zstd that cannot":           {compressed(3, 1, 1<<35, zstdOf(plain, 0)), "error: cannot inflate"},
		"records far into a stream":  {patched(offloadOf(zstdOf(nil, 1024), 40+128<<20), 16, farEntries), "error: past the first 8 MiB"},
		"an offload binary's size":   {patched(offloadOf(body, 0), 8, 0), "error: cannot have 0 bytes"},
		"an offload binary's count":  {patched(offloadOf(body, 0), 24, huge), "error: entries"},
		"a count of strings":         {patched(offloadOf(body, 0), 56, huge), "error: strings"},
		"records that share records": {circular, "error: offdrv's limit"},
		"a fat binary's size":        {patched(fatbinOf(nil), 8, huge), "error: damaged"},
		"an entry with no header":    {patched(fatbinOf(fatbinEntryOf(2, 90, 0, 0, 0)), 20, uint32(0)), "error: cannot have 0 bytes"},
		"an entry's size":            {fatbinOf(fatbinEntryOf(2, 90, -64, 0, 0)), "error: damaged"},
		"an entry's inflated size":   {fatbinOf(fatbinEntryOf(2, 90, 0, fatbinZstd, huge)), "error: cannot inflate"},
		"a member's size":            {pack(archiveMagic, memberHeader("a.o/", 9_999_999_999)), "error: damaged"},
		"a count of sections":        {patched(fixture(t, "hip.o"), 60, uint16(60_000)), "error: damaged"},
	}
}

func TestMadeFiles(t *testing.T) {
	for _, files := range []map[string]madeFile{rareForms(t), lies(t)} {
		for name, f := range files {
			if got := describe(parse(f.data)); !matches(got, f.want) {
				t.Errorf("%s: got %s\nwant %s", name, got, f.want)
			}
		}
	}
}

func TestLimitOnImages(t *testing.T) {
	entry := fatbinEntryOf(1, 90, 0, 0, 0)
	if _, err := parse(fatbinOf(bytes.Repeat(entry, maxImages+1))); err == nil || !strings.Contains(err.Error(), "500000 images") {
		t.Errorf("got %v", err)
	}
}

// A file that is cut off must not pass for one with fewer images.
func TestCutFiles(t *testing.T) {
	for name := range holds {
		data := fixture(t, name)
		whole := describe(parse(data))
		for size := 1; size < len(data); size += 37 {
			// Between two members, an archive is whole.
			if name == "libmixed.a" && bytes.HasPrefix(data[min(size+58, len(data)):], []byte("`\n")) {
				continue
			}
			if f, err := parse(data[:size]); err == nil && len(f.Unread) == 0 && describe(f, nil) != whole {
				t.Errorf("the first %d bytes of %s hold %q", size, name, describe(f, nil))
			}
		}
	}
}

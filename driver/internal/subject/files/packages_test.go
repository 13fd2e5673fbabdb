package files

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/offdrv/offdrv/driver/internal/subject/internal/made"
	"github.com/offdrv/offdrv/driver/internal/subject/tape"
)

func packageOf(data []byte) *Set { return setOf([]made.Item{item("pkg", data)}, "pkg") }

// packages are of every format, by what they hold. None has a name that tells its format.
func packages(t testing.TB) map[string][]byte {
	const kernels = "lib/libkernels.so: gfx90a gfx942"
	members := func(name string) []made.Item {
		return []made.Item{item(name, fixture(t, built+"libcuda.so")), made.Text("README", "text")}
	}
	wheel := fixture(t, shipped+"dist/kernels-1.0-cp312-linux_x86_64.whl")
	inWheel := func(prefix string) string {
		return prefix + "kernels/libattention.so: sm_75 sm_80 sm_90 compute_90 from kernels 1.0 (pip)\n" + prefix + "kernels/libquant.so: sm_80 sm_90 from kernels 1.0 (pip)\n3 plain"
	}
	return map[string][]byte{
		inWheel(""): wheel,
		kernels + " from solver 2.1 (conda)\n4 plain":              fixture(t, shipped+"dist/solver-2.1-0.conda"),
		kernels + " from solver 2.1 (conda)\n3 plain":              fixture(t, shipped+"dist/solver-2.1-0.tar.bz2"),
		"opt/app/" + kernels + " from solver 2.1-1 (deb)\n3 plain": fixture(t, shipped+"dist/solver_2.1-1_amd64.deb"),
		"app/" + kernels + "\n2 plain":                             fixture(t, shipped+"dist/solver-2.1.tar.gz"),
		"tar.so: sm_86\n1 plain":                                   made.Tar(members("./tar.so")...),
		"zstd.so: sm_86\n1 plain":                                  made.Zstd(made.Tar(members("../../zstd.so")...)),
		"stored.so: sm_86\n1 plain":                                made.Zip(zip.Store, members("/stored.so")...),
		"deflated.so: sm_86\n1 plain":                              made.Zip(zip.Deflate, members("deflated.so")...),
		"zipapp.so: sm_86\n1 plain":                                append([]byte("#!/usr/bin/env python3\n"), made.Zip(zip.Deflate, members("zipapp.so")...)...),
		inWheel("a.tgz/b.whl/"):                                    made.Zip(zip.Deflate, item("a.tgz", made.Gzip(made.Tar(item("b.whl", wheel))))),
	}
}

func TestPackagesOnDiskAndInAPipe(t *testing.T) {
	for want, data := range packages(t) {
		require(t, packageOf(data), want)
		require(t, pipeOf(data), want)
	}
}

// A package that is cut must not pass for one with fewer files.
func TestCutPackages(t *testing.T) {
	for whole, data := range packages(t) {
		for size := len(data) - 1; size > 0; size -= 1 + len(data)/60 {
			for _, s := range []*Set{packageOf(data[:size]), pipeOf(data[:size])} {
				if got := describe(s); got != whole && !strings.Contains(got, "error: ") {
					t.Errorf("the first %d of %d bytes hold\n%s\nof\n%s", size, len(data), got, whole)
				}
			}
		}
	}
}

func TestDamageNamesTheMember(t *testing.T) {
	library := fixture(t, built+"libcuda.so")
	members := []made.Item{item("a.so", library), item("b.so", library), made.Text("c.txt", "some text")}
	const cut = "b.so: error: the package is cut off here"
	for _, data := range [][]byte{made.Tar(members...), made.Zip(zip.Deflate, members...), made.Zip(zip.Store, members...)} {
		require(t, packageOf(data[:len(data)*3/4]), "a.so: sm_86", cut, "0 plain")
	}
	one := made.Tar(members[0])
	require(t, packageOf(one[:len(one)-1024]), "pkg: error: the package is cut off after its member 'a.so'", "a.so: sm_86", "0 plain")
	changed := bytes.Replace(made.Zip(zip.Store, members...), []byte("some"), []byte("same"), 1)
	require(t, packageOf(changed), "a.so: sm_86", "b.so: sm_86", "c.txt: error: the package is damaged here: zip: checksum error", "0 plain")
	require(t, setOf([]made.Item{made.Text("dist/a.whl", "")}, "dist"), "a.whl: error: it is named as a package, and is in no format that offdrv reads", "0 plain")
}

func TestZipAfterALongPrefix(t *testing.T) {
	script := []byte("#!/bin/sh\n" + strings.Repeat("# comment\n", 20000))
	jar := item("a.jar", append(script, made.Zip(zip.Deflate, item("k.so", fixture(t, built+"libcuda.so")))...))
	settings := made.Text("b.par", "steps = 3")
	require(t, packageOf(made.Gzip(made.Tar(jar, settings))), "a.jar/k.so: sm_86", "1 plain")
	require(t, setOf([]made.Item{item("d/a.jar", jar.Data), item("d/b.par", settings.Data)}, "d"), "a.jar/k.so: sm_86", "1 plain")
}

func TestContentWinsOverTheName(t *testing.T) {
	require(t, setOf([]made.Item{
		item("dist/a.whl", fixture(t, built+"libcuda.so")), item("dist/b.tar.gz", made.Gzip(made.Tar())), made.Text("dist/c", "\xed\xab\xee\xdb"),
	}, "dist"), "a.whl: sm_86", "c: error: it is an RPM package, which offdrv does not read; unpack it, and ask about the folder", "1 plain")
}

func TestASetIsReadOnceAndShowsProgress(t *testing.T) {
	s := pipeOf(made.Zstd(made.Tar(item("a.so", fixture(t, built+"libcuda.so")), item("b", make([]byte, 9<<20)))))
	var last string
	s.Progress = func(done string) { last = done }
	for range 2 {
		require(t, s, "a.so: sm_86", "1 plain")
	}
	if len(s.List().Files) != 1 || !strings.HasPrefix(last, "read 2 files, and inflated 8.") {
		t.Errorf("the list has %d files, and the last progress was %q", len(s.List().Files), last)
	}
}

func TestLimits(t *testing.T) {
	deep := made.Tar(made.Text("a", "text"))
	for range 20 {
		deep = made.Tar(item("a", deep))
	}
	var huge bytes.Buffer
	tar.NewWriter(&huge).WriteHeader(&tar.Header{Name: "zeros", Size: 5 << 30})
	digest := strings.Repeat("0f", 32)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{deep, "more than 16 packages"},
		{made.ZipStating(5<<30, made.Text("zeros", "")), "inflates to more than 4 GiB"},
		{made.Gzip(huge.Bytes()), "inflates to more than 4 GiB"},
		{made.Tar(item("blobs/sha256/"+digest, deep)), "docker export"},
		{made.Gzip(made.Tar(item(path.Join(digest, "layer.tar"), deep))), "docker export"},
		{made.Tar(item("a.so", fixture(t, built+"libcuda.so")), made.Text("manifest.json", `[{"Config": "a", "Layers": []}]`)), "docker export"},
	} {
		if got := describe(packageOf(c.data)); !strings.Contains(got, c.want) || strings.Contains(got, "sm_86") {
			t.Errorf("got %s\nwant %s", got, c.want)
		}
	}
}

func TestLimitOnMembers(t *testing.T) {
	var folder bytes.Buffer
	tar.NewWriter(&folder).WriteHeader(&tar.Header{Name: "a/", Typeflag: tar.TypeDir})
	thousand := made.Zstd(bytes.Repeat(folder.Bytes(), 1000))
	require(t, packageOf(bytes.Repeat(thousand, 1001)), "pkg: error: it has more than 1,000,000 members, which is offdrv's limit", "0 plain")
}

// Nothing marks GCC's images, so a large program of GCC is inflated a second time.
func TestMembersThatNeedASecondPass(t *testing.T) {
	far := item(".text", make([]byte, tape.Window+2<<20))
	program := made.ELF(nil, item(".init", far.Data[:2<<20]), made.Text(".rodata", "// BEGIN PREAMBLE\n.version 7.0\n.target sm_80\n\x00"), far, made.Text(".gnu.offload_funcs", "table"))
	data := made.Zstd(made.Tar(item("a", program), made.Text("b", "text"), item("c", program)))
	for _, pkg := range [][]byte{data, made.Zip(zip.Store, item("pkg-a.tar.zst", data))} {
		require(t, packageOf(pkg), "a: compute_80", "c: compute_80", "1 plain")
	}
	if got := describe(pipeOf(data)); !strings.Contains(got, "a: error: it must be read twice") {
		t.Errorf("a pipe holds %s", got)
	}
}

func TestTheAnswerIsTheSameOnEveryRun(t *testing.T) {
	var members []made.Item
	for i := range 200 {
		members = append(members, item(fmt.Sprintf("%d.so", i), fixture(t, built+[]string{"libcuda.so", "libhip.so", "host.o"}[i%3])))
	}
	tree := append(slices.Clone(members), item("a.whl", made.Zip(zip.Store, members...)))
	want := describe(setOf(tree, "."))
	for range 5 {
		require(t, setOf(tree, "."), want)
	}
}

func FuzzPackage(f *testing.F) {
	for _, data := range packages(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, second := describe(packageOf(data)), describe(packageOf(data)); first != second {
			t.Errorf("got\n%s\nand then\n%s", first, second)
		}
		describe(pipeOf(data))
	})
}

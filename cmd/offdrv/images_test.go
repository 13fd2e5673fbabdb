package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// A census counts images by kind and target: "code gfx90a".
type census map[string]int

type imageRow struct {
	Kind, Target string
	Count, Idle  int
}

type imageRows struct{ Images, Consumed []imageRow }

// imagesIn returns what "offdrv images" lists for a file.
func imagesIn(file string) (imageRows, error) {
	output, err := exec.Command("offdrv", "images", "--format=json", file).Output()
	if err != nil {
		return imageRows{}, fmt.Errorf("%w: %s", err, output)
	}
	var document struct {
		Files [1]imageRows
	}
	err = json.Unmarshal(output, &document)
	return document.Files[0], err
}

// promised runs a compiler, and requires the file that it makes to hold just the
// images of its plan: "promised k.o clang++ -c k.hip".
func promised(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 3 {
		ts.Fatalf("usage: promised FILE COMPILER ARGS")
	}
	ts.Check(ts.Exec(args[1], "--version"))
	version := regexp.MustCompile(`(clang) version (\d+)|(nvcc)(?s:.*)release (\d+\.\d+)`).FindStringSubmatch(ts.ReadFile("stdout"))
	emulate := "--emulate=" + version[1] + version[3] + "-" + version[2] + version[4]
	ts.Check(ts.Exec("offdrv", append([]string{"plan", "--format=json", emulate}, args[1:]...)...))
	plan := ts.ReadFile("stdout")
	ts.Check(ts.Exec(args[1], args[2:]...))
	requireImages(ts, plan, args[0])
}

// sameImages requires a file to hold just the images of a JSON plan, and the
// vendor's tool to agree: "sameimages plan.json k.o".
func sameImages(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: sameimages PLAN FILE")
	}
	requireImages(ts, ts.ReadFile(args[0]), args[1])
	vendor(ts, false, args[1:])
}

func requireImages(ts *testscript.TestScript, planJSON, file string) {
	var plan struct{ Images []imageRow }
	ts.Check(json.Unmarshal([]byte(planJSON), &plan))
	rows, err := imagesIn(ts.MkAbs(file))
	ts.Check(err)
	want, got := census{}, census{}
	for _, image := range plan.Images {
		want[image.Kind+" "+image.Target]++
	}
	for _, row := range rows.Images {
		if row.Count > row.Idle {
			got[row.Kind+" "+row.Target] = row.Count - row.Idle
		}
	}
	for _, row := range rows.Consumed {
		if row.Kind == "ptx" { // the driver can link it at load time
			got[row.Kind+" "+row.Target] = 1
		}
	}
	if len(want) == 0 || !maps.Equal(got, want) {
		ts.Fatalf("the plan promises %v, and %s holds %v", want, file, got)
	}
}

// vendor requires "offdrv images" to agree with the vendor's tool: "vendor k.o".
func vendor(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: vendor FILE")
	}
	ts.Check(agreeWithVendor(ts.MkAbs(args[0])))
}

// pruned requires --without to foretell what nvprune did: "pruned k.o pruned.o sm_75,sm_90".
func pruned(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: pruned FILE PRUNED TARGETS")
	}
	var answers [2]struct{ Without struct{ Saved, Stored int } }
	for i := range answers {
		ts.Check(ts.Exec("offdrv", "images", "--format=json", "--without="+args[2], args[i]))
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &answers[i]))
	}
	before, after := answers[0].Without, answers[1].Without
	shrank := len(ts.ReadFile(args[0])) - len(ts.ReadFile(args[1]))
	const padding = 64 // between the sections that nvprune writes anew
	if before.Saved == 0 || after.Saved != 0 || after.Stored != before.Stored-before.Saved || max(shrank-before.Saved, before.Saved-shrank) > padding {
		ts.Fatalf("offdrv foretold %+v; nvprune left %+v, and the file shrank by %d", before, after, shrank)
	}
}

// vendorsTool returns the command that lists a file's images. Only cuobjdump reads fat binaries.
func vendorsTool(file string) ([]string, error) {
	sections, err := exec.Command(llvm("llvm-objdump")[0], "--section-headers", file).Output()
	if regexp.MustCompile(`nv_(rel)?fatbin`).Match(sections) {
		return []string{"cuobjdump", "-lelf", "-lptx", file}, err
	}
	return []string{llvm("llvm-objdump")[0], "--offloading", file}, err
}

var (
	// A line of cuobjdump, a bundle's image in llvm-objdump, and an offload binary there.
	listedImage = regexp.MustCompile(`(?m)^(ELF|PTX) file.*\.sm_(\w+)\.\w+$|^Extracting.*-(?:amdhsa|cuda)--?(.+)$|^arch +(\S+)$`)
	// cuobjdump leaves the f of a family out.
	familySuffix = regexp.MustCompile(`(_\d+)f$`)
)

// agreeWithVendor compares the count of each target. llvm-objdump gives no kinds.
func agreeWithVendor(file string) error {
	tool, err := vendorsTool(file)
	if err != nil {
		return err
	}
	output, err := exec.Command(tool[0], tool[1:]...).Output()
	if err != nil {
		return fmt.Errorf("%s: %w", tool[0], err)
	}
	want, got := census{}, census{}
	for _, m := range listedImage.FindAllStringSubmatch(string(output), -1) {
		want[familySuffix.ReplaceAllString(map[string]string{"ELF": "sm_", "PTX": "compute_"}[m[1]]+m[2]+m[3]+m[4], "$1")]++
	}
	rows, err := imagesIn(file)
	for _, row := range rows.Images {
		if row.Kind != "lto" { // which cuobjdump does not list
			got[familySuffix.ReplaceAllString(row.Target, "$1")] += row.Count
		}
	}
	if err == nil && (len(want) == 0 || !maps.Equal(got, want)) {
		err = fmt.Errorf("%s lists %v, and offdrv %v", tool[0], want, got)
	}
	return err
}

// vendorsLibraries returns links to the files in OFFDRV_TEST_LIBRARIES. They are
// in folders of their own, since llvm-objdump writes each image beside its file.
func vendorsLibraries(t testing.TB) (links []string) {
	for name := range strings.FieldsSeq(os.Getenv("OFFDRV_TEST_LIBRARIES")) {
		link := filepath.Join(t.TempDir(), filepath.Base(name))
		if err := os.Symlink(name, link); err != nil {
			t.Fatal(err)
		}
		links = append(links, link)
	}
	if links == nil {
		t.Skip("set OFFDRV_TEST_LIBRARIES to the absolute paths of some ROCm or CUDA libraries")
	}
	return links
}

func TestImagesOfVendorsLibraries(t *testing.T) {
	for _, file := range vendorsLibraries(t) {
		if err := agreeWithVendor(file); err != nil {
			t.Errorf("%s: %v", filepath.Base(file), err)
		}
	}
}

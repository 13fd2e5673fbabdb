// Package owner says which package a file belongs to, from the records of conda,
// pip and dpkg. A record that cannot be read names no owner, and is no error:
// no verdict depends on it.
package owner

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/driver/internal/subject/pack"
)

const (
	maxRecord = 64 << 20
	maxPaths  = 1_000_000
)

// Records holds the owners of paths, which have forward slashes. Several goroutines may add to it.
type Records struct {
	lock     sync.Mutex
	files    map[string]string   // the owner of each path
	packages map[string][]string // the names that each package gives itself
}

// Add reads a member of a package, if it is a record.
func (r *Records) Add(f *pack.File) {
	content := input.Decode(io.LimitReader(f, maxRecord))
	inner := strings.TrimPrefix(f.Path[len(f.Package):], "/")
	switch folder, base := path.Split(inner); {
	case inner == "info/index.json":
		r.addPackage(f.Package, readConda(content).owner())
	case inner == path.Base(pack.DebControl) && strings.HasSuffix(f.Path, pack.DebControl):
		r.addPackage(strings.TrimSuffix(strings.TrimSuffix(f.Path, pack.DebControl), "/"), debOwner(content))
	case isRecord(f.Path):
		r.addRecord(f.Path, content)
		fallthrough
	case base == "METADATA" || base == "WHEEL":
		if strings.HasSuffix(folder, distInfo+"/") && strings.Count(folder, "/") == 1 {
			r.addPackage(f.Package, pipOwner(folder))
		}
	}
}

// MayBeRecord is a quick test of whether [Records.Add] would use a member.
func MayBeRecord(name string) bool {
	return strings.Contains(name, distInfo+"/") || strings.HasSuffix(name, ".json") || strings.HasSuffix(name, pack.DebControl)
}

// Of returns the owner of a file in a package, or "".
func (r *Records) Of(name, pkg string) string {
	// A package that names itself owns all that it holds. Several names mean an environment that was packed.
	if names := r.packages[pkg]; len(names) == 1 {
		return names[0]
	}
	return r.files[name]
}

const (
	distInfo  = ".dist-info"
	condaMeta = "conda-meta"
	byConda   = " (conda)"
)

func isRecord(name string) bool {
	folder := path.Base(path.Dir(name))
	return folder == condaMeta && path.Ext(name) == ".json" || strings.HasSuffix(folder, distInfo) && path.Base(name) == "RECORD"
}

func (r *Records) addPackage(pkg, owner string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.packages == nil {
		r.packages = map[string][]string{}
	}
	if names := r.packages[pkg]; owner != "" && len(names) < 2 && !slices.Contains(names, owner) {
		r.packages[pkg] = append(names, owner)
	}
}

// addRecord reads the list of an installed package. Its paths start at the folder above its own.
func (r *Records) addRecord(name string, content io.Reader) {
	var owner string
	var paths []string
	if path.Ext(name) == ".json" {
		record := readConda(content)
		owner, paths = record.owner(), record.Files
	} else {
		owner, paths = pipOwner(path.Dir(name)), pipPaths(content)
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.files == nil {
		r.files = map[string]string{}
	}
	for _, file := range paths {
		if isText(file) || len(r.files) >= maxPaths {
			continue
		}
		if file = path.Join(name, "../..", file); isBetter(owner, r.files[file]) {
			r.files[file] = owner
		}
	}
}

// isText leaves out most files of an environment, to save memory.
func isText(name string) bool {
	return slices.Contains([]string{".py", ".pyc", ".pyi", ".h", ".hpp", ".cuh", ".txt", ".json", ".html"}, path.Ext(name))
}

// isBetter chooses between two owners, whichever record was read first. conda also installs pip's records.
func isBetter(owner, other string) bool {
	if isConda := strings.HasSuffix(owner, byConda); isConda != strings.HasSuffix(other, byConda) {
		return isConda
	}
	return owner > other
}

type condaRecord struct {
	Name, Version string
	Files         []string
}

func readConda(content io.Reader) (record condaRecord) {
	json.NewDecoder(content).Decode(&record)
	return record
}

func (c condaRecord) owner() string { return describe(c.Name, c.Version, byConda) }

func describe(name, version, installer string) string {
	if name == "" {
		return ""
	}
	return strings.TrimSpace(name+" "+version) + installer
}

// pipOwner reads a folder's name, as in "nvidia_nccl_cu12-2.21.5.dist-info". pip takes '_' and '-' as the same.
func pipOwner(folder string) string {
	name, version, _ := strings.Cut(strings.TrimSuffix(path.Base(folder), distInfo), "-")
	return describe(name, version, " (pip)")
}

func pipPaths(content io.Reader) (paths []string) {
	rows := csv.NewReader(content)
	rows.FieldsPerRecord, rows.LazyQuotes, rows.ReuseRecord = -1, true, true
	for row, err := rows.Read(); err == nil; row, err = rows.Read() {
		paths = append(paths, row[0])
	}
	return paths
}

func debOwner(content io.Reader) string {
	fields := map[string]string{}
	for lines := bufio.NewScanner(content); lines.Scan(); {
		if key, value, _ := strings.Cut(lines.Text(), ":"); key == "Package" || key == "Version" {
			fields[key] = strings.TrimSpace(value)
		}
	}
	return describe(fields["Package"], fields["Version"], " (deb)")
}

// Package meson reads what Meson leaves in a build folder.
package meson

import (
	"encoding/json"
	"io/fs"
	"slices"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/cmdline"
)

// readInfo reads a file of meson-info. What is missing or damaged is left empty.
func readInfo[T any](dir fs.FS, name string) (value T) {
	text, err := input.ReadText(dir, "meson-info/"+name)
	if err != nil || json.Unmarshal([]byte(text), &value) != nil {
		return *new(T)
	}
	return value
}

// Root returns the path that the build folder had when Meson wrote it, or "".
func Root(dir fs.FS) string {
	return readInfo[struct{ Directories struct{ Build string } }](dir, "meson-info.json").Directories.Build
}

type compiler struct {
	ID      string
	Version string
	Exelist []string
}

// ReadRecord reads the compilers of intro-compilers.json, which Meson writes from version 1.2.
func ReadRecord(dir fs.FS) build.Record {
	machines := readInfo[struct{ Build, Host map[string]compiler }](dir, "intro-compilers.json")
	if len(machines.Host) == 0 {
		return nil
	}
	record := build.Record{}
	for _, languages := range []map[string]compiler{machines.Build, machines.Host} {
		for _, c := range languages {
			i := slices.IndexFunc(c.Exelist, func(word string) bool { return !cmdline.IsLauncher(word) })
			if release := build.ReleaseName(c.ID, c.Version); i >= 0 && release != "" {
				record.Add(c.Exelist[i], build.Compiler{Release: release})
			}
		}
	}
	return record
}

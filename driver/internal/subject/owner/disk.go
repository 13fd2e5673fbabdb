package owner

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/cores"
	"github.com/offdrv/offdrv/driver/internal/subject/input"
)

// OnDisk returns the owners of files, by their clean paths. It looks for records
// in every folder above them, so a part of an environment is enough.
func OnDisk(files fs.FS, names []string, pool cores.Pool) map[string]string {
	var records []string
	seen := map[string]bool{}
	for _, name := range names {
		for folder := path.Dir(name); !seen[folder]; folder = path.Dir(folder) {
			seen[folder] = true
			records = append(records, recordsIn(files, folder)...)
		}
	}
	var all Records
	pool.Each(len(records), func(i int) {
		f, err := input.OpenRegular(files, records[i])
		if err != nil {
			return
		}
		defer f.Close()
		text := make([]byte, min(f.Size(), maxRecord))
		if _, err := io.ReadFull(f, text); err == nil && mayMention(text, names) {
			all.addRecord(records[i], input.Decode(bytes.NewReader(text)))
		}
	})
	return all.files
}

func recordsIn(files fs.FS, folder string) (records []string) {
	entries, _ := fs.ReadDir(files, folder)
	for _, e := range entries {
		switch name := path.Join(folder, e.Name()); {
		case strings.HasSuffix(name, distInfo):
			records = append(records, name+"/RECORD")
		case e.Name() == condaMeta:
			inner, _ := fs.ReadDir(files, name)
			for _, e := range inner {
				records = append(records, path.Join(name, e.Name()))
			}
		}
	}
	return slices.DeleteFunc(records, func(name string) bool { return !isRecord(name) })
}

// mayMention spares most records their parsing, which takes a hundred times as long as a search.
func mayMention(record []byte, names []string) bool {
	const maxSearches = 50
	return len(names) > maxSearches || slices.ContainsFunc(names, func(name string) bool { return bytes.Contains(record, []byte(path.Base(name))) })
}

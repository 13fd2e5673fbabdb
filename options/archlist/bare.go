package archlist

import (
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/spell"
)

var bare = grammar{read: readBare, write: writeBare}

// Items splits a list at any of the separators and brackets that people and Python write.
func Items(value string) []string {
	return strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(" \t\r\n,;[]'\"‘’“”", c) })
}

func readBare(r *reader, value string) {
	for _, item := range Items(value) {
		form := options.MachineCode
		prefix, digits, _ := strings.Cut(item, "_")
		switch prefix {
		case "compute":
			form = options.PTX
		case "lto":
			form = options.LTO
		case "sm":
		default:
			id, err := gpu.ParseID(item)
			if checkTargetID(r, item); err == nil {
				r.Add(options.Arch{ID: id})
			}
			continue
		}
		if id, ok := r.nvidia(digits, item); ok {
			r.Add(options.Arch{ID: id, Form: form})
		}
	}
}

func writeBare(r options.Request, gaps *options.Gaps) string {
	var names options.Request
	for _, a := range r.Archs {
		if a.From != nil {
			gaps.Addf(options.Replaced, a, "a name does not say what the code is made from")
		}
		names.Add(a.As(a.Form))
	}
	return strings.Join(spell.Names(names.Archs), " ")
}

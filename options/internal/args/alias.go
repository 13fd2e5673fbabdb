package args

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/shell"
	"github.com/offdrv/offdrv/options/internal/target"
)

// defineAliases gives the aliases of all options files their IDs.
func (r *Reader) defineAliases() {
	if len(r.aliases) == 0 {
		return
	}
	entries, err := r.Files.Resolve(r.aliases)
	if argfile.Refuse(err, r.Log) {
		return
	}
	// The hints about one alias's entries may suggest any other's name.
	aliases := map[string][]string{}
	r.Hints.Aliases = map[string][]string{}
	for _, alias := range r.aliases {
		r.Hints.Aliases[alias.Name.Text] = nil
	}
	for _, alias := range r.aliases {
		if name := alias.Name; aliases[name.Text] == nil && r.checkAliasName(name) {
			aliases[name.Text] = r.aliasIDs(entries[name.Text])
		}
	}
	r.Hints.Aliases = aliases
}

// reservedNames mean something in a list of targets or in a pattern.
var reservedNames = []string{"all", "native", "host", "device", string(gpu.AMD), string(gpu.NVIDIA), "amdgcn", "nvptx64", "spirv64"}

// checkAliasName lets an alias hide a family or product, since the table may
// gain such a name after the file was written.
func (r *Reader) checkAliasName(name argfile.Word) bool {
	switch text := name.Text; {
	case gpu.Lookup(text) != nil || slices.Contains(reservedNames, text):
		r.Log.Errorf("%s: '%s' already has a meaning, so it cannot be an alias", name.At, text)
	case strings.ContainsAny(text, ":,"+shell.Space+target.Wildcards) || text[0] == '-':
		r.Log.Errorf("%s: '%s' cannot be an alias; use letters, digits, dashes and underscores", name.At, text)
	default:
		return true
	}
	return false
}

// aliasIDs checks an alias's entries, and returns their IDs, each once. Whether
// the release has those IDs matters only if the alias is used.
func (r *Reader) aliasIDs(entries []argfile.Word) []string {
	ids := []string{}
	for _, w := range entries {
		texts := r.Hints.Friendly(w.Text)
		if texts == nil {
			texts = []string{w.Text}
		}
		for _, text := range texts {
			if id, ok := canonicalEntry(text); !ok {
				d := r.Log.Errorf("%s: '%s' is not a target ID, a family, a product or an alias", w.At, w.Text)
				r.Hints.ExplainID(d, hint.BadID{Text: text, Own: true})
			} else if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// canonicalEntry returns the ID in "amdgcn-fiji", and "compute_80" as it is.
func canonicalEntry(text string) (string, bool) {
	triple, arch := target.SplitTriple(text)
	name, ptx := target.RealArch(arch)
	id, err := gpu.ParseID(name)
	if err != nil || triple != "" && options.VendorOf(triple) != id.Processor.Vendor {
		return "", false
	}
	if ptx {
		return arch, true
	}
	return id.String(), true
}

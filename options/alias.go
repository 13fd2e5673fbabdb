package options

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

// defineAliases gives the aliases of all options files their IDs. It runs once
// every argument is read, so an alias works before the flag that names its file.
func (p *parser) defineAliases() {
	if len(p.definedAliases) == 0 {
		return
	}
	entries, err := p.files.Resolve(p.definedAliases)
	if p.refuseFile(err) {
		return
	}
	aliases := map[string][]string{}
	for _, alias := range p.definedAliases {
		if name := alias.Name; aliases[name.Text] == nil && p.checkAliasName(name) {
			aliases[name.Text] = p.aliasIDs(entries[name.Text])
		}
	}
	p.aliases = aliases
	for _, s := range p.Scopes {
		if s.IsPattern() && aliases[s.pattern.name] != nil {
			s.pattern = p.parsePattern(s.Flag, s.Pattern)
		}
	}
}

// reservedNames mean something in a list of targets or in a pattern.
var reservedNames = []string{"all", "native", "host", "device", string(gpu.AMD), string(gpu.NVIDIA), "amdgcn", "nvptx64", "spirv64"}

// checkAliasName lets an alias hide a family or product, since the table may
// gain such a name after the file was written.
func (p *parser) checkAliasName(name argfile.Word) bool {
	switch text := name.Text; {
	case gpu.Lookup(text) != nil || slices.Contains(reservedNames, text):
		p.log.Errorf("%s: '%s' already has a meaning, so it cannot be an alias", name.At, text)
	case strings.ContainsAny(text, ":,"+space+wildcards) || text[0] == '-':
		p.log.Errorf("%s: '%s' cannot be an alias; use letters, digits, dashes and underscores", name.At, text)
	default:
		return true
	}
	return false
}

// aliasIDs checks an alias's entries, and returns their IDs, each once. Whether
// the release has those IDs matters only if the alias is used.
func (p *parser) aliasIDs(entries []argfile.Word) []string {
	ids := []string{}
	for _, w := range entries {
		texts := p.friendlyIDs(w.Text)
		if texts == nil {
			texts = []string{w.Text}
		}
		for _, text := range texts {
			if id, ok := canonicalEntry(text); !ok {
				d := p.log.Errorf("%s: '%s' is not a target ID, a family, a product or an alias", w.At, w.Text)
				addNotes(d, p.idHints(badID{text: text, own: true}))
			} else if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// canonicalEntry returns the ID in "amdgcn-fiji", and "compute_80" as it is.
func canonicalEntry(text string) (string, bool) {
	triple, arch := splitTriple(text)
	name, ptx := realArch(arch)
	id, err := gpu.ParseID(name)
	if err != nil || triple != "" && triple.vendor() != id.Processor.Vendor {
		return "", false
	}
	if ptx {
		return arch, true
	}
	return id.String(), true
}

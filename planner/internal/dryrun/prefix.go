package dryrun

import "strings"

// Every CI system and container tool has a prefix of its own, so none is known
// by name. A log's prefixes are learned from the lines that only a driver prints.

// learnPrefix notes what stands before a banner's line or a job that is beyond doubt.
func (r *reader) learnPrefix(line string) {
	for _, start := range [...]string{"InstalledDir: ", "Thread model: ", nvccMark} {
		if prefix, _, ok := strings.Cut(line, start); ok {
			r.prefixes[prefixPattern(prefix)] = true
			r.isNVCCs = r.isNVCCs || start == nvccMark && (strings.Contains(line, "_HERE_=") || strings.Contains(line, "tmpxft_"))
			return
		}
	}
	if prefix, rest, ok := strings.Cut(line, `"`); ok {
		if program, args, _ := strings.Cut(rest, `" `); isDriversOwn(program, args) {
			r.prefixes[prefixPattern(prefix)] = true
			if r.jobIndent < 0 || indentOf(prefix) < r.jobIndent {
				r.jobIndent = indentOf(prefix)
			}
		}
	}
}

func indentOf(prefix string) int { return len(prefix) - len(strings.TrimRight(prefix, " \t")) }

// isDriversOwn reports whether a command is one that nobody types.
func isDriversOwn(program, args string) bool {
	name := strings.TrimSuffix(base(program), ".exe")
	return strings.HasPrefix(args, `"-cc1`) || strings.HasPrefix(args, `"-fc1`) || strings.HasPrefix(args, `"-`) && (name == "ld" || strings.HasSuffix(name, "-ld") ||
		strings.HasPrefix(name, "ld.") || strings.HasPrefix(name, "clang-linker-wrapper") || strings.HasPrefix(name, "clang-offload-") ||
		name == "ptxas" || name == "cicc" || name == "nvlink" || name == "collect2")
}

func base(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// prefixPattern returns what the prefixes of one log have in common: all but their
// digits and the spaces that align them.
func prefixPattern(prefix string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\t' || '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, prefix)
}

func (r *reader) isPrefix(text string) bool { return r.prefixes[prefixPattern(text)] }

package invocation

import (
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/argfile"
	"github.com/offdrv/offdrv/options/spell"
)

// Tidy undoes what terminals and web pages do to text. It removes colours, makes
// every kind of space an ordinary one, and joins lines that are continued.
func Tidy(text string) string {
	if strings.Contains(text, "\x1b") {
		text = withoutEscapes(text)
	}
	if strings.IndexByte(text, 0xC2) >= 0 || strings.IndexByte(text, 0xE2) >= 0 || strings.IndexByte(text, 0xEF) >= 0 {
		for _, space := range [...]string{"\u00a0", "\u2002", "\u2003", "\u2007", "\u2009", "\u202f"} {
			text = strings.ReplaceAll(text, space, " ")
		}
		for _, invisible := range [...]string{"\u200b", "\u2060", "\ufeff"} {
			text = strings.ReplaceAll(text, invisible, "")
		}
	}
	if strings.Contains(text, "\n") {
		text = joinContinued(text)
	}
	return text
}

// withoutEscapes removes a terminal's control sequences, such as those for colour.
func withoutEscapes(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "\x1b")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		switch {
		case strings.HasPrefix(rest, "["):
			rest = strings.TrimLeft(rest[1:], "0123456789;:?")
		case strings.HasPrefix(rest, "("):
			rest = rest[1:]
		case strings.HasPrefix(rest, "]"): // a title or a link, which a bell or another escape ends
			rest = rest[max(0, strings.IndexAny(rest, "\a\x1b")):]
			rest = strings.TrimPrefix(rest, "\x1b")
		}
		text = rest[min(1, len(rest)):]
	}
}

// CutContinuation returns a line without the mark that joins it to the next, and
// whether it has one. People leave spaces after the mark, which a shell would not forgive.
func CutContinuation(line string) (string, bool) {
	bare := strings.TrimRight(line, " \t\r")
	switch {
	case strings.HasSuffix(bare, `\`) && !strings.HasSuffix(bare, `\\`) && !isWindowsFolder(bare[strings.LastIndexAny(bare, " \t")+1:]),
		strings.HasSuffix(bare, " ^") && strings.Contains(bare, "-"), strings.HasSuffix(bare, " `"): // cmd.exe and PowerShell
		return bare[:len(bare)-1], true
	}
	return line, false
}

// isWindowsFolder reports whether a word that ends in a backslash has others, which escape no quotes.
func isWindowsFolder(word string) bool {
	return strings.Count(word, `\`) > 1 && !strings.ContainsAny(word, `"'`)
}

func joinContinued(text string) string {
	var out strings.Builder
	var previous, margin string
	continued := false
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		if continued {
			line = continuationOf(previous, cutMargin(line, margin))
		} else {
			rest, _ := cutPrompt(line)
			margin = line[:len(line)-len(rest)] + textBeforeCommand(rest)
		}
		if bare, continues := CutContinuation(line); ended && continues {
			previous, continued = bare, true
			out.WriteString(bare)
			continue
		}
		continued = false
		out.WriteString(strings.TrimSuffix(line, "\r"))
		if ended {
			out.WriteByte('\n')
		}
	}
	return out.String()
}

// cutMargin removes the fields at the start of a line that repeat those which a
// log put before an earlier line. Any number matches any other, as times do.
func cutMargin(line, margin string) string {
	const digits = "0123456789"
	rest := line
	for rest != "" && margin != "" {
		if a, b := strings.TrimLeft(rest, digits), strings.TrimLeft(margin, digits); a != rest && b != margin {
			rest, margin = a, b
			continue
		}
		c := rest[0]
		if c != margin[0] {
			break
		}
		rest, margin = rest[1:], margin[1:]
		if c == ' ' || c == '\t' || c == '>' {
			line = rest
		}
	}
	return line
}

// continuationOf returns what a line adds to the one before it.
func continuationOf(previous, line string) string {
	for _, prompt := range [...]string{"> ", ">> ", "More? "} {
		if rest, ok := strings.CutPrefix(line, prompt); ok && !isRedirected(rest) {
			line = rest
			break
		}
	}
	// Nobody means the indentation to split a list.
	if word := strings.TrimLeft(line, " \t"); strings.HasSuffix(previous, ",") && !strings.HasPrefix(word, "-") {
		return word
	}
	return line
}

// isRedirected tells the file after a '>' from the words after a prompt.
func isRedirected(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return !strings.HasPrefix(first, "-") && (strings.HasPrefix(first, "/dev/") || slices.Contains([]string{".log", ".txt", ".out", ".d", ".i", ".ii"}, path.Ext(first)))
}

// dropMissingIncludes ignores the file in which CMake keeps nvcc's include
// folders, if the command has been taken away from it. It holds no other flags.
func (r *reader) dropMissingIncludes(files *argfile.Reader) {
	i := slices.IndexFunc(r.words, func(w argfile.Word) bool { return w.Text == "--options-file" })
	if i >= 0 && i+1 < len(r.words) && spell.Base(r.words[i+1].Text) == "includes_CUDA.rsp" && files.Lacks(r.words[i+1].Text) {
		r.words = slices.Delete(r.words, i, i+2)
	}
}

// warnOfStraySpace names a space after a comma, which makes an input of the rest of a list of archs.
func (r *reader) warnOfStraySpace() {
	for i := 1; i < len(r.Words); i++ {
		list, next := r.Words[i-1], r.Words[i]
		if !strings.HasSuffix(list, ",") || !spell.HasPrefix(next, "gfx", "sm_", "compute_", "code=") || strings.Contains(next, ".") {
			continue
		}
		last := i
		for strings.HasSuffix(r.Words[last], ",") && last+1 < len(r.Words) && !isFlag(r.Words[last+1]) {
			last++
		}
		split := r.Words[i-1 : last+1]
		joined := strings.Join(split, "")
		d := r.log.Advisef(diag.Ignored, "the space after '%s' ends the list, so '%s' is taken for a file", list, strings.TrimSuffix(next, ","))
		d.Notef("remove the space: %s", diag.Shell(joined)).Offer(diag.Fix{Remove: split, Add: []string{joined}}).Arg = split
		i = last
	}
}

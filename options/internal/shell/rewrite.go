package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/offdrv/offdrv/options/diag"
)

// A Rewritten is a changed command, written for a POSIX shell.
type Rewritten struct {
	Text      string
	Variables []string // the words of the source that hold a $VARIABLE or a $(command)
	Literal   []string // the new words that were made from something to expand, and that a shell will not expand
}

// Rewrite writes the words of a changed command. The source is the command as it
// was written, or "". What a shell would expand in it is left for the shell to expand.
func Rewrite(source string, words []string) Rewritten {
	old := readSource(source)
	r := Rewritten{Variables: old.variables}
	written, isPrefix := make([]string, len(words)), true
	for i, word := range words {
		isPrefix = isPrefix && IsAssignment(word)
		if queue := old.written[word]; len(queue) > 0 {
			if written[i] = queue[0]; len(queue) > 1 {
				old.written[word] = queue[1:]
			}
		} else {
			var complete bool
			if written[i], complete = old.derive(word); !complete {
				r.Literal = append(r.Literal, word)
			}
		}
		switch name, value, _ := strings.Cut(word, "="); {
		case written[i] != "":
		case isPrefix: // with quotes around its name, a shell would take it for a program
			written[i] = name + "=" + quotePiece(value)
		default:
			written[i] = diag.Shell(word)
		}
	}
	r.Text = strings.Join(written, " ")
	return r
}

func quotePiece(text string) string {
	if text == "" {
		return ""
	}
	return diag.Shell(text)
}

// A sourceWords says which parts of a command a shell would expand.
type sourceWords struct {
	written    map[string][]string // each time that a word stands: its source, or "" if nothing in it expands
	variables  []string
	expansions []string // such as $HOME, the longest first
	literals   []string // the text that has a $ or a ` which is not expanded
	homes      []string // the words that start with ~/
	wildcards  string   // the characters that make some word a pattern
}

func readSource(source string) *sourceWords {
	old := &sourceWords{written: map[string][]string{}}
	if !strings.ContainsAny(source, "$`*?[{~<>") {
		return old
	}
	file, err := syntax.NewParser().Parse(shallowReader{strings.NewReader(source)}, "")
	if err != nil || len(file.Stmts) != 1 {
		return old
	}
	call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok {
		return old
	}
	w := &walker{script: source}
	for _, a := range call.Assigns {
		if a.Name != nil && a.Value != nil {
			old.add(w, a, a.Name.Value+"=", a.Value)
		}
	}
	for _, arg := range call.Args {
		old.add(w, arg, "", arg)
	}
	slices.SortFunc(old.expansions, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	old.expansions = slices.Compact(old.expansions)
	return old
}

func (old *sourceWords) add(w *walker, node syntax.Node, prefix string, word *syntax.Word) {
	text, expanded := w.text(word.Parts, false, &scope{})
	start, end := w.span(node)
	source := w.script[start:end]
	isPattern := old.addParts(w, word.Parts, false)
	first, _ := word.Parts[0].(*syntax.Lit)
	hasTilde := first != nil && (strings.HasPrefix(first.Value, "~") || IsAssignment(prefix+first.Value) && strings.Contains(first.Value, "~"))
	switch {
	case !expanded && prefix == "":
		old.variables = append(old.variables, text)
	case hasTilde && strings.HasPrefix(text, "~/"):
		old.homes = append(old.homes, text)
	case hasTilde:
		old.wildcards += "~"
	}
	if expanded && !isPattern && !hasTilde {
		source = ""
	}
	old.written[prefix+text] = append(old.written[prefix+text], source)
}

// addParts notes what expands in the parts of a word, and reports whether they make a pattern.
func (old *sourceWords) addParts(w *walker, parts []syntax.WordPart, quoted bool) (isPattern bool) {
	for _, part := range parts {
		if inner, ok := part.(*syntax.DblQuoted); ok {
			old.addParts(w, inner.Parts, true)
			continue
		}
		text, expanded := w.text([]syntax.WordPart{part}, quoted, &scope{})
		if !expanded {
			old.expansions = append(old.expansions, text)
		} else if strings.ContainsAny(text, "$`") {
			old.literals = append(old.literals, text)
		}
		if lit, ok := part.(*syntax.Lit); ok && !quoted {
			for _, c := range "*?{[" {
				// Brackets after a = are nvcc's list of codes.
				if strings.ContainsRune(lit.Value, c) && (c != '[' || !strings.Contains(lit.Value, "=")) {
					old.wildcards, isPattern = old.wildcards+string(c), true
				}
			}
		}
	}
	return isPattern
}

// derive writes a word that the source lacks, such as -I$DIR for --include-path=$DIR. It
// returns "" if nothing in it is to expand, and false if something is and cannot.
func (old *sourceWords) derive(word string) (written string, complete bool) {
	var out strings.Builder
	complete = true
	start := 0 // of the text that is not written yet
	flush := func(end int) {
		complete = complete && !strings.ContainsAny(word[start:end], old.wildcards)
		out.WriteString(quotePiece(word[start:end]))
	}
	for i := 0; i < len(word); i++ {
		if !strings.ContainsRune("$`~<>", rune(word[i])) {
			continue
		}
		startsHere := func(text string) bool { return strings.HasPrefix(word[i:], text) }
		length, expansion := 1, "$HOME"
		if at := slices.IndexFunc(old.expansions, startsHere); at >= 0 {
			length, expansion = len(old.expansions[at]), old.expansions[at]
		} else if !slices.ContainsFunc(old.homes, startsHere) {
			continue
		}
		isAlsoLiteral := slices.ContainsFunc(old.literals, func(text string) bool { return strings.Contains(text, word[i:i+length]) })
		if isAlsoLiteral || strings.ContainsAny(expansion[:1], "<>") || strings.HasPrefix(expansion, "$'") { // these do not expand inside quotes
			return "", false
		}
		flush(i)
		out.WriteString(`"` + expansion + `"`)
		start = i + length
		i = start - 1
	}
	if flush(len(word)); start == 0 {
		return "", complete
	}
	return out.String(), complete
}

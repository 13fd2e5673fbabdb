package list

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/archlist"
	"github.com/offdrv/offdrv/options/spell"
)

// People copy a setting from a shell, cmd.exe, PowerShell, a Dockerfile, a Makefile, YAML, JSON, Python or
// CMake. No one parser reads them all, so this file looks for the names, and then reads the value after each.

// An assignment gives a value to a name.
type assignment struct {
	name, value string
	at          int  // where the name ends in the text
	define      bool // it is a -D of cmake
	inCMake     bool // it is a variable of CMake, and not of the environment
	unset       bool // a later command removes it
	appends     bool // it changes an earlier value, as += does
	unquoted    bool // a shell would cut the value at a ';' or a space
}

// maxAssignments keeps the work linear, since each looks back over its line.
const maxAssignments = 200

// scan returns the assignments to the names that are wanted, in order.
func scan(text string, wanted func(name string) bool) (found []assignment) {
	lineStart := 0
	for i := 0; i < len(text) && len(found) <= maxAssignments; {
		length := nameLength(text[i:])
		if length == 0 {
			if i++; text[i-1] == '\n' {
				lineStart = i
			}
			continue
		}
		name, before := text[i:i+length], text[lineStart:i]
		i += length
		if name[0] == 'D' && strings.HasSuffix(before, "-") {
			name, before = name[1:], text[lineStart:i-length+1]
		}
		// A Dockerfile's argument often has the variable's name in lower case.
		if strings.EqualFold(tail(before, 4), "arg ") && wanted(strings.ToUpper(name)) {
			name = strings.ToUpper(name)
		}
		if strings.HasSuffix(name, "_ARCHITECTURES") && !strings.HasPrefix(name, "CMAKE_") && strings.Contains(tail(text[:i], 200), "PROPERT") {
			name, before = "CMAKE_"+name, "set(" // a target's property has the variable's grammar
		}
		if !wanted(name) {
			continue
		}
		before, after := tail(before, maxValue), head(text[i:], 2*maxValue)
		if isComment(before) || isPrinted(before, after) {
			continue
		}
		if a, ok := readAssignment(before, after); ok {
			a.name, a.at, a.define = name, i, hasSuffix(before, "-D", "-D ")
			a.inCMake = a.inCMake || a.define || strings.HasPrefix(after, ":") && !strings.HasPrefix(after, ": ") && !strings.HasPrefix(after, ":=")
			found = append(found, a)
		} else if unsets(before) {
			for j := range found {
				found[j].unset = found[j].unset || found[j].name == name
			}
		}
	}
	return found
}

func head(text string, n int) string { return text[:min(n, len(text))] }
func tail(text string, n int) string { return text[max(0, len(text)-n):] }

// nameLength returns the length of the identifier that a text starts with.
func nameLength(text string) (n int) {
	for n < len(text) && (text[n] == '_' || '0' <= text[n] && text[n] <= '9' || 'a' <= text[n]|0x20 && text[n]|0x20 <= 'z') {
		n++
	}
	return n
}

// readAssignment reads what follows a name. before is the start of the name's line.
func readAssignment(before, after string) (assignment, bool) {
	keyword, call := keywordOf(before), strings.ToLower(strings.ReplaceAll(tail(before, 40), " ", ""))
	switch {
	case hasSuffix(before, "$", "${", "$(", "%"):
		return assignment{}, false
	case hasSuffix(call, "set(", "set(env{"):
		a, ok := readCMakeArguments(strings.TrimPrefix(after, "}"))
		a.inCMake = true
		return a, ok
	case hasSuffix(call, "string(append", "string(prepend"):
		a, ok := readCMakeArguments(after)
		a.appends = true
		return a, ok
	case hasSuffix(call, "list(append", "list(prepend", "list(remove_item", "list(insert", "list(filter"):
		return assignment{appends: true}, true
	}
	after, _, _ = strings.Cut(after, "\n")
	if quote := tail(before, 1); isQuote(quote) && strings.HasPrefix(after, quote) { // a key of JSON or Python
		after = strings.TrimPrefix(after[1:], "]")
		if value, ok := strings.CutPrefix(after, ","); ok && hasSuffix(before[:len(before)-1], "setdefault(", "putenv(") {
			after = " =" + value
		}
	}
	if kind, value, ok := strings.Cut(after, "="); ok && slices.Contains(cacheTypes, kind) {
		after = "=" + value
	}
	switch value := strings.TrimLeft(after, " \t"); {
	case strings.HasPrefix(after, "=") && keyword == "set" && !isQuote(tail(before, 1)): // cmd.exe
		command, _, _ := strings.Cut(after[1:], "&")
		return restOfLine(command), true
	case strings.HasPrefix(after, "=") || strings.HasPrefix(after, ":=") && !strings.HasPrefix(after, ":= "):
		return readWord(before, strings.TrimLeft(after, ":=")), true
	case strings.HasPrefix(value, "+="):
		return assignment{value: value[2:], appends: true}, true
	case spell.HasPrefix(value, "= ", ":=", "?=", "=\"", "='") || strings.HasPrefix(value, "=") && strings.TrimSpace(before) == "":
		return restOfLine(strings.TrimLeft(value, ":?=")), true
	case strings.HasPrefix(value, ":") && strings.TrimSpace(value) != ":":
		return restOfLine(value[1:]), true
	case value != after && value != "" && slices.Contains([]string{"env", "setenv", "setx", "set"}, keyword):
		return restOfLine(value), true
	}
	return assignment{}, false
}

// cacheTypes stand between a name and its value in -DNAME:STRING= and in CMakeCache.txt.
var cacheTypes = []string{":STRING", ":BOOL", ":UNINITIALIZED", ":INTERNAL", ":FILEPATH", ":PATH", ":LIST"}

// keywordOf returns the last word before a name that is no flag, in lower case.
func keywordOf(before string) string {
	for _, word := range slices.Backward(strings.Fields(strings.TrimRight(tail(before, 100), `"'`))) {
		if word[0] != '-' {
			return strings.ToLower(word)
		}
	}
	return ""
}

func isComment(before string) bool {
	start := strings.ToLower(strings.TrimSpace(before)) + " "
	return spell.HasPrefix(start, "#", "//", "rem ", "::") || strings.Contains(before, " # ") && !isInQuotes(before)
}

func isInQuotes(before string) bool {
	return strings.Count(before, `"`)%2 == 1 || strings.Count(before, "'")%2 == 1
}

func isQuote(text string) bool { return text == `"` || text == "'" }

// quoted returns the content of the string that a text starts with, if it does.
func quoted(text string) (string, bool) {
	for _, quote := range [...]string{`"`, "'", `\"`} {
		if rest, ok := strings.CutPrefix(text, quote); ok {
			content, _, _ := strings.Cut(rest, quote)
			return strings.ReplaceAll(content, `\;`, ";"), true
		}
	}
	return "", false
}

// restOfLine reads a value in a language where it ends with the line, or with a comment.
func restOfLine(text string) assignment {
	text = strings.TrimSpace(text)
	if value, ok := quoted(text); ok {
		return assignment{value: value}
	}
	text, _, _ = strings.Cut(text, " #")
	return assignment{value: strings.TrimSpace(text)}
}

// readWord reads the value of NAME=. If it has no quotes, it goes on for as long as the items
// look like archs: a log drops the quotes, and people forget them.
func readWord(before, text string) assignment {
	if value, ok := quoted(text); ok {
		return assignment{value: value}
	}
	if opening := tail(strings.TrimSuffix(before, "-D"), 1); isQuote(opening) && isInQuotes(before) && strings.HasPrefix(text, "-") {
		flags, _, _ := strings.Cut(text, opening) // as in "-DNAME=-O3 -g"
		return assignment{value: flags}
	}
	end := 0
	for start := 0; ; start = end + 1 {
		length := strings.IndexAny(text[start:]+" ", " \t;\"'&|")
		if item := text[start : start+length]; start > 0 && !looksLikeArch(item) && !continuesFlags(text, item) {
			end = start - 1
			break
		}
		if end = start + length; end == len(text) || !strings.Contains("; ", text[end:end+1]) || end == 0 {
			break
		}
	}
	value := strings.ReplaceAll(text[:end], `\;`, ";")
	isShell := keywordOf(before) == "export" || strings.Contains(before, "cmake ") || strings.TrimSpace(text[end:]) != ""
	isCut := strings.ContainsAny(strings.ReplaceAll(text[:end], `\;`, ""), "; ")
	return assignment{value: strings.TrimRight(value, `\`), unquoted: isShell && isCut && !isInQuotes(before)}
}

// looksLikeArch reports whether an item is an arch in some tool's spelling.
func looksLikeArch(item string) bool {
	isNumber := item != "" && '0' <= item[0] && item[0] <= '9' && !strings.ContainsAny(item, "></")
	return isNumber || spell.HasPrefix(item, "sm_", "compute_", "lto_", "gfx", "arch=", "amdgcnspirv", "+PTX") || archlist.IsTorchName(item)
}

// continuesFlags reports whether an item is one more flag about archs, in a value that starts with one.
func continuesFlags(value, item string) bool {
	return strings.HasPrefix(value, "-") && isArchFlag(item)
}

// readCMakeArguments reads the rest of set(NAME a b CACHE STRING ""), whose arguments make a list.
func readCMakeArguments(text string) (assignment, bool) {
	var items []string
	for {
		text = strings.TrimLeft(text, " \t\n")
		item, isQuoted := "", strings.HasPrefix(text, `"`)
		switch {
		case isQuoted:
			item, text, _ = strings.Cut(text[1:], `"`)
		case strings.HasPrefix(text, "#"):
			_, text, _ = strings.Cut(text, "\n")
			continue
		default:
			end := strings.IndexAny(text+")", " \t\n)")
			item, text = text[:end], text[end:]
		}
		// CACHE, PARENT_SCOPE and the next property are all in capitals.
		isKeyword := len(items) > 0 && item == strings.ToUpper(item) && nameLength(item) == len(item) && !looksLikeArch(item)
		if !isQuoted && (item == "" || isKeyword) {
			return assignment{value: strings.Join(items, ";")}, len(items) > 0
		}
		items = append(items, item)
	}
}

func hasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

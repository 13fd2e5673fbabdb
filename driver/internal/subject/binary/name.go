package binary

import (
	"bytes"
	"strconv"
	"strings"
)

// People know a container by its source or by a kernel, and not by its number. Both
// kinds of GPU code have the names of their kernels near the start, so a little of one image is enough.
const (
	namingBytes = 32 << 10
	// maxNamedAlike is how many containers with the same archs get a name. A report shows no more.
	maxNamedAlike = 6
)

// wantsName reports whether to look for a name for the container whose images start at an index.
func (r *reader) wantsName(first int) bool {
	var archs strings.Builder
	for _, image := range r.found.Images[first:] {
		archs.WriteString(image.String() + " ")
	}
	if r.namedAlike == nil {
		r.namedAlike = map[string]int{}
	}
	r.namedAlike[archs.String()]++
	return r.namedAlike[archs.String()] <= maxNamedAlike
}

// name gives the present container a name for people, unless it has one.
func (r *reader) name(name string) {
	if r.found.Names == nil {
		r.found.Names = map[string]string{}
	}
	if r.found.Names[r.source] == "" && name != "" {
		r.found.Names[r.source] = name
	}
}

// kernelIn returns "kernel NAME" for the first kernel in the start of a cubin, PTX or AMD code object, or "".
func kernelIn(head []byte) string {
	// The marks are a cubin's section, PTX's directive, and a key of AMD's metadata, which a length follows.
	for _, mark := range [...]string{"\x00.text.", ".entry ", "\xa7.symbol"} {
		_, rest, found := bytes.Cut(head, []byte(mark))
		if !found {
			continue
		}
		if mark[0] == 0xa7 {
			rest = afterLength(rest)
		}
		if end := bytes.IndexFunc(rest, func(c rune) bool { return !isSymbolLetter(c) }); end > 0 {
			return "kernel " + plainName(string(rest[:end]))
		}
	}
	return ""
}

// afterLength skips the length that starts a string of MessagePack.
func afterLength(data []byte) []byte {
	const str8, str16 = "\xd9", "\xda"
	size := 1
	if hasPrefix(data, str8) {
		size = 2
	} else if hasPrefix(data, str16) {
		size = 3
	}
	return data[min(size, len(data)):]
}

func isSymbolLetter(c rune) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// plainName returns the function in a mangled symbol, with its nearest namespace and without
// its arguments. A full demangler would give lines of templates, which help nobody here.
func plainName(symbol string) string {
	const maxLength = 80
	rest, mangled := strings.CutPrefix(symbol, "_Z")
	rest, nested := strings.CutPrefix(rest, "N")
	var names []string
	for mangled && (nested || names == nil) {
		rest = strings.TrimPrefix(rest, "L") // static
		after := strings.TrimLeft(rest, "0123456789")
		length, err := strconv.Atoi(rest[:len(rest)-len(after)])
		if err != nil || length > len(after) {
			break
		}
		if !strings.HasPrefix(after, "_GLOBAL__N") { // a namespace with no name
			names = append(names, after[:length])
		}
		rest = after[length:]
	}
	if names != nil {
		symbol = strings.Join(names[max(0, len(names)-2):], "::")
	}
	return symbol[:min(len(symbol), maxLength)]
}

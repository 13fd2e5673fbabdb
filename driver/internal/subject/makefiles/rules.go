package makefiles

import (
	"fmt"
	"path"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/options"
)

// compiles returns the recipes that make objects. It reads only what CMake writes:
// plain variables, and rules with one target and one prerequisite to a line.
func compiles(root, flags, rules string) (entries []build.Entry) {
	v := &variables{values: map[string]string{}, room: maxExpansion + expansionPerByte*(len(flags)+len(rules))}
	var target, source string
	for line := range strings.Lines(flags + "\n" + rules) {
		line = strings.TrimRight(line, "\r\n")
		if recipe, ok := strings.CutPrefix(line, "\t"); ok {
			if build.IsObject(target) && !isOwnStep(recipe) {
				command, fault := v.expand(strings.TrimLeft(recipe, "@-"), 0)
				entries = append(entries, build.Entry{Directory: root, File: source, Output: target, Command: &command, Fault: fault})
			}
			continue
		}
		if name, value, ok := strings.Cut(line, " ="); ok && !strings.ContainsAny(name, " :#") {
			v.values[name] = strings.ReplaceAll(strings.TrimSpace(value), `\#`, "#")
		} else if name, needs, ok := strings.Cut(line, ": "); ok && line[0] != '#' {
			if name = v.fileName(name); name != target {
				target, source = name, ""
			}
			source = betterSource(target, source, v.fileName(needs))
		}
	}
	return entries
}

// isOwnStep reports whether a recipe only prints progress, or runs a link script, which is read by itself.
func isOwnStep(recipe string) bool {
	return strings.Contains(recipe, " -E cmake_echo_color ") || strings.Contains(recipe, " -E cmake_link_script ") || strings.Contains(recipe, " -E make_directory ")
}

// betterSource chooses among the prerequisites of an object. CMake names an object after its source.
func betterSource(object, chosen, other string) string {
	if path.Base(other) == strings.TrimSuffix(path.Base(object), path.Ext(object)) || chosen == "" && options.IsSource(other) {
		return other
	}
	return chosen
}

// The limits keep variables that repeat each other from growing without end.
const (
	maxExpansion     = 32 << 20
	expansionPerByte = 100
	maxDepth         = 10
)

type variables struct {
	values map[string]string
	room   int // the bytes that may still be made
}

// fileName returns a path without make's escapes.
func (v *variables) fileName(text string) string {
	if !strings.ContainsAny(text, `$\`) {
		return text
	}
	if expanded, err := v.expand(text, 0); err == nil {
		text = expanded
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, `\ `, " "), `\#`, "#")
}

// expand replaces each $(NAME) and $$. An unknown variable is an error, since it might hold the archs.
func (v *variables) expand(text string, depth int) (string, error) {
	const costOfLookup = 64
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if v.room -= len(before) + costOfLookup; v.room < 0 || depth > maxDepth {
			return "", &build.Limit{Message: "the variables of build.make expand to far more text than CMake writes", ForGPU: true}
		}
		if out.WriteString(before); !found {
			return out.String(), nil
		}
		if rest, ok := strings.CutPrefix(after, "$"); ok {
			out.WriteByte('$')
			text = rest
			continue
		}
		name, rest, _ := strings.Cut(strings.TrimPrefix(after, "("), ")")
		value, ok := v.values[name]
		if !ok {
			message := fmt.Sprintf("flags.make does not define $(%.40s); run CMake with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", name)
			return "", &build.Limit{Message: message, ForGPU: true}
		}
		value, err := v.expand(value, depth+1)
		if err != nil {
			return "", err
		}
		out.WriteString(value)
		text = rest
	}
}

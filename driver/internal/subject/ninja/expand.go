package ninja

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A scope holds the variables and rules of a file. A subninja has its own, and an include has none.
type scope struct {
	parent    *scope
	variables map[string]string
	rules     map[string]rule
}

// A rule holds its variables unexpanded, since each edge gives them other values.
type rule map[string]string

func newScope(parent *scope) *scope {
	return &scope{parent, map[string]string{}, map[string]rule{}}
}

func (s *scope) lookup(name string) (string, error) {
	for ; s != nil; s = s.parent {
		if value, ok := s.variables[name]; ok {
			return value, nil
		}
	}
	return "", nil
}

func (s *scope) rule(name string) (rule, bool) {
	for ; s != nil; s = s.parent {
		if r, ok := s.rules[name]; ok {
			return r, true
		}
	}
	return nil, name == "phony"
}

// A budget is the bytes that expanding may still make. Variables that repeat
// each other could otherwise turn a few lines into any amount of text.
type budget int64

var errTooLarge = errors.New("the variables expand to far more text than any real build has")

// expand replaces the escapes and variables of a text.
func (b *budget) expand(text string, lookup func(name string) (string, error)) (string, error) {
	const costOfLookup = 64 // an empty variable takes time too
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if !found && out.Len() == 0 {
			return text, nil
		}
		if out.WriteString(before); !found {
			return out.String(), nil
		}
		value, variable, rest, err := cutEscape(after)
		if variable != "" {
			value, err = lookup(variable)
		}
		*b -= budget(len(before) + len(value) + costOfLookup)
		switch {
		case err != nil:
			return "", err
		case out.Len()+len(value) > maxLineBytes:
			return "", errTooLong
		case *b < 0:
			return "", errTooLarge
		}
		out.WriteString(value)
		text = rest
	}
}

// An edge is one build statement.
type edge struct {
	rule            rule
	scope           *scope
	bindings        []binding
	inputs, outputs []string // the explicit ones
	firstInput      string   // of any kind
	firstOutput     string
	file            string
	line            int
}

type binding struct{ name, value string }

// own returns a variable that the build statement sets itself.
func (e *edge) own(name string) (string, bool) {
	for _, b := range slices.Backward(e.bindings) {
		if b.name == name {
			return b.value, true
		}
	}
	return "", false
}

// An evaluation expands the rule of one edge.
type evaluation struct {
	*edge
	budget *budget
	quote  func(path string) string
	open   []string // the rule's variables that are being expanded
}

func (v *evaluation) lookup(name string) (string, error) {
	switch name {
	case "in", "in_newline": // the lines of a response file are joined anyway
		return v.join(v.inputs), nil
	case "out":
		return v.join(v.outputs), nil
	}
	if value, ok := v.own(name); ok {
		return value, nil
	}
	// Ninja gives an edge with no variables the scope of its file, and so looks there before the rule.
	if value, ok := v.scope.variables[name]; ok && len(v.bindings) == 0 {
		return value, nil
	}
	text, ok := v.rule[name]
	if !ok {
		return v.scope.lookup(name)
	}
	if slices.Contains(v.open, name) {
		return "", fmt.Errorf("the rule's variable '%s' refers to itself", name)
	}
	v.open = append(v.open, name)
	defer func() { v.open = v.open[:len(v.open)-1] }()
	return v.budget.expand(text, v.lookup)
}

func (v *evaluation) join(paths []string) string {
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = v.quote(path)
	}
	return strings.Join(quoted, " ")
}

// responseFlags stand before the name of a response file. Ninja writes
// such a file only while its command runs.
var responseFlags = [...]string{"@", "--options-file ", "--options-file=", "-optf ", "--option-file=", "-f "}

// command returns the edge's command, with the content of its response file in the place of that.
func (v *evaluation) command() (string, error) {
	command, err := v.lookup("command")
	if err != nil {
		return "", err
	}
	name, err := v.lookup("rspfile")
	if err != nil || name == "" {
		return command, err
	}
	content, err := v.lookup("rspfile_content")
	for _, flag := range &responseFlags {
		for _, quote := range [...]string{"", `"`} {
			if before, after, ok := strings.Cut(command, flag+quote+name+quote); ok {
				return before + content + after, err
			}
		}
	}
	return command, err
}

// quotePOSIX quotes a path as Ninja does for $in and $out.
func quotePOSIX(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r != '+' && r != '/' && nameLength(string(r), true) == 0 }) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// quoteWindows is quotePOSIX for Windows, where no path holds a quote.
func quoteWindows(path string) string {
	if !strings.Contains(path, " ") {
		return path
	}
	return `"` + path + `"`
}

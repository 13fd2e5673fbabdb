package ninja

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/driver/internal/subject/input"
	"github.com/offdrv/offdrv/options/spell"
)

// Each byte of the files adds to the budgets, so that no large build is refused for its size.
const (
	startBudget         = 64 << 20
	storedBytesPerByte  = 16   // the values that stay in memory
	commandBytesPerByte = 1000 // a short build statement can have a long command
	maxIncludeDepth     = 100
	maxRereads          = 10_000
)

// A manifest is the build statements of a Ninja file and of the files that it includes.
type manifest struct {
	edges            []*edge
	stored, commands budget

	files   fs.FS
	dir     string            // the folder that Ninja runs in, as the build knows it
	values  map[string]string // most edges repeat the flags of their neighbours
	open    []string          // the files that are being read
	seen    map[string]bool
	rereads int
}

// A parser reads one file of a manifest.
type parser struct {
	*manifest
	*lexer
	name   string
	scope  *scope
	isNew  bool   // the file is read for the first time
	peeked string // a line that was read ahead, or ""
}

// A syntaxError has the file and line of a mistake.
type syntaxError struct {
	file string
	line int
	err  error
}

func (e *syntaxError) Error() string { return fmt.Sprintf("%s:%d: %v", e.file, e.line, e.err) }

func parse(r io.Reader, name string, files fs.FS, dir string) (*manifest, error) {
	m := &manifest{stored: startBudget, commands: startBudget, files: files, dir: dir, values: map[string]string{}, seen: map[string]bool{}}
	return m, m.read(r, name, newScope(nil))
}

func (m *manifest) read(r io.Reader, name string, s *scope) error {
	p := &parser{manifest: m, lexer: newLexer(input.Decode(r)), name: name, scope: s, isNew: !m.seen[name]}
	m.seen[name] = true
	for {
		line, err := p.nextLine()
		if err == io.EOF {
			return nil
		}
		if err == nil {
			err = p.statement(line)
		}
		if _, placed := errors.AsType[*syntaxError](err); placed {
			return err
		} else if err != nil {
			return &syntaxError{name, p.start, err}
		}
	}
}

// nextLine returns the next line that is not blank.
func (p *parser) nextLine() (line string, err error) {
	line, p.peeked = p.peeked, ""
	for err == nil && strings.TrimLeft(line, " \t") == "" {
		line, err = p.next()
		if size := budget(len(line) + 1); p.isNew {
			p.stored, p.commands = p.stored+storedBytesPerByte*size, p.commands+commandBytesPerByte*size
		} else if p.stored -= storedBytesPerByte * size; p.stored < 0 {
			return "", errTooLarge
		}
	}
	return line, err
}

func (p *parser) statement(line string) error {
	switch keyword, rest := cutName(line); keyword {
	case "rule":
		return p.readRule(rest)
	case "build":
		return p.readEdge(rest)
	case "include":
		return p.include(rest, p.scope)
	case "subninja":
		return p.include(rest, newScope(p.scope))
	case "pool":
		return p.readBindings(func(_, _ string) error { return nil })
	case "default":
		return nil
	}
	name, text, ok := cutBinding(line)
	if !ok || line[0] == ' ' {
		return fmt.Errorf("expected a variable, a rule or a build statement, and found '%.40s'", line)
	}
	value, err := p.stored.expand(text, p.scope.lookup)
	p.scope.variables[name] = value
	return err
}

// readBindings reads the indented lines after a statement.
func (p *parser) readBindings(set func(name, text string) error) error {
	for {
		line, err := p.nextLine()
		if err == io.EOF {
			return nil
		}
		if err != nil || line[0] != ' ' {
			p.peeked = line
			return err
		}
		name, text, ok := cutBinding(line)
		if !ok {
			return fmt.Errorf("expected 'name = value', and found '%.40s'", strings.TrimSpace(line))
		}
		if err := set(name, text); err != nil {
			return err
		}
	}
}

func (p *parser) readRule(text string) error {
	name, rest := cutName(text)
	if name == "" || rest != "" {
		return errors.New("a rule needs one name")
	}
	r, line := rule{}, p.start
	p.scope.rules[name] = r
	err := p.readBindings(func(name, text string) error {
		r[name] = text
		return nil
	})
	if err == nil && r["command"] == "" {
		return &syntaxError{p.name, line, fmt.Errorf("the rule '%s' has no command", name)}
	}
	return err
}

// readEdge reads "OUTPUTS | IMPLICIT : RULE INPUTS | IMPLICIT || ORDER-ONLY |@ VALIDATIONS".
func (p *parser) readEdge(text string) error {
	outputs, rest := cutPaths(text)
	implicit, rest := cutPaths(strings.TrimPrefix(rest, "|"))
	rest, hasColon := strings.CutPrefix(rest, ":")
	if !hasColon || len(outputs)+len(implicit) == 0 {
		return errors.New("a build statement needs an output, and then a colon")
	}
	name, rest := cutName(strings.TrimLeft(rest, " "))
	r, ok := p.scope.rule(name)
	if !ok {
		return fmt.Errorf("unknown rule '%s'", name)
	}
	inputs, rest := cutPaths(rest)
	e := &edge{rule: r, scope: p.scope, file: p.name, line: p.start}
	if err := p.readBindings(func(name, text string) error { return p.bind(e, name, text) }); err != nil {
		return err
	}
	first := []string{slices.Concat(outputs, implicit)[0]}
	if len(inputs) > 0 {
		first = append(first, inputs[0])
	} else if others, _ := cutPaths(strings.TrimLeft(rest, "| ")); len(others) > 0 && !strings.HasPrefix(rest, "|@") {
		first = append(first, others[0])
	}
	if err := p.expandPaths(e, outputs, inputs, first); err != nil {
		return &syntaxError{p.name, e.line, err}
	}
	// As in "ninja -t compdb", a statement with no input is no entry.
	if len(first) == 2 {
		e.outputs, e.inputs, e.firstOutput, e.firstInput = outputs, inputs, first[0], first[1]
		p.edges = append(p.edges, e)
	}
	return nil
}

// bind sets a variable of an edge. Its value sees the file's variables, and not the edge's others.
func (p *parser) bind(e *edge, name, text string) error {
	const maxBindings = 1000 // each use of a variable searches them
	if len(e.bindings) == maxBindings {
		return fmt.Errorf("a build statement passes the limit of %d variables", maxBindings)
	}
	before := p.stored
	value, err := p.stored.expand(text, p.scope.lookup)
	if _, known := p.values[value]; known {
		// It takes no more memory, only time.
		p.stored, p.commands = before, p.commands-(before-p.stored)
	}
	if p.commands < 0 {
		return errTooLarge
	}
	e.bindings = append(e.bindings, binding{p.intern(name), p.intern(value)})
	return err
}

func (m *manifest) intern(text string) string {
	kept, ok := m.values[text]
	if !ok {
		kept = strings.Clone(text)
		m.values[kept] = kept
	}
	return kept
}

// expandPaths expands and cleans each path in its place.
func (p *parser) expandPaths(e *edge, lists ...[]string) error {
	lookup := func(name string) (string, error) {
		if value, ok := e.own(name); ok {
			return value, nil
		}
		return p.scope.lookup(name)
	}
	for _, paths := range lists {
		for i, text := range paths {
			name, err := p.stored.expand(text, lookup)
			if err != nil {
				return err
			}
			paths[i] = p.intern(path.Clean(name))
		}
	}
	return nil
}

func (p *parser) include(text string, s *scope) error {
	paths, rest := cutPaths(text)
	if len(paths) != 1 || rest != "" {
		return errors.New("include and subninja take one path")
	}
	name, err := p.stored.expand(paths[0], p.scope.lookup)
	if err != nil {
		return err
	}
	name = spell.Path(p.dir, name)
	if p.seen[name] {
		p.rereads++
	}
	switch {
	case slices.Contains(p.open, name):
		return fmt.Errorf("'%s' includes itself", paths[0])
	case len(p.open) == maxIncludeDepth || p.rereads > maxRereads:
		return errors.New("the files include each other too often")
	}
	f, err := input.OpenRegular(p.files, name)
	if err != nil {
		return fmt.Errorf("%w; name the build folder, or give offdrv the output of 'ninja -t compdb -x'", input.CannotRead(paths[0], err))
	}
	defer f.Close()
	p.open = append(p.open, name)
	defer func() { p.open = p.open[:len(p.open)-1] }()
	return p.read(f, name, s)
}

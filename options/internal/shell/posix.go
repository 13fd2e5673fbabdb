package shell

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// A SyntaxError says where a script stops being shell.
type SyntaxError struct {
	Offset  int
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// parsers are kept, since a log has many lines and a parser has large buffers.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func (w *walker) parse() {
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(shallowReader{strings.NewReader(w.script)}, "")
	if bad, ok := errors.AsType[syntax.ParseError](err); ok {
		err = &SyntaxError{min(int(bad.Pos.Offset()), len(w.script)), bad.Text}
	}
	if w.err = err; err == nil {
		w.statements(file.Stmts, &scope{})
	}
}

// A shallowReader stops the parser before its recursion can overflow the stack,
// which would end the process. The parser has no such limit of its own.
type shallowReader struct{ text *strings.Reader }

var errTooDeep = errors.New("it is nested too deeply")

func (r shallowReader) Read(p []byte) (int, error) {
	const maxFrames, safeBytes = 2000, 4 << 10
	if r.text.Size() > safeBytes && runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 {
		return 0, errTooDeep
	}
	return r.text.Read(p)
}

func (w *walker) statements(list []*syntax.Stmt, s *scope) {
	for _, statement := range list {
		if w.spend(1) {
			w.statement(statement, s)
		}
	}
}

func (w *walker) statement(statement *syntax.Stmt, s *scope) {
	switch c := statement.Cmd.(type) {
	case *syntax.CallExpr:
		w.call(c, c.Assigns, c.Args, nil, s)
	case *syntax.DeclClause:
		w.call(c, c.Args, nil, []string{c.Variant.Value}, s)
	case *syntax.BinaryCmd:
		w.statements(operands(statement), s)
	case *syntax.Subshell:
		w.statements(c.Stmts, s.subshell())
	case *syntax.Block:
		w.statements(c.Stmts, s)
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			w.statements(c.Cond, s)
			w.statements(c.Then, s)
		}
	case *syntax.WhileClause:
		w.statements(c.Cond, s)
		w.statements(c.Do, s)
	case *syntax.ForClause:
		w.loop(c, s)
	case *syntax.CaseClause:
		for _, item := range c.Items {
			w.statements(item.Stmts, s)
		}
	case *syntax.TimeClause:
		if c.Stmt != nil {
			w.statement(c.Stmt, s)
		}
	case *syntax.FuncDecl:
		w.statement(c.Body, s.subshell())
	}
}

// operands flattens a chain of &&, || and |. The parser nests it to the left, however long it is.
func operands(statement *syntax.Stmt) (list []*syntax.Stmt) {
	for {
		chain, ok := statement.Cmd.(*syntax.BinaryCmd)
		if !ok {
			list = append(list, statement)
			slices.Reverse(list)
			return list
		}
		list, statement = append(list, chain.Y), chain.X
	}
}

// loop walks the body once for each item of a list that is written out. Otherwise
// it walks the body once, and the variable stays unexpanded.
func (w *walker) loop(c *syntax.ForClause, s *scope) {
	outer := s.loops
	defer func() { s.loops = outer }()
	var items Command
	list, ok := c.Loop.(*syntax.WordIter)
	if ok {
		for _, item := range list.Items {
			w.addWord(&items, "", item, s)
		}
	}
	needsShell := func(item string) bool { return strings.ContainsAny(item, "*?[{"+Space) }
	if len(items.Words) == 0 || len(items.Unexpanded) > 0 || slices.ContainsFunc(items.Words, needsShell) {
		s.loops = nil // it may hide an outer variable of the same name
		w.statements(c.Do, s)
		return
	}
	for _, item := range items.Words {
		s.loops = append(slices.Clip(outer), list.Name.Value+"="+item)
		w.statements(c.Do, s)
	}
}

// call adds a simple command, whose words are the first ones, the assignments and the arguments.
func (w *walker) call(node syntax.Node, assigns []*syntax.Assign, args []*syntax.Word, first []string, s *scope) {
	c := Command{Words: slices.Grow(first, len(assigns)+len(args))}
	for _, a := range assigns {
		switch {
		case a.Name == nil:
			w.addWord(&c, "", a.Value, s)
		case a.Naked:
			c.Words = append(c.Words, a.Name.Value)
		default:
			w.addWord(&c, a.Name.Value+"=", a.Value, s)
		}
	}
	for _, arg := range args {
		w.addWord(&c, "", arg, s)
	}
	start, end := w.span(node)
	c.Before, c.Source, c.After = w.script[:start], w.script[start:end], w.script[end:]
	w.add(c, s)
}

func (w *walker) span(node syntax.Node) (start, end int) {
	end = min(int(node.End().Offset()), len(w.script))
	return min(int(node.Pos().Offset()), end), end
}

// addWord appends a word without its quotes, after a prefix.
func (w *walker) addWord(c *Command, prefix string, word *syntax.Word, s *scope) {
	text, expanded := "", true
	if word != nil {
		text, expanded = w.text(word.Parts, false, s)
	}
	if !expanded {
		c.Unexpanded = append(c.Unexpanded, len(c.Words))
	}
	c.Words = append(c.Words, prefix+text)
	w.spend(len(text) + 16)
}

// text joins the parts of a word. It reports false if one needs a running shell; that part stays as it is written.
func (w *walker) text(parts []syntax.WordPart, quoted bool, s *scope) (_ string, expanded bool) {
	texts := make([]string, len(parts))
	expanded = true
	for i, part := range parts {
		text, ok := w.part(part, quoted, s)
		if !ok && text == "" {
			start, end := w.span(part)
			text = w.script[start:end]
		}
		texts[i], expanded = text, expanded && ok
	}
	return strings.Join(texts, ""), expanded
}

func (w *walker) part(part syntax.WordPart, quoted bool, s *scope) (string, bool) {
	switch p := part.(type) {
	case *syntax.Lit:
		return unescape(p.Value, quoted), true
	case *syntax.SglQuoted:
		return p.Value, !p.Dollar || !strings.Contains(p.Value, `\`)
	case *syntax.DblQuoted:
		return w.text(p.Parts, true, s)
	case *syntax.ParamExp:
		if start, end := w.span(p); p.Param != nil && strings.Trim(w.script[start:end], "${}") == p.Param.Value {
			return Lookup(s.loops, p.Param.Value)
		}
	case *syntax.CmdSubst:
		w.substitute(p.Stmts, s)
	case *syntax.ProcSubst:
		w.substitute(p.Stmts, s)
	}
	return "", false
}

func (w *walker) substitute(list []*syntax.Stmt, s *scope) {
	w.substitutions++
	w.statements(list, s.subshell())
	w.substitutions--
}

// unescape removes the backslashes that a shell would. Inside double quotes, that is only those before a few characters.
func unescape(text string, quoted bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (!quoted || strings.IndexByte("$`\"\\", text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}

package main

import (
	"errors"
	"fmt"
	"html"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// A lesson is a numbered section of the tutorial. The page shows its prose, and
// a link in place of each command and its output.
type lesson struct {
	Number int
	Title  string
	Body   template.HTML
	Next   *lesson

	hasCommand bool
}

var (
	lessonHeading = regexp.MustCompile(`^\d+\. (.+)`)
	// A pipe or a redirection only shortens the output for the manual.
	consoleCommand = regexp.MustCompile(`(?m)^\$ (offdrv .*?)(?: \| .*| 2?>.*)?$`)
	continuation   = regexp.MustCompile(`\s*\\\n\s*`)
)

func readLessons(source []byte) ([]*lesson, error) {
	markdown := goldmark.New()
	var lessons []*lesson
	var open *lesson
	for block := markdown.Parser().Parse(text.NewReader(source)).FirstChild(); block != nil; block = block.NextSibling() {
		content := strings.ReplaceAll(string(block.Lines().Value(source)), "\r\n", "\n")
		switch title := lessonHeading.FindStringSubmatch(content); {
		case block.Kind() == ast.KindHeading && title != nil:
			open = &lesson{Number: len(lessons) + 1, Title: title[1]}
			lessons = append(lessons, open)
		case block.Kind() == ast.KindHeading || open == nil:
			open = nil
		case block.Kind() == ast.KindFencedCodeBlock:
			open.addCommands(content)
		default:
			var prose strings.Builder
			if err := markdown.Renderer().Render(&prose, source, block); err != nil {
				return nil, err
			}
			open.Body += template.HTML(prose.String())
		}
	}
	return lessons, chain(lessons)
}

func (l *lesson) addCommands(console string) {
	for _, match := range consoleCommand.FindAllStringSubmatch(continuation.ReplaceAllString(console, " "), -1) {
		link := fmt.Sprintf("%s&lesson=%d", address(match[1]), l.Number)
		l.hasCommand = true
		l.Body += template.HTML(fmt.Sprintf("<a class=\"try\" href=\"%s\">%s</a>\n", html.EscapeString(link), html.EscapeString(match[1])))
	}
}

// chain links each lesson to the next, and requires that the page can show them all.
func chain(lessons []*lesson) error {
	if len(lessons) == 0 {
		return errors.New("no heading of the form '## 1. Title' starts a lesson")
	}
	for i, l := range lessons {
		if !l.hasCommand {
			return fmt.Errorf("the lesson '%s' has no command", l.Title)
		}
		if i > 0 {
			lessons[i-1].Next = l
		}
	}
	return nil
}

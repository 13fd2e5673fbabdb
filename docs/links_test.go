package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	var names []string
	for _, heading := range captures(`(?m)^#+ (.*)$`, page) {
		name := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(heading), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, "../README.md") {
		for _, link := range captures(`\]\(([^):\s]+)\)`, read(t, page)) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: the link to %s leads nowhere", page, link)
			}
		}
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	_, contents, _ := strings.Cut(read(t, "../README.md"), "## Manual")
	for _, page := range pages {
		if !strings.Contains(contents, "(docs/"+page+")") {
			t.Errorf("the README's table of contents lacks %s", page)
		}
	}
}

package main

import (
	"strings"
	"testing"
)

const tutorial = "# Tutorial\n\nFor the manual.\n\n## 1. First\n\nSome *prose*, and `<code>`.\n\n" +
	"```console\n$ offdrv clang++ \\\n    -c 'a&b.hip' | head -n 2\noutput\n$ echo $?\n0\n```\n\n" +
	"## 2. Second\n\n```console\n$ offdrv a.cu > /dev/null\n```\n\n## Next\n\nFor the manual too.\n"

func TestLessonsAreProseAndLinks(t *testing.T) {
	for name, text := range map[string]string{"LF": tutorial, "CRLF": strings.ReplaceAll(tutorial, "\n", "\r\n"), "BOM": "\uFEFF" + tutorial} {
		lessons, err := readLessons([]byte(text))
		if err != nil || len(lessons) != 2 || lessons[0].Next != lessons[1] || lessons[1].Title != "Second" {
			t.Fatalf("%s: got %+v, %v", name, lessons, err)
		}
		for i, want := range []string{
			"<p>Some <em>prose</em>, and <code>&lt;code&gt;</code>.</p>\n" +
				`<a class="try" href="#cmd=offdrv%20clang%2B%2B%20-c%20%27a%26b.hip%27&amp;lesson=1">offdrv clang++ -c &#39;a&amp;b.hip&#39;</a>` + "\n",
			`<a class="try" href="#cmd=offdrv%20a.cu&amp;lesson=2">offdrv a.cu</a>` + "\n",
		} {
			if got := string(lessons[i].Body); got != want {
				t.Errorf("%s: lesson %d is\n%swant\n%s", name, i+1, got, want)
			}
		}
	}
}

func TestLessonsThatThePageCannotShow(t *testing.T) {
	for text, want := range map[string]string{"# Tutorial\n": "no heading", "## 1. Talk\n\nOnly prose.\n": "'Talk' has no command"} {
		if _, err := readLessons([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

package spell

import "testing"

func TestPaths(t *testing.T) {
	for _, c := range [][3]string{
		{"/b", "../src/./a.hip", "/src/a.hip"},
		{`C:\b`, `..\src\a.hip`, "C:/src/a.hip"},
		{`\\server\share\b`, "a.hip", "//server/share/b/a.hip"},
		{"/b", `\\server\share\a.hip`, "//server/share/a.hip"},
		{"/", "a.hip", "/a.hip"},
	} {
		if got := Path(c[0], c[1]); got != c[2] {
			t.Errorf("Path(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

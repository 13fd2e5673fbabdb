package argfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/offdrv/offdrv/options/release"
)

// files is a file system in which relative names start at /src.
type files map[string]string

func (f files) Open(name string) (fs.File, error) {
	text, ok := f[strings.TrimPrefix(path.Clean(name), "/src/")]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return fstest.MapFS{"f": {Data: []byte(text)}}.Open("f")
}

func (f files) reader() *Reader { return &Reader{FS: f, Dir: "/src", release: release.Newest()} }

func show(words []Word) string {
	var shown []string
	for _, w := range words {
		shown = append(shown, strings.TrimSuffix(w.Text+"@"+w.At.String(), "@"))
	}
	return strings.Join(shown, " ")
}

func tokens(text string, s syntax) []string {
	var words []string
	for _, word := range tokenize(text, s) {
		words = append(words, word)
	}
	return words
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

// Each row is what Clang 23 makes of that file.
var tokenizerCases = []struct {
	syntax syntax
	text   string
	want   []string
}{
	{posixSyntax, "a 'b c'\r\n\"d\"e # f", []string{"a", "b c", "de", "#", "f"}},
	{posixSyntax, `'a\'b' "" c\`, []string{"a'b", "", `c\`}},
	{posixSyntax, "a\\\nb \"c\nd", []string{"a\nb", "c\nd"}},
	{posixSyntax, "a\fb\x00c d", []string{"a\fb", "d"}},
	{windowsSyntax, `c:\a\\b "a b\\" \"x\" \\\"y`, []string{`c:\a\\b`, `a b\`, `"x"`, `\"y`}},
	{windowsSyntax, `"a""b" 'c d' "" """"`, []string{`a"b`, "'c", "d'", "", `"`}},
	{windowsSyntax, "a\x00b \"c\nd", []string{"a", "b", "c\nd"}},
	{configSyntax, "  # c \\\na # x\n\"b c\nd", []string{"a", "#", "x", "b c", "d"}},
	{configSyntax, "a\\\n  b\\\r\nc\nd\\\\\ne \\\n#f", []string{"a", "bc", `d\`, "e", "#f"}},
}

func TestTokenize(t *testing.T) {
	for _, c := range tokenizerCases {
		if got := tokens(c.text, c.syntax); !slices.Equal(got, c.want) {
			t.Errorf("syntax %d splits %q into %q, want %q", c.syntax, c.text, got, c.want)
		}
	}
}

func TestQuotedWordsComeBack(t *testing.T) {
	const alphabet = "a \t\\\"'#@"
	r := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		var words []string
		var text strings.Builder
		for range r.IntN(4) {
			word := make([]byte, r.IntN(6))
			for i := range word {
				word[i] = alphabet[r.IntN(len(alphabet))]
			}
			words = append(words, string(word))
			text.WriteString(`"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(string(word)) + "\"\r\n")
		}
		for _, s := range []syntax{posixSyntax, configSyntax} {
			if got := tokens(text.String(), s); !slices.Equal(got, words) {
				t.Fatalf("syntax %d splits %q into %q, want %q", s, text.String(), got, words)
			}
		}
	}
}

func TestExpandKeepsPositions(t *testing.T) {
	f := files{"sub/a": "\ufeff-DA\r\n\r\n@b -DC @b", "b": "\xff\xfe\n\x00-\x00g\x00"}
	words, err := f.reader().Expand(Words([]string{"-c", "@sub/a", "@rpath"}))
	if want := "-c -DA@sub/a:1 -g@b:2 -DC@sub/a:3 -g@b:2 @rpath"; err != nil || show(words) != want {
		t.Errorf("got %s, %v; want %s", show(words), err, want)
	}
}

func TestConfig(t *testing.T) {
	f := files{"etc/a": "# c\n-I<CFGDIR>inc \\\n @sub/b\n$-lm --config=c", "etc/sub/b": "-L<CFGDIR>", "etc/c": "-g"}
	config, err := f.reader().Config(Word{Text: "a"}, []string{"none", "etc"})
	want := "-I/src/etc/inc@etc/a:2 -L/src/etc/sub@etc/sub/b:1 -g@etc/c:1"
	if err != nil || show(config.Head) != want || show(config.Tail) != "-lm@etc/a:4" {
		t.Errorf("got %v, %v; want %s", config, err, want)
	}
}

func TestLimits(t *testing.T) {
	chain := func(n int, format string) files {
		f := files{fmt.Sprint(n): ""}
		for i := 1; i < n; i++ {
			f[fmt.Sprint(i)] = fmt.Sprintf(format, i+1)
		}
		return f
	}
	for want, f := range map[string]files{
		"limit of 64 nested files":           chain(MaxDepth+1, "@%d"),
		"limit of a million file expansions": chain(40, "@%d @./%[1]d"),
		"limit of a million words":           {"1": strings.Repeat("a ", MaxWords+1)},
		"limit of 64 MiB":                    {"1": strings.Repeat("@2 ", 64), "2": strings.Repeat(" ", 1<<20)},
		"recursive expansion of: '/src/./1'": {"1": "@2", "2": "@./1"},
	} {
		_, err := f.reader().Expand(Words([]string{"@1"}))
		wantError(t, err, want)
	}
	if _, err := chain(MaxDepth, "@%d").reader().Expand(Words([]string{"@1"})); err != nil {
		t.Errorf("nesting at the limit: %v", err)
	}
}

func readOptions(name, text string) (string, error) {
	r := files{name: text}.reader()
	options, err := r.Options(Word{Text: name})
	if err != nil {
		return "", err
	}
	aliases, err := r.Resolve(options.Aliases)
	var lines []string
	for _, alias := range options.Aliases {
		lines = append(lines, alias.Name.Text+"="+show(aliases[alias.Name.Text]))
	}
	for _, rule := range options.Rules {
		lines = append(lines, rule.Pattern.Text+": "+show(rule.Words))
	}
	return strings.Join(lines, "; "), err
}

var optionsCases = []struct{ name, text, want string }{
	{"f", "# c\r\n\r\n gfx9* '-DA=a b' # why\r\n-Xarch_host -g", "gfx9*: -DA=a b@f:3; : -Xarch_host@f:4 -g@f:4"},
	{"f", "amd -D #x '# y'", "amd: -D@f:1 #x@f:1 # y@f:1"},
	{"f.YML", "options:\n  b: &x [-G, 010]\n  a: -g '-DA B'\n  c: *x", "b: -G@f.YML:2 010@f.YML:2; a: -g@f.YML:3 -DA B@f.YML:3; c: -G@f.YML:2 010@f.YML:2"},
	{"f.yaml", "aliases:\n  a: [b, x:y+]\n  b: x:y+,z", "a=x:y+@f.yaml:3 z@f.yaml:3; b=x:y+@f.yaml:3 z@f.yaml:3"},
	{"f", `amd "-DDIR=C:\rocm" "-DQ=\"\\\$" '\"' a\ # ## why`, `amd: -DDIR=C:\rocm@f:1 -DQ="\$@f:1 \"@f:1 a #@f:1`},
	{"y.yml", "options:\n  a: > # x\n    -DA\n    # it's a note\n    -DB '-DC=#\n    d' # more\n    -DE", "a: -DA@y.yml:2 -DB@y.yml:2 -DC=# d@y.yml:2 -DE@y.yml:2"},
	{"y.yml", "options:\n  'a#': '-DA # it''s\n    -DB # b' # c\n  b: \"-g # x\\n-O\"", "a#: -DA@y.yml:2 -DB@y.yml:2; b: -g@y.yml:4 -O@y.yml:4"},
	{"y.yml", "options:\n  a: |\n    -DA \\\n    -DB # note\n    -DC\n", "a: -DA@y.yml:2 -DB@y.yml:2 -DC@y.yml:2"},
	{"y.yml", "options:\n  a: >\n    #first\n    -DA\n    #-DB it's off\n    -D #c\n", "a: -DA@y.yml:2 -D@y.yml:2 #c@y.yml:2"},
	{"f.yaml", "# nothing\n", ""},
	{"f.yaml", "---\noptions:\n", ""},
}

func TestOptions(t *testing.T) {
	for _, c := range optionsCases {
		if got, err := readOptions(c.name, c.text); err != nil || got != c.want {
			t.Errorf("%q gives %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestListItems(t *testing.T) {
	for item, want := range map[string]string{
		`-D A -O3`:              `-D|A|-O3`,
		`"-DA -DB"`:             `-DA|-DB`,
		`-include my file.h -g`: `-include|my file.h|-g`,
		`-I 'my folder' -g`:     `-I|my folder|-g`,
		`-mllvm -x=1`:           `-mllvm|-x=1`,
		`-D TEXT="a b"`:         `-D|TEXT="a b"`,
		`-DTEXT=a b`:            `-DTEXT=a b`,
		`-DF(a, b)=a - b`:       `-DF(a, b)=a - b`,
		`-Imy folder`:           `-Imy folder`,
		`-I/opt/a - b`:          `-I/opt/a - b`,
		`"-DFLAGS=-O2 -g"`:      `-DFLAGS=-O2 -g`,
		`-DA=1 -O3`:             `-DA=1 -O3|f.yml:3: '-DA=1 -O3' is one word, so all after its '=' is a value`,
		"-D\n  - A -O3":         `-D|A|-O3`,
		">\n    -DA\n    # note\n    #-g\n    -DB=a # b\n": `-DA|-DB=a # b`,
		`'-IC:\temp'`:              `-IC:\temp`,
		`"-IC:\temp"`:              "-IC:\temp|f.yml:3: between double quotes YAML takes a backslash for an escape, as in \\t and \\r",
		`"-DA\t-DB"`:               `-DA|-DB`,
		"-Xcompiler\n  - -Wall -g": `-Xcompiler|-Wall -g`,
	} {
		options, err := files{"f.yml": "options:\n  a:\n  - " + item}.reader().Options(Word{Text: "f.yml"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, w := range options.Rules[0].Words {
			got = append(got, w.Text)
		}
		for _, d := range options.Doubts {
			got = append(got, d.Message)
		}
		if got := strings.Join(got, "|"); got != want {
			t.Errorf("%s gives %s, want %s", item, got, want)
		}
	}
}

// Each row is what sh makes of that text, but for the comment.
func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		`a #b "C:\rocm" 'C:\x' C:\y`: {"a", "#b", `C:\rocm`, `C:\x`, "C:y"},
		`"\"\\\$\'" \' ""`:           {`"\$\'`, "'", ""},
		"a \\\n b\\\nc '\\\n'":       {"a", "bc", "\\\n"},
	} {
		if got, err := Split(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s gives %q, %v; want %q", text, got, err, want)
		}
	}
}

var badOptionsCases = []struct{ name, text, want string }{
	{"f", "\ngfx906", "f:2: the pattern 'gfx906' has no options"},
	{"f.yml", "options:\n  a:\n  - -DA\n   - -DB", "f.yml:3: YAML joins '- -DB' to this item"},
	{"f", "-O3", "f:1: a line starts with a pattern"},
	{"f", "-Xarch_host -g -O3", "f:1: '-O3' needs an -Xarch_ of its own"},
	{"f", "-Xarch_host\n-g", "f:1: '-Xarch_host' has no option"},
	{"f", "amd '-g", "f:1: a quote is not closed"},
	{"f", "amd -DA=\xe9", "f:1: this is not UTF-8"},
	{"f", "amd -g\u00a0-O3", "f:1: '-g\u00a0-O3' has a no-break space"},
	{"f", "options:\n  amd: -g", "f:1: this looks like YAML"},
	{"f.yaml", "options: {}\noption: {}", "f.yaml:2: unknown key 'option'"},
	{"f.yaml", "options:\n  a: -g\n  a: -O", "f.yaml:3: the key 'a' is already on line 2"},
	{"f.yaml", "options:\n  a: [[-g]]", "f.yaml:2: 'a' takes a string or a list"},
	{"f.yaml", "options:\n  a: &x [*x]", "f.yaml:2: 'a' takes a string or a list"},
	{"f.yaml", "options:\n  a: [-Wl,-s]", "f.yaml:2: YAML ends '-Wl' at the comma"},
	{"f.yaml", "options:\n\ta: -g", "f.yaml:2: invalid YAML"},
	{"f.yaml", "options:\n  a: -g\n  b:\n    - -g\n    - -O\n c: -g\n  d: -g\n", "f.yaml:6: invalid YAML"},
	{"f.yaml", "# c\naliases: {}\noptions:\n  a:\n    - -g\n   - -O\n\n", "f.yaml:6: invalid YAML"},
	{"f.yaml", "options:\n  a: -g\n  b: [-g,\n  c: -O\n", "f.yaml:4: invalid YAML"},
	{"f.yaml", "options:\n  a: -g\n  b: *none\n  c: -O\n", "f.yaml:3: invalid YAML"},
	{"f.yaml", "options:\n  a: -g\n  b: -DA=\xe9\n  c: -O\n", "f.yaml:3: this is not UTF-8"},
	{"f.yaml", "options:\n  a: -g\n\tb: -g\n", "f.yaml:3: invalid YAML"},
	{"f.yaml", "- -g", "f.yaml:1: expected the keys"},
	{"f.yaml", "aliases:\n  a: [b]\n  b: [a]", "f.yaml:3: alias cycle: a -> b -> a"},
	{"f.yaml", "aliases:\n  a: []", "f.yaml:2: the alias 'a' has no targets"},
}

func TestBadOptions(t *testing.T) {
	for _, c := range badOptionsCases {
		_, err := readOptions(c.name, c.text)
		wantError(t, err, c.want)
	}
	_, err := readOptions("f.yaml", "options: {a: ["+strings.Repeat("a,", 3*MaxWords)+"]}")
	wantError(t, err, "limit of a million words")
}

func FuzzTokenize(f *testing.F) {
	for _, c := range tokenizerCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range []syntax{posixSyntax, windowsSyntax, configSyntax} {
			previous, size := 1, 0
			for line, word := range tokenize(text, s) {
				if size += len(word); line < previous || line > 1+strings.Count(text, "\n") || size > len(text) {
					t.Fatalf("syntax %d finds %q on line %d", s, word, line)
				}
				previous = line
			}
		}
	})
}

func FuzzIncludes(f *testing.F) {
	f.Add("-g @d/b @a", "-I<CFGDIR>/x --config=../a $-lm")
	f.Fuzz(func(t *testing.T, a, b string) {
		read := func() []any {
			r := files{"a": a, "d/b": b}.reader()
			words, err := r.Expand(Words([]string{"@a"}))
			config, configErr := r.Config(Word{Text: "b"}, []string{"d"})
			return []any{words, err, config, configErr}
		}
		if first, second := read(), read(); !reflect.DeepEqual(first, second) {
			t.Errorf("first %v, then %v", first, second)
		}
	})
}

func FuzzOptions(f *testing.F) {
	for _, c := range slices.Concat(optionsCases, badOptionsCases) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"f", "f.yaml"} {
			first, err := readOptions(name, text)
			if err != nil {
				wantError(t, err, name+":")
			}
			if second, _ := readOptions(name, text); first != second {
				t.Errorf("first %q, then %q", first, second)
			}
		}
	})
}

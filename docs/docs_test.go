// Package docs_test keeps the manual true: it runs every console block of the
// README and of these pages, and compares what it prints.
//
// In a block, a line that starts with "$ " is a command, and the lines up to the
// next one are its standard error followed by its standard output. A backslash
// continues a command. No shell runs it, and only these forms are understood:
//
//	[NAME=VALUE] offdrv ARGS [2>&1 | 2>/dev/null] [| FILTER ARGS]... [> FILE]
//	cat FILE    creates the file with the lines shown, unless a command wrote it
//	echo $?     shows the status of the command before
//
// The blocks of one page share a folder. "go test ./docs -update" rewrites the
// output, and "-run Examples/tutorial" confines that to one page.
package docs_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/offdrv/offdrv/driver/cli"
	"github.com/offdrv/offdrv/options/cmdline"
)

var update = flag.Bool("update", false, "rewrite the output of the examples")

const (
	builtFiles   = "../driver/internal/subject/binary/testdata/built"
	shippedFiles = "../driver/internal/subject/files/testdata/shipped"
)

// givenFiles are in the folders of the pages whose examples cannot make them.
var givenFiles = map[string]string{
	"images.md":    builtFiles,
	"runs-on.md":   builtFiles + "/verdicts",
	"diff.md":      builtFiles,
	"packages.md":  shippedFiles,
	"../README.md": shippedFiles,
}

// filters are the programs that an example may pipe into.
var filters = []string{"cut", "fold", "grep", "head", "sed", "sort", "tail", "tr", "uniq", "wc"}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"offdrv": cli.Main})
}

func TestExamples(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	readme, _ := filepath.Glob("../README.md")
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			shown, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			c := &console{t: t, dir: t.TempDir(), written: map[string]bool{}}
			if folder := givenFiles[page]; folder != "" {
				if err := os.CopyFS(c.dir, os.DirFS(folder)); err != nil {
					t.Fatal(err)
				}
			}
			checkFile(t, page, []byte(c.replay(string(shown))))
		})
	}
}

// checkFile requires a file to hold want, or under -update makes it so.
func checkFile(t *testing.T, name string, want []byte) {
	t.Helper()
	switch shown, _ := os.ReadFile(name); {
	case bytes.Equal(shown, want):
	case *update:
		if err := os.WriteFile(name, want, 0o666); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("out of date; run 'go test ./docs -update' and read the change\n%s", diff.Diff(name, shown, "actual", want))
	}
}

// A console runs the commands of one page.
type console struct {
	t       *testing.T
	dir     string
	written map[string]bool // the files that > made
	status  int
}

// replay returns a page with the true output after each command.
func (c *console) replay(page string) string {
	var out strings.Builder
	inBlock := false
	for lines := slices.Collect(strings.Lines(page)); len(lines) > 0; {
		line := lines[0]
		if !inBlock || isFence(line) {
			inBlock = strings.TrimSpace(line) == "```console"
			out.WriteString(line)
			lines = lines[1:]
			continue
		}
		n := 1
		for n < len(lines) && strings.HasSuffix(lines[n-1], "\\\n") {
			n++
		}
		end := slices.IndexFunc(lines[n:], func(l string) bool { return isFence(l) || strings.HasPrefix(l, "$ ") })
		if end < 0 || !strings.HasPrefix(line, "$ ") {
			c.t.Fatalf("a console block must start with '$ ' and be closed: %s", line)
		}
		command := strings.Join(lines[:n], "")
		output, err := c.run(strings.ReplaceAll(command[2:], "\\\n", ""), strings.Join(lines[n:n+end], ""))
		if err != nil {
			c.t.Fatalf("%s%v", command, err)
		}
		out.WriteString(command + output)
		lines = lines[n+end:]
	}
	return out.String()
}

func isFence(line string) bool { return strings.HasPrefix(line, "```") }

// run returns what a command prints. Shown is what the page says that it prints.
func (c *console) run(command, shown string) (string, error) {
	words, err := cmdline.Split(command)
	switch {
	case err != nil:
		return "", err
	case slices.Equal(words, []string{"echo", "$?"}):
		return fmt.Sprintln(c.status), nil
	case len(words) == 2 && words[0] == "cat" && c.written[words[1]]:
		data, err := os.ReadFile(filepath.Join(c.dir, words[1]))
		return string(data), err
	case len(words) == 2 && words[0] == "cat":
		return shown, c.write(words[1], []byte(shown))
	}
	var stderr bytes.Buffer
	words, file := cutRedirection(words)
	stdout, err := c.pipe(words, &stderr)
	if err != nil || file == "" {
		return stderr.String() + string(stdout), err
	}
	c.written[file] = true
	return stderr.String(), c.write(file, stdout)
}

// cutRedirection takes "> FILE" out of a command.
func cutRedirection(words []string) (rest []string, file string) {
	i := slices.Index(words, ">")
	if i < 0 || i+1 == len(words) {
		return words, ""
	}
	return slices.Concat(words[:i], words[i+2:]), words[i+1]
}

func (c *console) write(name string, data []byte) error {
	if name == os.DevNull {
		return nil
	}
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s is outside the page's folder", name)
	}
	name = filepath.Join(c.dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, data, 0o666))
}

// pipe runs offdrv and then each filter, and returns the output of the last.
func (c *console) pipe(words []string, stderr *bytes.Buffer) (data []byte, err error) {
	for allowed := []string{"offdrv"}; len(words) > 0 && err == nil; allowed = filters {
		end := slices.Index(append(words, "|"), "|")
		data, err = c.exec(words[:end], allowed, data, stderr)
		words = words[min(end+1, len(words)):]
	}
	return data, err
}

func (c *console) exec(words, allowed []string, stdin []byte, stderr *bytes.Buffer) ([]byte, error) {
	start := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	if start < 0 || !slices.Contains(allowed, words[start]) {
		return nil, fmt.Errorf("only %s may run here; show other commands in an sh block", strings.Join(allowed, ", "))
	}
	var stdout bytes.Buffer
	cmd := exec.Command(words[start])
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = c.dir, bytes.NewReader(stdin), &stdout, stderr
	cmd.Env = append([]string{"LC_ALL=C", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}, words[:start]...)
	for _, word := range words[start+1:] {
		switch word {
		case "2>&1":
			cmd.Stderr = &stdout
		case "2>/dev/null":
			cmd.Stderr = nil
		default:
			cmd.Args = append(cmd.Args, word)
		}
	}
	if err := cmd.Run(); cmd.ProcessState == nil {
		return nil, err
	}
	c.status = cmd.ProcessState.ExitCode()
	return stdout.Bytes(), nil
}

package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/release"
)

// WorkDir is what an answer shows in place of the working directory.
const WorkDir = "<cwd>"

// A compiler that takes longer than this has hung.
const patience = time.Minute

// A Sandbox is a temporary folder in which one real compiler runs. Once it is
// open it is safe for concurrent use.
type Sandbox struct {
	Family  *Family
	Release *release.Profile
	Program string // without links
	Banner  string // the line of --version that gives the release

	// A family's Prepare may change these.
	Env   []string
	First []string // arguments that go before all others
	// Pairs of texts: one that is so on this machine only, and what stands for
	// it in answers. Those that are Assumed also stand for it in arguments.
	Hidden, Assumed []string

	root string
	work string // the folder under it that the compiler runs in
}

// A Run is how a compiler ended and all that it printed.
type Run struct {
	Status int // -1 if it was killed or hung
	Output string
}

// Crashed reports whether the compiler neither accepted nor refused the line.
func (r Run) Crashed() bool { return r.Status != 0 && r.Status != 1 }

// Open finds out which release a program is, and makes a sandbox for it.
func Open(program string) (*Sandbox, error) {
	path, err := exec.LookPath(program)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{work: "work"}
	if s.Program, err = resolve(path); err != nil {
		return nil, err
	}
	if strings.HasPrefix(filepath.Base(path), "flang") && strings.HasPrefix(filepath.Base(s.Program), "clang") {
		s.First = []string{flangMode} // a link of that name
	}
	dir, err := os.MkdirTemp("", "oracle")
	if err != nil {
		return nil, err
	}
	if s.root, err = resolve(dir); err == nil {
		err = s.furnish()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", program, err), os.RemoveAll(dir))
	}
	return s, nil
}

func (s *Sandbox) furnish() error {
	s.Env = []string{"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "TMPDIR=" + s.Path("temp")}
	s.Hidden = []string{s.Path(s.work), WorkDir, s.Path("temp"), "/tmp"}
	if err := errors.Join(os.CopyFS(s.Path(s.work), caseFiles()), os.Mkdir(s.Path("temp"), 0o777), s.identify()); err != nil {
		return err
	}
	if s.Family.Prepare == nil {
		return nil
	}
	return s.Family.Prepare(s)
}

func (s *Sandbox) identify() error {
	version, err := s.Run("--version")
	if err != nil {
		return err
	}
	for _, f := range families {
		if found := f.Banner.FindStringSubmatch(version.Output); found != nil {
			s.Family, s.Banner, s.Release = f, found[0], release.Lookup(f.Name+"-"+found[1])
			if s.Release == nil {
				return fmt.Errorf("offdrv does not emulate %s-%s", f.Name, found[1])
			}
			return nil
		}
	}
	return errors.New("--version names no compiler that offdrv emulates")
}

// Close removes the sandbox.
func (s *Sandbox) Close() error { return os.RemoveAll(s.root) }

// Apart calls f with an empty working folder of its own. Some options write a
// file even under -###, and a later run must not find it.
func (s *Sandbox) Apart(f func(*Sandbox) error) error {
	dir, err := os.MkdirTemp(s.root, "apart")
	if err != nil {
		return err
	}
	own := *s
	own.work, own.Hidden = filepath.Base(dir), append([]string{dir, WorkDir}, s.Hidden...)
	return errors.Join(f(&own), os.RemoveAll(dir))
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Path returns the place of a file in the sandbox.
func (s *Sandbox) Path(name string) string { return filepath.Join(s.root, name) }

// Write creates a file in the sandbox. It is executable, since drivers check that of tools.
func (s *Sandbox) Write(name, text string) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%s lies outside the sandbox", name)
	}
	if err := os.MkdirAll(filepath.Dir(s.Path(name)), 0o777); err != nil {
		return err
	}
	return os.WriteFile(s.Path(name), []byte(text), 0o777)
}

// Touch creates empty files in the working directory: a compiler, unlike
// offdrv, wants its inputs to exist.
func (s *Sandbox) Touch(names ...string) error {
	for _, name := range names {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s lies outside the sandbox", name)
		}
		if err := s.Write(filepath.Join(s.work, name), ""); err != nil {
			return err
		}
	}
	return nil
}

// Run runs the compiler. Only failing to start it is an error.
func (s *Sandbox) Run(args ...string) (Run, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.Program, s.First...)
	for _, arg := range args {
		for pair := range slices.Chunk(s.Assumed, 2) {
			arg = strings.ReplaceAll(arg, pair[1], pair[0])
		}
		cmd.Args = append(cmd.Args, arg)
	}
	cmd.Dir, cmd.Env = s.Path(s.work), s.Env
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return Run{}, err
	}
	portable := strings.NewReplacer(slices.Concat(s.Assumed, s.Hidden)...)
	return Run{cmd.ProcessState.ExitCode(), portable.Replace(string(output))}, nil
}

// Ask returns the compiler's answer to a line, in the form that is recorded.
func (s *Sandbox) Ask(line string) (string, error) {
	args, err := cmdline.Split(line)
	if err != nil {
		return "", fmt.Errorf("%s: %w", line, err)
	}
	answer, err := s.Family.Ask(s, args)
	if err != nil {
		return "", fmt.Errorf("%s: %w", line, err)
	}
	return answer, nil
}

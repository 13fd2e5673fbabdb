// Package oracle asks a real Clang driver what it would run, on a stand-in for
// the machine that offdrv assumes. It serves generators and tests; offdrv
// itself never starts a compiler to plan.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Host is the triple that a driver is given, unless the arguments name another.
const Host = "x86_64-unknown-linux-gnu"

// What an answer shows in place of the folders that differ between machines.
const (
	InstallDir = "<clang>"
	WorkDir    = "<cwd>"
)

// A driver that takes longer than this has hung.
const patience = 20 * time.Second

// A Sandbox is a folder with empty stand-ins for ROCm and CUDA, and a working
// directory in which one driver runs. It is safe for concurrent use.
type Sandbox struct {
	driver, root string
	real         *strings.Replacer // from the paths that offdrv assumes
	portable     *strings.Replacer // and back
}

// An Answer is how a driver ended and all that it printed.
type Answer struct {
	Status int // -1 if it crashed or hung
	Output string
}

// New makes a sandbox for a driver in dir, which the caller removes.
func New(driver, dir string) (*Sandbox, error) {
	driver, err := exec.LookPath(driver)
	if err != nil {
		return nil, err
	}
	s := &Sandbox{}
	if s.driver, err = resolve(driver); err != nil {
		return nil, err
	}
	if s.root, err = resolve(dir); err != nil {
		return nil, err
	}
	sdk := s.path("sdk")
	s.real = strings.NewReplacer(rocm, sdk+rocm, cuda, sdk+cuda)
	s.portable = strings.NewReplacer(sdk+runtimes, InstallDir+"/lib", sdk, "", s.path("work"), WorkDir,
		s.path("temp"), "/tmp", filepath.Dir(filepath.Dir(s.driver)), InstallDir)
	for name, text := range standIns() {
		if err := write(sdk+name, text); err != nil {
			return nil, err
		}
	}
	return s, errors.Join(os.MkdirAll(s.path("work"), 0o777), os.MkdirAll(s.path("temp"), 0o777))
}

func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (s *Sandbox) path(name string) string { return filepath.Join(s.root, name) }

// write makes every file executable, since the driver checks that of tools.
func write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o777)
}

// Touch creates empty files in the working directory: the driver, unlike
// offdrv, wants its inputs to exist.
func (s *Sandbox) Touch(names ...string) error {
	for _, name := range names {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s lies outside the sandbox", name)
		}
		if err := write(filepath.Join(s.path("work"), name), ""); err != nil {
			return err
		}
	}
	return nil
}

// Run runs the driver. The arguments should hold -### or another listing flag.
// Only failing to start it is an error.
func (s *Sandbox) Run(args ...string) (Answer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, s.driver, "--no-default-config", "--target="+Host)
	for _, arg := range args {
		cmd.Args = append(cmd.Args, s.real.Replace(arg))
	}
	sdk := s.path("sdk")
	cmd.Dir = s.path("work")
	cmd.Env = []string{
		"PATH=" + sdk + cuda + "/bin:" + sdk + "/bin", "ROCM_PATH=" + sdk + rocm,
		"LIBRARY_PATH=" + sdk + runtimes, "TMPDIR=" + s.path("temp"),
	}
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return Answer{}, err
	}
	return Answer{cmd.ProcessState.ExitCode(), s.portable.Replace(string(output))}, nil
}

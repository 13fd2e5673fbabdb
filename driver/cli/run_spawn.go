//go:build !unix

package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
)

// longestCommand leaves room for escapes under Windows's limit of 32,767 characters.
const longestCommand = 30_000

// become runs a program in this process's stead, where no process can replace
// itself, and returns its status. Any response file is named by one more
// argument, which starts with flag.
func become(path string, argv []string, flag string, response []byte) error {
	if response != nil {
		f, err := os.CreateTemp("", "offdrv-*.rsp")
		if err == nil {
			defer os.Remove(f.Name())
			_, err = f.Write(response)
			err = errors.Join(err, f.Close())
		}
		if err != nil {
			return fmt.Errorf("no response file for its arguments: %v", err)
		}
		argv = append(argv, flag+f.Name())
	}
	if len(strings.Join(argv, `" "`)) > longestCommand {
		return syscall.E2BIG
	}
	// The console interrupts the program too, and it decides how to end.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	cmd := &exec.Cmd{Path: path, Args: argv, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	return status(cmd.ProcessState.ExitCode())
}

//go:build unix

package cli

import (
	"fmt"
	"os"
	"syscall"
)

// become replaces this process with a program, and so returns only an error.
// Any response file is named by one more argument, which starts with flag.
func become(path string, argv []string, flag string, response []byte) error {
	if response != nil {
		fd, err := namelessFile(response)
		if err != nil {
			return fmt.Errorf("no response file for its arguments: %v", err)
		}
		argv = append(argv, fmt.Sprintf("%s/dev/fd/%d", flag, fd))
	}
	return syscall.Exec(path, argv, os.Environ())
}

// namelessFile returns a descriptor that the next program inherits. Nobody is
// left to remove a file after that program, so this one is removed before.
func namelessFile(content []byte) (int, error) {
	f, err := os.CreateTemp("", "offdrv-*.rsp")
	if err != nil {
		return 0, err
	}
	defer f.Close()
	if err := os.Remove(f.Name()); err != nil {
		return 0, err
	}
	// WriteAt leaves the offset at the start, where some systems' /dev/fd goes on from.
	if _, err := f.WriteAt(content, 0); err != nil {
		return 0, err
	}
	return syscall.Dup(int(f.Fd()))
}

// Package input is what every format reads through: the settings, the file
// system, and a file whose first bytes have been looked at.
package input

import (
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
)

// A Config says how to read a subject. It has the fields of driver.Config, which describes them.
type Config struct {
	Settings options.Settings
	Flags    []string
	As       string
	Build    string
	Stdin    io.Reader
	Getenv   func(name string) string
	Progress func(done string)
}

// FS returns the files that the configuration can see.
func (c Config) FS() fs.FS { return FS(c.Settings) }

// Env returns a variable of the environment, or "" if there is no environment.
func (c Config) Env(name string) string {
	if c.Getenv == nil {
		return ""
	}
	return c.Getenv(name)
}

// Tell reports progress, if anyone listens.
func (c Config) Tell(format string, a ...any) {
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, a...))
	}
}

// CheckSettings reports a bad setting in the configuration, or among more words.
func (c Config) CheckSettings(words []string) error {
	_, err := cmdline.Parse(slices.Concat(c.Flags, words), c.Settings, new(diag.Log))
	return err
}

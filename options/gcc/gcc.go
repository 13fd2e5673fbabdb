// Package gcc holds the part of the option model that only GCC has.
package gcc

import "github.com/offdrv/offdrv/options"

// Details are what a command of GCC's says beyond the shared [options.Command].
type Details struct {
	// NoPlugin is the option that makes a link go without the plugin that starts the device jobs.
	NoPlugin *options.Arg
	// ArchOptions holds, by the index of one of the command's Choices, what the offload
	// compiler must be told to build the arch that offdrv's list added there.
	ArchOptions map[int][]string
}

// Of returns a command's details. They are empty if it is not GCC's.
func Of(c *options.Command) *Details {
	if d, ok := c.Details.(*Details); ok {
		return d
	}
	return new(Details)
}

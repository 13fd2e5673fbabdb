// Package clang holds the part of the option model that only Clang's driver has.
package clang

import "github.com/offdrv/offdrv/options"

// Details are what a command of Clang or flang says beyond the shared [options.Command].
type Details struct {
	NewDriver bool // the new offload driver, not the legacy one, builds the graph
}

// Of returns a command's details. They are empty if it is another driver's.
func Of(c *options.Command) Details {
	d, _ := c.Details.(Details)
	return d
}

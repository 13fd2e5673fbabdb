// Package nvcc holds the part of the option model that only nvcc has.
package nvcc

import "github.com/offdrv/offdrv/options"

// Details are what a command of nvcc's says beyond the shared [options.Command].
type Details struct {
	Phase    string    // the option that names where the command stops: "-E", "-ptx", "-c", "-link"
	Gencodes []Gencode // by virtual arch, in the order in which they are built
	// Asked holds the codes that each of the command's Choices asked for, by its index.
	Asked        map[int][]Gencode
	HostCompiler HostCompiler
}

// Of returns a command's details. They are empty if it is not nvcc's.
func Of(c *options.Command) *Details {
	if d, ok := c.Details.(*Details); ok {
		return d
	}
	return new(Details)
}

// A run is too short to follow changes in the CPU limit, and watching for them slows start-up.
//go:debug updatemaxprocs=0

// Offdrv shows what Clang, hipcc, nvcc or GCC would run for a GPU offload command,
// with no compiler, SDK or GPU.
//
// Run "offdrv --help" for its verbs.
package main

import (
	_ "github.com/offdrv/offdrv/cmd/offdrv/internal/stack" // for a quicker start
	"github.com/offdrv/offdrv/driver/cli"
)

func main() { cli.Main() }

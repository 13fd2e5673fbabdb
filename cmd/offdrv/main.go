// Offdrv shows what Clang's offload driver would run for a CUDA, HIP, OpenMP or
// SYCL command line, with no compiler, SDK or GPU.
//
// Run "offdrv --help" for its verbs.
package main

import "github.com/offdrv/offdrv/driver/cli"

func main() { cli.Main() }

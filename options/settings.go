package options

import "io/fs"

// Settings describe the compiler and the machine to assume. The zero value is
// the newest release on a machine with no GPU. A flag among the arguments
// overrides its setting, and so does the release in a compiler's name.
type Settings struct {
	Emulate     string // --emulate: a release, as "22", "clang-22", "rocm-6.4", "nvcc-12.9" or "gcc-14"
	CUDAVersion string // --cuda-version: the toolkit to check against, as "12.4"
	CUDADriver  string // --cuda-driver: NVIDIA's driver on the machine that runs the code, as "570.86"
	Native      string // --native: the IDs that "native" stands for
	Dir         string // the folder that argument files are relative to; "" is the working one
	// Files opens argument files, by the operating system's paths. If it is nil,
	// the operating system does.
	Files fs.FS
	// PassUnknown plans past options that the release does not know, as a vendor's
	// Clang might know them. They stay in Command.Args, and reach no job.
	PassUnknown bool
	// Recorded is what a build system found the compiler to be, as "gcc-12.2.0" or
	// "clang-19". Any other maker's name stands for a compiler that is not modelled.
	Recorded string
	// RecordedHost is likewise the host compiler of nvcc, as "gcc-15.1.0",
	// "clang-20.1.8" or "msvc-19.44.35207".
	RecordedHost string
	// Lowered says that the command goes through "offdrv run", so offdrv's
	// spellings never reach the compiler.
	Lowered bool
}

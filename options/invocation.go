package options

import "github.com/offdrv/offdrv/options/release"

// A CompilerKind says what offdrv knows of the program that a line names.
type CompilerKind uint8

// The kinds.
const (
	Unnamed     CompilerKind = iota // the line holds only arguments
	Known                           // a Clang, nvcc or GCC, by its name or a build system's record
	HIPCC                           // hipcc for AMD GPUs, which runs a Clang
	Guessed                         // a wrapper such as mpicxx or cc, whose family was told from its flags
	NotModelled                     // another maker's compiler, such as icpx or nvc++
	NoCompiler                      // a tool such as ar or cmake
)

// An Invocation says which compiler a command line calls, and how.
type Invocation struct {
	// Words are the words that were given, with a quoted shell line split and
	// reduced to the compiler's command. Before and After are the rest of that
	// line, and Dir is the folder that it changes to.
	Words         []string
	Before, After string
	Dir           string
	Source        string // the command as it stands in a quoted POSIX shell line, or ""

	Launchers []string // the words before the compiler that run it: "env", "A=1", "ccache"
	Compiler  string   // as written, or ""
	Place     int      // of the compiler in Words, or -1
	Name      string   // the compiler without folder, triple, version or suffix: "g++", "hipcc"
	Kind      CompilerKind

	Release *release.Profile
	Assumed bool   // nothing chose the release
	Fork    string // "ROCm" or "ROCm 6.4", if AMD's Clang is planned as the release that it is based on
	Named   string // the release that is named, if it is planned as another: "nvcc 12.3", "Clang 24", "ROCm 6.4"
	Beyond  string // the release that is named, if it is older or newer than all known ones: "nvcc 11.8"
	Newer   bool   // the release that is named is newer than Release, and may accept more
	CXX     bool   // the name is that of a C++ driver
	Host    Triple // the host that the compiler's name or path implies, or ""

	RecordedHost string // from the settings

	Lowered  bool // it goes through "offdrv run"
	Offloads bool // of a compiler that is guessed or not modelled: its words ask for GPU code
}

// Title returns what the command is planned as: "Clang 22", or
// "Clang 19 (an approximation of ROCm 6.4)".
func (inv *Invocation) Title() string {
	if inv.Fork == "" {
		return inv.Release.Title()
	}
	return inv.Release.Title() + " (an approximation of " + inv.Fork + ")"
}

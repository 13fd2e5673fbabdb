package options

// A Layout records what a command line held besides its arguments. With the
// [Span] of each argument, it lets a program edit the line and keep every other
// word as it was typed.
//
// A place is an index into [Invocation.Words], or [InConfig].
type Layout struct {
	Compiler string   // the word that named the compiler, if any
	Settings []int    // the places of offdrv's settings and -Wno-offdrv- flags
	Configs  []string // the values of the --config options whose files were read
}

// A Span is the places of the first and last word of the command line that hold
// an argument. A word that names a file holds the arguments in that file.
type Span struct{ First, Last int }

// InConfig is the place of all that configuration files hold.
const InConfig = -1

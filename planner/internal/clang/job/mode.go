package job

import (
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/planner"
)

// A Mode is another program that Clang's driver serves, such as flang. It shares
// the graph and the tools, and has a front end and a runtime of its own.
type Mode interface {
	// Program names the driver's own program, which runs the compiler's jobs.
	Program(*Session) string
	// Compile returns the line of a job, or false if the input is for Clang's front end.
	Compile(*Request) (planner.Line, bool)
	// Runtime returns the language's libraries, for the host's link.
	Runtime(*Request) planner.Words
	// Unread names the options that the driver never looks at in a command, though Clang would.
	Unread(*Session) []string
	// LinkReads reports whether a link looks at an option that gives it no word.
	LinkReads(*Session, *options.Arg) bool
}

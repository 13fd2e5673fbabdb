package cmdline

import (
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/internal/shell"
)

// Rewrite writes the words of a changed command for a POSIX shell. The source is the
// invocation's, and what a shell would expand in it is left for the shell to expand.
// It also returns the source's words that hold a variable, and warns where an expansion is lost.
func Rewrite(source string, words []string, log *diag.Log) (text string, variables []string) {
	r := shell.Rewrite(source, words)
	for _, word := range r.Literal {
		log.Advisef(diag.Unmodelled, "%s is written in quotes, so a shell does not expand it", word).
			Notef("give offdrv the command with the values in place")
	}
	return r.Text, r.Variables
}

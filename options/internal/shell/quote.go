// Package shell reads and writes the words of shell commands. It runs and expands nothing.
package shell

import (
	"strings"
)

// Space holds the characters that part words.
const Space = " \t\r\n"

// QuoteForSplit writes a word so that [argfile.Split] reads it back.
func QuoteForSplit(word string) string {
	if word != "" && !strings.ContainsAny(word, Space+`"'\`) {
		return word
	}
	return `"` + strings.ReplaceAll(strings.ReplaceAll(word, `\`, `\\`), `"`, `\"`) + `"`
}

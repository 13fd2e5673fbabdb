package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/offdrv/offdrv/options/release"
)

const optionsHeader = `# %s's options, as ./learn read them. go generate turns them into Go.
# SPELLING RELEASES KIND STYLE CLASS..., as table.go defines them, and then:
#   name:      the option that the spelling stands for, if another
#   rendered:  the spelling that is handed on to tools, if not the name
#   implies:   the values that an alias stands for, separated by ;
#   count:     the number of values of a MultiArg
`

const frontendHeader = `# The options that %s's driver lacks, and takes for the front end's, as ./learn read them.
# SPELLING RELEASES
`

func text(header string, family release.Family, rows []row) []byte {
	out := bytes.NewBufferString(fmt.Sprintf(header, family))
	for _, r := range rows {
		words := []string{r.spelling, r.releases.Ranges(), r.kind, r.style, r.class}
		field := func(present bool, key string, value any) {
			if present {
				words = append(words, fmt.Sprint(key, ":", value))
			}
		}
		field(r.name != "" && r.name != r.spelling, "name", r.name)
		field(r.rendered != r.name, "rendered", r.rendered)
		field(r.implied != "", "implies", r.implied)
		field(r.count != 0, "count", r.count)
		fmt.Fprintln(out, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return out.Bytes()
}

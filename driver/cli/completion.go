package cli

import (
	"fmt"

	"github.com/offdrv/offdrv/driver/internal/call"
)

// complete prints a shell's script, or the completions that the script asks for.
func (e *env) complete(c *call.Completion) error {
	if c.Line == nil {
		_, err := e.stdout.WriteString(map[string]string{"bash": bashScript, "zsh": zshScript, "fish": fishScript}[c.Shell])
		return err
	}
	grammar, err := call.Grammar()
	if err != nil {
		return err
	}
	for _, match := range complete(grammar, *c.Line) {
		if c.Shell == "bash" {
			fmt.Fprintln(e.stdout, match.text)
		} else {
			fmt.Fprintf(e.stdout, "%s\t%s\n", match.text, match.help)
		}
	}
	return nil
}

// The scripts hold no names: they ask offdrv, so they never go out of date. Where
// it has no answer, they complete the name of a file.

const bashScript = `_offdrv() {
	local line=${COMP_LINE:0:COMP_POINT} match
	# Readline replaces only what follows the word's last = or :.
	local word=${line##*[[:space:]]}
	local kept=${word%"$2"}
	COMPREPLY=()
	while IFS= read -r match; do
		COMPREPLY+=("${match#"$kept"}")
	done < <("${1/#\~/$HOME}" completion bash --line="$line" 2>/dev/null)
	if [[ ${COMPREPLY[0]-} == *[=_] ]]; then
		compopt -o nospace 2>/dev/null
	fi
	return 0
}
complete -o default -F _offdrv offdrv
`

const zshScript = `#compdef offdrv
_offdrv() {
	local -a whole open
	local match text line="${(j: :)words[1,CURRENT-1]} ${(q)${(Q)PREFIX}}"
	compset -P '*[=,]'
	for match in ${(f)"$(${~words[1]} completion zsh --line="$line" 2>/dev/null)"}; do
		text=${${match%%$'\t'*}##*[=,]}
		[[ $match == *=$'\t'* ]] && text=${match%%$'\t'*}
		match=${text//:/\\:}${${match#*$'\t'}:+:${match#*$'\t'}}
		if [[ $text == *[=_] ]]; then open+=($match); else whole+=($match); fi
	done
	if (( $#whole + $#open )); then
		_describe offdrv whole -- open -S ''
	else
		_files
	fi
}
if [[ $funcstack[1] == _offdrv ]]; then _offdrv; else compdef _offdrv offdrv; fi
`

const fishScript = `function __offdrv_complete
	set -l words (commandline -opc)
	$words[1] completion fish --line=(commandline -pc | string collect) 2>/dev/null
end
complete -c offdrv -a '(__offdrv_complete)'
`

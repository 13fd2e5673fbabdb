package term

import "strings"

// AppendJSONString appends text as [JSON] would write it. Plain ASCII is
// copied, which makes a large compilation database several times faster.
func AppendJSONString(out []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			var encoded strings.Builder
			_ = NestedJSON(&encoded, text, "") // a string always has an encoding
			return append(out, encoded.String()...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}

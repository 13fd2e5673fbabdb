package term

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSON writes a value as indented JSON in which every character that a terminal
// would act on is an escape.
func JSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder has escaped the controls of ASCII but for DEL, and no others.
	text, start := encoded.String(), 0
	for i, r := range text {
		if r > '~' && unsafe(r) {
			if _, err := fmt.Fprintf(w, `%s\u%04x`, text[start:i], r); err != nil {
				return err
			}
			start = i + len(string(r))
		}
	}
	_, err := io.WriteString(w, text[start:])
	return err
}

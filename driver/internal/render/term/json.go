package term

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/offdrv/offdrv/options/spell"
)

// JSON writes a value as indented JSON in which every character that a terminal
// would act on is an escape.
func JSON(w io.Writer, value any) error {
	if err := NestedJSON(w, value, ""); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// NestedJSON is [JSON] for a value inside a document that is written piece by piece.
// Its lines after the first start with the indent, and the last has no line end.
func NestedJSON(w io.Writer, value any, indent string) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indent, "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder has escaped the controls of ASCII but for DEL, and no others.
	text, start := strings.TrimSuffix(encoded.String(), "\n"), 0
	for i, r := range text {
		if r > '~' && spell.Safe(string(r)) != string(r) {
			if _, err := fmt.Fprintf(w, `%s\u%04x`, text[start:i], r); err != nil {
				return err
			}
			start = i + len(string(r))
		}
	}
	_, err := io.WriteString(w, text[start:])
	return err
}

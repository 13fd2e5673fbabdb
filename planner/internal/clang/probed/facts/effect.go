package facts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/planner/internal/clang/probed"
)

var useNames = []string{probed.Unknown: "unknown", probed.Unused: "unused", probed.Used: "used"}

// Text writes an effect as clauses. Two effects are the same if their texts are.
func Text(e probed.Effect) string {
	var words []string
	clause := func(verb, object string) { words = append(words, verb, quote(object)) }
	if e.Use != probed.Used || !e.Edits() && !e.Elsewhere {
		words = append(words, useNames[e.Use])
	}
	if e.Elsewhere {
		words = append(words, "elsewhere")
	}
	for _, u := range e.Add {
		if clause("add", u.Words); u.Before != "" {
			clause("before", u.Before)
		}
	}
	for _, unit := range e.Remove {
		clause("remove", unit)
	}
	for _, m := range e.Messages {
		if m.Error {
			clause("error", m.Text)
		} else if clause("warning", m.Text); m.Group != "" {
			clause("group", m.Group)
		}
	}
	return strings.Join(words, " ")
}

func parseEffect(words []string) (probed.Effect, error) {
	e := probed.Effect{Use: probed.Used}
	if use := slices.Index(useNames, words[0]); use >= 0 {
		e.Use, words = probed.Use(use), words[1:]
	}
	if len(words) > 0 && words[0] == "elsewhere" {
		e.Elsewhere, words = true, words[1:]
	}
	for clause := range slices.Chunk(words, 2) {
		switch verb, object := clause[0], clause[len(clause)-1]; {
		case len(clause) < 2:
			return e, fmt.Errorf("nothing follows '%s'", verb)
		case verb == "add":
			e.Add = append(e.Add, probed.Unit{Words: object})
		case verb == "before" && len(e.Add) > 0:
			e.Add[len(e.Add)-1].Before = object
		case verb == "remove":
			e.Remove = append(e.Remove, object)
		case verb == "error" || verb == "warning":
			e.Messages = append(e.Messages, probed.Message{Error: verb == "error", Text: object})
		case verb == "group" && len(e.Messages) > 0:
			e.Messages[len(e.Messages)-1].Group = object
		default:
			return e, fmt.Errorf("'%s' starts no clause here", verb)
		}
	}
	return e, nil
}

// Same reports whether two effects are the same.
func Same(a, b probed.Effect) bool {
	return a.Use == b.Use && a.Elsewhere == b.Elsewhere &&
		slices.Equal(a.Add, b.Add) && slices.Equal(a.Remove, b.Remove) && slices.Equal(a.Messages, b.Messages)
}

// Replaced returns an effect with one text replaced by another throughout.
func Replaced(e probed.Effect, old, new string) probed.Effect {
	e.Add, e.Remove, e.Messages = slices.Clone(e.Add), slices.Clone(e.Remove), slices.Clone(e.Messages)
	for i := range e.Add {
		e.Add[i].Words = strings.ReplaceAll(e.Add[i].Words, old, new)
	}
	for i := range e.Remove {
		e.Remove[i] = strings.ReplaceAll(e.Remove[i], old, new)
	}
	for i := range e.Messages {
		e.Messages[i].Text = strings.ReplaceAll(e.Messages[i].Text, old, new)
	}
	return e
}

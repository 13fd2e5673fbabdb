//go:build js && wasm

// Wasm is the program that the playground's worker runs. It sets the global
// function answer, which takes a question and returns its answer, both as JSON.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/offdrv/offdrv/driver/internal/playground"
)

func main() {
	// With one thread, a collection stands between a keystroke and its answer.
	debug.SetGCPercent(400)
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := playground.AnswerJSON(args[0].String())
		if err != nil {
			panic(err)
		}
		return answer
	}))
	select {}
}

//go:build js && wasm

// Wasm is the program that the playground's worker runs. It sets two global
// functions. answer takes a question and returns its answer, both as JSON. hold
// takes the file that the user chose, as its name, its size and a function that reads a slice.
package main

import (
	"errors"
	"io"
	"runtime/debug"
	"syscall/js"

	"github.com/offdrv/offdrv/driver/internal/playground"
)

func main() {
	// With one thread, a collection stands between a keystroke and its answer. The limit keeps a large file in bounds.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(512 << 20)
	page := new(playground.Page)
	js.Global().Set("hold", js.FuncOf(func(_ js.Value, args []js.Value) any {
		page = &playground.Page{
			Files:    playground.OneFile(args[0].String(), int64(args[1].Float()), fileReader{args[2]}),
			Progress: func(done string) { js.Global().Call("progress", done) },
		}
		return nil
	}))
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := page.AskJSON(args[0].String())
		if err != nil {
			panic(err)
		}
		return answer
	}))
	select {}
}

// A fileReader reads a file through a function of the worker, which returns the bytes or else an error's text.
type fileReader struct{ read js.Value }

func (s fileReader) ReadAt(p []byte, offset int64) (int, error) {
	data := s.read.Invoke(float64(offset), len(p))
	if data.Type() == js.TypeString {
		return 0, errors.New(data.String())
	}
	if n := js.CopyBytesToGo(p, data); n < len(p) {
		return n, io.EOF
	}
	return len(p), nil
}

package render

import (
	"bufio"
	"iter"

	"github.com/offdrv/offdrv/driver/internal/render/term"
	"github.com/offdrv/offdrv/driver/report"
)

// Database writes a compilation database as its entries come, one on each line.
func Database(w *bufio.Writer, entries iter.Seq[report.Entry]) error {
	var line []byte
	separator := "[\n"
	for e := range entries {
		line = appendEntry(append(line[:0], separator...), e)
		if _, err := w.Write(line); err != nil {
			return err
		}
		separator = ",\n"
	}
	end := "\n]\n"
	if line == nil {
		end = "[]\n"
	}
	_, err := w.WriteString(end)
	return err
}

func appendEntry(line []byte, e report.Entry) []byte {
	line = term.AppendJSONString(append(line, `{"directory": `...), e.Directory)
	line = term.AppendJSONString(append(line, `, "file": `...), e.File)
	if e.Output != "" {
		line = term.AppendJSONString(append(line, `, "output": `...), e.Output)
	}
	if len(e.Arguments) == 0 {
		return append(term.AppendJSONString(append(line, `, "command": `...), e.Command), '}')
	}
	separator := `, "arguments": [`
	for _, word := range e.Arguments {
		line, separator = term.AppendJSONString(append(line, separator...), word), ", "
	}
	return append(line, "]}"...)
}

// Playground builds offdrv's page for the browser, and serves it on the loopback
// address or writes it as static files. Run it inside the repository:
//
//	go run ./cmd/playground
//	go run ./cmd/playground -o DIR
package main

import (
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/alecthomas/kong"
)

type flags struct {
	Output string `short:"o" placeholder:"DIR" help:"Write static files into this folder, and do not serve."`
	Port   uint16 `default:"8723" help:"The port to serve on; 0 picks a free one."`
}

func main() {
	var f flags
	context := kong.Parse(&f, kong.Name("playground"), kong.Description("Build offdrv's page for the browser, and serve it or write it out."))
	context.FatalIfErrorf(f.run())
}

func (f flags) run() error {
	fmt.Fprintln(os.Stderr, "Building the playground...")
	site, err := build()
	switch {
	case err != nil:
		return err
	case f.Output != "":
		return write(site, f.Output)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", f.Port))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	server := http.Server{Handler: http.FileServerFS(site), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}

// write replaces the site's files in a folder, and leaves any others.
func write(site files, dir string) error {
	if err := os.MkdirAll(dir, fs.ModePerm); err != nil {
		return err
	}
	for name, file := range site {
		if err := os.WriteFile(filepath.Join(dir, name), file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

package clang

import (
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/internal/argfile"
)

// readConfigs reads the file of each --config.
func (s syntax) readConfigs(words []argfile.Word) []argfile.Config {
	if !slices.ContainsFunc(words, func(w argfile.Word) bool { return strings.HasPrefix(w.Text, "--config") }) {
		return nil
	}
	// Only parsing tells an option from a value, as in -Xclang --config=x.
	var args options.Args
	for len(words) > 0 {
		a, missing := s.Reader.Next(words)
		if words = words[len(a.Words):]; missing == 0 {
			args = append(args, a)
		}
	}
	search := []string{args.Last("--config-user-dir=").Value(), args.Last("--config-system-dir=").Value()}
	search = slices.DeleteFunc(search, func(dir string) bool { return dir == "" })
	var configs []argfile.Config
	for a := range args.All("--config=") {
		config, err := s.Files.Config(argfile.Word{Text: a.Value(), At: a.At, Typed: options.InConfig}, search)
		if err != nil && s.Lenient {
			continue
		}
		if argfile.Refuse(err, s.Log) {
			break
		}
		configs, s.Layout.Configs = append(configs, config), append(s.Layout.Configs, a.Value())
	}
	return configs
}

// readConfigArgs reads the words of one configuration file, and returns their arguments.
func (s syntax) readConfigArgs(words []argfile.Word) options.Args {
	start := len(s.Args)
	s.Read(slices.DeleteFunc(words, func(w argfile.Word) bool { return options.Silence(s.Command, w.Text) }))
	for _, a := range s.Args[start:] {
		a.FromConfig = true
	}
	return s.Args[start:]
}

// readConfigTail reads the words that are marked with $, of which Clang uses only what a link takes as input.
func (s syntax) readConfigTail(words []argfile.Word) {
	globals := len(s.Globals)
	for _, a := range s.readConfigArgs(words) {
		a.Inert = !a.IsInput() && !a.In(class.LinkerInput)
	}
	s.Globals = append(s.Globals[:globals], slices.DeleteFunc(s.Globals[globals:], func(a *options.Arg) bool { return a.Inert })...)
}

// checkMissingFiles refuses an input such as @args. Other inputs need not
// exist, but this one is a response file that is not there.
func (s syntax) checkMissingFiles() {
	for _, a := range s.Args {
		if name, ok := strings.CutPrefix(a.Value(), "@"); ok && a.IsInput() && a.Scope == nil {
			d := s.ErrorAt(a, "no such file or directory: '%s'", a).Notef("the response file '%s' does not exist", name)
			if a.At.File != "" {
				d.Notef("a response file names other files relative to the working directory, not to itself")
			}
		}
	}
}

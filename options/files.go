package options

import (
	"errors"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options/internal/argfile"
)

// expand replaces each @file by its words.
func (p *parser) expand(args []string) []argfile.Word {
	words, err := p.files.Expand(argfile.Words(args))
	if p.refuseFile(err) {
		return argfile.Words(args)
	}
	return words
}

// refuseFile reports a file that cannot be used, and whether there is one.
func (p *parser) refuseFile(err error) bool {
	bad, ok := errors.AsType[*argfile.Error](err)
	if ok {
		p.log.Errorf("%s", bad.Message).Notes = bad.Notes
	}
	return ok
}

// readAllArgs reads the command line's words between those of its
// configuration files, and then defines the aliases that any of them brought.
func (p *parser) readAllArgs(words []argfile.Word) {
	words = p.files.SetRelease(p.Release, words)
	p.Args = make(Args, 0, len(words))
	configs := p.readConfigs(words)
	for _, config := range configs {
		p.readConfigArgs(config.Head)
	}
	p.readArgs(words)
	for _, config := range configs {
		globals := len(p.Globals)
		for _, a := range p.readConfigArgs(config.Tail) {
			// Of the words marked with $, Clang uses only what a link takes as input.
			a.Inert = !a.IsInput() && !a.In(LinkerInput)
		}
		p.Globals = append(p.Globals[:globals], slices.DeleteFunc(p.Globals[globals:], func(a *Arg) bool { return a.Inert })...)
	}
	p.defineAliases()
	p.excuse(p.checkMissingFiles)
}

// readConfigs reads the file of each --config.
func (p *parser) readConfigs(words []argfile.Word) []argfile.Config {
	if !slices.ContainsFunc(words, func(w argfile.Word) bool { return strings.HasPrefix(w.Text, "--config") }) {
		return nil
	}
	// Only parsing tells an option from a value, as in -Xclang --config=x.
	var args Args
	for len(words) > 0 {
		a, missing := p.nextArg(words)
		if words = words[len(a.Words):]; missing == 0 {
			args = append(args, a)
		}
	}
	search := []string{args.Last("--config-user-dir=").Value(), args.Last("--config-system-dir=").Value()}
	search = slices.DeleteFunc(search, func(dir string) bool { return dir == "" })
	var configs []argfile.Config
	for a := range args.All("--config=") {
		config, err := p.files.Config(argfile.Word{Text: a.Value(), At: a.At, Typed: InConfig}, search)
		if err != nil && p.lenient {
			continue
		}
		if p.refuseFile(err) {
			break
		}
		configs, p.Layout.Configs = append(configs, config), append(p.Layout.Configs, a.Value())
	}
	return configs
}

// readConfigArgs reads the words of one configuration file, and returns their arguments.
func (p *parser) readConfigArgs(words []argfile.Word) Args {
	start := len(p.Args)
	p.readArgs(slices.DeleteFunc(words, func(w argfile.Word) bool { return p.takeSilencer(w.Text) }))
	for _, a := range p.Args[start:] {
		a.FromConfig = true
	}
	return p.Args[start:]
}

// checkMissingFiles refuses an input such as @args. Other inputs need not
// exist, but this one is a response file that is not there.
func (p *parser) checkMissingFiles() {
	for _, a := range p.Args {
		if name, ok := strings.CutPrefix(a.Value(), "@"); ok && a.IsInput() && a.Scope == nil {
			d := p.errorAt(a, "no such file or directory: '%s'", a).Notef("the response file '%s' does not exist", name)
			if a.At.File != "" {
				d.Notef("a response file names other files relative to the working directory, not to itself")
			}
		}
	}
}

// readOptionsFile adds the rules of an --offload-options file where its flag stands.
func (p *parser) readOptionsFile(flag *Arg) {
	if p.filesFailed {
		return
	}
	file, err := p.files.Options(argfile.Word{Text: flag.Value(), At: flag.At})
	if p.filesFailed = p.refuseFile(err); p.filesFailed {
		return
	}
	p.definedAliases = append(p.definedAliases, file.Aliases...)
	for _, rule := range file.Rules {
		if rule.Pattern.Text == "" {
			p.readArgs(rule.Words)
			continue
		}
		// The rule gets the flag that would say the same on the command line.
		text := []string{rule.Pattern.Text}
		for _, w := range rule.Words {
			text = append(text, quoteForSplit(w.Text))
		}
		a, _ := p.nextArg([]argfile.Word{{Text: "--Xoffload=" + strings.Join(text, " "), At: rule.Pattern.At}})
		p.add(a)
		p.addRuleWords(a, rule.Pattern.Text, rule.Words)
	}
}

package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"

	"github.com/offdrv/offdrv/options"
)

// grammar is the part of the command line that kong reads, and the source of
// the help. Compiler arguments never reach kong, which would take -### apart.
type grammar struct {
	Plan       planCmd       `cmd:"" help:"Show the targets and the job graph. This is what offdrv does with no verb."`
	Explain    explainCmd    `cmd:"" help:"Say where each target came from and where each option went."`
	Diff       diffCmd       `cmd:"" help:"Show what differs between two plans: command lines, saved plans or Clang's logs."`
	Check      checkCmd      `cmd:"" help:"Audit a compile_commands.json for offload mistakes."`
	RunsOn     runsOnCmd     `cmd:"" help:"Say which image a GPU would load, or what to change."`
	GPUs       gpusCmd       `cmd:"" name:"gpus" help:"List the GPUs that Clang knows."`
	Lower      lowerCmd      `cmd:"" help:"Print the same request in plain Clang options."`
	Run        runCmd        `cmd:"" help:"Lower the arguments, then become the real compiler."`
	Completion completionCmd `cmd:"" help:"Print a completion script for bash, zsh or fish."`

	// These three are declared for the help alone; the option model reads them.
	Emulate     string `placeholder:"RELEASE" group:"Settings" help:"The Clang release to emulate: ${releases} ($$OFFDRV_EMULATE)."`
	CUDAVersion string `name:"cuda-version" placeholder:"X.Y" group:"Settings" help:"The CUDA toolkit to check archs against ($$OFFDRV_CUDA_VERSION)."`
	Native      string `placeholder:"IDS" group:"Settings" help:"The GPUs that 'native' stands for ($$OFFDRV_NATIVE)."`

	Version kong.VersionFlag `help:"Show offdrv's version."`
}

// A verb says how its words are shared between kong and the verb itself.
type verb struct {
	name  string
	flags []string // its own flags; one that ends in = takes a value
	// raw says that the words after its flags are compiler arguments. They reach
	// its Run method as a tail, untouched.
	raw bool
	// keepsSettings says that a setting after the verb is the start of its tail.
	keepsSettings bool
}

var verbs = [...]verb{
	{name: "plan", flags: []string{"--format="}, raw: true},
	{name: "explain", raw: true},
	{name: "diff", flags: []string{"--format="}, raw: true, keepsSettings: true},
	{name: "check", flags: []string{"--format=", "--runs-on="}},
	{name: "runs-on", raw: true},
	{name: "gpus", flags: []string{"--format="}},
	{name: "lower", raw: true},
	{name: "run", raw: true},
	{name: "completion"},
}

// A tail is the words after a verb's own flags.
type tail []string

func dispatch(e *env, args []string) error {
	first := firstWord(args)
	if len(args) == 0 {
		_, err := e.stdout.WriteString(shortHelp)
		return err
	}
	if first == len(args) {
		return planCmd{}.Run(e, args)
	}
	word := args[first]
	if i := slices.IndexFunc(verbs[:], func(v verb) bool { return v.name == word }); i >= 0 {
		return runVerb(e, verbs[i], args[:first], args[first+1:])
	}
	if word == "--format" || strings.HasPrefix(word, "--format=") {
		return runVerb(e, verbs[0], args[:first], args[first:])
	}
	switch word {
	case "--help", "-h", "--version":
		return runKong(e, []string{word}, nil)
	case "version":
		return runKong(e, []string{"--version"}, nil)
	case "help":
		return runKong(e, append(slices.Clone(args[first+1:]), "--help"), nil)
	}
	if meant := nearlyVerb(word); meant != "" {
		return fmt.Errorf("unknown verb '%s'; did you mean '%s'?", word, meant)
	}
	return planCmd{}.Run(e, args)
}

// firstWord returns the place of the first word that is neither a setting nor a listing flag.
func firstWord(args []string) int {
	i := 0
	for i < len(args) {
		if n := options.SettingWords(args[i:]); n > 0 {
			i += n
		} else if slices.ContainsFunc(listings[:], func(l listingFlag) bool { return l.flag == args[i] }) {
			i++
		} else {
			break
		}
	}
	return i
}

// nearlyVerb returns the verb that a word is a slip for, or "".
func nearlyVerb(word string) string {
	if strings.ContainsAny(word, `./\`) || strings.IndexAny(word, "-@") == 0 || len(word) > 20 {
		return ""
	}
	if options.IsClang(word) {
		return ""
	}
	for _, v := range &verbs {
		sameLetters := slices.Equal(slices.Sorted(slices.Values([]byte(word))), slices.Sorted(slices.Values([]byte(v.name))))
		if sameLetters || levenshtein.ComputeDistance(strings.ToLower(word), v.name) <= 1+len(v.name)/6 {
			return v.name
		}
	}
	return ""
}

// runVerb hands kong the verb and its own flags, and keeps the rest from it.
func runVerb(e *env, v verb, before, after []string) error {
	e.settingFlags = slices.Clone(before)
	head := []string{v.name}
	for len(after) > 0 {
		n := options.SettingWords(after)
		if n > 0 && !v.keepsSettings {
			e.settingFlags = append(e.settingFlags, after[:n]...)
		} else if n = v.ownWords(after); n > 0 {
			head = append(head, after[:n]...)
		} else {
			break
		}
		after = after[n:]
	}
	if len(after) > 0 && after[0] == "--" {
		after = after[1:]
	}
	if v.name == "run" && len(head) == 1 {
		// It stands before every compile of a build, and kong would double its cost.
		return runCmd{}.Run(e, after)
	}
	return runKong(e, head, after)
}

// ownWords returns how many of the first words are for kong.
func (v verb) ownWords(words []string) int {
	flag, _, joined := strings.Cut(words[0], "=")
	switch takesValue := slices.Contains(v.flags, flag+"="); {
	case takesValue && !joined:
		return min(2, len(words))
	case takesValue || !v.raw || slices.Contains(v.flags, flag) || flag == "--help" || flag == "-h":
		return 1
	}
	return 0
}

func runKong(e *env, head []string, rest tail) error {
	// After the help or the version, kong calls its exit function and then goes on.
	done := false
	parser, err := kong.New(new(grammar), kong.Name("offdrv"), kong.Description(description),
		kong.Vars{"version": version(), "releases": releaseRange()},
		kong.Writers(e.stdout, e.stderr), kong.Exit(func(int) { done = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}))
	if err != nil {
		return err
	}
	context, err := parser.Parse(head)
	if done {
		return nil
	}
	if err != nil {
		return err
	}
	return context.Run(e, rest)
}

package call

import (
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
)

// read reads the words before and after a verb. Only this verb's parser is built, to keep start-up short.
func (v *verb) read(before, after []string) (*Call, error) {
	if v.name == "run" && len(after) > 0 && !strings.HasPrefix(after[0], "-") {
		// It stands before every compile of a build, and kong would double its cost.
		return &Call{Verb: new(Run), Settings: before, Words: after}, nil
	}
	var help strings.Builder
	parser, flags, err := newParser(&help, func(int) {}, *v)
	if err != nil {
		return nil, err
	}
	d := divider{Call: Call{Verb: flags[0], Settings: slices.Clone(before)}, node: parser.Model.Children[0], place: v.place}
	if builds := countBuilds(after); builds > 0 && d.flagNamed("--build") != nil {
		if d.hasBuild = true; builds > 1 {
			return nil, errors.New("--build is given twice; to compare two builds, write 'offdrv diff DIR1 DIR2'")
		}
	}
	if err := d.divide(after); err != nil {
		return nil, err
	}
	if _, ok := d.Verb.(*Completion); ok {
		d.own = append(d.own, d.Words...) // its one argument is from a list that kong checks
	}
	if _, err = parser.Parse(append([]string{v.name}, d.own...)); help.Len() > 0 {
		return &Call{Help: help.String()}, nil
	}
	return &d.Call, err
}

// countBuilds counts the --build flags. After -Xlinker and its kind, the word is another tool's.
func countBuilds(args []string) (count int) {
	for i, word := range args {
		if flag, _, _ := strings.Cut(word, "="); flag == "--build" && (i == 0 || !takesAnyWord(args[i-1])) {
			count++
		}
	}
	return count
}

// takesAnyWord reports whether a compiler's option hands the next word to another program.
func takesAnyWord(option string) bool {
	return strings.HasPrefix(option, "-X") && !strings.Contains(option, "=") || option == "-run-args" || option == "--run-args"
}

// A divider sorts the words after a verb into settings, the verb's own flags, and the subject.
type divider struct {
	Call
	node     *kong.Node
	place    flagPlace
	hasBuild bool
	own      []string
}

func (d *divider) divide(words []string) error {
	for len(words) > 0 {
		n, inSubject := 1, len(d.Words) > 0
		switch own, setting := d.ownWords(words), cmdline.SettingWords(words); {
		case words[0] == "--" && !inSubject:
			d.Words = words[1:]
			return nil
		case inSubject && (d.place <= beforeSides && !d.hasBuild || takesAnyWord(d.Words[len(d.Words)-1])):
			d.Words = append(d.Words, words[0])
		case own > 0:
			if n = own; words[0] == "--build=" || words[0] == "--build" && own == 1 {
				return errors.New("--build needs a build folder or a compile_commands.json")
			}
			d.own = append(d.own, words[:n]...)
		case setting > 0 && (d.place == anywhere || !inSubject && d.place != beforeSides):
			n, d.Settings = setting, append(d.Settings, words[:setting]...)
		case d.place == anywhere && !d.hasBuild && len(words[0]) > 1 && words[0][0] == '-' && !d.mayBeCommand():
			d.own = append(d.own, words[0]) // kong says that it is unknown, and what may be meant
		default:
			d.Words = append(d.Words, words[0])
		}
		words = words[n:]
	}
	return nil
}

// mayBeCommand reports whether the subject so far starts with a compiler, whose options may follow.
func (d *divider) mayBeCommand() bool {
	if d.flagNamed("--as") == nil || len(d.Words) == 0 {
		return false
	}
	called, err := cmdline.Identify(d.Words, options.Settings{})
	return err == nil && called.Kind != options.Unnamed && (called.Kind != options.Guessed || len(d.Words) > 1 || !strings.Contains(d.Words[0], "/"))
}

// ownWords returns how many of the first words are one of the verb's own flags.
func (d *divider) ownWords(words []string) int {
	name, _, _ := strings.Cut(words[0], "=")
	switch flag := d.flagNamed(name); {
	case name == "--help" || name == "-h":
		if d.place == amongArguments && len(d.Words) > 1 {
			return 0 // the compiler's
		}
		return 1
	case flag == nil:
		return 0
	case flag.IsBool():
		return 1
	}
	return min(flagLength(words[0]), len(words))
}

func (d *divider) flagNamed(name string) *kong.Flag {
	if i := slices.IndexFunc(d.node.Flags, func(f *kong.Flag) bool { return "--"+f.Name == name }); i >= 0 {
		return d.node.Flags[i]
	}
	return nil
}

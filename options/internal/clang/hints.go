package clang

import (
	"cmp"
	"slices"
	"strings"

	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/class"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/gpu"
	"github.com/offdrv/offdrv/options/internal/args"
	"github.com/offdrv/offdrv/options/internal/hint"
	"github.com/offdrv/offdrv/options/internal/nvcc"
	"github.com/offdrv/offdrv/options/internal/table"
	"github.com/offdrv/offdrv/options/release"
	"github.com/offdrv/offdrv/options/spell"
)

// unknownOptionHints explain an option that the release does not have. The
// first that has anything to say wins. The next word may be meant as its value.
var unknownOptionHints = [...]func(s syntax, word, next string) []string{
	syntax.hintValueLeftOutOfRule,
	hintGCC,
	syntax.hintMissingEquals,
	syntax.hintOtherRelease,
	syntax.hintOwnOption,
	hintFork,
}

func (s syntax) hintUnknown(word, next string) []string {
	if name, _ := nvcc.Spelled(word); name != "" {
		return nil // Hint translates it, once the whole command is read
	}
	for _, rule := range &unknownOptionHints {
		if notes := rule(s, word, next); notes != nil {
			return notes
		}
	}
	return nil
}

// hintValueLeftOutOfRule explains the last word of "-Xarch_device -mllvm -foo".
func (s syntax) hintValueLeftOutOfRule(word, _ string) []string {
	if len(s.Args) == 0 {
		return nil
	}
	last := s.Args[len(s.Args)-1]
	if last.Scope == nil || !lacksValue(last) {
		return nil
	}
	return []string{last.Scope.Flag.Words[0] + " carries one word; write " + ownRule(last.Scope, last.Words[0], word)}
}

// hintMissingEquals explains "--offload-arch gfx900" and "--offload-arch:gfx900".
func (s syntax) hintMissingEquals(word, next string) []string {
	if flag, value, ok := strings.Cut(word, ":"); ok {
		word, next = flag, value
	}
	if o := cmp.Or(options.OwnOption(word+"="), table.Match(word+"=", s.Release)); o == nil || o.Spelling != word+"=" {
		return nil
	}
	if next == "" || next[0] == '-' {
		next = "VALUE"
	}
	return []string{"the value follows an equals sign; write " + diag.Shell(word+"="+next)}
}

func (s syntax) hintOtherRelease(word, _ string) []string {
	why := table.Releases(word).Availability(s.Release)
	if why == "" {
		return nil
	}
	flag, _, _ := strings.Cut(word, "=")
	return []string{flag + " " + why}
}

func hintGCC(_ syntax, word, _ string) []string {
	flag, _, _ := strings.Cut(word, "=")
	if flag != "-foffload" && flag != "-foffload-options" {
		return nil
	}
	return []string{
		flag + "= is a flag of GCC; to plan for it, start the command with gcc, or add --emulate=" + release.GCC.Newest().String(),
		"with Clang name the GPUs, as in --offload-arch=gfx90a,sm_80",
	}
}

func hintFork(_ syntax, word, _ string) []string {
	if !spell.HasPrefix(word, forkOptions...) {
		return nil
	}
	return []string{"AMD's Clang has this option; to plan for it, name amdclang++ or a ROCm, as in --emulate=rocm-6.4"}
}

// hintOwnOption finds typing mistakes in offdrv's own flags, which Clang would not suggest.
func (s syntax) hintOwnOption(word, _ string) []string {
	flag, _, _ := strings.Cut(word, "=")
	if flag == "--format" {
		return []string{"a verb takes --format right after its name: offdrv plan " + diag.Shell(word) + " ARGS"}
	}
	if table.Nearest(word, s.Release) != "" {
		return nil
	}
	settings := []string{"--emulate", "--cuda-version", "--cuda-driver", "--native"}
	if slices.Contains(settings, flag) {
		return []string{flag + " is offdrv's setting, which this file cannot hold; give it to offdrv itself"}
	}
	flags := append(settings, "--offload-arch")
	for _, spelling := range options.OwnSpellings() {
		flags = append(flags, strings.TrimSuffix(spelling, "="))
	}
	if meant := hint.Nearest(strings.ToLower(flag), flags); meant != nil {
		return []string{"did you mean " + diag.Shell(meant[0]+word[len(flag):]) + "?"}
	}
	return nil
}

// lacksValue reports whether an option in one of Clang's rules needs the next word.
func lacksValue(a *options.Arg) bool {
	return a.Known() && len(a.Words) == 1 && options.SeparateValues(options.OptionOf(a), a.Words[0], 0) > 0
}

// hintRefusedRule respells one of Clang's rules whose word Clang refuses.
func hintRefusedRule(c *options.Command, s *options.Scope) []string {
	a := s.Args[0]
	switch {
	case lacksValue(a):
		return []string{s.Flag.Words[0] + " cannot carry an option with a separate value; write " + ownRule(s, a.Words[0], valueAfter(c.Args, a))}
	case slices.Contains(clangCLLevels, a.Words[0]):
		return []string{"this release takes " + s.Flag.Words[0] + " --optimize=" + a.Value() + " instead"}
	}
	return []string{a.Words[0] + " steers the whole compilation; write it without " + s.Flag.Words[0]}
}

// valueAfter returns the word that was meant as the value of a scoped option:
// the next one, or the one that the next rule carries.
func valueAfter(args options.Args, a *options.Arg) string {
	if a.Index+1 == len(args) {
		return "VALUE"
	}
	next := args[a.Index+1]
	if next.Carries != nil && next.Words[0] == a.Scope.Flag.Words[0] {
		return next.Words[1]
	}
	return next.Words[0]
}

// ownRule writes an -offload= rule that gives words to the targets of one of Clang's.
func ownRule(s *options.Scope, words ...string) string {
	words = slices.Insert(words, 0, cmp.Or(s.Pattern, "device"))
	for _, separator := range "," + args.Separators {
		if separator := string(separator); !strings.Contains(strings.Join(words, ""), separator) {
			return diag.Shell("-offload=" + strings.TrimPrefix(separator, ",") + strings.Join(words, separator))
		}
	}
	return "--Xoffload=PATTERN and the options"
}

// Hint explains an argument that Clang takes for something else: an option of its own, or an input.
func Hint(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	switch {
	case a.IsInput() && a.Scope == nil && a.Index > 0:
		hintStrayInput(c.Args[a.Index-1], a, d)
	case isNVCCFlag(a):
		hintNVCC(c, a, d)
	case d.Severity == diag.Error && (a.Is("-mcpu=", "-march=", "-mtune=") || a.In(class.PPCFeature)):
		hintMachine(c, a, d)
	case !a.Known() && a.Scope == nil:
		offerRespelling(c, a, d)
	}
}

// hintStrayInput explains an unused input that was not meant as one.
func hintStrayInput(before, a *options.Arg, d *diag.Diagnostic) {
	word := a.Value()
	if rest := strings.TrimLeft(word, "‐‑–—−"); rest != word {
		d.Notef("'%s' starts with a typographic dash, so it is an input; type the dashes again", word)
	} else if before.Is("--offload-arch=", "--offload=") && hint.RespellID(word) != "" {
		list := before.Spelling() + strings.TrimSuffix(strings.Join(append(slices.Clone(before.Values), word), ","), ",")
		d.Notef("a space ends the list of targets; write %s", diag.Shell(list))
		if hint.RespellID(word) == word && before.Scope == nil {
			d.Offer(diag.Fix{Remove: slices.Concat(before.Words, a.Words), Add: []string{list}})
		}
	}
}

// offerRespelling offers as a fix what the hints on an unknown option say: the equals sign that it lacks.
func offerRespelling(c *options.Command, a *options.Arg, d *diag.Diagnostic) {
	if a.Index+1 == len(c.Args) || !c.Args[a.Index+1].IsInput() || !a.Is("--offload-arch", "--no-offload-arch", "--cuda-gpu-arch", "--offload") {
		return
	}
	value := c.Args[a.Index+1].Value()
	if id, err := gpu.ParseID(value); err == nil && id.Processor.KnownTo(c.Release) && (id.Processor.Vendor == gpu.AMD) == compilesHIP(c) && !namesAMDTriple(c) {
		d.Offer(diag.Fix{Remove: []string{a.Name, value}, Add: []string{a.Name + "=" + value}})
	}
}

package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/cmdline"
	"github.com/offdrv/offdrv/options/diag"
	"github.com/offdrv/offdrv/options/spell"
	"github.com/offdrv/offdrv/planner/compilers"
)

// maxErrors bounds the findings of one refused command.
const maxErrors = 100

// explainRefusal reports why a command is refused. It returns the plan without the
// options that the release does not know, so that those hide no other mistake.
func explainRefusal(o *outcome, c *build.Command, refused *compilers.Result) *compilers.Result {
	if checkFamily(o, c, refused) {
		refused.Diagnostics = nil // they would say the same again, flag by flag
		return refused
	}
	rest, err := c.PlanPastUnknown()
	if err != nil {
		rest = refused
	}
	unknown := slices.DeleteFunc(slices.Clone(rest.Args), func(a *options.Arg) bool { return a.Known() || a.IsInput() })
	for _, d := range refused.Diagnostics[:min(len(refused.Diagnostics), maxErrors)] {
		i := slices.IndexFunc(unknown, func(a *options.Arg) bool { return slices.Equal(d.Arg, a.Words) })
		switch fork := standsFor(c, refused); {
		case d.Severity != diag.Error, i >= 0 && isExcused(c, rest, unknown[i]):
		case i >= 0 && fork != "" && !suggestsOption(d):
			o.add(diag.Unchecked, fmt.Sprintf("%s does not know %s, and %s may or may not", refused.Release.Title(), unknown[i].Quoted(), fork),
				"the rest of the command was checked; if the compiler takes this option and it chooses no target, -Wno-offdrv-unchecked accepts it")
		case i >= 0 && isForkOption(rest, unknown[i]):
			o.refuse(*d.Notef("only AMD's Clang has this option, and %s is upstream's; leave it out, or build with amdclang++", c.Compiler))
		default:
			o.refuse(d)
		}
	}
	for _, d := range rest.Diagnostics[:min(len(rest.Diagnostics), maxErrors)] {
		if d.Severity == diag.Error {
			o.refuse(d)
		}
	}
	if isUpstream(c) {
		rest.Diagnostics = slices.DeleteFunc(rest.Diagnostics, func(d diag.Diagnostic) bool {
			return slices.ContainsFunc(unknown, func(a *options.Arg) bool { return warnsOf(d, a) })
		})
	}
	return rest
}

// suggestsOption reports whether the error about an unknown option names another, which is then likely meant.
func suggestsOption(d diag.Diagnostic) bool { return len(d.Fixes) > 0 || len(d.Values()) > 1 }

// standsFor returns the compiler that a release only stands in for, and which may have options of its own.
func standsFor(c *build.Command, result *compilers.Result) string {
	if c.Kind == options.Guessed {
		return c.Program()
	}
	return result.Invocation.Fork
}

// isExcused reports whether an unknown option is that of a vendor, whose compiler often has the plain name.
func isExcused(c *build.Command, result *compilers.Result, a *options.Arg) bool {
	return isForkOption(result, a) && !isUpstream(c)
}

// isForkOption reports whether the plan past an unknown option has recognised it as AMD's.
func isForkOption(result *compilers.Result, a *options.Arg) bool {
	return slices.ContainsFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return warnsOf(d, a) })
}

func warnsOf(d diag.Diagnostic, a *options.Arg) bool {
	return d.Code == diag.Unmodelled && slices.Equal(d.Arg, a.Words)
}

// isUpstream reports whether a Clang is named as distributions name theirs. AMD's lives in a ROCm folder.
func isUpstream(c *build.Command) bool {
	hasVersion := strings.TrimRight(c.Program(), "0123456789") != c.Program()
	return c.Kind == options.Known && c.Fork == "" && (hasVersion || spell.HasPrefix(c.Compiler, "/usr/bin/", "/bin/", "/usr/lib/llvm", "/usr/lib64/llvm"))
}

// checkFamily reports whether a command is refused for flags of another compiler,
// as when a CMake target links hip::device and has C++ sources too.
func checkFamily(o *outcome, c *build.Command, refused *compilers.Result) bool {
	own := refused.Release.Family
	meant := build.FamilyOf(c.Args(), own)
	if meant == own || c.Kind == options.Guessed {
		return false
	}
	var foreign []string
	for i := 0; i < len(c.Args()); i++ {
		words := c.Args()[i : i+1]
		if words[0] == "-x" {
			words, i = c.Args()[i:min(i+2, len(c.Args()))], i+1
		}
		if build.FamilyOf(words, own) == meant {
			foreign = append(foreign, "'"+strings.Join(words, " ")+"'")
		}
	}
	if len(foreign) == 0 {
		return false
	}
	o.refused = true
	who := c.Program()
	if who != own.String() {
		who += " is " + own.String() + ", which"
	}
	o.add(diag.WrongCompiler, fmt.Sprintf("%s does not take %s", who, label.List(spell.Distinct(foreign), 80)),
		fmt.Sprintf("these flags are for %s; compile these files with it, or give the flags only to the sources that it compiles", meant))
	return true
}

// checkSettings looks for offdrv's settings among the words that go to the compiler.
func checkSettings(o *outcome, c *build.Command) {
	for _, word := range c.Args() {
		if strings.HasPrefix(word, "--") && cmdline.SettingWords([]string{word}) > 0 && !c.Lowered {
			o.add(diag.WrongCompiler, fmt.Sprintf("'%s' is offdrv's setting, and %s refuses it", word, c.Program()),
				"leave it out; or build through 'offdrv run', and check with --launcher")
		}
	}
}

// checkCache looks for the flags that ccache loses. "offdrv run" guards them
// from a ccache that comes after it, but not from one that comes first.
func (a auditor) checkCache(o *outcome, c *build.Command, command *options.Command) {
	place := func(program string) int {
		return slices.IndexFunc(c.Launchers, func(word string) bool { return spell.Program(word) == program })
	}
	cache, run := place("ccache"), place("offdrv")
	beforeRun := cache >= 0 && cache < run
	if !beforeRun && (c.Lowered || slices.Contains(c.Words, ccache.Skip) || cache < 0 && !a.links.isCache(c)) {
		return
	}
	for _, loss := range ccache.Losses(command, beforeRun) {
		o.add(diag.WrongCompiler, loss.Message, loss.Fix)
	}
}

// cacheLinks remembers which compilers are links to ccache.
type cacheLinks struct{ byPath sync.Map }

func (l *cacheLinks) isCache(c *build.Command) bool {
	if !strings.Contains(c.Compiler, "/") {
		return false // the build's PATH is not known
	}
	path := c.Path(c.Compiler)
	answer, ok := l.byPath.Load(path)
	if !ok {
		answer = ccache.InLinkFolder(path) || ccache.IsAt(path)
		l.byPath.Store(path, answer)
	}
	return answer.(bool)
}

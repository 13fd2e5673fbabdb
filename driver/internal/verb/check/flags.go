package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/subject/build"
	"github.com/offdrv/offdrv/driver/internal/verb/internal/ccache"
	"github.com/offdrv/offdrv/driver/report"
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
		i := slices.IndexFunc(unknown, func(a *options.Arg) bool { return strings.Contains(d.Message, a.Quoted()) })
		switch fork := standsFor(c, refused); {
		case d.Severity != diag.Error, i >= 0 && isExcused(rest, unknown[i]):
		case i >= 0 && fork != "" && !strings.Contains(d.Message, "did you mean"):
			o.add(diag.Unmodelled, fmt.Sprintf("%s does not know %s; it is taken for %s's own, and left out", refused.Release.Title(), unknown[i].Quoted(), fork))
		default:
			o.refuse(d)
		}
	}
	for _, d := range rest.Diagnostics[:min(len(rest.Diagnostics), maxErrors)] {
		if d.Severity == diag.Error {
			o.refuse(d)
		}
	}
	return rest
}

// standsFor returns the compiler that a release only stands in for, and which may have options of its own.
func standsFor(c *build.Command, result *compilers.Result) string {
	if c.Kind == options.Guessed {
		return c.Program()
	}
	return result.Invocation.Fork
}

// isExcused reports whether an unknown option is that of a vendor, whose compiler often has the plain name.
func isExcused(result *compilers.Result, a *options.Arg) bool {
	return slices.ContainsFunc(build.Caveats(result), func(c *report.Cause) bool { return strings.Contains(c.Message, a.Quoted()) })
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

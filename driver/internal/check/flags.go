package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/offdrv/offdrv/driver"
	"github.com/offdrv/offdrv/driver/internal/build"
	"github.com/offdrv/offdrv/driver/internal/ccache"
	"github.com/offdrv/offdrv/driver/internal/label"
	"github.com/offdrv/offdrv/driver/internal/spell"
	"github.com/offdrv/offdrv/options"
	"github.com/offdrv/offdrv/options/diag"
)

// explainRefusal reports why a command is refused. It returns the plan without the
// options that the release does not know, so that those hide no other mistake.
func explainRefusal(o *outcome, c *build.Command, refused *driver.Result) *driver.Result {
	if checkFamily(o, c, refused) {
		return refused
	}
	rest, err := c.PlanPastUnknown()
	if err != nil {
		rest = refused
	}
	for _, d := range refused.Diagnostics {
		if d.Severity != diag.Error {
			continue
		}
		// A fork has options of its own, so there only a near miss is surely a mistake.
		isUnknown := !slices.ContainsFunc(rest.Diagnostics, func(other diag.Diagnostic) bool { return other.Message == d.Message })
		if isUnknown && refused.Invocation.Fork != "" && !strings.Contains(d.Message, "did you mean") {
			o.add(diag.Unmodelled, d.Message+"; it is taken for "+refused.Invocation.Fork+"'s own, and left out")
		} else {
			o.add(diag.Refused, d.Text(), d.Notes...)
		}
	}
	addErrors(o, rest)
	return rest
}

// checkFamily reports whether a command is refused for flags of another compiler,
// as when a CMake target links hip::device and has C++ sources too.
func checkFamily(o *outcome, c *build.Command, refused *driver.Result) bool {
	own := refused.Release.Family
	meant := build.FamilyOf(c.Args(), own)
	if meant == own {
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
	o.add(diag.WrongCompiler, fmt.Sprintf("%s is %s, which does not take %s", c.Program(), own, label.List(label.Distinct(foreign), 80)),
		fmt.Sprintf("these flags are for %s; compile these files with it, or give the flags only to the sources that it compiles", meant))
	return true
}

// checkSettings looks for offdrv's settings among the words that go to the compiler.
func checkSettings(o *outcome, c *build.Command) {
	for _, word := range c.Args() {
		if strings.HasPrefix(word, "--") && options.SettingWords([]string{word}) > 0 && !c.Lowered {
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
